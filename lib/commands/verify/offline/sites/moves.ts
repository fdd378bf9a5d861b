// The `moved` blocks that take an instance from an index to a key, or a block to another address.
import { memoize } from "../../../../core/memo.ts";
import type { Block, Expression } from "../../../../hcl/syntax/ast.ts";
import { parseLoneExpression } from "../../../../hcl/syntax/parser.ts";
import { attributeOf, stringValue } from "../../../../hcl/syntax/query.ts";
import type { Module } from "../../../../terraform/module.ts";

export interface KeyMove {
  /** Without any key, from the module that holds the block. */
  readonly block: string;
  /** Each key as `[KEY]`, with no quotes. */
  readonly to: string;
  readonly index: number;
}

type Segment = { readonly name: string } | { readonly key: string | number };

export const keyMovesIn = memoize((module: Module): KeyMove[] =>
  module.blocksOfType("moved").flatMap(({ block }) => keyMoveOf(block) ?? []),
);

export function keyMoveOf({ body }: Block): KeyMove | undefined {
  const [from = [], to = []] = ["from", "to"].map((name) => segmentsOf(attributeOf(body, name)?.value));
  const [last, target] = [from.at(-1), to.at(-1)];
  if (!last || !("key" in last) || typeof last.key !== "number" || !target || !isKey(target, "string"))
    return undefined;
  // A move out of another instance of a call is not one of these, unless that call has new keys too.
  const isInPlace = (segment: Segment, at: number) =>
    JSON.stringify(segment) === JSON.stringify(to[at]) || (isKey(segment, "number") && isKey(to[at], "string"));
  if (from.length !== to.length || !from.every(isInPlace)) return undefined;
  const names = to.flatMap((segment) => ("name" in segment ? segment.name : []));
  const address = to.map((segment) => ("name" in segment ? `.${segment.name}` : `[${segment.key}]`)).join("");
  return { block: names.join("."), to: address.slice(1), index: last.key };
}

/** The two addresses of a block that moves all instances. */
export function wholeMoveOf({ body }: Block): { from: string; to: string } | undefined {
  const [from, to] = ["from", "to"].map((side) => {
    const names = segmentsOf(attributeOf(body, side)?.value).map((one) => ("name" in one ? one.name : undefined));
    return names.includes(undefined) ? undefined : names.join(".");
  });
  return from && to ? { from, to } : undefined;
}

function isKey(segment: Segment | undefined, type: "number" | "string"): boolean {
  return segment !== undefined && "key" in segment && typeof segment.key === type;
}

function segmentsOf(node: Expression | undefined): Segment[] {
  const inJson = stringValue(node);
  const parsed = inJson === undefined ? undefined : parseLoneExpression(inJson);
  const address = parsed?.ok ? parsed.root : node;
  if (address?.kind !== "traversal" || address.source.kind !== "variable") return [];
  const steps = address.steps.map((step): Segment => {
    if (step.kind !== "index") return { name: step.kind === "attribute" ? step.name : "*" };
    return { key: step.key.kind === "literal" ? Number(step.key.value) : (stringValue(step.key) ?? "") };
  });
  return [{ name: address.source.name }, ...steps];
}
