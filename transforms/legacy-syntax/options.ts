import type { OptionDeclarations, ValuesOf } from "../../lib/core/options.ts";

export const options = {
  schema: {
    type: "files",
    describe: "The output of `terraform providers schema -json`, to tell blocks from maps in old code",
  },
} as const satisfies OptionDeclarations;

declare module "../../lib/core/options.ts" {
  interface TransformOptions extends ValuesOf<typeof options> {}
}
