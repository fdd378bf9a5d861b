// One bulk run: takes the work directory, runs the pool, shows progress and leaves the fleet report.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/errors.ts";
import { type Fleet, fleetOf } from "./fleet.ts";
import { entriesOfShard, type Entry, listDigest, type Shard } from "./list.ts";
import { lockWorkdir } from "./lock.ts";
import { type Pool, runPool } from "./workers/pool.ts";
import { StatusLines } from "./status.ts";
import { writeWhole } from "./stored.ts";
import { toJson } from "../../report/json.ts";
import { orUsageError } from "../files.ts";

export { checkBranchName } from "./branch.ts";
export { parseList, parseShard } from "./list.ts";

export interface BulkRun extends Omit<Pool, "onStep" | "onOutcome" | "signal"> {
  /** The whole list, also with a shard. */
  readonly entries: readonly Entry[];
  readonly shard: Shard | undefined;
  readonly dryRun: boolean;
  readonly color: boolean;
}

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function runBulk(run: BulkRun): Promise<Fleet> {
  const { shard, workdir, dryRun, color } = run;
  const entries = shard ? entriesOfShard(run.entries, shard) : run.entries;
  const stop = new AbortController();
  const interrupt = () => stop.abort("Interrupted");
  const unlock = await lockWorkdir(workdir, () => stop.abort("The lock on the work directory was lost"));
  const status = new StatusLines({ total: entries.length, dryRun, color });
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const repositories = await runPool(entries, {
      ...run,
      signal: stop.signal,
      onStep: (name, step) => status.step(name, step),
      onOutcome: (outcome) => status.finish(outcome),
    });
    if (stop.signal.aborted) {
      throw new UsageError(
        `${stop.signal.reason} after ${repositories.length} of ${entries.length}. Run the same command again to resume.`,
      );
    }
    const shards = shard && { list: listDigest(run.entries), count: shard.count, included: [shard.index] };
    const fleet = fleetOf({ dryRun, shards, repositories });
    writeWhole(path.join(workdir, "fleet.json"), toJson(fleet));
    return fleet;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    status.close();
    unlock();
  }
}

/** Returns its real path. A new one is hidden from git, in case it lies in a repository. */
export function openWorkdir(given: string): string {
  return orUsageError(`${given} cannot be the work directory`, () => {
    if (fs.mkdirSync(given, { recursive: true }) !== undefined) fs.writeFileSync(path.join(given, ".gitignore"), "*\n");
    fs.accessSync(given, fs.constants.W_OK);
    return fs.realpathSync.native(given);
  });
}
