// Decides whether the plan of an earlier run still holds. What is on disk counts, since a kill can come
// between doing a thing and recording it.
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { declaredOptions } from "../../core/options.ts";
import type { Transform } from "../../core/transform.ts";
import type { MigrationSettings } from "../migration.ts";
import { guard } from "../../disk/guard.ts";
import { listFiles } from "../../disk/listing.ts";
import { textAt } from "../../disk/text-file.ts";
import type { Branch } from "./branch.ts";
import type { Git } from "./git.ts";
import { digest } from "./list.ts";
import type { Progress, StoredChange } from "./progress.ts";

export interface Situation extends Pick<Progress, "release" | "settings" | "dryRun"> {
  readonly transforms: readonly Transform[];
  readonly git: Git;
  /** The path from the directory to the work directory, if that lies inside it. */
  readonly innerWorkdir: string | undefined;
  readonly isClone: boolean;
  readonly branch: Branch | undefined;
  readonly push: boolean;
}

export async function stillHolds(progress: Progress, now: Situation): Promise<boolean> {
  const { changes, stage, commit } = progress;
  const { branch } = now;
  const { directory } = now.git;
  if (!hasSameSettings(progress, now) || progress.dryRun !== now.dryRun || !fs.existsSync(directory)) return false;
  // A clone would be replaced, and with it whatever someone is doing there.
  const isCurrent = () => now.isClone || progress.snapshot === snapshotOf(now);
  if (changes.length === 0) return progress.release === now.release && isCurrent();

  const states = changes.map((change) => stateOf(change, directory));
  if (stage === "planned") return states.includes("after") && !states.includes("before");
  if (commit && commit.branch === branch?.name && (await branch.contains(commit.id))) {
    // Someone who has worked on the branch since may have cleared the way for more fixes.
    return stage === "written" || (now.push && !commit.pushed) || !(await branch.isCheckedOut()) || isCurrent();
  }
  const owesCommit = branch !== undefined && commit === undefined;
  if (states.includes("before")) return false;
  if (isCurrent()) return true;
  // Once none of the written files waits for a commit, other texts may have taken their place, as after a pull.
  const files = changes.map(({ file }) => path.join(directory, file));
  return (stage === "written" || owesCommit) && (await guard(files, directory)).length > 0;
}

/** Evidence may hold secrets, so only its digests are kept. */
export function settingsText({ transforms, idle: _idle, evidence, ...options }: MigrationSettings): string {
  const digests = [...(evidence?.values() ?? [])].flat().map(({ text }) => digest(text));
  const ids = transforms.map(({ id }) => id);
  return JSON.stringify({ ...options, transforms: ids, evidence: digests.length > 0 ? digests : undefined });
}

/** An option that a plan lacks counts as its default, so that a release with a new option still knows an old plan. */
function hasSameSettings(progress: Progress, now: Situation): boolean {
  const declared = declaredOptions(now.transforms);
  const valuesIn = (text: string) => {
    const given = JSON.parse(text) as Record<string, unknown>;
    return ["transforms", "exclude", "evidence", ...Object.keys(declared)].map(
      (name) => given[name] ?? declared[name]?.default,
    );
  };
  return isDeepStrictEqual(valuesIn(progress.settings), valuesIn(now.settings));
}

export function stateOf({ file, before, after }: StoredChange, directory: string): "before" | "after" | "edited" {
  const text = textAt(path.join(directory, file));
  const now = text === undefined ? undefined : digest(text);
  return now === after ? "after" : now === before ? "before" : "edited";
}

/** Changes whenever a file under the directory does. Nothing is opened. */
export function snapshotOf({ git: { directory }, innerWorkdir }: Situation): string {
  const files = [...listFiles(directory, ["."]).files]
    .filter((file) => innerWorkdir === undefined || !file.startsWith(`${innerWorkdir}/`))
    .toSorted();
  const stamps = files.map((file) => {
    const stats = fs.lstatSync(path.join(directory, file), { throwIfNoEntry: false });
    return `${file}\0${stats?.size}\0${stats?.mtimeMs}`;
  });
  return digest(stamps.join("\0"));
}
