// Puts the fix for a family of blocks together.
import { groupBy } from "../../../lib/core/memo.ts";
import { encloses, locate, textOf } from "../../../lib/core/source.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import { isCompound } from "../../../lib/hcl/edit/layout.ts";
import { removeItems } from "../../../lib/hcl/edit/removal.ts";
import type { Attribute } from "../../../lib/hcl/syntax/ast.ts";
import type { Local } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { liveReferences } from "../../../lib/terraform/refactor/live-references.ts";
import { TerraformFix } from "../../../lib/terraform/refactor/terraform-fix.ts";
import { type Reference, referentsIn } from "../../../lib/terraform/references.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import type { Instances } from "../../../lib/terraform/symbolic/instances.ts";
import { requireVersion } from "../../../lib/terraform/versions.ts";
import { type CountedBlock, isInState } from "../find/counted-blocks.ts";
import { type Family, type Group, picksIn } from "../find/families.ts";
import { whyCountStays, whyUnread } from "../prove/blocks.ts";
import { keyingOf } from "../prove/keys.ts";
import { checkPlans } from "../prove/plans.ts";
import type { Code, ForEachFix } from "../reasons.ts";
import { whyPublished } from "../states/origins.ts";
import { Mover } from "./moves.ts";
import { nameEntries } from "./name-entries.ts";
import { ForEachWriter } from "./writer.ts";

const NEXT_STEPS = {
  blocks:
    "Apply the new moved blocks before any other change. Until then `-detailed-exitcode` gives 2 and `-target` fails.",
  commands:
    "Run the `state mv` commands in their order, before anyone plans with the new code. Until all have run, a plan destroys and creates the instances.",
};

/** What the finding of one block says. */
type Words = Map<CountedBlock, { readonly message: string; readonly notes: readonly string[] }>;

/** A finding for each block. They share the fix or the refusal. */
export function convert(project: Project, instances: Instances, family: Family): Finding<Code>[] {
  const { module, blocks } = family;
  const siteOf = ({ file, count }: CountedBlock) => locate(file, count);
  const [first] = blocks;
  if (!first) return [];
  const fix: ForEachFix = new TerraformFix(project, siteOf(first));
  const words: Words = new Map();
  rewrite(fix, instances, family, words);

  const [version, feature] = versionFor(project, blocks);
  const { refusal } = fix;
  if (refusal?.code === "keys-unseen" && !requireVersion(project, module, version, feature).ok) {
    const help = `${refusal.help} It also needs \`--target ${version}\`.`;
    return blocks.map((block) => ({ ...refusal, help, at: siteOf(block) }));
  }
  fix.requireVersion(module, version, feature);
  return blocks.map((block) => {
    const { message = "", notes = [] } = words.get(block) ?? {};
    const finding = fix.finding("count-to-for-each", message, { at: siteOf(block) });
    return { ...finding, notes: [...notes, ...(block === first ? (finding.notes ?? []) : [])] };
  });
}

function versionFor({ workspace }: Project, blocks: readonly CountedBlock[]): [version: string, feature: string] {
  if (workspace.options.moves === "blocks" && blocks.some(isInState)) return ["1.1", "A moved block"];
  return [blocks.some(({ address }) => address.startsWith("module.")) ? "0.13" : "0.12.6", "for_each"];
}

function rewrite(fix: ForEachFix, instances: Instances, family: Family, words: Words): void {
  const { project } = fix;
  const { module, groups, blocks } = family;
  const all = instances.of(module);
  if (!all) return fix.refuse("keys-computed", "The calls that lead to this module cannot all be followed.");
  for (const group of groups) checkPlans(fix, group, all);
  const published = whyPublished(project, module);
  if (published) return fix.refuse("keys-outside", `The module ${published}.`);
  fix.refuseWith(whyUnread(project, family));
  for (const group of groups) {
    for (const block of group.blocks) {
      const cause = whyCountStays(project, family, group, block);
      if (cause) fix.refuse("needs-count", cause);
    }
  }
  if (blocks.some(isInState)) fix.nextStep(NEXT_STEPS[project.workspace.options.moves]);
  for (const group of groups) if (!fix.refusal) rewriteGroup(fix, instances, group, all, words);
  if (!fix.refusal) removeCountLocals(fix, family);
}

