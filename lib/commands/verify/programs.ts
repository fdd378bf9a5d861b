// Starts Terraform and git, never by a shell.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { causeOf } from "../../disk/text-file.ts";
import { UsageError } from "../../core/errors.ts";

export interface Outcome {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Invocation {
  readonly cwd: string;
  /** Laid over this process's environment; undefined removes a variable. */
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly signal: AbortSignal;
}

/** How long an interrupted program has to stop its plugins. */
const GRACE_MS = 5000;

/** Rejects on abort, but only once the program has ended, so that it writes nothing after the clean-up. */
export function runProgram(program: string, args: readonly string[], invocation: Invocation): Promise<Outcome> {
  const { cwd, env, input = "", signal } = invocation;
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, PWD: cwd, ...env },
      signal,
      killSignal: "SIGINT",
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const)
      child[stream].setEncoding("utf8").on("data", (text: string) => (output[stream] += text));
    // A program that fails at once reads no input, and its own message says more than a broken pipe.
    child.stdin.on("error", () => {}).end(input);
    child.on("error", (error) => {
      if (signal.aborted) setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
      else reject(new UsageError(`${program} cannot be started: ${causeOf(error)}.`));
    });
    child.on("exit", () => signal.aborted && reject(signal.reason));
    child.on("close", (code) => (signal.aborted ? reject(signal.reason) : resolve({ code, ...output })));
  });
}

/** The absolute path of the given program or else of the first of `names` on the PATH. */
export function findTerraform(given: string | undefined, names: readonly string[]): string {
  const found = (given === undefined ? names : [given]).flatMap(placesOf).find(isExecutable);
  if (found !== undefined) return found;
  throw new UsageError(
    given === undefined
      ? "Neither terraform nor tofu is on the PATH. Name one with --terraform-bin, or compare plans made elsewhere with --plans."
      : `--terraform-bin ${given}: There is no such program.`,
  );
}

function placesOf(name: string): string[] {
  const directories =
    path.basename(name) === name ? (process.env["PATH"] ?? "").split(path.delimiter).filter(Boolean) : ["."];
  const suffixes = process.platform === "win32" ? [".exe", ""] : [""];
  return directories.flatMap((directory) => suffixes.map((suffix) => path.resolve(directory, name + suffix)));
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}
