import yargs, { type Argv } from "yargs";
import { UsageError } from "../lib/core/errors.ts";
import manifest from "../package.json" with { type: "json" };
import { EXIT, type ExitCode } from "./command.ts";
import { bulkMerge } from "./commands/bulk-merge.ts";
import { bulk } from "./commands/bulk.ts";
import { check } from "./commands/check.ts";
import { explain } from "./commands/explain.ts";
import { migrate } from "./commands/migrate.ts";
import { stateSteps } from "./commands/state-steps.ts";
import { verify } from "./commands/verify.ts";
import { addCandidates, COMPLETE, completion, completionArguments } from "./completion.ts";

const COMMANDS = [migrate, check, verify, stateSteps, bulk, bulkMerge, explain, completion];

export async function main(typed: readonly string[]): Promise<ExitCode> {
  const isCompleting = typed[0] === COMPLETE;
  const args = isCompleting ? completionArguments(typed) : typed;
  let exitCode: ExitCode = EXIT.done;
  const parser = yargs(args.map(fromTerraformSpelling))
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
    .middleware((flags) => checkSwitches(isCompleting ? [] : args, flags))
    .fail((message, error) => {
      throw message ? new UsageError(`${message}\nRun \`tfshift --help\` for the commands and their flags.`) : error;
    });
  for (const command of COMMANDS) command(parser, (code) => (exitCode = code));
  if (isCompleting) addCandidates(parser, args);
  skipUnaskedHelp(parser);

  try {
    if (args.length === 0) process.stdout.write(`${await parser.getHelp()}\n`);
    else await parser.demandCommand(1, "Name a command.").parseAsync();
    return exitCode;
  } catch (error) {
    const detail = error instanceof UsageError ? error.message : error instanceof Error ? error.stack : error;
    // A message may quote an argument, and that may be a URL.
    const { redact } = await import("../lib/commands/bulk/credentials.ts");
    process.stderr.write(`tfshift: ${redact(String(detail))}\n`);
    return EXIT.failed;
  }
}

/** yargs lays out a command's help on every run, to print it should the command fail. `fail` above never does. */
function skipUnaskedHelp(parser: Argv): void {
  const inner = parser as unknown as { getInternalMethods(): { getUsageInstance(): { cacheHelpMessage(): void } } };
  inner.getInternalMethods().getUsageInstance().cacheHelpMessage = () => {};
}

/** Terraform's own flags have one dash, which yargs would read as a run of one-letter flags. */
function fromTerraformSpelling(arg: string): string {
  if (arg === "-no-color") return "--color=never";
  return /^-(?:var|var-file|backend-config)(?:=|$)/.test(arg) ? `-${arg}` : arg;
}

/** yargs reads every value but `true` as false, so that `--dry-run=yes` would write. */
function checkSwitches(args: readonly string[], flags: Readonly<Record<string, unknown>>): void {
  for (const arg of args) {
    const [, name = "", value] = /^--([\w-]+)=(?!(?:true|false)$)(.*)/.exec(arg) ?? [];
    if (typeof flags[name] === "boolean") throw new UsageError(`--${name} takes true or false, not "${value}".`);
  }
}
