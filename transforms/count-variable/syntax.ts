// The shapes of code that this transform looks for.
import type { Block, Expression } from "../../lib/hcl/ast.ts";
import { soleInterpolation, unwrap } from "../../lib/hcl/query.ts";
import type { Visit } from "../../lib/hcl/walk.ts";
import { type Reference, referentOf } from "../../lib/terraform/references.ts";

/** The address in an expression that is one reference and nothing more. */
export function plainAddress(node: Expression | undefined): string | undefined {
  const referent = node && referentOf(unwrap(node));
  return referent?.rest.length === 0 ? referent.address : undefined;
}

/** The arguments of a call of the function `name`. */
export function argumentsTo(name: string, node: Expression | undefined): readonly Expression[] | undefined {
  const call = node && unwrap(node);
  return call?.kind === "call" && call.name === name && !call.expands ? call.args : undefined;
}

/** `var.x` in `length(var.x)` and `length(keys(var.x))`. */
export function measuredAddress(node: Expression | undefined): string | undefined {
  const [measured] = argumentsTo("length", node) ?? [];
  return plainAddress(argumentsTo("keys", measured)?.[0] ?? measured);
}

/** The visit of the outermost parentheses or `"${…}"` round an expression, or its own. */
export function withWrappers(visit: Visit): Visit {
  const { parent } = visit;
  return parent && (parent.node.kind === "parentheses" || soleInterpolation(parent.node))
    ? withWrappers(parent)
    : visit;
}

/** Whether the reference is in the `count` of a resource, a data source or a module call. */
export function isInCount({ attribute, blocks }: Pick<Reference, "attribute" | "blocks">): boolean {
  return attribute.name === "count" && blocks.length === 1 && blocks[0]?.type !== "locals";
}

/** The `validation`, `precondition`, `postcondition` or `assert` block whose condition holds the reference. */
export function checkAround({ attribute, blocks }: Pick<Reference, "attribute" | "blocks">): Block | undefined {
  const block = blocks.at(-1);
  const isCheck = /^(?:validation|precondition|postcondition|assert)$/.test(block?.type ?? "");
  return isCheck && attribute.name === "condition" ? block : undefined;
}

/** Whether the reference is to the element at `count.index`: `var.x[count.index]` or `element(var.x, count.index)`. */
export function isElementAtIndex({ rest, visit }: Pick<Reference, "rest" | "visit">): boolean {
  const [step] = rest;
  if (step) return step.kind === "index" && plainAddress(step.key) === "count.index";
  const outer = withWrappers(visit);
  const [list, index] = argumentsTo("element", outer.parent?.node) ?? [];
  return list === outer.node && plainAddress(index) === "count.index";
}
