// Makes one fix for blocks that have to change together.
import path from "node:path/posix";
import { generatedMarker } from "../../../lib/go/syntax/text.ts";
import { directoryOf, type GoModule } from "../../../lib/go/module.ts";
import { groupBy } from "../../../lib/core/memo.ts";
import { locate } from "../../../lib/core/source.ts";
import {
  hopsBetween,
  isFromOtherMap,
  isInSet,
  isLive,
  mayBeEmpty,
  nameOf,
  subtree,
  type Block,
} from "../find/blocks.ts";
import { findWrittenBlock } from "../find/blocks-in-configs.ts";
import { BlockFix, type Style } from "./block-fix.ts";
import { adaptMethods } from "./methods/lifecycle.ts";
import { moveToAttributes } from "./schema/move-entries.ts";
import { toNestedAttribute } from "./schema/nested-attribute.ts";
import { checkOptions } from "./schema/validators-and-modifiers.ts";
import { protocolOf } from "../find/protocol.ts";
import { locationOf, type Group } from "../find/sites.ts";
import { changeSetsToLists } from "./methods/set-as-list.ts";
import { checkMapUsers, checkOtherUses, mayGainBlocks } from "./schema/other-uses.ts";
import { rewriteLookups } from "./schema/rewrite-lookups.ts";
import { checkTypedChildren, toTypedAttribute } from "./schema/typed-attribute.ts";

/** In a set block of a resource, a nested attribute gives a plan that is never empty. */
export function styleFor(module: GoModule, sites: readonly Block[]): Style {
  return protocolOf(module).version === 6 && !sites.some(isInSet) ? "nested" : "typed";
}

export function convert(module: GoModule, sites: Group, style: Style): BlockFix {
  const fix = new BlockFix(module, sites, style);
  for (const { entry, term } of sites) for (const { file } of [entry.node, term.node]) refuseGenerated(fix, file.path);
  const live = sites.filter(isLive);
  for (const site of live) if (!fix.refusal) checkSite(fix, site);
  if (fix.refusal) return fix;

  if (module.workspace.options.setAsList) changeSetsToLists(fix, live);
  rewriteLookups(fix);
  // A block that also stands within another is converted first, since the other takes its text.
  const inner = new Set(sites.flatMap((site) => subtree(site).slice(1)).map(({ term }) => term.node));
  const rank = (site: Block) => (inner.has(site.term.node) ? subtree(site).length : Number.MAX_SAFE_INTEGER);
  for (const sharers of groupBy(
    sites.toSorted((a, b) => rank(a) - rank(b)),
    ({ term }) => term.node,
  ).values()) {
    const state = adaptMethods(fix, sharers.filter(isLive));
    const sensitive = style === "typed" && sharers.map((site) => checkTypedChildren(fix, site)).includes(true);
    for (const site of sharers)
      (style === "nested" ? toNestedAttribute : toTypedAttribute)(fix, site, { state, sensitive });
  }
  for (const neighbours of groupBy(sites, ({ container }) => container.term.node).values()) move(fix, neighbours);
  checkOtherUses(fix);

  fix.edit(fix.editor.finish());
  for (const site of sites) fix.alsoRewrites(locationOf(site));
  for (const file of new Set(fix.edits.map((edit) => edit.file))) refuseGenerated(fix, file);
  return refusedForParseError(fix) ?? fix;
}

/** A file that does not parse shows only once a name has led into it, and may be the cause of any other refusal. */
function refusedForParseError({ module, sites, style }: BlockFix): BlockFix | undefined {
  const directories = sites.flatMap(({ entry, term, schema }) => [entry.node, term.node, schema.at].map(directoryOf));
  const broken = [...module.problems].findLast(([file]) => directories.includes(path.dirname(file.path)));
  if (!broken) return undefined;
  const fix = new BlockFix(module, sites, style);
  fix.refuseAt("parse-error", "A file that this block may depend on does not parse.", locate(...broken));
  return fix;
}

function refuseGenerated(fix: BlockFix, filePath: string): void {
  const { workspace } = fix.module;
  const file = workspace.read(filePath);
  const marker = file && generatedMarker(file);
  if (marker) fix.refuse("generated-schema", `${workspace.display(file.path)} says: ${marker}`);
}

function checkSite(fix: BlockFix, site: Block): void {
  const written = findWrittenBlock(fix.module, site);
  if (written) fix.refuseAt("block-in-config", `A configuration writes "${nameOf(site)}" as a block.`, written);
  checkOptions(fix, site);
  if (site.kind === "Set" && isInSet(site) && !fix.module.workspace.options.setAsList)
    fix.refuse("in-set-block", `"${nameOf(site)}" is a set inside a set block.`);
  const uncertain = subtree(site).find(mayBeEmpty);
  if (uncertain)
    fix.doubt(
      `Check that "${nameOf(uncertain)}" always has a child: an empty block is a switch that users write.`,
      uncertain.term.node,
      "may-be-switch",
    );
}

function move(fix: BlockFix, neighbours: readonly Block[]): void {
  for (const site of neighbours.filter(isFromOtherMap)) {
    // It moves in the schema that owns it, and comes along with that schema's attributes.
    const { term, attributeMap, attributes, blockMap } = site.container;
    const takesAttributes =
      attributes.some(({ entry }) => entry.copied) || hopsBetween(term, attributeMap).some(({ partial }) => partial);
    if (takesAttributes && fix.sites.some((owner) => owner.entry.node === site.entry.node && !isFromOtherMap(owner)))
      continue;
    fix.refuseAt("shared-schema", `"${nameOf(site)}" is taken from another map of blocks.`, blockMap.node);
  }
  const own = neighbours.filter((site) => !isFromOtherMap(site));
  if (!own[0]) return;
  const { container, schema, parent } = own[0];
  const hasMapUsers = own.map((site) => checkMapUsers(fix, site)).includes(true);
  const keepsMap = hasMapUsers || (!parent && mayGainBlocks(fix.module, schema.mode));
  const entries = [...new Map(own.map(({ entry }) => [entry.node, entry])).values()];
  fix.altered.push(...hopsBetween(container.term, container.blockMap));
  moveToAttributes(fix, { mode: schema.mode, body: container, entries, keepsMap });
}
