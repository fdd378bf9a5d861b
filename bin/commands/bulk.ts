import os from "node:os";
import type { Options } from "yargs";
import type { Entry } from "../../lib/commands/bulk/list.ts";
import type { RepositoryOptions } from "../../lib/commands/bulk/repository.ts";
import { UsageError } from "../../lib/core/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { defineCommand, oneValue } from "../command.ts";
import { emitFleet, exitCodeOf, fleetOutputFlags, readInput } from "../fleet-output.ts";
import { migrationFlags, type MigrationFlags, settingsFrom } from "../migration-flags.ts";
import { checkOutput, usesColor } from "../output.ts";
import { oldTerraformFlag } from "./verify-offline.ts";

/** What a worker is sent for each repository. */
export interface Job {
  readonly entry: Entry;
  readonly flags: MigrationFlags;
  readonly options: RepositoryOptions;
}

const bulkFlags = {
  workdir: { ...oneValue, default: "tfshift-bulk", describe: "Where clones, patches, reports and progress are kept" },
  branch: { ...oneValue, describe: "Commit the changes on this branch" },
  push: { type: "boolean", default: false, describe: "Push the branch to origin, never by force" },
  jobs: {
    ...oneValue,
    defaultDescription: "the number of cores",
    describe: "How many repositories to work on at once",
  },
  timeout: {
    ...oneValue,
    default: "600",
    defaultDescription: "600",
    describe: "Seconds after which a repository is given up",
  },
  shard: { ...oneValue, describe: "Take only part I of N of the list, written I/N" },
  restart: { type: "boolean", default: false, describe: "Plan every repository anew instead of resuming" },
  "dry-run": { type: "boolean", default: false, describe: "Change no repository; only keep the patches and reports" },
  "allow-dirty": { type: "boolean", default: false, describe: "Write even to files that have uncommitted changes" },
  verify: { type: "boolean", default: false, describe: "Run `verify --offline` on each repository that changes" },
  "terraform-bin": { ...oneValue, describe: "The program to verify with (terraform or tofu from the PATH)" },
  ...oldTerraformFlag,
} as const satisfies Record<string, Options>;

export const bulk = defineCommand({
  usage: "bulk <list>",
  summary: "Migrate many repositories in one run",
  flags: (parser) =>
    parser
      .positional("list", {
        type: "string",
        demandOption: true,
        describe: "A file with a path or a git URL a line, or - for standard input",
      })
      // Without this, yargs takes a lone dash for a flag.
      .nargs("list", 1)
      .options({ ...bulkFlags, ...migrationFlags, ...fleetOutputFlags }),

  async run(flags) {
    const { planSettings } = await import("../../lib/commands/migration.ts");
    const { checkBranchName, openWorkdir, parseList, parseShard, runBulk } =
      await import("../../lib/commands/bulk/index.ts");
    const { branch, push, restart, dryRun, allowDirty } = flags;

    // Bad flags are one error here, rather than one for each repository.
    planSettings(settingsFrom(flags));
    if (push && branch === undefined) throw new UsageError("--push needs --branch NAME, the branch to push.");
    if (branch !== undefined) await checkBranchName(branch);
    if (!flags.verify && (flags.terraformBin ?? flags.oldTerraformBin) !== undefined)
      throw new UsageError("--terraform-bin and --old-terraform-bin need --verify.");
    const verify = flags.verify
      ? await (await import("../../lib/commands/verify/offline/index.ts")).findPrograms(flags)
      : undefined;
    const jobs = flags.jobs === undefined ? os.availableParallelism() : wholeNumber("jobs", flags.jobs);
    const timeoutSeconds = wholeNumber("timeout", flags.timeout);
    const shard = flags.shard === undefined ? undefined : parseShard(flags.shard);
    const listName = flags.list === "-" ? "standard input" : flags.list;
    const entries = parseList(await readInput(flags.list), listName, process.cwd());
    // The report may be meant for the work directory, so that comes first.
    const workdir = openWorkdir(flags.workdir);
    checkOutput(flags);

    const fleet = await runBulk({
      entries,
      shard,
      workdir,
      jobs,
      timeoutSeconds,
      dryRun,
      color: usesColor(flags, process.stderr),
      workerScript: new URL("bulk-worker.js", import.meta.url),
      jobFor: (entry): Job => ({
        entry,
        flags,
        options: { release: manifest.version, workdir, dryRun, allowDirty, branch, push, restart, verify },
      }),
    });
    await emitFleet(fleet, flags, flags.workdir);
    if (flags.verify && !fleet.summary.verification)
      process.stderr.write(
        "tfshift: Nothing was verified, since no repository has a change to compare. --verify passes only if something was.\n",
      );
    return exitCodeOf(fleet, flags.verify);
  },
});

function wholeNumber(flag: string, given: string): number {
  if (/^[1-9]\d{0,5}$/.test(given)) return Number(given);
  throw new UsageError(`--${flag} has to be a whole number from 1 to 999999, not "${given}".`);
}
