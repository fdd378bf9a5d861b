// Keeps a write off files whose present text git could not bring back.
import path from "node:path";
import { entry, groupBy } from "../core/memo.ts";
import { listOf } from "../core/wording.ts";
import { runGit } from "../system/git.ts";
import { enclosingRepository } from "./git.ts";
import { askGit, entriesOf, environmentAt } from "./git-index.ts";
import { ancestry, relative } from "./paths.ts";

const STATUS = "status --porcelain -z --no-renames -uall --ignored=matching --ignore-submodules".split(" ");

const MAX_ERRORS = 10;

/** git tries each pathspec on each file. */
const MAX_PATHSPECS = 200;

/** Windows takes a command line of 32,767 characters. */
const MAX_PATHSPECS_LENGTH = 30_000;

/** Errors for those of the absolute paths that are changed, staged or untracked. None if git is not installed. */
export async function guard(files: readonly string[], cwd: string): Promise<string[]> {
  const roots = new Map<string, string | undefined>();
  const rootOf = (directory: string) => entry(roots, directory, () => enclosingRepository(directory));
  const errors: string[] = [];
  for (const [root, inside] of groupBy(files, (file) => rootOf(path.dirname(file)))) {
    if (root === undefined) continue;
    const own = inside.map((file) => relative(root, file));
    const [status, hidden] = await Promise.all([
      runGit([...STATUS, "--", ...pathspecsFor(own)], { cwd: root, env: environmentAt(root) }),
      hiddenEdits(root, own),
    ]);
    if (!status) return [];
    if (status.code !== 0) {
      const detail = status.stderr.trim().split("\n")[0] || `it ended with ${status.code}`;
      errors.push(
        `git cannot tell what is committed in ${relative(cwd, root)} (${detail}). Pass --allow-dirty to go on regardless.`,
      );
      continue;
    }
    // Files and whole directories, with their accents composed: macOS and git may spell them differently.
    const lines = status.stdout.split("\0").filter((line) => line !== "");
    const changed = [...lines.map((line) => line.slice("XY ".length)), ...hidden];
    const listed = new Set(changed.map((file) => path.resolve(root, file).normalize()));
    const dirty = inside.filter((one) => ancestry(one.normalize()).some((at) => listed.has(at)));
    const names = dirty.map((file) => relative(cwd, file));
    const subjects = names.length > MAX_ERRORS ? [`${listOf(names)} have`] : names.map((name) => `${name} has`);
    for (const subject of subjects)
      errors.push(`${subject} uncommitted changes. Commit or stash them, or pass --allow-dirty.`);
  }
  return errors;
}

/** They spare git a look at the rest of the work tree. There are none if git may spell a name otherwise. */
function pathspecsFor(files: readonly string[]): readonly string[] {
  const joined = files.join('" "');
  const areFew = files.length <= MAX_PATHSPECS && joined.length <= MAX_PATHSPECS_LENGTH;
  return areFew && /^[ -~]*$/.test(joined) ? files : [];
}

/** `git status` does not look at a file that is marked skip-worktree or assume-unchanged. */
async function hiddenEdits(root: string, files: readonly string[]): Promise<string[]> {
  const wanted = new Set(files.map((file) => file.normalize()));
  const edited: string[] = [];
  for (const { path: file, tag, object } of (await entriesOf(root, { paths: pathspecsFor(files) })) ?? []) {
    if (tag === "H" || !wanted.has(file.normalize())) continue;
    if ((await askGit(root, ["hash-object", "--", file]))?.trim() !== object) edited.push(file);
  }
  return edited;
}
