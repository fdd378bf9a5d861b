import { posix } from "node:path";
import { groupBy } from "../core/memo.ts";
import { excluder } from "./exclude.ts";
import type { Tree } from "./tree.ts";

/** A tree of the given texts, keyed by relative path. */
export function memoryTree(texts: Readonly<Record<string, string>>, exclude: readonly string[] = []): Tree {
  const sources = new Map(
    Object.entries(texts).map(([given, text]) => {
      const path = posix.normalize(given.replaceAll("\\", "/"));
      return [path, { path, text }];
    }),
  );
  const files = [...sources.keys()].toSorted();
  const byDirectory = groupBy(files, posix.dirname);
  const isExcluded = excluder(exclude);
  const directories = new Set([".", ...files.map(posix.dirname)]);
  for (const directory of directories) directories.add(posix.dirname(directory));
  return {
    files,
    errors: [],
    filesIn: (directory) => byDirectory.get(directory) ?? [],
    whyNotText: () => undefined,
    realPath: (path) => path,
    read: (path) => sources.get(path),
    exists: (path) => sources.has(path) || directories.has(path),
    standingOf: (path) => (isExcluded(path) ? "excluded" : "target"),
    linksTo: () => [],
    repositoryOf: () => ({ root: ".", names: [] }),
    display: (path) => path,
    absolutePath: () => undefined,
  };
}
