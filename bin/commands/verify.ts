import type { Options } from "yargs";
import { UsageError } from "../../lib/errors.ts";
import type { Verification } from "../../lib/verify/result.ts";
import { defineCommand, EXIT } from "../command.ts";
import { lastGiven, migrationFlags, settingsFrom } from "../migration-flags.ts";
import { checkOutput, emit, isTerminal, outputAppearance, outputFlags } from "../output.ts";

const one = { type: "string", requiresArg: true, coerce: lastGiven<string> } as const;
const many = { type: "string", array: true, requiresArg: true } as const;

const planningFlags = {
  base: { ...one, describe: "Compare the work tree with this git commit, instead of with its pending fixes" },
  "terraform-bin": { ...one, describe: "The program to plan with (terraform or tofu from the PATH)" },
  "var-file": { ...many, describe: "A file of variables for both plans" },
  var: { ...many, describe: "NAME=VALUE, a variable for both plans" },
  "backend-config": { ...many, describe: "As for `terraform init`, where that has not been run" },
} as const satisfies Record<string, Options>;

const EXIT_CODES = { same: EXIT.done, different: EXIT.found, failed: EXIT.failed };

export const verify = defineCommand({
  usage: "verify [path]",
  summary: "Have Terraform plan before and after the migration; exit 1 if the plans differ",
  flags: (parser) =>
    parser.positional("path", { type: "string", describe: "The root module (the current directory)" }).options({
      ...planningFlags,
      plans: {
        type: "string",
        nargs: 2,
        coerce: (files: string | string[]) => [files].flat(),
        conflicts: ["path", ...Object.keys(planningFlags)],
        describe: "BEFORE.json AFTER.json: compare two plans from `terraform show -json`, and run nothing",
      },
      ...migrationFlags,
      format: { choices: ["text", "json"], coerce: lastGiven<"text" | "json">, describe: "The report's format" },
      output: { ...outputFlags.output, describe: "Write the report to this file" },
      color: outputFlags.color,
    }),

  async run(flags) {
    checkOutput(flags);
    const { verifyPlanFiles, verifyRoot } = await import("../../lib/verify/index.ts");
    const { renderVerification } = await import("../../lib/verify/report.ts");

    let verification: Verification;
    if (flags.plans) {
      const [before, after, ...more] = flags.plans;
      if (before === undefined || after === undefined || more.length > 0)
        throw new UsageError("--plans takes two files: BEFORE.json AFTER.json.");
      verification = verifyPlanFiles(before, after);
    } else {
      verification = await verifyRoot(flags.path ?? ".", {
        migration: settingsFrom(flags),
        base: flags.base,
        terraformBin: flags.terraformBin,
        varFiles: flags.varFile,
        vars: flags.var,
        backendConfig: flags.backendConfig,
        onProgress: (step) => isTerminal(process.stderr) && process.stderr.write(`${step}...\n`),
      });
    }
    const { color } = outputAppearance(flags);
    const isJson = flags.format === "json";
    emit(isJson ? `${JSON.stringify(verification, undefined, 2)}\n` : renderVerification(verification, color), flags);
    return EXIT_CODES[verification.verdict];
  },
});
