// The values that a Terragrunt unit gives the variables of its module.
import { lazy } from "../../../lib/core/lazy.ts";
import { memoize } from "../../../lib/core/memo.ts";
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributeOf, attributesOf, blocksOf, stringValue } from "../../../lib/hcl/syntax/query.ts";
import type { Unit } from "../../../lib/terraform/callers/terragrunt.ts";
import { argumentOf, type Module } from "../../../lib/terraform/module.ts";
import { argumentsTo } from "../../../lib/terraform/shapes.ts";
import { constant, opaque, type SymbolicValue } from "../../../lib/terraform/symbolic/value.ts";
import { constraintOf } from "../../../lib/terraform/type-constraints.ts";
import { type Layer, valueIn } from "./variable-files.ts";

/** `inputs` rank below every variable file, and `overrides` above them. */
export function unitVariables({ path, files, broken }: Unit): { inputs: Layer[]; overrides: Layer[] } {
  const [own, ...included] = files;
  const unread = [{ unread: path }];
  if (!own || broken.length > 0 || files.some(passesVariables)) return { inputs: [], overrides: unread };
  const includes = blocksOf(own.body, "include");
  const strategies = includes.map(({ body }) => attributeOf(body, "merge_strategy")?.value);
  const isShallow = strategies.every((strategy) => !strategy || stringValue(strategy) === "shallow");
  if (includes.length !== included.length)
    return isShallow ? { inputs: [...unread, ...inputsIn(own)], overrides: [] } : { inputs: unread, overrides: [] };
  const inherited = included.flatMap(inputsIn);
  if (isShallow) return { inputs: [...inherited, ...inputsIn(own)], overrides: [] };
  // A deep merge joins what both files set.
  const hide = ([name]: [string, unknown]) => [name, opaque(name, false)] as const;
  const hidden = inherited.map((layer) =>
    "unread" in layer ? layer : { values: new Map([...layer.values].map(hide)) },
  );
  return { inputs: [...inputsIn(own), ...hidden], overrides: [] };
}

/**
 * Terragrunt sets `TF_VAR_` to a string as it is, and to anything else as JSON. Terraform keeps that as text for a variable
 * with a primitive type or none, and parses it as an expression for any other.
 */
export function throughEnvironment(layer: Layer, { definitions }: Module): Layer {
  if ("unread" in layer) return layer;
  const received = (name: string, value: SymbolicValue) => {
    const variable = definitions.get(`var.${name}`);
    const isText = !argumentOf(variable, "type") || /^(?:string|number|bool)$/.test(constraintOf(variable).type);
    if (!isText) return value.type === "string" ? opaque(name, true) : value;
    return value.constant === undefined ? opaque(name, true) : constant(String(value.constant));
  };
  return { values: new Map(Array.from(layer.values, ([name, value]) => [name, received(name, value)])) };
}

/** By arguments, by the environment or by a generated file. */
function passesVariables(file: Document): boolean {
  const settings = [
    ...blocksOf(file.body, "terraform"),
    ...blocksOf(file.body, "generate"),
    attributeOf(file.body, "generate"),
  ];
  return settings.some(
    (one) => one && /-var\b|var_files|TF_VAR_|TF_CLI_ARGS|tfvars/.test(file.text.slice(one.start, one.end)),
  );
}

function inputsIn(file: Document): Layer[] {
  const layersOf = (node: Expression): Layer[] => {
    const merged = argumentsTo("merge", node);
    if (merged) return merged.flatMap(layersOf);
    const { fields } = valueIn(file, node, localsIn(file));
    return [fields ? { values: fields } : { unread: file.path }];
  };
  const inputs = attributeOf(file.body, "inputs");
  return inputs ? layersOf(inputs.value) : [];
}

const localsIn = memoize((file: Document) => {
  const resolve = (address: string): SymbolicValue | undefined => locals.get(address)?.();
  const attributes = blocksOf(file.body, "locals").flatMap(({ body }) => attributesOf(body));
  const locals = new Map(
    attributes.map(({ name, value }) => [`local.${name}`, lazy(() => valueIn(file, value, resolve), undefined)]),
  );
  return resolve;
});
