// The flags that shape a report, and where it goes.
import fs from "node:fs";
import type { InferredOptionTypes, Options } from "yargs";
import { causeOf, errorCode, UsageError } from "../lib/core/errors.ts";
import { type Format, FORMATS } from "../lib/report/formats.ts";
import { isHclFile } from "../lib/terraform/file-kinds.ts";
import { EXIT, lastGiven } from "./command.ts";

type ColorChoice = "auto" | "always" | "never";

const SOURCE_SUFFIX = /\.(?:go|hcl|tpl|tftpl|tmpl)$/;
const STATE_SUFFIX = /\.tfstate(?:(?:\.\d+)?\.backup)?$/;

export const outputFlags = {
  format: { choices: FORMATS, requiresArg: true, coerce: lastGiven<Format>, describe: "The report's format" },
  output: {
    type: "string",
    requiresArg: true,
    // `-` is standard output, as if the flag were not given.
    coerce: (given: string | string[]) => (lastGiven(given) === "-" ? undefined : lastGiven(given)),
    describe: "Write the report or the patch to this file; - is standard output",
  },
  color: {
    choices: ["auto", "always", "never"],
    default: "auto",
    // yargs reads a bare `--color` as true and `--no-color` as false.
    coerce(given: ColorChoice | boolean | (ColorChoice | boolean)[]): ColorChoice {
      const choice = lastGiven(given);
      return choice === true ? "always" : choice === false ? "never" : choice;
    },
    describe: "When to use colour; --no-color is never",
  },
  verbose: { type: "boolean", describe: "List every finding, with its code" },
  quiet: { type: "boolean", describe: "Print only errors, and what --dry-run, --format or --output asks for" },
} as const satisfies Record<string, Options>;

export type OutputFlags = InferredOptionTypes<typeof outputFlags>;

export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env["TERM"] !== "dumb";
}

export function usesColor({ color }: Pick<OutputFlags, "color">, stream: NodeJS.WriteStream): boolean {
  return color === "auto" ? isTerminal(stream) && !process.env["NO_COLOR"] : color === "always";
}

export interface Appearance {
  readonly color: boolean;
  readonly columns?: number;
}

export function appearanceOn(stream: NodeJS.WriteStream, flags: Pick<OutputFlags, "color">): Appearance {
  // A terminal that does not know its size says 0.
  return { color: usesColor(flags, stream), columns: stream.columns || undefined };
}

/** For text that goes through `emit`. */
export function outputAppearance(flags: Pick<OutputFlags, "color" | "output">): Appearance {
  return flags.output === undefined ? appearanceOn(process.stdout, flags) : { color: flags.color === "always" };
}

/** The place for the output takes no more, so nothing else is to be sent there. */
export class OutputError extends UsageError {}

export function handleStreamErrors(): void {
  // There is nowhere left to say it, and the exit code still tells what became of the work.
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    // A reader such as `head` may close the pipe early, which is no failure of ours.
    if (errorCode(error) === "EPIPE") return;
    process.stderr.write(`tfshift: ${standardOutputError(error).message}\n`);
    process.exit(EXIT.failed);
  });
}

function standardOutputError(error: unknown): OutputError {
  return new OutputError(`Standard output cannot be written: ${causeOf(error)}.`);
}

export async function emit(text: string, { output }: { output?: string } = {}): Promise<void> {
  if (output === undefined) await writeStandardOutput(text);
  else withOutputFile(output, () => fs.writeFileSync(output, text));
}

/** Redirected to a file, Node's stream takes a write that a full disk cuts short for a whole one. */
async function writeStandardOutput(text: string): Promise<void> {
  if (process.stderr.writableLength > 0) await writeWhole(process.stderr, "");
  const { fd, isTTY } = process.stdout;
  const stats = fs.fstatSync(fd);
  if (isTTY || !(stats.isFile() || stats.isCharacterDevice())) return writeWhole(process.stdout, text);
  try {
    fs.writeFileSync(fd, text);
  } catch (error) {
    throw standardOutputError(error);
  }
}

/** A pipe takes a long text in pieces, and after `2>&1` the other stream's text would land between two of them. */
function writeWhole(stream: NodeJS.WriteStream, text: string): Promise<void> {
  return new Promise((resolve) => stream.write(text, () => resolve()));
}

/** Fails now if `emit` would fail later, or overwrite what the user needs. Leaves the file as it is, or absent. */
export function checkOutput({ output }: Pick<OutputFlags, "output">, inputs: readonly string[] = []): void {
  if (output === undefined) return;
  withOutputFile(output, () => {
    const stats = fs.statSync(output, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw new Error("it is a directory");
    if (stats?.isFile()) refuseToOverwrite(output, inputs);
    // Not opened if it is there: the reader of a named pipe would take the closing for the end.
    if (stats) return fs.accessSync(output, fs.constants.W_OK);
    fs.writeFileSync(output, "");
    fs.rmSync(fs.realpathSync(output));
  });
}

function refuseToOverwrite(file: string, inputs: readonly string[]): void {
  const real = fs.realpathSync(file);
  const names = [file, real];
  if (names.some((name) => isHclFile(name) || SOURCE_SUFFIX.test(name))) throw new Error("it is a source file");
  if (names.some((name) => STATE_SUFFIX.test(name))) throw new Error("it is a state");
  if (inputs.some((input) => fs.existsSync(input) && fs.statSync(input).isFile() && fs.realpathSync(input) === real))
    throw new Error("it is an input of this command");
}

function withOutputFile(output: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    throw new OutputError(`--output cannot write to "${output}": ${causeOf(error)}.`);
  }
}
