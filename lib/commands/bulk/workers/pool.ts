// Shares the repositories out among the workers.
import { enclosingRepository } from "../../../disk/git.ts";
import { groupBy } from "../../../core/memo.ts";
import { redact } from "../credentials.ts";
import { Folder } from "../folder.ts";
import type { Entry } from "../list.ts";
import { failure, type RepositoryOutcome } from "../outcome.ts";
import type { Step } from "../repository.ts";
import { Worker } from "./worker.ts";

export interface Pool {
  readonly workdir: string;
  readonly jobs: number;
  readonly timeoutSeconds: number;
  readonly workerScript: URL;
  /** The message that tells a worker what to do. */
  readonly jobFor: (entry: Entry) => object;
  readonly onStep: (name: string, step: Step) => void;
  readonly onOutcome: (outcome: RepositoryOutcome) => void;
  readonly signal: AbortSignal;
}

/** In the order of the entries. After an abort, those that were not finished are left out. */
export async function runPool(entries: readonly Entry[], pool: Pool): Promise<RepositoryOutcome[]> {
  const outcomes = new Map<Entry, RepositoryOutcome>();
  // Directories of one repository read each other's files, so they take turns.
  const queue = groupBy(
    entries,
    ({ source, identity }) => ("directory" in source && enclosingRepository(source.directory)) || identity,
  ).values();

  const drain = async (worker: Worker) => {
    for (const group of queue) {
      for (const entry of group) {
        const outcome = pool.signal.aborted ? undefined : await attempt(entry, worker, pool);
        if (!outcome || pool.signal.aborted) return;
        outcomes.set(entry, outcome);
        pool.onOutcome(outcome);
      }
    }
  };
  const workers = Array.from({ length: Math.min(pool.jobs, entries.length) }, () => new Worker(pool.workerScript));
  const stopAll = () => Promise.all(workers.map((worker) => worker.stop()));
  pool.signal.addEventListener("abort", () => void stopAll());
  try {
    await Promise.all(workers.map(drain));
  } finally {
    await stopAll();
  }
  return entries.flatMap((entry) => outcomes.get(entry) ?? []);
}

const MOST_ERROR_LINES = 12;

async function attempt(entry: Entry, worker: Worker, pool: Pool): Promise<RepositoryOutcome> {
  try {
    return await worker.run(pool.jobFor(entry), pool.timeoutSeconds, (step) => pool.onStep(entry.name, step));
  } catch (error) {
    const lines = redact((error as Error).message, "url" in entry.source ? entry.source.url : "").split("\n");
    const more = lines.splice(MOST_ERROR_LINES).length;
    if (more > 0) lines.push(`And ${more} more.`);
    return failure(entry.name, new Folder(pool.workdir, entry).relative, lines.join("\n"));
  }
}
