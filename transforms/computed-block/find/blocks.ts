// The tree of blocks in a schema, and which of them only the provider can fill.
import { memoizePair } from "../../../lib/core/memo.ts";
import { contentOf, type MapEntry } from "../../../lib/go/maps.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import { accessChain, assignedTo, bodyOf, elementNamed } from "../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { booleanValue, fieldOf, follow } from "../../../lib/go/follow.ts";
import { termOf, type Hop, type Term } from "../../../lib/go/terms.ts";
import { blockKind, literalType, type Kind } from "./framework.ts";
import { mapOf } from "./nil-guards.ts";
import type { Schema } from "./schemas.ts";

/** Variables can nest blocks deeper than the parser lets one file do. */
const MAX_LEVELS = 100;

export interface Attribute {
  readonly entry: MapEntry;
  readonly term: Term;
  /** Such as `String` or `ListNested`. Undefined if it could not be followed to a literal. */
  readonly type: string | undefined;
}

/** What a schema, a single block or a nested object holds. */
export interface Body {
  readonly term: Term;
  readonly attributeMap: Term;
  readonly blockMap: Term;
  readonly attributes: readonly Attribute[];
  readonly blocks: Block[];
  /** Every entry of `Blocks`, also those that could not be followed. */
  readonly blockEntries: readonly MapEntry[];
  /** Whether `blockEntries` is all that `Blocks` can hold. */
  readonly hasAllBlocks: boolean;
  readonly isComplete: boolean;
}

export interface Block {
  readonly schema: Schema;
  readonly parent: Block | undefined;
  readonly container: Body;
  readonly entry: MapEntry;
  readonly kind: Kind;
  readonly term: Term;
  readonly body: Body;
}

export function readSchema(module: GoModule, schema: Schema): Body {
  const body = readBody(module, schema.term);
  addBlocks(module, schema, body, undefined);
  return body;
}

function readBody(module: GoModule, term: Term): Body {
  const [attributeMap, blockMap] = [mapOf(module, term, "Attributes"), mapOf(module, term, "Blocks")];
  const [content, blocks] = [contentOf(module, attributeMap), contentOf(module, blockMap)];
  const attributes = content.entries.map((entry): Attribute => {
    const attribute = follow(module, entry.value);
    return { entry, term: attribute, type: /^(\w+)Attribute$/.exec(literalType(module, attribute)?.name ?? "")?.[1] };
  });
  const hasAllBlocks = blocks.complete && !isFilledByAlias(module, blockMap);
  const isComplete = hasAllBlocks && content.complete && !isFilledByAlias(module, attributeMap);
  return {
    term,
    attributeMap,
    blockMap,
    attributes,
    blocks: [],
    blockEntries: blocks.entries,
    hasAllBlocks,
    isComplete,
  };
}

export function readBlockBody(module: GoModule, block: Term, kind: Kind): Body {
  return readBody(module, kind === "Single" ? block : fieldOf(module, block, "NestedObject"));
}

/** Whether a map is given to a second variable, off the way to the schema, through which entries are assigned. */
function isFilledByAlias(module: GoModule, { hops }: Term): boolean {
  return hops
    .filter(({ holder, partial }) => !partial && isLocal(holder))
    .flatMap(({ holder }) => module.references(holder))
    .filter((use) => use.parent?.role === "right" && !hops.some(({ reference }) => reference === use))
    .flatMap((use) => use.parent?.parent?.field("left")?.children ?? [])
    .flatMap((alias) => module.resolve(alias) ?? [])
    .some((alias) => module.references(alias).some((use) => use.role === "operand" && assignedTo(accessChain(use))));
}

function addBlocks(module: GoModule, schema: Schema, container: Body, parent: Block | undefined): void {
  for (const entry of container.blockEntries) {
    const term = follow(module, entry.value);
    const kind = blockKind(literalType(module, term)?.name);
    if (!kind || isEndless(entry, parent ? lineage(parent) : [])) continue;
    const body = readBlockBody(module, term, kind);
    const block = { schema, parent, container, entry, kind, term, body };
    container.blocks.push(block);
    addBlocks(module, schema, body, block);
  }
}

/** Whether an entry holds itself, or lies too deep to be followed. */
function isEndless({ node }: MapEntry, outer: readonly (Block | Attribute)[]): boolean {
  return outer.length >= MAX_LEVELS || outer.some(({ entry }) => entry.node === node);
}

/** From the top of the schema down to the block. */
export function lineage(block: Block): Block[] {
  return [...(block.parent ? lineage(block.parent) : []), block];
}

/** The block and all the blocks within it. */
export function subtree(block: Block): Block[] {
  return [block, ...block.body.blocks.flatMap(subtree)];
}

