// The function that `jscodeshift -t` loads.
//
// jscodeshift asks about one file at a time, in several processes, while a fix spans files. So no call is answered
// until all files of the run are known: each process collects its share, the processes pool their shares, and one of
// them plans and writes a single migration. What the calls then return only feeds jscodeshift's counts and --print.
import { once } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { failureOf, type Job, type Outcomes, type RunOptions } from "./job.ts";
import { pool } from "./pool.ts";
import { isForkedWorker, readsFinished, takeWholeShare } from "./share.ts";

interface FileInfo {
  readonly path: string;
  readonly source: string;
}

interface Api {
  readonly report?: (message: string) => void;
  readonly stats: (name: string) => void;
}

/** The new text counts as "ok", the same text as "unmodified", and undefined as "skipped". */
type JscodeshiftTransform = (file: FileInfo, api: Api, options: RunOptions) => Promise<string | undefined>;

export function transformFor(only: readonly string[]): JscodeshiftTransform {
  // jscodeshift passes one options object to all the calls of a batch.
  const batches = new WeakMap<RunOptions, { files: string[]; outcomes: Promise<Outcomes> }>();

  function open(key: RunOptions, settle: (files: readonly string[]) => Promise<Outcomes>) {
    const files: string[] = [];
    const outcomes = readsFinished()
      .then(() => {
        batches.delete(key);
        return settle(files);
      })
      .catch((error: unknown) => failureOf(files, error));
    batches.set(key, { files, outcomes });
    return { files, outcomes };
  }

  if (isForkedWorker()) {
    takeWholeShare((options) => {
      // The migration writes the files together. A second write by jscodeshift could undo a late worker's.
      const dry = { ...options, dry: true };
      open(dry, (files) => pool({ only, options, files }, inThread));
      return dry;
    });
  }

  return async (file, api, options) => {
    // jscodeshift's test helpers have no `report`, and do not expect a transform to write their fixtures.
    if (!api.report) throw new Error("This transform writes files and needs jscodeshift's runner. Use planTexts.");
    const batch = batches.get(options) ?? open(options, (files) => inThread({ only, options, files }));
    batch.files.push(file.path);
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
