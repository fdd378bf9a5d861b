import type { OptionDeclarations, ValuesOf } from "../../lib/core/options.ts";
import { callerOptions } from "../../lib/terraform/callers/options.ts";

const own = {
  plan: {
    type: "files",
    describe: "[DIR=]FILE: `terraform show -json` of a plan of the old code, one for each state of the root DIR",
  },
  varFile: { type: "files", describe: "[DIR=]FILE: a variable file, one for each state of the root DIR" },
  outsideVars: {
    type: "boolean",
    default: true,
    describe: "Pass --no-outside-vars if each root runs on its defaults and the files that Terraform loads by itself",
  },
  moves: {
    type: "string",
    choices: ["blocks", "commands"],
    default: "blocks",
    describe: "Write moved blocks, or print `state mv` commands for each state",
  },
} as const satisfies OptionDeclarations;

export const options = { ...callerOptions, ...own };

declare module "../../lib/core/options.ts" {
  interface TransformOptions extends ValuesOf<typeof own> {}
}
