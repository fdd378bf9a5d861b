import type { OptionDeclarations, ValuesOf } from "../../core/options.ts";

/** For the `options` of a transform that asks who else may call a module. */
export const callerOptions = {
  outsideCallers: {
    type: "boolean",
    default: true,
    describe: "Pass --no-outside-callers if the tree holds every caller of its child modules",
  },
} as const satisfies OptionDeclarations;

declare module "../../core/options.ts" {
  interface TransformOptions extends ValuesOf<typeof callerOptions> {}
}
