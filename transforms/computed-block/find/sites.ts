// The outermost computed-only blocks of a module, in groups that have to change together.
import type { GoModule } from "../../../lib/go/module.ts";
import { callTo, selectedFrom, topLevelOf } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { usesOf } from "../../../lib/go/types.ts";
import { locate, type Location } from "../../../lib/core/source.ts";
import {
  isLive,
  mayHoldComputed,
  readSchema,
  roleOf,
  roleOfAttribute,
  subtree,
  type Block,
  type Body,
} from "./blocks.ts";
import { candidateOffsets } from "./candidates.ts";
import { findSchemas } from "./schemas.ts";

export interface Sites {
  /** A block is listed once for each way that leads to it from a schema. */
  readonly computed: readonly Block[];
  /** Blocks with computed children and no configurable one, of which a part could not be followed. */
  readonly unknown: readonly Block[];
  /** Block literals with computed children that no schema was found for. */
  readonly unreached: readonly GoNode[];
}

export function findSites(module: GoModule): Sites {
  const literals = module
    .sources()
    .flatMap((file) =>
      candidateOffsets(file).flatMap((offset) => module.treeOf(file)?.at(offset).closest("composite_literal") ?? []),
    )
    .filter((literal) => mayHoldComputed(module, literal));
  const bodies = findSchemas(module, literals).map((schema) => readSchema(module, schema));

  const computed: Block[] = [];
  const unknown: Block[] = [];
  const visit = (body: Body) => {
    for (const block of body.blocks) {
      const role = roleOf(module, block);
      if (role === "computed") computed.push(block);
      else if (role === "unknown" && looksComputed(module, block)) unknown.push(block);
      else visit(block.body);
    }
  };
  bodies.forEach(visit);

  const reached = new Set(bodies.flatMap(({ blocks }) => blocks.flatMap(subtree)).map(({ term }) => term.node));
  const unreached = literals.filter(
    (literal) =>
      !reached.has(literal) &&
      /\bComputed\s*:\s*true/.test(literal.text) &&
      !literals.some((outer) => outer !== literal && outer.contains(literal)) &&
      !givesOnlyType(module, literal),
  );
  return { computed, unknown: unknown.filter(isLive), unreached };
}

function looksComputed(module: GoModule, block: Block): boolean {
  const attributes = subtree(block).flatMap(({ body }) => body.attributes);
  return attributes.some(
    (attribute) =>
      roleOfAttribute(module, attribute) === "computed" ||
      (attribute.type && /\bComputed\s*:\s*true/.test(attribute.term.node.text)),
  );
}

/** Whether a literal serves only to spell a type, as in `helper().Type()`. */
function givesOnlyType(module: GoModule, node: GoNode, depth = 0): boolean {
  if ([node, ...node.ancestors()].some((outer) => /^(Get)?Type$/.test(selectedFrom(outer) ?? ""))) return true;
  const name = topLevelOf(node).field("name");
  const uses = name && name.text !== "Schema" && depth < 4 ? usesOf(module, name) : [];
  return uses.length > 0 && uses.every((use) => givesOnlyType(module, callTo(use) ?? use, depth + 1));
}

/** The place at which a block is reported: its key. */
export function locationOf({ entry }: Block): Location {
  return firstLineOf(entry.keyNode);
}

export function firstLineOf(node: GoNode): Location {
  const lineEnd = node.text.search(/\r?\n/);
  return locate(node.file, { start: node.start, end: lineEnd < 0 ? node.end : node.start + lineEnd });
}

export type Group = readonly [Block, ...Block[]];

interface Sharers {
  readonly parts: ReadonlySet<GoNode>;
  readonly members: Group;
  /** The index of its last member. */
  readonly rank: number;
}

/** Groups the blocks that have their entry, or any of `partsOf`, in common. */
export function groupSharing(blocks: readonly Block[], partsOf: (block: Block) => GoNode[]): Group[] {
  const sharersOf = new Map<GoNode, Sharers>();
  const inOrder = (groups: Iterable<Sharers>) => [...new Set(groups)].toSorted((a, b) => a.rank - b.rank);
  for (const [rank, block] of blocks.entries()) {
    const own = [block.entry.node, ...partsOf(block)];
    const joined = inOrder(own.flatMap((part) => sharersOf.get(part) ?? []));
    const parts = new Set([...own, ...joined.flatMap((group) => [...group.parts])]);
    const [first, ...others] = [...joined.flatMap(({ members }) => members), block];
    const merged: Sharers = { parts, members: [first, ...others], rank };
    for (const part of parts) sharersOf.set(part, merged);
  }
  return inOrder(sharersOf.values()).map(({ members }) => members);
}
