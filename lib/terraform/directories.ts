// Which directories are modules, and which of them are worth a look. Whatever takes a pass over every file is
// worked out once, for the tree as it first was, and then only for the files that fixes have changed.
import { posix } from "node:path";
import { tokenPattern } from "../hcl/edit/comments.ts";
import { entry, groupBy, mapPer, memoize, memoizePair } from "../core/memo.ts";
import { captures, countWhile, type SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { isConfigFile } from "./file-kinds.ts";
import { UNKNOWN } from "./patterns.ts";

/** Must depend on nothing but the module's own files. Keep one function for all rounds: it is the cache's key. */
export type DirectoryTest = (workspace: Workspace, paths: readonly string[], directory: string) => boolean;

/** It takes nothing of the value, since what follows may be prose with a real source in it. */
const SOURCE_ARGUMENT = tokenPattern(/source"? [=:] (?=(["\w(<].{0,1000}))/g);

const configFiles = memoize((files: readonly string[]) => groupBy(files.filter(isConfigFile), posix.dirname));

/** Each directory that is a module, with the paths of its configuration files. */
export function moduleDirectories({ files }: Workspace): ReadonlyMap<string, readonly string[]> {
  return configFiles(files);
}

/** The files at a module's paths, each undefined if it cannot be read. */
export const sourcesAt = memoizePair(
  (workspace: Workspace, paths: readonly string[]): readonly (SourceFile | undefined)[] =>
    paths.map((path) => workspace.read(path)),
);

/** The files whose paths start with `prefix`. */
export function filesFrom({ files }: Workspace, prefix: string): string[] {
  const start = countWhile(files, (path) => path < prefix);
  const end = countWhile(files, (path) => path < prefix || path.startsWith(prefix));
  return files.slice(start, end);
}

/** The directory itself, and each above it as far as `top`. */
export function ancestorsOf(directory: string, top = "."): string[] {
  const ancestors = [directory];
  for (let at = directory; at !== top && at !== ".";) ancestors.push((at = posix.dirname(at)));
  return ancestors;
}

/** The modules that a file is part of: more than one where symbolic links share it. */
export function directoriesHolding({ original }: Workspace, path: string): string[] {
  const isListed = moduleDirectories(original).has(posix.dirname(path)) && isConfigFile(path);
  const names = [...(isListed ? [path] : []), ...original.linksTo(path).filter(isConfigFile)];
  return [...new Set(names.toSorted().map(posix.dirname))];
}

export const changedDirectories = memoize(
  (workspace: Workspace) => new Set(workspace.changed.flatMap((path) => directoriesHolding(workspace, path))),
);

const passingAtFirst = mapPer<Workspace, DirectoryTest, string[]>();

export function directoriesWhere(workspace: Workspace, test: DirectoryTest): string[] {
  const directories = moduleDirectories(workspace);
  const passesIn = (version: Workspace) => (directory: string) =>
    test(version, directories.get(directory) ?? [], directory);
  const { original } = workspace;
  const atFirst = entry(passingAtFirst(original), test, () => [...directories.keys()].filter(passesIn(original)));
  const changed = changedDirectories(workspace);
  return [
    ...atFirst.filter((directory) => !changed.has(directory)),
    ...[...changed].filter(passesIn(workspace)),
  ].toSorted();
}

/** The directory of the module that a source names, with or without the `./` that 0.11 did not need. */
export function resolveSource(workspace: Workspace, from: string, source: string): string | undefined {
  if (source === "" || source.includes(":") || source.startsWith("/")) return undefined;
  return entry(resolved(workspace.original), `${from}:${source}`, () => {
    const directories = moduleDirectories(workspace);
    const path = posix.join(from, source.replaceAll("\\", "/"), ".");
    // Only a path is worth asking the disk about: it may lead through a link to a directory.
    const directory = directories.has(path) || !source.startsWith(".") ? path : workspace.realPath(path);
    return directories.has(directory) ? directory : undefined;
  });
}

const resolved = mapPer<Workspace, string, string | undefined>();

/** The value of each `source` in any text, with `UNKNOWN` for what is computed. */
export function sourcesIn(text: string): string[] {
  return captures(text, SOURCE_ARGUMENT).map((rest) => {
    const [, start = "", end] = /^"([^"]*?)(?:"|$|[$%]\{(?:.*?\}([\w./?=&-]*)"|))/.exec(rest) ?? [];
    const isWhole = rest.startsWith('"') && !/^[$%]/.test(rest.slice(start.length + 1));
    return isWhole ? start : start + UNKNOWN + (end ?? "");
  });
}

/** What may be a module's source, found without parsing. JSON may write any letter as an escape. */
export function possibleSources({ text }: Pick<SourceFile, "text">): string[] {
  return text.includes("module") || text.includes("\\u00") ? sourcesIn(text) : [];
}

/** Every source that the configuration seems to give. No fix adds a call, so the first tree shows them all. */
export const possibleCalls = memoize((original: Workspace) => {
  const calls: { directory: string; path: string; source: string }[] = [];
  for (const [directory, paths] of moduleDirectories(original)) {
    sourcesAt(original, paths).forEach((file, index) => {
      for (const source of file ? possibleSources(file) : [])
        calls.push({ directory, path: paths[index] ?? "", source });
    });
  }
  return calls;
});

/** From a module's directory to those that seem to call it. */
export const possibleCallers = memoize((original: Workspace) => {
  const callers = new Map<string, Set<string>>();
  for (const { directory, source } of possibleCalls(original)) {
    const callee = resolveSource(original, directory, source);
    if (callee !== undefined) entry(callers, callee, () => new Set()).add(directory);
  }
  return callers;
});
