// Goes through the provider's resources and data sources.
import { locate } from "../../lib/core/source.ts";
import type { Finding } from "../../lib/core/transform.ts";
import { shellWord } from "../../lib/core/wording.ts";
import { addressOf, type Definition } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import type { Provider } from "../../lib/terraform/provider-uses.ts";
import { sharingGroup } from "../../lib/terraform/refactor/shared-files.ts";
import { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";
import { testsOf } from "../../lib/terraform/tests.ts";
import { convertCloudinit } from "../../lib/terraform/templates/fix/cloudinit.ts";
import { convertTemplateFile } from "../../lib/terraform/templates/fix/locals.ts";
import type { Code } from "../../lib/terraform/templates/reasons.ts";

const CONVERTERS = new Map([
  ["template_file", convertTemplateFile],
  ["template_cloudinit_config", convertCloudinit],
]);

export function blockFindings(project: Project, provider: Provider): Finding<Code>[] {
  const planned = new Set<Definition>();
  return provider.modulesIn(project).flatMap((module) => [
    ...provider.blocksIn(module).flatMap(({ file, block, isInCheck }) => {
      const fix = new TerraformFix<Code>(project, locate(file, block));
      const address = addressOf(block) ?? block.type;
      const type = block.labels[0]?.value ?? "";
      const definition = module.definitions.get(address);
      const convert = CONVERTERS.get(type);
      if (isInCheck) {
        fix.refuse("in-check-block", `${address} is scoped to a check block, where its errors are only warnings.`);
      } else if (block.type === "resource") {
        const loss = type === "template_dir" ? ", which deletes its directory" : "";
        const help = `Write its replacement, delete the block and run \`terraform state rm ${shellWord(address)}\` (with the module's prefix) before the next plan.`;
        fix.refuse("managed-resource", `${address} is a managed resource: removing it plans a destroy${loss}.`, {
          help,
        });
      } else if (!definition || !convert) {
        fix.refuse(
          "unknown-argument",
          "This is no data source that the template provider has, or its labels are wrong.",
        );
      } else {
        if (planned.has(definition)) return [];
        const group = sharingGroup(project, { module, definition });
        for (const member of group) planned.add(member.definition);
        const { code, message } = convert(fix, group);
        // One finding for each distinct block, all with the same fix.
        const bases = new Map(group.map(({ definition: { parts } }) => [parts[0].block, parts[0].file]));
        return Array.from(bases, ([base, holder]) => fix.finding(code, message, { at: locate(holder, base) }));
      }
      return fix.refused();
    }),
    ...[...module.broken, ...testsOf(project, module).broken]
      .map(({ finding }) => finding)
      .filter(({ code }) => code !== "unit-code"),
  ]);
}
