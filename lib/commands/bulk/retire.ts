// Makes room for a new plan, and keeps what cannot be made again.
import fs from "node:fs";
import path from "node:path";
import type { Folder } from "./folder.ts";
import type { Progress } from "./progress.ts";
import { type Situation, snapshotOf, stateOf } from "./resume.ts";
import { removeTree } from "../files.ts";

/** Sets aside the record of files that were written, and a clone that someone worked in. The rest is deleted. */
export async function retire(folder: Folder, earlier: Progress | undefined, now: Situation): Promise<void> {
  const isWorkedIn = now.isClone && (await hasOthersWork(earlier, now));
  const hasWritten = earlier?.changes.some(
    (change) => earlier.stage !== "planned" || stateOf(change, now.git.directory) === "after",
  );
  if (isWorkedIn || hasWritten) {
    const place = folder.setAside();
    if (!isWorkedIn) removeTree(path.join(place, "clone"));
  }
  folder.clear();
}

async function hasOthersWork(earlier: Progress | undefined, now: Situation): Promise<boolean> {
  const { git } = now;
  if (!fs.existsSync(path.join(git.directory, ".git"))) return false;
  const isEdited = earlier ? snapshotOf(now) !== earlier.snapshot : await git.hasUncommitted();
  const own = earlier?.commit ? [earlier.commit.id] : [];
  // Commits count on any branch, or stashed.
  return isEdited || Boolean(await git.ask("rev-list", "--all", "--not", "--remotes", ...own, "--"));
}