/** Whether it stands, at any depth, in a set block of a resource. */
export function isInSet(block: Block): boolean {
  const outer = lineage(block).slice(0, -1);
  return block.schema.mode === "resource" && outer.some(({ kind }) => kind === "Set");
}

export function nameOf(block: Block): string {
  return lineage(block)
    .map(({ entry }) => entry.key ?? `[${entry.keyNode.text}]`)
    .join(".");
}

/** The steps that lead from a struct to one of its fields. */
export function hopsBetween(struct: Term, field: Term): readonly Hop[] {
  return field.hops.slice(struct.hops.length);
}

/** Whether a block stands in another map, from which its schema takes it. */
export function isFromOtherMap({ entry, container }: Block): boolean {
  return entry.copied || hopsBetween(container.term, container.blockMap).some(({ partial }) => partial);
}

/** Whether a block is in a current schema, and not in one that describes old state. */
export function isLive({ schema }: Block): boolean {
  return !schema.isPrior;
}

/** An attribute and, if it is a nested one, all the attributes within it. */
export function withNestedAttributes(
  module: GoModule,
  attribute: Attribute,
  outer: readonly Attribute[] = [],
): Attribute[] {
  if (!attribute.type?.endsWith("Nested") || isEndless(attribute.entry, outer)) return [attribute];
  const body = readBody(
    module,
    attribute.type === "SingleNested" ? attribute.term : fieldOf(module, attribute.term, "NestedObject"),
  );
  const hidden: Attribute[] = body.isComplete
    ? []
    : [{ ...attribute, term: { ...attribute.term, state: "unknown" }, type: undefined }];
  const inner = body.attributes.flatMap((one) => withNestedAttributes(module, one, [...outer, attribute]));
  const hops = body.attributeMap.hops;
  return [
    attribute,
    ...hidden,
    ...inner.map((one) => ({ ...one, term: { ...one.term, hops: [...hops, ...one.term.hops] } })),
  ];
}

/** Undefined if it depends on what runs. */
export function flagOf(module: GoModule, { term }: Attribute, flag: string): boolean | undefined {
  return booleanValue(module, fieldOf(module, term, flag));
}

export type Role = "computed" | "configurable" | "unknown";

export const roleOfAttribute = memoizePair((module: GoModule, attribute: Attribute): Role => {
  if (!attribute.type) return "unknown";
  const [optional, required, computed] = ["Optional", "Required", "Computed"].map((flag) =>
    flagOf(module, attribute, flag),
  );
  if (optional || required || computed === false) return "configurable";
  return computed && optional === false && required === false ? "computed" : "unknown";
});

/** Whether a literal is a block that may be computed-only or hold one. The schemas of the others need not be found. */
export function mayHoldComputed(module: GoModule, literal: GoNode): boolean {
  const term = termOf(literal);
  const kind = blockKind(literalType(module, term)?.name);
  if (!kind) return false;
  const { attributes, blockEntries, hasAllBlocks } = readBlockBody(module, term, kind);
  const isConfigurable = (attribute: Attribute) =>
    attribute.entry.certain && roleOfAttribute(module, attribute) === "configurable";
  return blockEntries.length > 0 || !hasAllBlocks || !attributes.some(isConfigurable);
}

/** An empty block is a switch that users write, so it counts as configurable. */
export function roleOf(module: GoModule, { body }: Block): Role {
  const roles = body.attributes.map((attribute) => roleOfAttribute(module, attribute));
  const descendants = body.attributes.flatMap((attribute) => withNestedAttributes(module, attribute).slice(1));
  if (descendants.some((attribute) => roleOfAttribute(module, attribute) === "configurable")) return "configurable";
  if (!roles.includes("configurable")) roles.push(...body.blocks.map((inner) => roleOf(module, inner)));
  if (!body.isComplete || body.blocks.length < body.blockEntries.length) roles.push("unknown");
  if (roles.length === 0 || roles.includes("configurable")) return "configurable";
  return roles.includes("unknown") ? "unknown" : "computed";
}

/** Whether every entry is added by a loop or under a condition, so that the block may turn out to be a switch. */
export function mayBeEmpty({ body }: Block): boolean {
  return ![...body.attributes, ...body.blocks].some(({ entry }) => entry.certain);
}

/** Whether the children are listed in map literals right in the block. */
export function isWrittenOut({ body }: Block): boolean {
  const isInline = (name: string, map: Term) =>
    map.state === "zero" || (elementNamed(body.term.node, name)?.value === map.node && bodyOf(map.node) !== undefined);
  return isInline("Attributes", body.attributeMap) && isInline("Blocks", body.blockMap);
}
