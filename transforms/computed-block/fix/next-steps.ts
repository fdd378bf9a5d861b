// The findings and next steps of a conversion.
import path from "node:path/posix";
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { locate, type Location } from "../../../lib/core/source.ts";
import type { Finding, Fix, Related } from "../../../lib/core/transform.ts";
import { nameOf, type Block } from "../find/blocks.ts";
import type { Conversion, Objection } from "./block-fix.ts";
import { isBorrowed, type Style } from "./convert.ts";
import { typeNameOf } from "../find/schemas.ts";

/** What was decided of blocks that change together. */
export interface Decision {
  readonly sites: readonly Block[];
  readonly style: Style;
  readonly conversion: Conversion;
  readonly fix: Fix;
}

export function describe({ sites: group, style, conversion, fix }: Decision): Finding[] {
  const { refusal, doubts, module } = conversion;
  const sites = group
    .filter(({ schema }) => !schema.isPrior)
    .toSorted((a, b) => Number(isBorrowed(a)) - Number(isBorrowed(b)));
  if (refusal) return sites.map((site) => skipped(site, refusal));
  const nextSteps = [...sites.map((site) => changelogLine(module, site)), ...upkeep(conversion)];
  return sites.map((site) => ({
    code: doubts[0]?.code ?? `${style}-attribute`,
    at: locationOf(site.entry.keyNode),
    message: [`"${nameOf(site)}" is a computed-only block.`, ...doubts.map(({ message }) => message)].join(" "),
    notes: [...conversion.notes],
    related: doubts.flatMap(relatedTo),
    fix,
    nextSteps,
  }));
}

export function skipped(site: Block, objection: Objection): Finding {
  return {
    code: objection.code,
    at: locationOf(site.entry.keyNode),
    message: objection.message,
    related: relatedTo(objection),
  };
}

function relatedTo({ at }: Objection): Related[] {
  return at ? [{ at: "type" in at ? locationOf(at) : at, message: "The cause is here." }] : [];
}

export function locationOf(node: GoNode): Location {
  const lineEnd = node.text.search(/\r?\n/);
  return locate(node.file, { start: node.start, end: lineEnd < 0 ? node.end : node.start + lineEnd });
}

function changelogLine(module: GoModule, site: Block): string {
  const label = { resource: "resource", datasource: "data-source", ephemeral: "ephemeral" }[site.schema.mode];
  const provider = /terraform-provider-([\w-]+)/.exec(module.importPathOf(module.root) ?? "")?.[1];
  const known = typeNameOf(module, site.schema)?.replace(/^_/, "");
  const type = known && provider && !known.startsWith(`${provider}_`) ? `${provider}_${known}` : known;
  return `Add to the changelog: ${label}${type ? `/${type}` : ""}: \`${nameOf(site)}\` is now a read-only attribute; remove any such block from configurations.`;
}

function upkeep({ module, editor }: Conversion): string[] {
  const { workspace, root } = module;
  const has = (...parts: string[]) => workspace.exists(path.join(root, ...parts));
  const where = workspace.display(root) === "." ? "" : ` in ${workspace.display(root)}`;
  const isUnvendored = (imported: string) => module.directoryFor(imported) === undefined && !has("vendor", imported);
  return [
    ...(has("vendor") && editor.imported.some(isUnvendored)
      ? [`Run \`go mod vendor\`${where}: a newly imported package is not vendored.`]
      : []),
    ...(has("docs") || has("website", "docs")
      ? [`Regenerate or update the provider's docs${where}: the converted blocks are now read-only attributes.`]
      : []),
  ];
}