function rewriteGroup(
  fix: ForEachFix,
  instances: Instances,
  group: Group,
  all: readonly Instance[],
  words: Words,
): void {
  const { list, blocks } = group;
  const keying = keyingOf(fix, group, all);
  if (!keying || fix.refusal) return;
  const written = textOf(list.file, list.node);
  const operand = keying.named
    ? nameEntries(fix, group, keying.named)
    : isCompound(list.node)
      ? `(${written})`
      : written;
  if (operand === undefined) return;
  const covered = new Mover(fix, instances, group, keying).move(all);
  const writer = new ForEachWriter(fix.project, group, keying, operand);
  fix.edit(writer.edits());
  for (const { file, node } of blocks.flatMap((block) => [block.list, ...block.guards])) fix.reads(locate(file, node));

  const name = denseText(list.file, list.node);
  const key = keying.named
    ? "the names of its references"
    : keying.type === "map"
      ? "its keys"
      : (keying.field ?? "entry");
  for (const block of blocks) {
    const message = `${block.address} gets for_each over ${name}, keyed by ${key}.${isInState(block) ? ` ${covered}` : ""}`;
    words.set(block, { message, notes: positionNotes(group, block, writer.positions.get(block) ?? []) });
  }
  const isLone = (instance: Instance) => {
    const keys = keying.keysAt(instance);
    return !("kind" in keys) && keys.length === 1;
  };
  if (all.some(isLone))
    fix.note(
      "If a state still holds a lone instance without an index, as Terraform 0.11 wrote it, apply the old code once first.",
    );
}

/** What removing an entry will still do. */
function positionNotes({ module }: Group, block: CountedBlock, positions: readonly Reference[]): string[] {
  const picks = picksIn(module, block).filter(({ index }) => positions.includes(index));
  const lists = new Set(picks.map(({ from }) => referentsIn(from.node)[0]?.address ?? "a list"));
  const others = positions.filter((position) => !picks.some(({ index }) => index === position));
  const notes = [];
  if (lists.size > 0) {
    notes.push(
      `The position still picks from ${listOf([...lists])}. Removing an entry shifts what every later instance gets, unless that loses its entry too.`,
    );
  }
  if (others.length > 0) {
    const names = listOf([...new Set(others.map(({ attribute }) => attribute.name))]);
    notes.push(
      `The position still feeds ${names}, so removing an entry still changes or replaces every later instance. A written map from key to number would not.`,
    );
  }
  return notes;
}

/** Removes the locals that only held the count. */
function removeCountLocals(fix: ForEachFix, { module, blocks }: Family): void {
  const { project } = fix;
  const gone = new Set<Attribute>(blocks.map(({ count }) => count));
  const copied = blocks.flatMap(({ list, guards }) => [list, ...guards]);
  const isGone = ({ attribute, file, span }: Reference) =>
    gone.has(attribute) && !copied.some((one) => one.file === file && encloses(one.node, span));
  const unused: Local[] = [];
  for (const { attribute } of module.broken.length > 0 ? [] : blocks.flatMap(({ locals }) => locals)) {
    const [local, other] = module.locals.get(attribute.name) ?? [];
    if (!local || other || gone.has(attribute) || project.modulesHolding(local.file).length > 1) continue;
    if (!project.workspace.isTarget(local.file.path)) continue;
    if (!liveReferences(project, module, `local.${attribute.name}`).every(isGone)) continue;
    gone.add(attribute);
    unused.push(local);
  }
  for (const [{ file, block }, inside] of groupBy(unused, ({ top }) => top)) {
    const items = inside.length === block.body.items.length ? [block] : inside.map(({ attribute }) => attribute);
    fix.edit(removeItems(file, items));
    // Of several fixes that empty the block between them, the one with its last item comes last.
    const last = block.body.items.at(-1) ?? block;
    if (inside.some(({ attribute }) => attribute === last)) fix.removes(locate(file, last));
    else fix.reads(locate(file, last));
  }
}
