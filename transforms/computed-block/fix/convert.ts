// Makes one fix for blocks that have to change together.
import path from "node:path/posix";
import { generatedMarker } from "../../../lib/go/syntax/text.ts";
import { directoryOf, type GoModule } from "../../../lib/go/module.ts";
import { groupBy } from "../../../lib/core/memo.ts";
import { hopsBetween, lineage, mayBeEmpty, nameOf, subtree, type Block } from "../find/blocks.ts";
import { findWrittenBlock } from "../find/blocks-in-configs.ts";
import { Conversion } from "./block-fix.ts";
import { adaptMethods } from "./methods/lifecycle.ts";
import { moveToAttributes } from "./schema/move-entries.ts";
import { toNestedAttribute } from "./schema/nested-attribute.ts";
import { checkOptions } from "./schema/validators-and-modifiers.ts";
import { protocolOf } from "../find/protocol.ts";
import { changeSetsToLists } from "./methods/set-as-list.ts";
import { checkBorrowers, checkOtherUses, mayGainBlocks } from "./schema/other-uses.ts";
import { checkTypedChildren, toTypedAttribute } from "./schema/typed-attribute.ts";

export type Style = "nested" | "typed";

/** In a set block of a resource, a nested attribute gives a plan that is never empty. */
export function styleFor(module: GoModule, sites: readonly Block[]): Style {
  const isInSet = (site: Block) =>
    site.schema.mode === "resource" &&
    lineage(site)
      .slice(0, -1)
      .some(({ kind }) => kind === "Set");
  return protocolOf(module).version === 6 && !sites.some(isInSet) ? "nested" : "typed";
}

export function convert(module: GoModule, sites: readonly Block[], style: Style): Conversion {
  const conversion = new Conversion(module);
  refuseGenerated(
    conversion,
    sites.flatMap(({ entry, term }) => [entry.node.file.path, term.node.file.path]),
  );
  const live = sites.filter(({ schema }) => !schema.isPrior);
  for (const site of live) if (!conversion.refusal) checkSite(conversion, site);
  if (conversion.refusal) return conversion;

  if (module.workspace.options.setAsList) changeSetsToLists(conversion, live, style);
  for (const sharers of groupBy(sites, ({ term }) => term.node).values()) {
    const state = adaptMethods(
      conversion,
      sharers.filter((site) => live.includes(site)),
    );
    const sensitive = style === "typed" && sharers.map((site) => checkTypedChildren(conversion, site)).includes(true);
    for (const site of sharers)
      (style === "nested" ? toNestedAttribute : toTypedAttribute)(conversion, site, { state, sensitive });
  }
  for (const neighbours of groupBy(sites, ({ container }) => container.term.node).values())
    move(conversion, neighbours, sites);
  checkOtherUses(conversion);

  refuseGenerated(
    conversion,
    conversion.editor.finish().map(({ file }) => file),
  );
  const directories = sites.flatMap(({ entry, term, schema }) => [entry.node, term.node, schema.at].map(directoryOf));
  for (const [file, problem] of module.problems) {
    if (!directories.includes(path.dirname(file.path))) continue;
    conversion.refusal = {
      code: "parse-error",
      message: "A file that this block may depend on does not parse.",
      at: { ...problem, file: file.path },
    };
  }
  return conversion;
}

function refuseGenerated(conversion: Conversion, paths: readonly string[]): void {
  const { workspace } = conversion.module;
  for (const file of [...new Set(paths)].flatMap((one) => workspace.read(one) ?? [])) {
    const marker = generatedMarker(file);
    if (marker) conversion.refuse("generated-schema", `${workspace.display(file.path)} says: ${marker}`);
  }
}

function checkSite(conversion: Conversion, site: Block): void {
  const written = findWrittenBlock(conversion.module, site);
  if (written) conversion.refuse("block-in-config", `A configuration writes "${nameOf(site)}" as a block.`, written);
  checkOptions(conversion, site);
  const uncertain = subtree(site).find(mayBeEmpty);
  if (uncertain)
    conversion.doubt(
      `Check that "${nameOf(uncertain)}" always has a child: an empty block is a switch that users write.`,
      uncertain.term.node,
      "may-be-switch",
    );
}

/** Whether a block stands in another map, from which its schema takes it. */
export function isBorrowed({ entry, container }: Block): boolean {
  return entry.copied || hopsBetween(container.term, container.blockMap).some(({ partial }) => partial);
}

function move(conversion: Conversion, neighbours: readonly Block[], all: readonly Block[]): void {
  for (const site of neighbours.filter(isBorrowed)) {
    // It moves in the schema that owns it, and comes along with that schema's attributes.
    const { term, attributeMap, leaves, blockMap } = site.container;
    const takesAttributes =
      leaves.some(({ entry }) => entry.copied) || hopsBetween(term, attributeMap).some(({ partial }) => partial);
    if (takesAttributes && all.some((owner) => owner.entry.node === site.entry.node && !isBorrowed(owner))) continue;
    conversion.refuse("shared-schema", `"${nameOf(site)}" is taken from another map of blocks.`, blockMap.node);
  }
  const own = neighbours.filter((site) => !isBorrowed(site));
  if (!own[0]) return;
  const { container, schema, parent } = own[0];
  const hasBorrowers = own.map((site) => checkBorrowers(conversion, site)).includes(true);
  const keepsMap = hasBorrowers || (!parent && mayGainBlocks(conversion.module, schema.mode));
  const entries = [...new Map(own.map(({ entry }) => [entry.node, entry])).values()];
  conversion.altered.push(...hopsBetween(container.term, container.blockMap));
  moveToAttributes(conversion, { mode: schema.mode, body: container, entries, keepsMap });
}
