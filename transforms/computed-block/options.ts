import type { OptionDeclarations, ValuesOf } from "../../lib/core/options.ts";

export const options = {
  protocol: {
    type: "number",
    choices: [5, 6],
    describe: "The plugin protocol that a Go provider serves, instead of detecting it",
  },
  setAsList: {
    type: "boolean",
    default: false,
    describe: "Make computed set blocks list attributes (for unreleased resources)",
  },
} as const satisfies OptionDeclarations;

declare module "../../lib/core/options.ts" {
  interface TransformOptions extends ValuesOf<typeof options> {}
}
