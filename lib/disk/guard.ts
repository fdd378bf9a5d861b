// Keeps a write off files whose present text git could not bring back.
import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { entry, groupBy } from "../core/memo.ts";
import { enclosingRepository } from "./git.ts";
import { ancestry, relative } from "./paths.ts";
import { errorCode } from "./text-file.ts";

/** A hook sets these for its own repository, which need not be the one that holds a file. */
const LOCATING_VARIABLE = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX|NAMESPACE)$/;
/** A repository's own fsmonitor setting would start a program of its choosing. */
const STATUS =
  "--no-optional-locks -c core.fsmonitor=false status --porcelain -z --no-renames -uall --ignored=matching --ignore-submodules";

/** An error for each of the absolute paths that is changed, staged or untracked. None if git is not installed. */
export async function guard(files: readonly string[], cwd: string): Promise<string[]> {
  const roots = new Map<string, string | undefined>();
  const rootOf = (directory: string) => entry(roots, directory, () => enclosingRepository(directory));
  const errors: string[] = [];
  for (const [root, inside] of groupBy(files, (file) => rootOf(path.dirname(file)))) {
    if (root === undefined) continue;
    try {
      const listed = await uncommittedIn(root);
      for (const file of inside.filter((one) => ancestry(one.normalize()).some((at) => listed.has(at))))
        errors.push(`${relative(cwd, file)} has uncommitted changes. Commit or stash them, or pass --allow-dirty.`);
    } catch (error) {
      if (errorCode(error) === "ENOENT") return [];
      const detail = (error as { stderr?: string }).stderr?.trim().split("\n")[0] || String(error);
      errors.push(
        `git cannot tell what is committed in ${relative(cwd, root)} (${detail}). Pass --allow-dirty to go on regardless.`,
      );
    }
  }
  return errors;
}

/** Files and whole directories, with their accents composed: macOS and git may spell them differently. */
async function uncommittedIn(root: string): Promise<Set<string>> {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATING_VARIABLE.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_CEILING_DIRECTORIES: path.dirname(root) };
  const { stdout } = await promisify(execFile)("git", ["-C", root, ...STATUS.split(" ")], { env, maxBuffer: Infinity });
  const lines = stdout.split("\0").filter((line) => line !== "");
  return new Set(lines.map((line) => path.resolve(root, line.slice("XY ".length)).normalize()));
}
