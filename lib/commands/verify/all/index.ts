// Verifies every workspace of every root module, a few at a time.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { withStateEvidence } from "../../evidence.ts";
import { removeTree } from "../../files.ts";
import { type FoundRoot, findRoots, noRootError } from "../../roots.ts";
import { RootRun, type VerifySettings } from "../index.ts";
import { failed, isFailure, overallVerdict, refused, type Verification } from "../result.ts";
import { loadRootModule, type RootModule } from "../root-module.ts";
import { withScratch } from "../scratch.ts";
import { isEmpty, type Snapshot } from "../snapshot.ts";
import { pendingFixes } from "../versions.ts";

/** The JSON report of `--all`: fields may be added, never changed. */
export interface Survey {
  readonly version: 1;
  readonly verdict: Verification["verdict"];
  readonly roots: readonly Row[];
}

export interface Row {
  readonly path: string;
  /** Null if its workspaces were not listed. */
  readonly workspace: string | null;
  /** An `untouched` root and an `empty` workspace do not count. */
  readonly status: Verification["verdict"] | "untouched" | "empty";
  readonly report: Verification | null;
}

export interface SurveySettings extends VerifySettings {
  readonly jobs?: number;
}

/** A workspace that is yet to be planned. */
interface Task {
  readonly name: string;
  readonly root: RootModule;
  readonly snapshot: Snapshot;
}

/** Each plan already runs ten operations at a time against the same APIs. */
const DEFAULT_JOBS = 4;

export async function verifyAll(given: string, settings: SurveySettings): Promise<Survey> {
  const { jobs = DEFAULT_JOBS, onProgress = () => {} } = settings;
  if (!Number.isInteger(jobs) || jobs < 1) throw new UsageError("--jobs takes a whole number from 1 up.");
  const found = await findRoots([given], settings.migration.exclude);
  if (found.length === 0) throw noRootError(given);
  const loaded = new Map(found.map((one) => [one, load(one)]));
  const roots = [...loaded.values()].filter((root) => "directory" in root);
  const migration = withStateEvidence(
    settings.migration,
    roots.map(({ directory }) => directory),
    settings.varFile,
  );
  const pending = settings.base === undefined ? await pendingFixes(roots, migration) : undefined;
  const fixes = () => (pending ? Promise.resolve(pending) : pendingFixes(roots, migration));

  const rows = await withScratch(async (scratch, signal) => {
    /** A failure is the result of this root alone. */
    const attempt = async <Result>(
      root: RootModule,
      work: (run: RootRun) => Promise<Result>,
      onError: (report: Verification) => Result,
    ) => {
      const directory = fs.mkdtempSync(path.join(scratch, "root-"));
      try {
        return await work(new RootRun(root, { ...settings, onProgress: undefined }, directory, signal));
      } catch (error) {
        signal.throwIfAborted();
        return onError(refused(error));
      } finally {
        removeTree(directory);
      }
    };

    const listed = await inTurns(
      [...loaded],
      jobs,
      (done) => onProgress(`Reading states: ${done} of ${found.length} roots`),
      ([{ name }, root]) => {
        const failure = (report: Verification) => [rowOf(name, null, report)];
        if (!("directory" in root)) return Promise.resolve(failure(root));
        return attempt<(Row | Task)[]>(
          root,
          async (run) => {
            const versions = await run.versions(fixes);
            if (versions.touched.length === 0 && !versions.doubts?.length) return [rowOf(name, null, "untouched")];
            const states = await run.states(versions);
            if (isFailure(states)) return failure(run.masked(failed([states], [])));
            const workspaces = await states.workspaces();
            if (isFailure(workspaces)) return failure(run.masked(failed([workspaces], [])));
            const items: (Row | Task)[] = [];
            for (const workspace of workspaces) {
              try {
                const snapshot = await states.read(workspace);
                if (isFailure(snapshot)) items.push(rowOf(name, workspace, run.masked(failed([snapshot], []))));
                else items.push(isEmpty(snapshot) ? rowOf(name, workspace, "empty") : { name, root, snapshot });
              } catch (error) {
                signal.throwIfAborted();
                items.push(rowOf(name, workspace, refused(error)));
              }
            }
            return items;
          },
          failure,
        );
      },
    );

    const items = listed.flat();
    return inTurns(
      items,
      jobs,
      (done) => onProgress(`Planning: ${done} of ${items.length} done`),
      async (item) => {
        if ("status" in item) return item;
        const { name, root, snapshot } = item;
        const verify = async (run: RootRun) => run.verify(await run.versions(fixes), snapshot);
        return rowOf(name, snapshot.workspace, await attempt(root, verify, (report) => report));
      },
    );
  });
  return { version: 1, verdict: overallVerdict(rows.flatMap(({ report }) => report?.verdict ?? [])), roots: rows };
}

function load({ directory, unit }: FoundRoot): RootModule | Verification {
  try {
    return loadRootModule(directory, unit);
  } catch (error) {
    return refused(error);
  }
}

function rowOf(name: string, workspace: string | null, outcome: Verification | "untouched" | "empty"): Row {
  const isCounted = typeof outcome !== "string";
  return { path: name, workspace, status: isCounted ? outcome.verdict : outcome, report: isCounted ? outcome : null };
}

/** Rejects only once all work has ended, so that nothing writes after the clean-up. */
async function inTurns<Item, Result>(
  items: readonly Item[],
  jobs: number,
  onDone: (count: number) => void,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  let done = 0;
  onDone(done);
  const worker = async () => {
    for (const [index, item] of queue) {
      results[index] = await work(item);
      onDone(++done);
    }
  };
  const workers = Array.from({ length: Math.min(jobs, items.length) }, worker);
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return results;
}
