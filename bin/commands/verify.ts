import type { Options } from "yargs";
import { UsageError } from "../../lib/core/errors.ts";
import type { Verification } from "../../lib/commands/verify/result.ts";
import { defineCommand, EXIT, lastGiven, manyValues, oneValue } from "../command.ts";
import { migrationFlags, settingsFrom } from "../migration-flags.ts";
import { checkOutput, emit, isTerminal, outputAppearance, outputFlags } from "../output.ts";
import { verifyEveryRoot } from "./verify-all.ts";
import { isOffline, morePaths, offlineFlags, runOffline } from "./verify-offline.ts";
import { providerIn, runProvider } from "./verify-provider.ts";
import { toJson } from "../../lib/report/json.ts";

const planningFlags = {
  base: { ...oneValue, describe: "Compare the work tree with this git commit, instead of with its pending fixes" },
  "terraform-bin": { ...oneValue, describe: "The program to plan with (terraform or tofu from the PATH)" },
  "var-file": { ...manyValues, describe: "A file of variables for both plans. All together are one state" },
  var: { ...manyValues, describe: "NAME=VALUE, a variable for both plans" },
  "backend-config": { ...manyValues, describe: "As for `terraform init`, where that has not been run" },
} as const satisfies Record<string, Options>;

const EXIT_CODES = { same: EXIT.done, different: EXIT.found, inconclusive: EXIT.failed, failed: EXIT.failed };

export const verify = defineCommand({
  usage: "verify [path] [more..]",
  summary: "Have Terraform plan before and after the migration; exit 1 if the plans differ",
  flags: (parser) =>
    parser
      .positional("path", {
        type: "string",
        describe: "The root module, or a provider's Go module (the current directory)",
      })
      .positional("more", morePaths)
      .options({
        ...migrationFlags,
        ...planningFlags,
        ...offlineFlags,
        all: { type: "boolean", describe: "Verify every root module and workspace below the path" },
        jobs: {
          type: "number",
          requiresArg: true,
          coerce: lastGiven<number>,
          implies: "all",
          describe: "With --all, how many to plan at a time (4)",
        },
        plans: {
          type: "string",
          nargs: 2,
          coerce: (files: string | string[]) => [files].flat(),
          conflicts: ["path", "all", ...Object.keys(planningFlags)],
          describe: "BEFORE.json AFTER.json: compare two plans from `terraform show -json`, and run nothing",
        },
        format: { choices: ["text", "json"], coerce: lastGiven<"text" | "json">, describe: "The report's format" },
        output: { ...outputFlags.output, describe: "Write the report to this file" },
        color: outputFlags.color,
      }),

  async run(flags) {
    checkOutput(flags, flags.plans);
    const { verifyPlanFiles, verifyRoot } = await import("../../lib/commands/verify/index.ts");
    const { renderVerification, summaryOf } = await import("../../lib/commands/verify/report.ts");
    const { refused } = await import("../../lib/commands/verify/result.ts");
    const isJson = flags.format === "json";
    const report = (result: Verification) =>
      emit(isJson ? toJson(result) : renderVerification(result, outputAppearance(flags).color), flags);

    let verification: Verification;
    try {
      if (isOffline(flags)) return EXIT_CODES[await runOffline(flags)];
      if (flags.all) return EXIT_CODES[await verifyEveryRoot(flags, settingsFrom({ ...flags, "var-file": undefined }))];
      const provider = await providerIn(flags);
      if (provider) return EXIT_CODES[await runProvider(provider, flags)];
      verification = flags.plans
        ? verifyPlanFiles(...bothFiles(flags.plans))
        : await verifyRoot(flags.path ?? ".", {
            ...flags,
            migration: settingsFrom({ ...flags, "var-file": undefined }),
            onProgress: (step) => isTerminal(process.stderr) && process.stderr.write(`${step}...\n`),
          });
    } catch (error) {
      // A program still gets its report, and a file does not go on holding the verdict of an earlier run.
      if (isJson || flags.output !== undefined) await report(refused(error));
      throw error;
    }
    if (flags.output !== undefined) process.stderr.write(`${summaryOf(verification)}\n`);
    await report(verification);
    return EXIT_CODES[verification.verdict];
  },
});

function bothFiles([before, after, ...more]: readonly string[]): [string, string] {
  if (before === undefined || after === undefined || more.length > 0)
    throw new UsageError("--plans takes two files: BEFORE.json AFTER.json.");
  return [before, after];
}
