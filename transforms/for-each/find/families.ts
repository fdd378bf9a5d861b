// Which counted blocks have to change together, and what they do with their index.
import { groupBy } from "../../../lib/core/memo.ts";
import type { Span } from "../../../lib/core/source.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import { unwrap } from "../../../lib/hcl/syntax/query.ts";
import { argumentOf, type Module } from "../../../lib/terraform/module.ts";
import { type Reference, referencesFrom, referentOf, referentsIn } from "../../../lib/terraform/references.ts";
import { argumentsTo, localAt, plainAddress, withWrappers } from "../../../lib/terraform/shapes.ts";
import { declares } from "../../../lib/terraform/views.ts";
import {
  type CountedBlock,
  countedBlocksIn,
  isEveryInstance,
  isInState,
  LISTING,
  type Written,
} from "./counted-blocks.ts";

/** `x[count.index]` or `element(x, count.index)`. */
export interface ElementPick {
  readonly index: Reference;
  readonly span: Span;
  readonly from: Written;
}

/** A pick of the block's own entry. */
export interface Read extends ElementPick {
  /** The function that the list goes through first, if any. */
  readonly through: string | undefined;
}

/** The blocks that one list counts. */
export interface Group {
  readonly module: Module;
  readonly list: Written;
  readonly blocks: readonly CountedBlock[];
  readonly reads: readonly Read[];
}

/** Groups that follow each other by index. They change as one fix. */
export interface Family {
  readonly module: Module;
  readonly groups: readonly Group[];
  readonly blocks: readonly CountedBlock[];
}

const MAX_ALIASES = 8;

/** `former` is the module before this run. A count that was a variable of its own there needs no read of the list. */
export function familiesIn(module: Module, former?: Module): Family[] {
  const wasVariable = (block: CountedBlock) => former !== undefined && lostVariable(former, module, block);
  const groups = [...groupBy(countedBlocksIn(module), ({ list }) => identityOf(module, list))]
    .flatMap(([identity, blocks]) => {
      const reads = blocks.flatMap((block) => picksIn(module, block)).flatMap((pick) => asRead(module, pick, identity));
      return blocks[0] ? [{ module, list: blocks[0].list, blocks, reads }] : [];
    })
    .filter(({ blocks, reads }) => reads.length > 0 || blocks.some(wasVariable));

  const byAddress = new Map(groups.flatMap((group) => group.blocks.map(({ address }) => [address, group])));
  const neighbours = new Map<Group, Group[]>(groups.map((group) => [group, []]));
  for (const group of groups) {
    for (const pick of group.blocks.flatMap((block) => picksIn(module, block))) {
      const followed = byAddress.get(pickedBlock(pick) ?? "");
      if (!followed) continue;
      neighbours.get(group)?.push(followed);
      neighbours.get(followed)?.push(group);
    }
  }
  const waiting = new Set<Group>(groups);
  return Array.from(waiting, (first) => {
    const members = new Set([first]);
    for (const member of members) for (const next of neighbours.get(member) ?? []) members.add(next);
    for (const member of members) waiting.delete(member);
    return { module, groups: [...members], blocks: [...members].flatMap(({ blocks }) => blocks) };
  }).filter(({ blocks }) => blocks.some((block) => isInState(block) || wasVariable(block)));
}

export function indicesIn(module: Module, { address }: CountedBlock): Reference[] {
  return referencesFrom(module, address).filter((reference) => reference.address === "count.index");
}

export function picksIn(module: Module, block: CountedBlock): ElementPick[] {
  return indicesIn(module, block).flatMap((index): ElementPick[] => {
    const { file } = index;
    const { node: key, parent } = withWrappers(index.visit);
    const outer = parent?.node;
    if (outer?.kind === "traversal") {
      const at = outer.steps.findIndex((step) => step.kind === "index" && step.key === key);
      const [step, steps] = [outer.steps[at], outer.steps.slice(0, at)];
      // After `[*]`, an index applies to each element.
      if (!step || steps.some((one) => one.kind === "splat" && !one.dotted)) return [];
      const node = at === 0 ? outer.source : { ...outer, steps, end: steps.at(-1)?.end ?? step.start };
      return [{ index, span: { start: outer.start, end: step.end }, from: { file, node: unwrap(node) } }];
    }
    const [list, position] = argumentsTo("element", outer) ?? [];
    return outer && list && position === key ? [{ index, span: outer, from: { file, node: unwrap(list) } }] : [];
  });
}

/** The address of the block whose instance, or an attribute of it, is picked. */
export function pickedBlock({ from }: ElementPick): string | undefined {
  const referent = referentOf(from.node);
  if (!referent) return undefined;
  const [name, ...rest] = referent.rest;
  if (referent.address.startsWith("action.") && name?.kind === "attribute")
    return rest.length === 0 ? `${referent.address}.${name.name}` : undefined;
  return isEveryInstance(referent.rest) ? referent.address : undefined;
}

function asRead(module: Module, pick: ElementPick, identity: string): Read[] {
  const { file, node } = pick.from;
  if (identityOf(module, pick.from) === identity) return [{ ...pick, through: undefined }];
  const through = node.kind === "call" && (LISTING.test(node.name) || node.name === "flatten") ? node.name : undefined;
  const [listed] = (through !== undefined && argumentsTo(through, node)) || [];
  return listed && identityOf(module, { file, node: listed }) === identity ? [{ ...pick, through }] : [];
}

/** The same for two expressions that differ only in layout, or in a local that is another name for the list. */
function identityOf(module: Module, { file, node }: Written, depth = 0): string {
  const local = depth < MAX_ALIASES ? localAt(module, node) : undefined;
  const isAlias = local && plainAddress(local.attribute.value) !== undefined;
  if (isAlias) return identityOf(module, { file: local.file, node: local.attribute.value }, depth + 1);
  return denseText(file, unwrap(node));
}

function lostVariable(former: Module, module: Module, { address }: CountedBlock): boolean {
  const count = former === module ? undefined : argumentOf(former.definitions.get(address), "count");
  const reached = new Set(count && referentsIn(count.attribute.value).map((referent) => referent.address));
  for (const owner of reached)
    if (owner.startsWith("local.")) for (const next of referencesFrom(former, owner)) reached.add(next.address);
  return [...reached].some((one) => one.startsWith("var.") && declares(former, one) && !declares(module, one));
}
