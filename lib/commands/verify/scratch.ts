// A private temporary directory. It holds state, plans and variable files, so it must not outlive the run.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { removeTree } from "../files.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** On a signal, aborts the work, removes the directory and then dies of that signal, as a shell expects. */
export async function withScratch<Result>(
  work: (directory: string, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const interrupt = (signal: NodeJS.Signals) => {
    received = signal;
    controller.abort();
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const directory = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "tfshift-verify-")));
  const cleanUp = () => removeTree(directory);
  process.once("exit", cleanUp);
  try {
    return await work(directory, controller.signal);
  } finally {
    cleanUp();
    process.off("exit", cleanUp);
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (received) process.kill(process.pid, received);
  }
}
