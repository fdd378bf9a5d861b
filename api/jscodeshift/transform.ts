// The function that `jscodeshift -t` loads.
//
// jscodeshift asks about one file at a time, in several processes, while a fix spans files. So no call is answered
// until all files of the run are known: each process collects its share, the processes pool their shares, and one of
// them plans and writes a single migration. What the calls then return only feeds jscodeshift's counts and --print.
import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { entry } from "../../lib/core/memo.ts";
import { failureOf, type Job, type Outcomes, type RunOptions } from "./job.ts";
import { pool } from "./pool.ts";
import { InBandShare, isForkedWorker, takeWholeShare } from "./share.ts";

interface FileInfo {
  readonly path: string;
  readonly source: string;
}

interface Api {
  readonly report?: (message: string) => void;
  readonly stats: (name: string) => void;
}

interface Batch {
  readonly outcomes: Promise<Outcomes>;
  /** Absent in a forked worker, which knows its files before the first call. */
  readonly share?: InBandShare;
}

/** The new text counts as "ok", the same text as "unmodified", and undefined as "skipped". */
type JscodeshiftTransform = (file: FileInfo, api: Api, options: RunOptions) => Promise<string | undefined>;

export function transformFor(only: readonly string[]): JscodeshiftTransform {
  // jscodeshift passes one options object to all the calls of a batch.
  const batches = new WeakMap<RunOptions, Batch>();

  function openInBand(options: RunOptions): Batch {
    const share = new InBandShare();
    const outcomes = share.whole.then((files) => {
      batches.delete(options);
      return inThread({ only, options, files }).catch((error: unknown) => failureOf(files, error));
    });
    return { share, outcomes };
  }

  if (isForkedWorker()) {
    takeWholeShare(({ files, options }) => {
      // The migration writes the files together. A second write by jscodeshift could undo a late worker's.
      const dry = { ...options, dry: true };
      const outcomes = pool({ only, options, files }, inThread).catch((error: unknown) => failureOf(files, error));
      batches.set(dry, { outcomes });
      return dry;
    });
  }

  return async (file, api, options) => {
    // jscodeshift's test helpers have no `report`, and do not expect a transform to write their fixtures.
    if (!api.report) throw new Error("This transform writes files and needs jscodeshift's runner. Use planTexts.");
    const batch = entry(batches, options, () => openInBand(options));
    batch.share?.add(file.path);
    const outcome = (await batch.outcomes)[file.path];
    if (!outcome) return file.source;
    for (const report of outcome.reports) api.report(report);
    if (outcome.error !== undefined) throw Object.assign(new Error(outcome.error), { stack: "" });
    for (const name of outcome.stats) api.stats(name);
    return outcome.after ?? (outcome.isSkipped ? undefined : file.source);
  };
}

/** What jscodeshift calls if `-t` names this file, which looks as if it might be a transform. */
export default function notATransform(): never {
  const error = new Error(`Give -t one of the files in ${path.join(import.meta.dirname, "jscodeshift")}.`);
  throw Object.assign(error, { stack: "" });
}

/** jscodeshift runs Babel over everything that its own thread loads, which is slow and breaks ES modules. */
async function inThread(job: Job): Promise<Outcomes> {
  const thread = new Worker(path.join(import.meta.dirname, "jscodeshift-thread.js"), {
    workerData: JSON.stringify(job),
  });
  const [outcomes] = (await once(thread, "message")) as [Outcomes];
  return outcomes;
}
