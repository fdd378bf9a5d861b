// The flags that say what to migrate and how, shared by every command that plans a migration.
import type { InferredOptionTypes, Options } from "yargs";
import { UsageError } from "../lib/core/errors.ts";
import type { MigrationSettings } from "../lib/commands/migration.ts";
import { selectTransforms } from "../transforms/index.ts";

const list = { type: "string", array: true, requiresArg: true } as const;

/** For a flag that takes one value: given twice, the later one counts. */
export function lastGiven<Value>(value: Value | Value[]): Value {
  return Array.isArray(value) ? (value.at(-1) as Value) : value;
}

export const migrationFlags = {
  only: { ...list, describe: "Run only these transforms (repeat, or separate with commas)" },
  skip: { ...list, describe: "Run all transforms but these" },
  exclude: { ...list, describe: "Never rewrite files that match this glob" },
  target: {
    type: "string",
    requiresArg: true,
    coerce: lastGiven<string>,
    describe: "The oldest Terraform version that the result has to run on",
  },
  "count-style": {
    choices: ["length", "for-each"],
    default: "length",
    coerce: lastGiven<"length" | "for-each">,
    describe: "What replaces a count variable",
  },
  "outside-callers": {
    type: "boolean",
    default: true,
    describe: "Pass --no-outside-callers if the tree holds every caller of its child modules",
  },
  protocol: {
    type: "number",
    choices: [5, 6],
    coerce: lastGiven<5 | 6>,
    describe: "The plugin protocol that a Go provider serves, instead of detecting it",
  },
  "set-as-list": { type: "boolean", describe: "Make computed set blocks list attributes (for unreleased resources)" },
  unsafe: { type: "boolean", describe: "Also make fixes that are probably right but not proved" },
} as const satisfies Record<string, Options>;

export type MigrationFlags = InferredOptionTypes<typeof migrationFlags>;

export function settingsFrom(flags: MigrationFlags): MigrationSettings {
  const ids = (values: readonly string[] = []) => values.flatMap((value) => value.split(",")).map((id) => id.trim());
  const transforms = selectTransforms({ only: ids(flags.only), skip: ids(flags.skip) });
  if (transforms.length === 0) throw new UsageError("--skip leaves no transform to run.");
  return {
    transforms,
    exclude: flags.exclude,
    target: flags.target,
    countStyle: flags["count-style"],
    outsideCallers: flags["outside-callers"],
    protocol: flags.protocol,
    setAsList: flags["set-as-list"],
    unsafe: flags.unsafe,
  };
}

export const pathsArgument = {
  type: "string",
  array: true,
  default: ["."] as string[],
  describe: "Directories, taken recursively, or files, each standing for its module",
} as const;
