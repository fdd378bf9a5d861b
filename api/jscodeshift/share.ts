// Collects all the files that jscodeshift has for this process.
import { setTimeout as sleep } from "node:timers/promises";
import type { RunOptions } from "./job.ts";

interface Chunk {
  readonly files: readonly string[];
  readonly options: RunOptions;
}

/** As opposed to --run-in-band, where all files come at once and there is nothing to collect. */
export function isForkedWorker(): boolean {
  return process.connected && /[\\/]Worker\.js$/.test(process.argv[1] ?? "") && process.listenerCount("message") === 1;
}

/**
 * A worker gets fifty files at a time, and asks for more only when it has answered for those. This asks at once, until
 * none are left, and then gives the worker all of them as one chunk, with the options that `onStart` returns.
 */
export function takeWholeShare(onStart: (options: RunOptions) => RunOptions): void {
  const [runChunk] = process.listeners("message") as unknown as [(chunk: Chunk) => void];
  const share: string[] = [];
  const collect = ({ files, options }: Chunk) => {
    if (files.length > 0) {
      for (const file of files) share.push(file);
      process.send?.({ action: "free" });
    } else {
      process.on("message", runChunk).off("message", collect);
      runChunk({ files: share, options: onStart(options) });
    }
  };
  process.on("message", collect).off("message", runChunk);
}

/** jscodeshift reads all files of a chunk at once and calls the transform as each read ends. */
export async function readsFinished(): Promise<void> {
  do await sleep(10);
  while (process.getActiveResourcesInfo().includes("FSReqCallback"));
}
