import type { OptionDeclarations, ValuesOf } from "../../lib/core/options.ts";
import { callerOptions } from "../../lib/terraform/callers/options.ts";

export const options = {
  countStyle: {
    type: "string",
    choices: ["length", "for-each"],
    default: "length",
    describe: "What replaces a count variable. for-each implies --also for-each",
    switchesOn: { "for-each": "for-each" },
  },
  ...callerOptions,
} as const satisfies OptionDeclarations;

declare module "../../lib/core/options.ts" {
  interface TransformOptions extends ValuesOf<Pick<typeof options, "countStyle">> {}
}
