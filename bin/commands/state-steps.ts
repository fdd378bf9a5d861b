import { buffer } from "node:stream/consumers";
import { UsageError } from "../../lib/core/errors.ts";
import { defineCommand, EXIT, oneValue } from "../command.ts";
import { emit } from "../output.ts";

const EXAMPLE = "terraform state pull | tfshift state-steps";

export const stateSteps = defineCommand({
  usage: "state-steps [path]",
  summary: "Print the commands that free a state of the template provider",
  flags: (parser) =>
    parser
      .positional("path", { type: "string", describe: "With --all, where to look (the current directory)" })
      .option("all", {
        type: "boolean",
        describe: "Read no state: print one script for every root module and workspace",
      })
      .option("terraform-bin", {
        ...oneValue,
        describe:
          "The program that the commands name (terraform, or tofu or terragrunt if the state or the tree says so)",
      })
      .example(EXAMPLE, "`state list` serves as well"),

  async run({ terraformBin, all, path }) {
    const { findRoots, noRootError, rootAt } = await import("../../lib/commands/roots.ts");
    if (all) {
      const { renderEveryRoot } = await import("../../lib/commands/state/every-root.ts");
      const roots = await findRoots([path ?? "."]);
      if (roots.length === 0) throw noRootError(path ?? ".");
      await emit(renderEveryRoot(roots, terraformBin));
      return EXIT.done;
    }
    if (path !== undefined)
      throw new UsageError(`state-steps takes a path only with --all. It reads a state on standard input: ${EXAMPLE}`);
    if (process.stdin.isTTY) throw new UsageError(`state-steps reads a state on standard input: ${EXAMPLE}`);
    const { decodeOutput } = await import("../../lib/core/json.ts");
    const { templateEntries } = await import("../../lib/commands/state/entries.ts");
    const { managedWarning, renderSteps } = await import("../../lib/commands/state/steps.ts");

    const text = decodeOutput(await buffer(process.stdin));
    const root = await rootAt(".");
    const entries = templateEntries(text, "standard input", root?.forgotten());
    const program = root?.program !== "terragrunt" && entries.isOpenTofu ? "tofu" : (root?.program ?? "terraform");
    await emit(renderSteps(entries, terraformBin ?? program, root?.providerSources()));
    const warning = managedWarning(entries);
    if (warning !== undefined) process.stderr.write(`tfshift: warning: ${warning}\n`);
    return EXIT.done;
  },
});
