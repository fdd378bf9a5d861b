import type { OptionDeclarations, ValuesOf } from "../../lib/core/options.ts";

export const options = {
  countStyle: {
    type: "string",
    choices: ["length", "for-each"],
    default: "length",
    describe: "What replaces a count variable",
  },
  outsideCallers: {
    type: "boolean",
    default: true,
    describe: "Pass --no-outside-callers if the tree holds every caller of its child modules",
  },
} as const satisfies OptionDeclarations;

declare module "../../lib/core/options.ts" {
  interface TransformOptions extends ValuesOf<typeof options> {}
}
