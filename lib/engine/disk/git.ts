// What git knows of a tree: where it starts, what it ignores and what is not committed.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import ignore, { type Ignore } from "ignore";
import { entry, groupBy } from "../../memo.ts";
import { errorCode, readTextFile } from "./text-file.ts";

export function enclosingRepository(directory: string): string | undefined {
  for (let at = directory; ; at = path.dirname(at)) {
    if (fs.existsSync(path.join(at, ".git"))) return at;
    if (at === path.dirname(at)) return undefined;
  }
}

function textAt(...segments: string[]): string {
  const contents = readTextFile(path.join(...segments));
  return contents && "text" in contents ? contents.text : "";
}

export function repositoryNames(root: string): string[] {
  const remotes = textAt(root, ".git", "config").matchAll(/^\s*url\s*=.*?([^/:\s]+?)(?:\.git)?\/?\s*$/gm);
  return [...new Set([path.basename(root), ...Array.from(remotes, ([, name = ""]) => name)])];
}

/** Tests paths, relative to `root`, against the .gitignore files between it and them. */
export function gitIgnores(root: string, repositories: ReadonlySet<string>): (file: string) => boolean {
  const rules = new Map<string, Ignore | undefined>();
  const rulesOf = (directory: string) =>
    entry(rules, directory, () => {
      const excluded = repositories.has(directory) ? textAt(root, directory, ".git", "info", "exclude") : "";
      const text = `${excluded}\n${textAt(root, directory, ".gitignore")}`;
      return text.trim() === "" ? undefined : ignore({ ignoreCase: false, allowRelativePaths: true }).add(text);
    });

  const verdicts = new Map<string, boolean>();
  const isIgnored = (item: string, suffix: "" | "/"): boolean =>
    entry(verdicts, item, () => {
      if (item === "." || repositories.has(item)) return false;
      if (isIgnored(path.posix.dirname(item), "/")) return true;
      for (let directory = path.posix.dirname(item); ; directory = path.posix.dirname(directory)) {
        const result = rulesOf(directory)?.test(item.slice(directory === "." ? 0 : directory.length + 1) + suffix);
        if (result?.ignored || result?.unignored) return result.ignored;
        if (directory === "." || repositories.has(directory)) return false;
      }
    });
  return (file) => isIgnored(file, "");
}

/** Those of the absolute paths that are changed, staged or untracked. None if git is not installed. */
export async function uncommitted(files: readonly string[]): Promise<string[]> {
  const dirty: string[] = [];
  for (const [root, inside] of groupBy(files, (file) => enclosingRepository(path.dirname(file)))) {
    if (root === undefined) continue;
    const listed = new Set((await status(root)).map((file) => path.join(root, file)));
    dirty.push(...inside.filter((file) => listed.has(file)));
  }
  return dirty;
}

async function status(cwd: string): Promise<string[]> {
  // A repository's own fsmonitor setting would start a program of its choosing.
  const args = [
    "--no-optional-locks",
    "-c",
    "core.fsmonitor=false",
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "-uall",
  ];
  try {
    const { stdout } = await promisify(execFile)("git", args, { cwd, maxBuffer: Infinity });
    return stdout.split("\0").map((line) => line.slice("XY ".length));
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    const detail = (error as { stderr?: string }).stderr?.trim().split("\n")[0] ?? String(error);
    throw new Error(
      `git cannot tell what is committed in ${cwd} (${detail}). Pass --allow-dirty to go on regardless.`,
      { cause: error },
    );
  }
}
