import yargs from "yargs";
import { UsageError } from "../lib/errors.ts";
import manifest from "../package.json" with { type: "json" };
import { EXIT, type ExitCode } from "./command.ts";
import { bulkMerge } from "./commands/bulk-merge.ts";
import { bulk } from "./commands/bulk.ts";
import { check } from "./commands/check.ts";
import { explain } from "./commands/explain.ts";
import { migrate } from "./commands/migrate.ts";
import { stateSteps } from "./commands/state-steps.ts";
import { verify } from "./commands/verify.ts";
import { candidatesFor, COMPLETE, completion } from "./completion.ts";

const COMMANDS = [migrate, check, verify, stateSteps, bulk, bulkMerge, explain, completion];

export async function main(args: readonly string[]): Promise<ExitCode> {
  let exitCode: ExitCode = EXIT.done;
  // Terraform's own spelling, which yargs would read as a run of one-letter flags.
  const parser = yargs(args.map((arg) => (arg === "-no-color" ? "--color=never" : arg)))
    .scriptName("tfshift")
    .usage(`$0 <command>\n\n${manifest.description}.`)
    .parserConfiguration({
      "greedy-arrays": false,
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "dot-notation": false,
    })
    .locale("en")
    .version(manifest.version)
    .alias("help", "h")
    .strict()
    .recommendCommands()
    .exitProcess(false)
    .fail((message, error) => {
      throw message ? new UsageError(`${message}\nRun \`tfshift --help\` for the commands and their flags.`) : error;
    });
  for (const command of COMMANDS) command(parser, (code) => (exitCode = code));

  try {
    if (args.length === 0) process.stdout.write(`${await parser.getHelp()}\n`);
    else if (args[0] === COMPLETE) process.stdout.write((await candidatesFor(parser, args.slice(1))).join("\n"));
    else await parser.demandCommand(1, "Name a command.").parseAsync();
    return exitCode;
  } catch (error) {
    const detail =
      error instanceof UsageError || !(error instanceof Error)
        ? String(error).replace(/^UsageError: /, "")
        : error.stack;
    process.stderr.write(`tfshift: ${detail}\n`);
    return EXIT.failed;
  }
}
