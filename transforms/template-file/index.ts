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
// The provider and Terraform differ without saying so. It made every value a string (vars.ts) and never marked
// its result as sensitive (secrets.ts); it had an older parser (old-parser.ts) and older functions (functions.ts);
// and a block can wait for things, which a local cannot (ordering.ts). Each difference is made up for, or the
// block is left with one of the reasons in reasons.ts. The provider itself goes in a later round (provider.ts).
import type { Transform } from "../../lib/core/transform.ts";
import { findAll } from "./find/blocks.ts";
import { nextSteps } from "./fix/next-steps.ts";
import { reasons } from "./reasons.ts";

export const templateFile: Transform = {
  id: "template-file",
  summary: "Replaces the data sources of the archived template provider with templatefile(), and removes the provider.",
  reasons,
  keepsComments: true,
  run: findAll,
  nextSteps,
};
