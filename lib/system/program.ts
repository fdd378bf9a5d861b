// The one way to start a program: never by a shell.
import { spawn } from "node:child_process";
import { causeOf, UsageError } from "../core/errors.ts";

export interface ProgramResult {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface Invocation {
  readonly cwd: string;
  /** Laid over this process's environment; undefined removes a variable. */
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  /** Of the output; UTF-8 by default. */
  readonly encoding?: BufferEncoding;
  readonly signal?: AbortSignal;
}

/** How long an interrupted program has to stop its plugins. */
const GRACE_MS = 5000;

/** Rejects on abort, but only once the program has ended, so that it writes nothing after the clean-up. */
export function runProgram(program: string, args: readonly string[], invocation: Invocation): Promise<ProgramResult> {
  const { cwd, env, input = "", encoding = "utf8", signal } = invocation;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, PWD: cwd, ...env },
      signal,
      killSignal: "SIGINT",
      windowsHide: true,
    });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"] as const)
      child[stream].setEncoding(encoding).on("data", (text: string) => (output[stream] += text));
    // A program that fails at once reads no input, and its own message says more than a broken pipe.
    child.stdin.on("error", () => {}).end(input);
    child.on("error", (error) => {
      if (signal?.aborted) setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
      else reject(new UsageError(`${program} cannot be started: ${causeOf(error)}.`, { cause: error }));
    });
    child.on("exit", () => signal?.aborted && reject(signal.reason));
    child.on("close", (code) => (signal?.aborted ? reject(signal.reason) : resolve({ code, ...output })));
  });
}
