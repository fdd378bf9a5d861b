// The flags and the output of `tfshift verify --offline`.
import type { Options } from "yargs";
import type { Verification } from "../../lib/commands/verify/result.ts";
import { offlineSummary } from "../../lib/commands/verify/offline/wording.ts";
import { UsageError } from "../../lib/core/errors.ts";
import { toJson } from "../../lib/report/json.ts";
import { oneValue } from "../command.ts";
import { type MigrationFlags, settingsFrom } from "../migration-flags.ts";
import { emit, isTerminal, outputAppearance } from "../output.ts";

export const morePaths = { type: "string", array: true, describe: "With --offline, further paths" } as const;

export const oldTerraformFlag = {
  "old-terraform-bin": {
    ...oneValue,
    describe: "A Terraform 0.11, to evaluate the original of modules written for it",
  },
} as const satisfies Record<string, Options>;

export const offlineFlags = {
  offline: {
    type: "boolean",
    describe: "Evaluate each migrated site on sample values, with no state and no credentials",
  },
  ...oldTerraformFlag,
} as const satisfies Record<string, Options>;

type Flags = MigrationFlags &
  Parameters<typeof emit>[1] &
  Parameters<typeof outputAppearance>[0] & {
    readonly path?: string;
    readonly more?: readonly string[];
    readonly base?: string;
    readonly terraformBin?: string;
    readonly oldTerraformBin?: string;
    readonly varFile?: readonly string[];
  };

const PLANNING_ONLY = ["plans", "all", "var", "backend-config"];

/** Throws for a flag of the other mode. */
export function isOffline(flags: Flags): boolean {
  if (flags["offline"]) {
    const stray = PLANNING_ONLY.find((name) => flags[name]);
    if (stray !== undefined) throw new UsageError(`--offline makes no plan, so it does not take --${stray}.`);
    return true;
  }
  if (flags.oldTerraformBin !== undefined) throw new UsageError("--old-terraform-bin needs --offline.");
  if (flags.more?.length) throw new UsageError("Only --offline takes more than one path.");
  return false;
}

export async function runOffline(flags: Flags): Promise<Verification["verdict"]> {
  const { findPrograms, verifyOffline } = await import("../../lib/commands/verify/offline/index.ts");
  const { renderOffline } = await import("../../lib/commands/verify/offline/report.ts");
  const verification = await verifyOffline([flags.path ?? ".", ...(flags.more ?? [])], {
    migration: settingsFrom({ ...flags, "var-file": undefined }),
    base: flags.base,
    varFile: flags.varFile,
    programs: await findPrograms(flags),
    onProgress: (step) => isTerminal(process.stderr) && process.stderr.write(`${step}...\n`),
  });
  if (flags.output !== undefined)
    process.stderr.write(`${offlineSummary({ ...verification, ...verification.sites })}\n`);
  const isJson = flags["format"] === "json";
  await emit(isJson ? toJson(verification) : renderOffline(verification, outputAppearance(flags).color), flags);
  return verification.verdict;
}
