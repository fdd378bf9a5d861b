// The values that variable files give the variables of a root.
import { posix } from "node:path";
import { UsageError } from "../../../lib/core/errors.ts";
import { positionOf } from "../../../lib/core/source.ts";
import type { Evidence, Workspace } from "../../../lib/core/transform.ts";
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../../../lib/hcl/syntax/document.ts";
import { attributesOf, blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { visitsIn } from "../../../lib/hcl/syntax/walk.ts";
import { loadFile, type Module } from "../../../lib/terraform/module.ts";
import { evaluate } from "../../../lib/terraform/symbolic/evaluate.ts";
import { identify } from "../../../lib/terraform/symbolic/identity.ts";
import { compareText, isCollection, opaque, type SymbolicValue } from "../../../lib/terraform/symbolic/value.ts";
import { constraintOf } from "../../../lib/terraform/type-constraints.ts";

export interface Values {
  readonly values: ReadonlyMap<string, SymbolicValue>;
}

/** One source of values. A later one overrides an earlier one. */
export type Layer =
  | Values
  /** The path of a file that may set any variable to anything. */
  | { readonly unread: string };

/** The value of an expression outside any module. `resolve` gives what it may refer to. */
export function valueIn(
  file: Document,
  node: Expression,
  resolve: (address: string) => SymbolicValue | undefined = () => undefined,
): SymbolicValue {
  const context = { file, id: file.path, symbols: new Map(), runsBelow: () => false };
  return evaluate(node, {
    ...context,
    resolve: (address) => resolve(address) ?? opaque(identify(address, [file.path]), false),
  });
}

export function isAutomatic(root: string, path: string): boolean {
  return posix.dirname(path) === root && /(?:^terraform|\.auto)\.tfvars(?:\.json)?$/.test(posix.basename(path));
}

/** Those that Terraform loads by itself, in its order. A file of a later directory is copied over its namesake. */
export function automaticVariables(workspace: Workspace, directories: readonly string[]): Layer[] {
  const paths = new Map(
    directories.flatMap((one) => workspace.filesIn(one)).map((path) => [posix.basename(path), path]),
  );
  const automatic = [...paths.keys()].filter((name) => /\.auto\.tfvars(?:\.json)?$/.test(name)).toSorted(compareText);
  return ["terraform.tfvars", "terraform.tfvars.json", ...automatic].flatMap((name) => {
    const path = paths.get(name);
    if (path === undefined) return [];
    const file = loadFile(workspace, path);
    return !file || "finding" in file || faultIn(file) ? { unread: path } : { values: valuesIn(file) };
  });
}

/** A file that the user named has to suit the root. */
export function givenVariables({ path, text, isPartial }: Evidence, roots: readonly Module[]): Values {
  const fail = (offset: number, cause: string) => {
    const { line, column } = positionOf({ path, text }, offset);
    return new UsageError(`${path}:${line}:${column}: ${cause}`);
  };
  const parsed = parseDocument({ path: path.replace(/\.json$/, ".tfvars.json"), text });
  if (!parsed.ok) throw fail(parsed.problem.start, parsed.problem.message);
  const fault = faultIn(parsed.root);
  if (fault) throw fail(fault.start, fault.cause);

  const values = valuesIn(parsed.root);
  const settings = attributesOf(parsed.root.body);
  const declarations = (name: string) => roots.flatMap(({ definitions }) => definitions.get(`var.${name}`) ?? []);
  for (const { name, start } of settings) {
    const value = values.get(name);
    for (const { type } of declarations(name).map(constraintOf)) {
      if (value && !fitsType(value, type))
        throw fail(start, `The value of ${name} does not fit its type, which is ${type}.`);
    }
  }
  const [first] = settings;
  const isSeen = roots.length > 0 && roots.every(({ broken }) => broken.length === 0);
  if (first && isSeen && !isPartial && settings.every(({ name }) => declarations(name).length === 0))
    throw fail(
      first.start,
      "The root declares none of the variables in this file. Name its root as in --var-file DIR=FILE.",
    );
  return { values };
}

function fitsType(value: SymbolicValue, type: string): boolean {
  if (type === "any" || value.type === "null") return true;
  if (type === "map" || type === "object") return value.type === "map";
  return /^(?:list|set|tuple)$/.test(type) ? value.type === "list" : !isCollection(value);
}

function valuesIn(file: Document): Map<string, SymbolicValue> {
  return new Map(attributesOf(file.body).map(({ name, value }) => [name, valueIn(file, value)]));
}

/** What Terraform rejects in a variable file that parses. */
function faultIn({ body, legacy }: Document): { start: number; cause: string } | undefined {
  const [[old], [block]] = [legacy, blocksOf(body)];
  if (old) return { start: old.start, cause: `Terraform does not parse this (${old.kind.replaceAll("-", " ")}).` };
  if (block) return { start: block.start, cause: "A variable file takes no blocks." };
  const computed = attributesOf(body)
    .flatMap(({ value }) => visitsIn(value))
    .find(({ node, scope }) => node.kind === "call" || (node.kind === "variable" && !scope));
  return computed && { start: computed.node.start, cause: "A variable file takes no references and no functions." };
}
