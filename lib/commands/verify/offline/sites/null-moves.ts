// The `null_resource` blocks that `moved` makes `terraform_data`. Each is compared as one block with two addresses.
import { memoizePair } from "../../../../core/memo.ts";
import { textOf } from "../../../../core/source.ts";
import type { Block, Expression } from "../../../../hcl/syntax/ast.ts";
import type { Document } from "../../../../hcl/syntax/document.ts";
import { parseLoneExpression } from "../../../../hcl/syntax/parser.ts";
import { argumentOf, type Module } from "../../../../terraform/module.ts";
import { isNullMove } from "../../retired.ts";
import { wholeMoveOf } from "./moves.ts";

export interface NullMoves {
  /** Each gives any other address back as it is. */
  newAddress(old: string): string;
  oldAddress(now: string): string;
  /** By either address. */
  has(address: string): boolean;
  hasBlock(moved: Block): boolean;
}

export const nullMovesBetween = memoizePair((before: Module, after: Module): NullMoves => {
  const isOnlyIn = (module: Module, other: Module, address: string) =>
    module.definitions.has(address) && !other.definitions.has(address);
  const moves = after.blocksOfType("moved").flatMap(({ block }) => {
    const { from = "", to = "" } = wholeMoveOf(block) ?? {};
    return isNullMove(from, to) && isOnlyIn(before, after, from) && isOnlyIn(after, before, to)
      ? { from, to, block }
      : [];
  });
  const forward = new Map(moves.map(({ from, to }) => [from, to]));
  const back = new Map(moves.map(({ from, to }) => [to, from]));
  const blocks = new Set(moves.map(({ block }) => block));
  return {
    newAddress: (old) => forward.get(old) ?? old,
    oldAddress: (now) => back.get(now) ?? now,
    has: (address) => forward.has(address) || back.has(address),
    hasBlock: (block) => blocks.has(block),
  };
});

export function triggersOf(address: string): "triggers" | "triggers_replace" {
  return address.startsWith("null_resource.") ? "triggers" : "triggers_replace";
}

/** A list of addresses or of attribute names, as it has to read after the moves. `hasOwn`: it may name the block's triggers. */
export function afterMoves(moves: NullMoves, file: Document, node: Expression, hasOwn: boolean): Expression {
  const text = textOf(file, node);
  const renamed = text.replace(
    /(?<![\w.-])(null_resource\.[\w-]+)((?:\[[^\]]*\])?\.triggers\b)?/g,
    (whole, address: string, triggers: string | undefined) =>
      moves.has(address) ? moves.newAddress(address) + (triggers ? `${triggers}_replace` : "") : whole,
  );
  const all = hasOwn ? renamed.replace(/(?<=[[,]\s*"?)triggers\b/g, "triggers_replace") : renamed;
  const parsed = all === text ? undefined : parseLoneExpression(all);
  return parsed?.ok ? parsed.root : node;
}

/** Whether the block, by either address, had a `count` and has a `for_each`. */
export function isRekeyed(before: Module, after: Module, address: string): boolean {
  const moves = nullMovesBetween(before, after);
  const has = (module: Module, at: string, name: string) => argumentOf(module.definitions.get(at), name) !== undefined;
  return has(before, moves.oldAddress(address), "count") && has(after, moves.newAddress(address), "for_each");
}
