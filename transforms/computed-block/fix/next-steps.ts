// What the maintainer has to do once blocks are converted.
import path from "node:path/posix";
import type { GoModule } from "../../../lib/go/module.ts";
import { nameOf, type Block } from "../find/blocks.ts";
import { typeNameOf } from "../find/schemas.ts";
import type { BlockFix } from "./block-fix.ts";

export function addNextSteps(fix: BlockFix, sites: readonly Block[]): void {
  for (const site of sites) fix.nextStep(changelogLine(fix.module, site));
  const { module, editor } = fix;
  const { workspace, root } = module;
  const has = (...parts: string[]) => workspace.exists(path.join(root, ...parts));
  const where = workspace.display(root) === "." ? "" : ` in ${workspace.display(root)}`;
  const isUnvendored = (imported: string) => module.directoryFor(imported) === undefined && !has("vendor", imported);
  if (has("vendor") && editor.imported.some(isUnvendored))
    fix.nextStep(`Run \`go mod vendor\`${where}: a newly imported package is not vendored.`);
  if (has("docs") || has("website", "docs"))
    fix.nextStep(
      `Regenerate or update the provider's docs${where}: the converted blocks are now read-only attributes.`,
    );
}

function changelogLine(module: GoModule, site: Block): string {
  const label = { resource: "resource", datasource: "data-source", ephemeral: "ephemeral" }[site.schema.mode];
  const provider = /terraform-provider-([\w-]+)/.exec(module.importPathOf(module.root) ?? "")?.[1];
  const known = typeNameOf(module, site.schema)?.replace(/^_/, "");
  const type = known && provider && !known.startsWith(`${provider}_`) ? `${provider}_${known}` : known;
  return `Add to the changelog: ${label}${type ? `/${type}` : ""}: \`${nameOf(site)}\` is now a read-only attribute; remove any such block from configurations.`;
}
