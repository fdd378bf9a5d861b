import { buffer } from "node:stream/consumers";
import { UsageError } from "../../lib/core/errors.ts";
import { defineCommand, EXIT, oneValue } from "../command.ts";
import { emit } from "../output.ts";

const EXAMPLE = "terraform state pull | tfshift state-steps";

export const stateSteps = defineCommand({
  usage: "state-steps",
  summary: "Print the commands that free a state of the template provider",
  flags: (parser) =>
    parser
      .option("terraform-bin", {
        ...oneValue,
        describe: "The program that the commands name (terraform, or tofu if the state says so)",
      })
      .example(EXAMPLE, "`state list` serves as well"),

  async run({ terraformBin }) {
    if (process.stdin.isTTY) throw new UsageError(`state-steps reads a state on standard input: ${EXAMPLE}`);
    const { decodeOutput } = await import("../../lib/core/json.ts");
    const { templateEntries } = await import("../../lib/commands/state/entries.ts");
    const { managedWarning, renderSteps } = await import("../../lib/commands/state/steps.ts");

    const entries = templateEntries(decodeOutput(await buffer(process.stdin)), "standard input");
    await emit(renderSteps(entries, terraformBin ?? (entries.isOpenTofu ? "tofu" : "terraform")));
    const warning = managedWarning(entries);
    if (warning !== undefined) process.stderr.write(`tfshift: warning: ${warning}\n`);
    return EXIT.done;
  },
});
