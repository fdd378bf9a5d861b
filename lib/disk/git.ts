// What a tree's own files say of git: where a repository starts, what it is called and what it ignores.
import fs from "node:fs";
import path, { posix } from "node:path";
import { entry } from "../core/memo.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import type { Listing } from "./listing.ts";
import { ancestry } from "./paths.ts";
import { textAt } from "./text-file.ts";
import type { Tracked } from "./tracked.ts";

/** The patterns of one directory, whose path takes up the prefix of those tested. */
interface Rules {
  readonly prefixLength: number;
  readonly own: IgnoreRules;
}

export function enclosingRepository(directory: string): string | undefined {
  return ancestry(directory).find((at) => fs.existsSync(path.join(at, ".git")));
}

/** The innermost of the repositories that holds a relative path, or `.`. */
export function repositoryRoot(repositories: ReadonlySet<string>, file: string): string {
  let root = file.startsWith("../") || path.isAbsolute(file) ? "." : file;
  while (root !== "." && !repositories.has(root)) root = posix.dirname(root);
  return root;
}

/** A file of the repository's settings. In a submodule or a linked worktree, `.git` only says where those are. */
function gitFile(root: string, name: string): string {
  const pointer = /^gitdir: (.+)/.exec(textAt(path.join(root, ".git")) ?? "")?.[1];
  const own = path.resolve(root, pointer ?? ".git");
  const shared = textAt(path.join(own, "commondir"))?.trim() ?? ".";
  return textAt(path.resolve(own, shared, name)) ?? "";
}

export function repositoryNames(root: string): string[] {
  // A submodule's section has a `url` too.
  const sections = gitFile(root, "config").split(/^\s*(?=\[)/m);
  const remotes = sections
    .filter((section) => /^\[remote\b/i.test(section))
    .join("\n")
    .matchAll(/^\s*url\s*=.*?([^/:\s]+?)(?:\.git)?\/?\s*$/gm);
  return [...new Set([path.basename(root), ...Array.from(remotes, ([, name = ""]) => name)])];
}

/**
 * Tests paths, relative to `root`. Where git has not answered, it goes by the .gitignore files above them.
 * A nested repository that its parent ignores is ignored whole, unless it is `named` by a path given.
 */
export function gitIgnores(
  root: string,
  { files, directories, repositories }: Listing,
  tracked: Tracked,
  named: ReadonlySet<string>,
): (path: string, isDirectory: boolean) => boolean {
  const rules = new Map<string, readonly Rules[]>();
  /** Those that apply in a directory that is not ignored, innermost first. */
  const rulesIn = (directory: string): readonly Rules[] =>
    entry(rules, directory, () => {
      const isTop = repositories.has(directory);
      const outer = (isTop || directory === "." ? [] : rulesIn(posix.dirname(directory))).map(
        ({ prefixLength, own }) => ({ prefixLength, own: own.admitting(directory.slice(prefixLength)) }),
      );
      const excluded = isTop ? gitFile(path.join(root, directory), "info/exclude") : "";
      const ownFile = directory === "." ? ".gitignore" : `${directory}/.gitignore`;
      const isAbsent = directories.has(directory) && !files.has(ownFile);
      const text = isAbsent ? "" : (textAt(path.join(root, ownFile)) ?? "");
      if (excluded === "" && text === "") return outer;
      const own = new IgnoreRules(excluded, text);
      return [{ prefixLength: directory === "." ? 0 : directory.length + 1, own }, ...outer];
    });

  const isIgnored = (item: string, suffix: "" | "/"): boolean => {
    const parent = posix.dirname(item);
    const repository = repositoryRoot(repositories, parent);
    const isSeen = tracked.sees(item);
    // git lists files and nested repositories, and so says nothing of a directory that is empty or cannot be read.
    if (tracked.repositories.has(repository) && (isSeen || files.has(item) || repositories.has(item)))
      return !isSeen || isIgnoredDirectory(repository);
    if (isIgnoredDirectory(parent)) return true;
    for (const { prefixLength, own } of rulesIn(parent)) {
      const verdict = own.ignores(item.slice(prefixLength) + suffix);
      if (verdict !== undefined) return verdict;
    }
    return false;
  };
  const verdicts = new Map<string, boolean>();
  const isIgnoredDirectory = (directory: string): boolean =>
    entry(verdicts, directory, () => directory !== "." && !named.has(directory) && isIgnored(directory, "/"));
  return (item, isDirectory) => (isDirectory ? isIgnoredDirectory(item) : isIgnored(item, ""));
}
