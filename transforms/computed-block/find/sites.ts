// The outermost computed-only blocks of a module, in groups that have to change together.
import { withLeadingComments } from "../../../lib/go/edit/layout.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import { callTo, selectedFrom, topLevelOf } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { usesOf } from "../../../lib/go/types.ts";
import { memoize } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { mayHoldComputed, readSchema, roleOf, roleOfLeaf, subtree, type Block, type Body } from "./blocks.ts";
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
  return { computed, unknown: unknown.filter(({ schema }) => !schema.isPrior), unreached };
}

function looksComputed(module: GoModule, block: Block): boolean {
  const leaves = subtree(block).flatMap(({ body }) => body.leaves);
  return leaves.some(
    (leaf) =>
      roleOfLeaf(module, leaf) === "computed" || (leaf.type && /\bComputed\s*:\s*true/.test(leaf.term.node.text)),
  );
}

/** Whether a literal serves only to spell a type, as in `helper().Type()`. */
function givesOnlyType(module: GoModule, node: GoNode, depth = 0): boolean {
  if ([node, ...node.ancestors()].some((outer) => /^(Get)?Type$/.test(selectedFrom(outer) ?? ""))) return true;
  const name = topLevelOf(node).field("name");
  const uses = name && name.text !== "Schema" && depth < 4 ? usesOf(module, name) : [];
  return uses.length > 0 && uses.every((use) => givesOnlyType(module, callTo(use) ?? use, depth + 1));
}

interface Group {
  readonly parts: ReadonlySet<GoNode>;
  readonly members: Block[];
  /** The index of its last member. */
  readonly rank: number;
}

/** Groups the blocks that have any of `partsOf` in common. */
export function groupSharing(blocks: readonly Block[], partsOf: (block: Block) => GoNode[]): Block[][] {
  const groupOf = new Map<GoNode, Group>();
  const inOrder = (groups: Iterable<Group>) => [...new Set(groups)].toSorted((a, b) => a.rank - b.rank);
  for (const [rank, block] of blocks.entries()) {
    const own = [block.entry.node, ...(isIgnored(block) ? [] : partsOf(block))];
    const joined = inOrder(own.flatMap((part) => groupOf.get(part) ?? []));
    const parts = new Set([...own, ...joined.flatMap((group) => [...group.parts])]);
    const merged = { parts, members: [...joined.flatMap(({ members }) => members), block], rank };
    for (const part of parts) groupOf.set(part, merged);
  }
  return inOrder(groupOf.values()).map(({ members }) => members);
}

const hasIgnoreMark = memoize(({ text }: SourceFile) => text.includes("tfshift-ignore"));

/** The engine holds back an ignored block's own fix. It must not be swept along by another's either. */
export function isIgnored({ entry: { node } }: Block): boolean {
  const commentAbove = (outer: GoNode) => node.file.text.slice(withLeadingComments(outer).start, outer.start);
  return (
    hasIgnoreMark(node.file) &&
    [node, ...node.ancestors()].some((outer) => commentAbove(outer).includes("tfshift-ignore"))
  );
}
