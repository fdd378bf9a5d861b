// Goes through the provider's data sources or its resources, and then through what is left of the provider.
import type { Finding } from "../../core/transform.ts";
import type { PlacedBlock } from "../module.ts";
import type { Project } from "../project.ts";
import { TEMPLATE_PROVIDER } from "../provider-uses.ts";
import { convertEachBlock } from "../refactor/provider-blocks.ts";
import { retireDeclarations, retireInTests, retireLockEntries } from "../refactor/retire-provider.ts";
import type { Member } from "../refactor/shared-files.ts";
import type { TerraformFix } from "../refactor/terraform-fix.ts";
import { convertCloudinit } from "./fix/cloudinit.ts";
import { convertTemplateFile } from "./fix/locals.ts";
import type { Code } from "./reasons.ts";

const CONVERTERS = new Map([
  ["template_file", convertTemplateFile],
  ["template_cloudinit_config", convertCloudinit],
]);

export function isConvertible({ block }: Pick<PlacedBlock, "block">): boolean {
  return CONVERTERS.has(block.labels[0]?.value ?? "");
}

/** `prepare` may refuse a block's fix or add to it, before the block is rewritten. */
export function convertBlocks<Own extends string = never>(
  project: Project,
  mode: "data" | "resource",
  prepare?: (fix: TerraformFix<Code | Own>, group: readonly Member[]) => void,
): Finding<Code | Own>[] {
  return convertEachBlock<Code | Own>(project, TEMPLATE_PROVIDER, ({ block, isInCheck }) => {
    if (block.type !== mode || isInCheck) return undefined;
    return (fix, group) => {
      prepare?.(fix, group);
      const convert = group.length > 0 && CONVERTERS.get(block.labels[0]?.value ?? "");
      // It only adds to the fix, so it never meets a code of `Own`.
      if (convert) return convert(fix as TerraformFix<Code>, group);
      const kind = mode === "data" ? "data source" : mode;
      return fix.refuse(
        "unknown-argument",
        `This is no ${kind} that the template provider has, or its labels are wrong.`,
      );
    };
  });
}

export function retireTemplateProvider(project: Project): Finding<Code>[] {
  return [retireDeclarations, retireLockEntries, retireInTests].flatMap((step) => step(project, TEMPLATE_PROVIDER));
}
