import type { ArgumentsCamelCase, Argv } from "yargs";

export const EXIT = { done: 0, found: 1, failed: 2 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Adds one command to the parser. `finish` receives its exit code. */
export type Command = (parser: Argv, finish: (code: ExitCode) => void) => Argv;

export function defineCommand<Flags>(spec: {
  usage: string;
  summary: string;
  flags: (parser: Argv) => Argv<Flags>;
  run: (flags: ArgumentsCamelCase<Flags>) => ExitCode | Promise<ExitCode>;
}): Command {
  return (parser, finish) =>
    parser.command(spec.usage, spec.summary, spec.flags, async (flags) => finish(await spec.run(flags)));
}
