// Decides what happens to each computed-only block of a module.
import { groupBy } from "../../../lib/core/memo.ts";
import { locate, type Location } from "../../../lib/core/source.ts";
import type { Finding, Fix } from "../../../lib/core/transform.ts";
import { byPlace } from "../../../lib/go/edit/order.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import { isFromOtherMap, isLive, nameOf, subtree, type Block } from "../find/blocks.ts";
import { protocolOf } from "../find/protocol.ts";
import { findSites, firstLineOf, groupSharing, locationOf, type Group } from "../find/sites.ts";
import type { Code } from "../reasons.ts";
import type { BlockFix } from "./block-fix.ts";
import { convert, styleFor } from "./convert.ts";
import { addNextSteps } from "./next-steps.ts";

export function findingsIn(module: GoModule, ignored: readonly Location[]): Finding<Code>[] {
  const { computed, unknown, unreached } = findSites(module);
  const entries = new Set(computed.map(({ entry }) => entry.node));
  const foreignIn = (site: Block) =>
    site.body.blocks.flatMap(subtree).filter((inner) => isFromOtherMap(inner) && entries.has(inner.entry.node));
  // What a block takes from another schema is converted first, with an eye on the methods of both.
  const waiting = computed.filter((site) => foreignIn(site).length > 0);
  const ready = [...computed.filter((site) => !waiting.includes(site)), ...waiting.flatMap(foreignIn)];

  // An ignored block shares nothing, so that no other's fix takes it along.
  const ignoredKeys = new Set(ignored.map(keyOf));
  const literalsOf = (site: Block) =>
    ignoredKeys.has(keyOf(locationOf(site)))
      ? []
      : subtree(site).flatMap(({ term, body }) => [term.node, body.term.node]);
  const findings = groupSharing(ready, literalsOf)
    .flatMap((group) => fixesFor(module, group))
    .flatMap(findingsOf);

  const skip = (code: Finding<Code>["code"], at: Location, message: string) => findings.push({ code, at, message });
  for (const site of waiting) {
    const message = `"${nameOf(site)}" holds blocks of another schema, which have to be converted first.`;
    skip("shared-schema", locationOf(site), message);
  }
  for (const site of unknown) {
    const message = `"${nameOf(site)}" has computed children, and a part that could not be followed.`;
    skip("schema-not-followed", locationOf(site), message);
  }
  for (const literal of unreached) {
    const message = "This block has computed children, but the schema that holds it was not found.";
    skip("schema-not-followed", firstLineOf(literal), message);
  }
  for (const [file, problem] of module.problems) skip("parse-error", locate(file, problem), problem.message);
  return [...groupBy(findings, ({ at }) => keyOf(at)).values()]
    .flatMap(([first]) => first ?? [])
    .toSorted((a, b) => byPlace(a.at, b.at));
}

function keyOf({ file, start }: Location): string {
  return `${file}:${start}`;
}

/** Nested attributes need every shared part to change. Typed ones leave the parts alone, so they are the fallback. */
function fixesFor(module: GoModule, group: Group): BlockFix[] {
  if (!group.some(isLive)) return [];
  const nested = styleFor(module, group) === "nested" ? convert(module, group, "nested") : undefined;
  if (nested && !nested.refusal) return [nested];
  const subgroups = groupSharing(group, ({ term }) => [term.node]);
  const isForSharing = nested?.refusal?.code === "shared-schema" || nested?.refusal?.code === "schema-not-followed";
  if (nested && subgroups.length === 1 && !isForSharing) return [nested];

  return subgroups
    .filter((sites) => sites.some(isLive))
    .map((sites) => {
      const [fix, note] = [convert(module, sites, "typed"), whyTyped(module, sites)];
      return note ? fix.note(note) : fix;
    });
}

function whyTyped(module: GoModule, sites: readonly Block[]): string | undefined {
  const { version, isGuess } = protocolOf(module);
  if (isGuess)
    return "The serving code was not found, so the attribute suits both protocols. --protocol 6 gives a nested one.";
  if (version === 5) return undefined;
  return styleFor(module, sites) === "nested"
    ? "It is not a nested attribute, since its children are shared with code that cannot change."
    : "It is not a nested attribute, since in a set block that keeps the plan from being empty.";
}

function findingsOf(fix: BlockFix): Finding<Code>[] {
  const sites = fix.sites.filter(isLive).toSorted((a, b) => Number(isFromOtherMap(a)) - Number(isFromOtherMap(b)));
  if (!fix.refusal) addNextSteps(fix, sites);
  fix.batch({ member: fix, combine: convertNeighbours });
  return sites.map((site) =>
    fix.finding(`${fix.style}-attribute`, `"${nameOf(site)}" is a computed-only block.`, { at: locationOf(site) }),
  );
}

/** Blocks that move into one map would take a round each, so those that are about to move get one fix. */
function convertNeighbours(fixes: readonly BlockFix[]): (Fix | undefined)[] {
  const shared = new Map<BlockFix, Fix>();
  const mapOf = ({ style, sites }: BlockFix) => {
    const { node } = sites[0].container.term;
    return `${style} ${keyOf(locate(node.file, node))}`;
  };
  for (const [first, ...others] of groupBy(fixes, mapOf).values()) {
    if (!first || others.length === 0) continue;
    const all = convert(first.module, [...first.sites, ...others.flatMap(({ sites }) => sites)], first.style);
    const fix = { edits: all.edits, removes: all.sites.map(locationOf) };
    if (!all.refusal) for (const member of [first, ...others]) shared.set(member, fix);
  }
  return fixes.map((fix) => shared.get(fix));
}
