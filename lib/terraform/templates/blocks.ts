// Goes through the provider's data sources or its resources, and then through what is left of the provider.
import { locate } from "../../core/source.ts";
import type { Finding } from "../../core/transform.ts";
import { addressOf, type Definition, type PlacedBlock } from "../module.ts";
import type { Project } from "../project.ts";
import { TEMPLATE_PROVIDER } from "../provider-uses.ts";
import { retireDeclarations, retireInTests, retireLockEntries } from "../refactor/retire-provider.ts";
import { type Member, sharingGroup } from "../refactor/shared-files.ts";
import { TerraformFix } from "../refactor/terraform-fix.ts";
import { testsOf } from "../tests.ts";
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
  const planned = new Set<Definition>();
  return TEMPLATE_PROVIDER.modulesIn(project).flatMap((module) => [
    ...TEMPLATE_PROVIDER.blocksIn(module).flatMap(({ file, block, isInCheck }) => {
      if (block.type !== mode || isInCheck) return [];
      const fix = new TerraformFix<Code | Own>(project, locate(file, block));
      const definition = module.definitions.get(addressOf(block) ?? "");
      if (definition && planned.has(definition)) return [];
      const group = definition ? sharingGroup(project, { module, definition }) : [];
      for (const member of group) planned.add(member.definition);
      prepare?.(fix, group);
      const convert = definition && CONVERTERS.get(block.labels[0]?.value ?? "");
      if (!convert) {
        const kind = mode === "data" ? "data source" : mode;
        fix.refuse("unknown-argument", `This is no ${kind} that the template provider has, or its labels are wrong.`);
        return fix.refused();
      }
      // It only adds to the fix, so it never meets a code of `Own`.
      const { code, message } = convert(fix as TerraformFix<Code>, group);
      // One finding for each distinct block, all with the same fix.
      const bases = new Map(group.map(({ definition: { parts } }) => [parts[0].block, parts[0].file]));
      return Array.from(bases, ([base, holder]) => fix.finding(code, message, { at: locate(holder, base) }));
    }),
    ...[...module.broken, ...testsOf(project, module).broken]
      .map(({ finding }) => finding)
      .filter(({ code }) => code !== "unit-code"),
  ]);
}

export function retireTemplateProvider(project: Project): Finding<Code>[] {
  return [retireDeclarations, retireLockEntries, retireInTests].flatMap((step) => step(project, TEMPLATE_PROVIDER));
}
