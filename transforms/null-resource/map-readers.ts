// Where an object of strings does as well as the map that it was, and so needs no conversion.
import type { Call } from "../../lib/hcl/syntax/ast.ts";
import { isNull, soleInterpolation, unwrap } from "../../lib/hcl/syntax/query.ts";
import type { Visit } from "../../lib/hcl/syntax/walk.ts";
import { readingsOf } from "../../lib/terraform/flow/value.ts";
import { addressOf, type Module } from "../../lib/terraform/module.ts";
import { type Read, stepsAfter, type Use } from "../../lib/terraform/refactor/attribute-reads.ts";
import { declaresStrings, type Strings } from "./strings.ts";

/** They give the same for an object as for a map, and for a tuple as for a list. */
const TAKE_EITHER = ["jsonencode", "yamlencode", "length"];

const TAKE_OBJECTS = [...TAKE_EITHER, "templatefile", "templatestring"];

const TAKE_TUPLES = [...TAKE_EITHER, "join", "contains", "sort"];

/** Whether the read gives a whole map, or a list of them, to something that would notice an object. */
export function needsMap(strings: Strings, module: Module, use: Use, read: Read): boolean {
  const { visit, splat } = read;
  const [next, second] = stepsAfter(read);
  const isList = splat !== undefined && !splat.goesOn;
  if (isList ? second : next && next.kind !== "splat") return false;
  if (next && !isList) return true;
  const whole = outermost(visit);
  if (isList && !next) return !isCalled(whole, TAKE_EITHER);
  return !(whole.node === use.attribute.value ? converts(strings, module, use) : takesEither(whole));
}

function takesEither(visit: Visit): boolean {
  const { node, parent } = visit;
  const outer = parent?.node;
  if (isLoopedOver(visit)) return true;
  if (outer?.kind === "binary") return isNull(outer.left) || isNull(outer.right);
  if (!parent || outer?.kind !== "call" || outer.expands) return false;
  if (outer.name === "keys" || outer.name === "values") {
    const list = outermost(parent);
    return isLoopedOver(list) || isCalled(list, TAKE_TUPLES);
  }
  // One object among maps makes the result an object.
  if (outer.name === "merge") return outer.args.some((arg) => unwrap(arg).kind === "object");
  return outer.name === "lookup" ? outer.args[0] === node && hasTextDefault(outer) : TAKE_OBJECTS.includes(outer.name);
}

/** Only a map converts the default to a string. */
function hasTextDefault({ args: [, , fallback] }: Call): boolean {
  return !fallback || unwrap(fallback).kind === "template";
}

function isCalled({ parent }: Visit, names: readonly string[]): boolean {
  return parent?.node.kind === "call" && !parent.node.expands && names.includes(parent.node.name);
}

function isLoopedOver({ node, parent }: Visit): boolean {
  const outer = parent?.node;
  if (outer?.kind === "for") return outer.collection === node;
  return (
    outer?.kind === "template" && outer.parts.some((part) => part.kind === "directive" && part.expression === node)
  );
}

/** Whether the argument goes through the elements, or has a type that makes a map of them. */
function converts({ project, schemas }: Strings, module: Module, { attribute: { name }, blocks }: Use): boolean {
  const block = blocks.at(-1);
  if (!block) return false;
  const [type, label = ""] = [block.type, block.labels[0]?.value];
  if (name === "for_each") return ["resource", "data", "module", "dynamic"].includes(type);
  if (type === "provisioner") return label === "local-exec" && name === "environment";
  if (blocks.length > 1) return false;
  if (type === "module") {
    const callee = project.calleeOf(project.callAt(module, addressOf(block) ?? ""));
    const readings = callee ? readingsOf(callee, callee.definitions.get(`var.${name}`)) : [];
    return readings.length > 0 && readings.every((variable) => declaresStrings(variable, "map"));
  }
  if (type !== "resource" && type !== "data") return false;
  return schemas.kindOf(type === "data" ? `data.${label}` : label, [name]) === "map";
}

/** With the parentheses and the `"${…}"` round it. */
export function outermost(visit: Visit): Visit {
  const { node, parent } = visit;
  return parent && (parent.node.kind === "parentheses" || soleInterpolation(parent.node) === node)
    ? outermost(parent)
    : visit;
}
