// The shapes of code that this transform looks for.
import type { Block, Expression } from "../../../lib/hcl/syntax/ast.ts";
import type { Span } from "../../../lib/core/source.ts";
import { argumentOf, type Definition } from "../../../lib/terraform/module.ts";
import type { Reference } from "../../../lib/terraform/references.ts";
import { argumentsTo, isCountIndex, plainAddress, withWrappers } from "../../../lib/terraform/shapes.ts";

export function defaultOf(variable: Definition): Expression | undefined {
  return argumentOf(variable, "default")?.attribute.value;
}

/** `var.x` in `length(var.x)` and `length(keys(var.x))`. */
export function measuredAddress(node: Expression | undefined): string | undefined {
  const [measured] = argumentsTo("length", node) ?? [];
  return plainAddress(argumentsTo("keys", measured)?.[0] ?? measured);
}

export const CHECK = /^(?:validation|precondition|postcondition|assert)$/;
const COUNTABLE = /^(?:resource|data|ephemeral|action|module)$/;

/** Whether the reference is in the `count` of a resource, a data source or a module call. */
export function isInCount({ attribute, blocks }: Pick<Reference, "attribute" | "blocks">): boolean {
  return attribute.name === "count" && blocks.length === 1 && COUNTABLE.test(blocks[0]?.type ?? "");
}

/** The `validation`, `precondition`, `postcondition` or `assert` block whose condition holds the reference. */
export function checkAround({ attribute, blocks }: Pick<Reference, "attribute" | "blocks">): Block | undefined {
  const block = blocks.at(-1);
  return CHECK.test(block?.type ?? "") && attribute.name === "condition" ? block : undefined;
}

/** A read of one element of a collection, at `count.index`. */
export interface ElementRead {
  readonly span: Span;
  /** The function that the collection goes through first, if any. */
  readonly through: string | undefined;
}

/** `var.x[count.index]` and `element(var.x, count.index)`, also of `keys(var.x)` and the like. */
export function elementReadAt({ span, rest, visit }: Reference): ElementRead | undefined {
  if (rest[0]) return isCountIndex(rest[0]) ? { span: { ...span, end: rest[0].end }, through: undefined } : undefined;
  const own = withWrappers(visit);
  const call = own.parent?.node;
  const through = call?.kind === "call" && LISTING.test(call.name) ? call.name : undefined;
  const { node, parent } = through && own.parent ? withWrappers(own.parent) : own;
  const outer = parent?.node;
  if (outer?.kind === "traversal" && outer.source === node && outer.steps[0] && isCountIndex(outer.steps[0]))
    return { span: { start: outer.start, end: outer.steps[0].end }, through };
  const [list, index] = argumentsTo("element", outer) ?? [];
  return outer && list === node && plainAddress(index) === "count.index" ? { span: outer, through } : undefined;
}

const LISTING = /^(?:keys|values|tolist|sort|flatten)$/;
