// Removes the archived template provider.
//
//   data "template_file" "init" {                 locals {
//     template = file("init.tpl")                   init = templatefile("init.tpl", {
//     vars = {                              →         port = 80
//       port = 80                                   })
//     }                                           }
//   }
//   data.template_file.init.rendered              local.init
//
// The provider and Terraform differ without saying so (lib/terraform/templates/ has the files). It made every value a
// string (fix/vars.ts) and never marked its result as sensitive (prove/sensitivity.ts); it had an older parser
// (parse/old-parser.ts) and older functions (prove/functions.ts); and a block can wait for things, which a local
// cannot. Each difference is made up for, or the block is left with one of the reasons in reasons.ts. The provider
// itself goes in a later round.
import type { Transform } from "../../lib/core/transform.ts";
import { callerOptions } from "../../lib/terraform/callers/options.ts";
import { projectOf } from "../../lib/terraform/project.ts";
import { convertBlocks, retireTemplateProvider } from "../../lib/terraform/templates/blocks.ts";
import { nextSteps } from "../../lib/terraform/templates/next-steps.ts";
import { otherBlocks } from "./other-blocks.ts";
import { type Code, reasons } from "./reasons.ts";

export const templateFile: Transform<Code> = {
  id: "template-file",
  summary: "Replaces the data sources of the archived template provider with templatefile(), and removes the provider.",
  reasons,
  options: callerOptions,
  keepsComments: true,
  run(workspace) {
    const project = projectOf(workspace);
    return [...convertBlocks(project, "data"), ...otherBlocks(project), ...retireTemplateProvider(project)];
  },
  nextSteps,
};
