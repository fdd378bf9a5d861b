// The flags of `tfshift migrate`, as they arrive through jscodeshift.
import { UsageError } from "../../lib/core/errors.ts";
import { declaredOptions, flagOf } from "../../lib/core/options.ts";
import { type Options, transforms } from "../plan.ts";
import type { Job, RunOptions } from "./job.ts";

const EXTENSIONS = [".tf", ".tofu", ".json", ".go"];

/** Flags of `migrate` that hold writes back. Passing over one would write what the user did not ask for. */
const REFUSED = {
  "dry-run": "jscodeshift calls it --dry.",
  dryRun: "jscodeshift calls it --dry.",
  interactive: "Use `tfshift migrate --interactive`.",
};

/** The library checks the values. */
export function optionsOf({ only, options }: Job): Options {
  for (const [flag, advice] of Object.entries(REFUSED)) {
    if (flag in options) throw new UsageError(`--${flag} is not a flag of this transform. ${advice}`);
  }
  const extensions = extensionsOf(options);
  if (extensions.length > 0 && !extensions.some((extension) => EXTENSIONS.includes(extension))) {
    throw new UsageError("jscodeshift has handed over no Terraform or Go. Pass --extensions=tf or --extensions=go.");
  }
  const otherLanguages = [".tf", ".go"].filter((one) => extensions.length > 0 && !extensions.includes(one));
  const declared = Object.entries(declaredOptions(transforms)).map(([name, { type }]) => {
    const value = options[`no-${flagOf(name)}`] === true && type === "boolean" ? false : options[flagOf(name)];
    return [name, type === "files" ? valuesOf(value) : value];
  });
  return {
    ...Object.fromEntries(declared),
    only: only.length > 0 ? only : idsOf(options["only"]),
    skip: idsOf(options["skip"]),
    also: idsOf(options["also"]),
    exclude: [...valuesOf(options["exclude"]), ...otherLanguages.map((extension) => `*${extension}`)],
    target: versionOf(options["target"]),
  } as Options;
}

/** Empty if jscodeshift hands over every file. */
export function extensionsOf({ extensions }: RunOptions): string[] {
  return extensions ? extensions.split(",").map((extension) => `.${extension}`) : [];
}

/** jscodeshift makes an array only of a flag that is repeated. */
export function valuesOf(value: unknown): string[] {
  return [value ?? []].flat().map(String);
}

function idsOf(value: unknown): string[] {
  return valuesOf(value).flatMap((ids) => ids.split(","));
}

/** jscodeshift turns whatever looks like a number into one. */
function versionOf(value: unknown): unknown {
  if (typeof value !== "number") return value;
  if (value === 1.1) {
    throw new UsageError("jscodeshift reads --target=1.1 and --target=1.10 as one number. Write 1.1.0 or 1.10.0.");
  }
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
