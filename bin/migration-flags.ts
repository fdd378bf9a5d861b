// The flags that say what to migrate and how, shared by every command that plans a migration.
import type { InferredOptionTypes, Options } from "yargs";
import { UsageError } from "../lib/core/errors.ts";
import type { MigrationSettings } from "../lib/commands/migration.ts";
import { declaredOptions, flagOf, type OptionDeclaration } from "../lib/core/options.ts";
import { selectTransforms, transforms } from "../transforms/index.ts";
import { lastGiven, manyValues } from "./command.ts";

const declared = declaredOptions(transforms);

function flagFor({ type, switchesOn: _switchesOn, ...rest }: OptionDeclaration): Options {
  if (type === "files") return { ...manyValues, ...rest };
  return type === "boolean" ? { type, ...rest } : { type, ...rest, requiresArg: true, coerce: lastGiven };
}

export const migrationFlags = {
  only: { ...manyValues, describe: "Run only these transforms (repeat, or separate with commas)" },
  skip: { ...manyValues, describe: "Run all transforms but these" },
  also: { ...manyValues, describe: "Run these opt-in transforms as well" },
  exclude: { ...manyValues, describe: "Never rewrite files that match this glob" },
  ...(Object.fromEntries(Object.entries(declared).map(([name, one]) => [flagOf(name), flagFor(one)])) as object),
} as const satisfies Record<string, Options>;

export type MigrationFlags = InferredOptionTypes<typeof migrationFlags> & Readonly<Record<string, unknown>>;

export function settingsFrom(flags: MigrationFlags): MigrationSettings {
  const ids = (values: readonly string[] = []) =>
    values.flatMap((value) => String(value).split(",")).map((id) => id.trim());
  const options = Object.fromEntries(Object.keys(declared).map((name) => [name, flags[flagOf(name)]]));
  const chosen = selectTransforms({ ...options, only: ids(flags.only), skip: ids(flags.skip), also: ids(flags.also) });
  if (chosen.transforms.length === 0) throw new UsageError("--skip leaves no transform to run.");
  return { ...options, ...chosen, exclude: flags.exclude };
}

export const pathsArgument = {
  type: "string",
  array: true,
  default: ["."] as string[],
  describe: "Directories, taken recursively, or files, each standing for its module",
} as const;
