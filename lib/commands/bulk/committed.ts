// The plan is made from the files on disk, while the branch gets only the plan's changes on top of HEAD. If a reference
// is deleted on disk but still committed, say, the branch would hold half a migration. This finds that out.
import fs from "node:fs";
import path from "node:path";
import { textAt } from "../../disk/text-file.ts";
import { type MigrationSettings, planPaths } from "../migration.ts";
import type { Folder } from "./folder.ts";
import type { Git } from "./git.ts";
import { digest } from "./list.ts";
import type { StoredChange } from "./progress.ts";
import { removeTree } from "../files.ts";

/** The files that would differ between HEAD with `changes` on top and a migration of HEAD itself. */
export async function departuresFromCommitted(
  git: Git,
  changes: readonly StoredChange[],
  settings: MigrationSettings,
  folder: Folder,
): Promise<string[]> {
  const copy = path.join(folder.committed, path.basename(git.directory));
  try {
    removeTree(folder.committed);
    fs.mkdirSync(copy, { recursive: true });
    const env = { GIT_INDEX_FILE: `${copy}.index` };
    await git.run(["read-tree", "HEAD"], { env });
    await git.run(["checkout-index", "--all", `--prefix=${copy}/`], { env });
    // Makes the copy the top of a repository, with the same names and ignore rules.
    fs.writeFileSync(path.join(copy, ".git"), `gitdir: ${await git.run(["rev-parse", "--absolute-git-dir"])}\n`);

    const migration = await planPaths(["."], { ...settings, cwd: copy });
    const wanted = new Map(migration.changes.map(({ file, after }) => [file, after]));
    const planned = new Map(changes.map(({ file, after }) => [file, after]));
    return [...new Set([...wanted.keys(), ...planned.keys()])].filter(
      (file) => planned.get(file) !== digest(wanted.get(file) ?? textAt(path.join(copy, file)) ?? ""),
    );
  } finally {
    removeTree(folder.committed);
  }
}
