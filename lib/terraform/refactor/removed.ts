// Writes and reads the `removed` blocks that take objects out of the state without destroying them.
import { memoize } from "../../core/memo.ts";
import { denseText } from "../../hcl/edit/comments.ts";
import type { Body } from "../../hcl/syntax/ast.ts";
import { attributeOf, blocksOf } from "../../hcl/syntax/query.ts";
import { isRunByOpenTofu } from "../callers/roots.ts";
import type { Module, PlacedBlock } from "../module.ts";
import type { Project } from "../project.ts";
import type { Provider } from "../provider-uses.ts";
import { viewsOf } from "../views.ts";
import { addJsonBlock } from "./json.ts";
import { addBelow, refuseIfImported } from "./moved.ts";
import type { Member } from "./shared-files.ts";
import type { FixWithCodes } from "./terraform-fix.ts";

/** For a resource that the fix takes out of the code. Without `destroy = false`, Terraform would destroy it. */
export function forget(fix: FixWithCodes<never>, { module, definition }: Member): void {
  const { project } = fix;
  const { address } = definition;
  if (isRunByOpenTofu(project, module))
    fix.requireVersion(module, "1.10", "On OpenTofu, a removed block with `destroy = false`");
  else fix.requireVersion(module, "1.7", "A removed block");
  refuseIfImported(fix, module, address);
  const readers = viewsOf(module).filter(({ definitions }) => definitions.has(address));
  const text = `\nremoved {\n  from = ${address}\n\n  lifecycle {\n    destroy = false\n  }\n}`;
  const [{ file }] = definition.parts;
  const hasNativeFile = module.blocks.some((one) => one.file.syntax === "native" && !one.isOverride);
  const json = `{ "from": "${address}", "lifecycle": { "destroy": false } }`;
  const isJsonOnly = file.syntax === "json" && !hasNativeFile && viewsOf(module).length <= 1;
  const inJson = isJsonOnly ? addJsonBlock(file, "removed", json) : undefined;
  if (inJson) fix.edit(inJson);
  else addBelow(fix, module, readers, address, text);
  fix.nextStep(
    "The next plan lists what the `removed` blocks name as no longer managed. A full `apply` forgets it; `apply -refresh-only` does not. The blocks need Terraform 1.7 or OpenTofu 1.10.",
  );
}

/** What a `removed` block names, unless it destroys it. */
export function forgottenBy({ file, block }: Pick<PlacedBlock, "file" | "block">): string | undefined {
  const isKept = blocksOf(block.body, "lifecycle").some(({ body }) => argumentText(file, body, "destroy") === "false");
  return isKept ? argumentText(file, block.body, "from") : undefined;
}

function argumentText(file: PlacedBlock["file"], body: Body, name: string): string | undefined {
  const value = attributeOf(body, name)?.value;
  return value && denseText(file, value).replaceAll('"', "");
}

export const forgottenIn = memoize((module: Module) =>
  module.blocksOfType("removed").flatMap((placed) => forgottenBy(placed) ?? []),
);

/** The resources of the provider that the module's `removed` blocks forget or destroy. */
export function removedOf({ type }: Provider, module: Module): string[] {
  return module
    .blocksOfType("removed")
    .flatMap(({ file, block }) => argumentText(file, block.body, "from") ?? [])
    .filter((address) => address.split(".").at(-2)?.startsWith(`${type}_`));
}

/** What a root and all that it calls forget, as addresses in its state without any keys. */
export function forgottenBelow(project: Project, root: Module): string[] {
  const holding = new Set(
    project.withCallees(root).flatMap((module) => (forgottenIn(module).length > 0 ? project.withCallers(module) : [])),
  );
  const below = (module: Module, above: readonly Module[]): string[] => [
    ...forgottenIn(module),
    ...project.callsIn(module).flatMap((call) => {
      const callee = project.calleeOf(call);
      if (!callee || !holding.has(callee) || above.includes(callee)) return [];
      return below(callee, [...above, callee]).map((address) => `module.${call.name}.${address}`);
    }),
  ];
  return below(root, [root]);
}
