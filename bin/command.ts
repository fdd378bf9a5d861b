import type { ArgumentsCamelCase, Argv } from "yargs";

export const EXIT = { done: 0, found: 1, failed: 2 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Adds one command to the parser. `finish` receives its exit code. */
export type Command = (parser: Argv, finish: (code: ExitCode) => void) => Argv;

/** For a flag that takes one value: given twice, the later one counts. */
export function lastGiven<Value>(value: Value | Value[]): Value {
  return Array.isArray(value) ? (value.at(-1) as Value) : value;
}

export const oneValue = { type: "string", requiresArg: true, coerce: lastGiven<string> } as const;
export const manyValues = { type: "string", array: true, requiresArg: true } as const;

export function defineCommand<Flags>(spec: {
  usage: string;
  summary: string;
  flags: (parser: Argv) => Argv<Flags>;
  run: (flags: ArgumentsCamelCase<Flags>) => ExitCode | Promise<ExitCode>;
}): Command {
  return (parser, finish) =>
    parser.command(spec.usage, spec.summary, spec.flags, async (flags) => finish(await spec.run(flags)));
}
