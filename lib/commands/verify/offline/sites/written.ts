// The values that a module writes, each under a label by which the other version is found.
import type { Block, Body, Expression } from "../../../../hcl/syntax/ast.ts";
import type { Document } from "../../../../hcl/syntax/document.ts";
import { attributesOf, keyOf, soleInterpolation, unwrap } from "../../../../hcl/syntax/query.ts";
import { OFFSET_FIELDS } from "../../../../hcl/syntax/walk.ts";
import { addressOf, type Module } from "../../../../terraform/module.ts";
import { asNative } from "../../../../terraform/refactor/json.ts";
import type { Constraint } from "../../../../terraform/type-constraints.ts";
import { type NullMoves, triggersOf } from "./null-moves.ts";

/** An argument, an entry of one that is an object, or a local. */
export interface Written {
  /** The address of the block, or of the local. */
  readonly owner: string;
  readonly path: string;
  readonly file: Document;
  readonly node: Expression;
  readonly blocks: readonly Block[];
}

/** They have no value, or none that reaches an object. */
const UNVALUED = /^(?:depends_on|provider|providers|lifecycle|precondition)\b|\.(?:when|on_failure)$/;
export const INSTANCES = /^(?:count|for_each)$/;

export function labelOf({ owner, path }: Pick<Written, "owner" | "path">): string {
  return path === "" ? owner : `${owner}.${path}`;
}

export function nameOf(block: Block): string {
  return addressOf(block) ?? [block.type, ...block.labels.map(({ value }) => value)].join(".");
}

/** The same for two expressions or types that differ only in layout, comments and needless quotes. */
export function spelling(node: Expression | Constraint): string {
  const plain = (key: string, value: unknown): unknown => {
    if (OFFSET_FIELDS.has(key)) return undefined;
    // The key of an item is a name without its quotes.
    const inner = key === "key" || !value ? undefined : soleInterpolation(value as Expression);
    return inner ? plain(key, inner) : value instanceof Map ? [...value] : value;
  };
  return JSON.stringify("kind" in node ? unwrap(node) : node, plain);
}

/**
 * By its label in the original. A block and an object give the same labels, since a migration may turn one into the
 * other. The triggers of a moved block are compared as a whole, and are not among them.
 */
export function writtenIn(module: Module, moves: NullMoves): Map<string, Written> {
  const all = new Map<string, Written>();
  const addValue = (written: Written) => {
    const { node, path } = written;
    const items = node.kind === "object" && path !== "" && !INSTANCES.test(path) ? node.items : [];
    if (items.length === 0 || items.some((item) => keyOf(item) === undefined))
      all.set(labelOf({ owner: moves.oldAddress(written.owner), path }), written);
    else for (const item of items) addValue({ ...written, path: `${path}.${keyOf(item)}`, node: item.value });
  };
  const addBody = (owner: string, file: Document, body: Body, prefix: string, blocks: readonly Block[]) => {
    const seen = new Map<string, number>();
    for (const item of body.items) {
      // Terraform 0.11 took the first of two counts.
      if (item.kind === "attribute" && item.name === "count" && seen.has("count")) continue;
      const name = item.kind === "attribute" ? item.name : nameOf(item);
      const index = item.kind === "block" ? (seen.get(name) ?? 0) : 0;
      seen.set(name, index + 1);
      const path = `${prefix}${name}${index > 0 ? `[${index}]` : ""}`;
      if (moves.has(owner) && path === triggersOf(owner)) continue;
      if (UNVALUED.test(path) || (owner.startsWith("output.") && !/^value\b/.test(path))) continue;
      if (item.kind === "block") addBody(owner, file, item.body, `${path}.`, [...blocks, item]);
      else addValue({ owner, path, blocks, ...asNative(file, item.value) });
    }
  };
  const providers = new Map<string, number>();
  for (const { file, block } of module.blocks) {
    const owner = nameOf(block);
    if (block.type === "locals") {
      for (const { name, value } of attributesOf(block.body))
        addValue({ owner: `local.${name}`, path: "", blocks: [block], ...asNative(file, value) });
    } else if (block.type === "provider" && !/^provider\.(?:template|cloudinit|null)$/.test(owner)) {
      const index = providers.get(owner) ?? 0;
      providers.set(owner, index + 1);
      addBody(owner, file, block.body, index > 0 ? `${index}.` : "", [block]);
    } else if (block.type !== "variable" && addressOf(block)) addBody(owner, file, block.body, "", [block]);
  }
  return all;
}
