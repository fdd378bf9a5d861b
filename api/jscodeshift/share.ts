// Collects all the files that jscodeshift has for this process.
import type { RunOptions } from "./job.ts";

interface Chunk {
  readonly files: readonly string[];
  readonly options: RunOptions;
}

const PAUSE_MS = 2000;

/** As opposed to --run-in-band. */
export function isForkedWorker(): boolean {
  return process.connected && /[\\/]Worker\.js$/.test(process.argv[1] ?? "") && process.listenerCount("message") === 1;
}

/**
 * A worker gets fifty files at a time, and asks for more only when it has answered for those. This asks at once, until
 * none are left, and then gives the worker all of them as one chunk, with the options that `onStart` returns.
 */
export function takeWholeShare(onStart: (share: Chunk) => RunOptions): void {
  const [runChunk] = process.listeners("message") as unknown as [(chunk: Chunk) => void];
  const share: string[] = [];
  const collect = ({ files, options }: Chunk) => {
    if (files.length > 0) {
      for (const file of files) share.push(file);
      process.send?.({ action: "free" });
    } else {
      process.on("message", runChunk).off("message", collect);
      runChunk({ files: share, options: onStart({ files: share, options }) });
    }
  };
  process.on("message", collect).off("message", runChunk);
}

/**
 * In band, jscodeshift reads all files at once and calls the transform as each read ends. Nothing says which call is
 * the last, but every call waits for its answer, so the event loop then runs empty. In a program that has other work
 * it never does, and a pause in the calls has to serve.
 */
export class InBandShare {
  readonly #files: string[] = [];
  #pause: NodeJS.Timeout | undefined;

  readonly whole = new Promise<readonly string[]>((resolve) => {
    const close = () => {
      clearTimeout(this.#pause);
      process.off("beforeExit", close);
      resolve(this.#files);
    };
    this.#pause = setTimeout(close, PAUSE_MS).unref();
    process.on("beforeExit", close);
  });

  add(file: string): void {
    this.#files.push(file);
    this.#pause?.refresh();
  }
}
