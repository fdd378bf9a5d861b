// Rewrites the managed resources of the template provider as `template-file` does its data sources.
//
//   resource "template_file" "init" {             locals {
//     template = file("init.tpl")                   init = templatefile("init.tpl", {})
//   }                                     →       }
//
//                                                 removed {
//                                                   from = template_file.init
//
//                                                   lifecycle {
//                                                     destroy = false
//                                                   }
//                                                 }
//
// Beyond what holds for a data source, it does so only if
// - the resource does nothing but render: no provisioner, and no `lifecycle` setting that would be lost;
// - nothing needs it to be a managed object, as `replace_triggered_by` and `import` do;
// - no data source waits for its module, since that read would be deferred in the plan that forgets it.
import { locate } from "../../lib/core/source.ts";
import type { Transform } from "../../lib/core/transform.ts";
import { callerOptions } from "../../lib/terraform/callers/options.ts";
import { plural } from "../../lib/core/wording.ts";
import { type Project, projectOf } from "../../lib/terraform/project.ts";
import { TEMPLATE_PROVIDER } from "../../lib/terraform/provider-uses.ts";
import { forget, removedOf } from "../../lib/terraform/refactor/removed.ts";
import type { Member } from "../../lib/terraform/refactor/shared-files.ts";
import type { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";
import { waitsForResource } from "../../lib/terraform/refactor/to-local/ordering.ts";
import { convertBlocks, isConvertible, retireTemplateProvider } from "../../lib/terraform/templates/blocks.ts";
import { nextSteps } from "../../lib/terraform/templates/next-steps.ts";
import { doubtDeferredReads } from "./deferred-reads.ts";
import { keepCreationOrder, refuseIfMoreThanText } from "./lifecycle.ts";
import { type Code, reasons } from "./reasons.ts";

export const templateResource: Transform<Code> = {
  id: "template-resource",
  summary: "Rewrites the managed resources of the template provider, and has Terraform forget them (opt-in)",
  reasons,
  options: callerOptions,
  isOptIn: true,
  keepsComments: true,
  hint: {
    sites: (workspace) =>
      resourcesIn(projectOf(workspace))
        .filter(isConvertible)
        .map(({ file, block }) => locate(file, block)),
    describe: (count) =>
      `${plural(count, "template resource")} could be rewritten too, which takes objects out of the state: see \`--also template-resource\`.`,
  },
  run(workspace) {
    const project = projectOf(workspace);
    const findings = convertBlocks<Code>(project, "resource", prepare);
    // A provider that never had a resource here is for template-file to remove.
    const hadResource = TEMPLATE_PROVIDER.modulesIn(project).some(
      (module) => removedOf(TEMPLATE_PROVIDER, module).length > 0,
    );
    return hadResource ? [...findings, ...retireTemplateProvider(project)] : findings;
  },
  nextSteps,
};

function resourcesIn(project: Project) {
  return TEMPLATE_PROVIDER.modulesIn(project)
    .flatMap((module) => TEMPLATE_PROVIDER.blocksIn(module))
    .filter(({ block }) => block.type === "resource");
}

function prepare(fix: TerraformFix<Code>, group: readonly Member[]): void {
  for (const member of group) {
    const { module, definition } = member;
    const { address } = definition;
    if (address.startsWith("template_dir."))
      return fix.refuse("template-dir", `${address} writes files, and whatever replaces it would plan to create them.`);
    refuseIfMoreThanText(fix, member);
    keepCreationOrder(fix, member);
    doubtDeferredReads(fix, member);
    forget(fix, member);
    if (address.startsWith("template_cloudinit_config.") && waitsForResource(fix.project, module, [address]))
      fix.note("As a data source, it is unknown in any plan that changes a resource which it names or waits for.");
  }
}
