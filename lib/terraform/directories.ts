// Which directories are modules, and which of them are worth a look. Whatever takes a pass over every file is
// worked out once, for the tree as it first was, and then only for the files that fixes have changed.
import { posix } from "node:path";
import { tokenPattern } from "../hcl/edit/comments.ts";
import { entry, groupBy, type Latest, latest, mapPer, memoize, memoizePair } from "../core/memo.ts";
import { captures, countWhile, matchesOf, type SourceFile } from "../core/source.ts";
import type { Workspace } from "../core/transform.ts";
import { isConfigFile } from "./file-kinds.ts";
import { UNKNOWN } from "./patterns.ts";

/** Must depend on nothing but the module's own files. Keep one function for all rounds: it is the cache's key. */
export type DirectoryTest = (workspace: Workspace, paths: readonly string[], directory: string) => boolean;

/** It takes nothing of the value, since what follows may be prose with a real source in it. */
const SOURCE_ARGUMENT = tokenPattern(/source"? [=:] (?=(["\w(<].{0,1000}))/g);

/** Without the `path.module` that stands beside so many a `source`. */
const MODULE_BLOCK = /(?<![.\w])module\b|\\u00/;

const MODULE_HEADER = /^module[ \t]+["\w]/gm;

const BACKEND = tokenPattern(/\b(?:backend "|cloud \{)|"(?:backend|cloud)" :/);
const PROSE = /\.md$|\/(?:README|\.git\w+)$/;

const modulesAtFirst = memoize((original: Workspace) => {
  const directories = groupBy(original.files.filter(isConfigFile), posix.dirname);
  const homes = [...directories].filter(([directory, paths]) => onlyHoldsLinkTargets(original, directory, paths));
  const named = homes.length > 0 ? namesInSources(original) : new Set<string>();
  for (const [directory] of homes)
    if (!named.has(posix.basename(directory)) && !named.has(UNKNOWN)) directories.delete(directory);
  return directories;
});

/** With no backend, nobody has a state for it; with no file of its own, nothing tells it from those that link to it. */
function onlyHoldsLinkTargets(workspace: Workspace, directory: string, paths: readonly string[]): boolean {
  const isLinked = (path: string) => workspace.linksTo(path).some((link) => posix.dirname(link) !== directory);
  return (
    paths.every((path) => isLinked(path) && !BACKEND.test(workspace.read(path)?.text ?? "")) &&
    filesFrom(workspace, directory === "." ? "" : `${directory}/`).every(
      (path) => isLinked(path) || PROSE.test(path),
    ) &&
    !workspace.exists(posix.join(directory, ".terraform"))
  );
}

/** The last name of each directory that anything seems to call. */
function namesInSources(workspace: Workspace): Set<string> {
  const paths = workspace.files.filter((path) => isConfigFile(path) || path.endsWith(".hcl"));
  const names = paths.flatMap((path) => {
    const text = workspace.read(path)?.text ?? "";
    const sources = isConfigFile(path) ? possibleSources({ text }) : sourcesIn(text);
    return sources.map((source) => posix.basename(posix.join(posix.dirname(path), source.replace(/\?.*/, ""))));
  });
  return new Set(names);
}

/** Each directory that is a module, with the paths of its configuration files. */
export function moduleDirectories({ original }: Workspace): ReadonlyMap<string, readonly string[]> {
  return modulesAtFirst(original);
}

const unlisted = mapPer<Workspace, string, readonly string[]>();

/** Also of a module that is not listed: one outside the tree, or one that `init` has fetched. */
export function configFilesIn({ original }: Workspace, directory: string): readonly string[] {
  return (
    moduleDirectories(original).get(directory) ??
    entry(unlisted(original), directory, () => original.filesIn(directory).filter(isConfigFile))
  );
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

const checkouts = mapPer<Workspace, string, readonly string[]>();
const isCheckout = mapPer<Workspace, string, boolean>();

/** The files of the outermost repository round a directory, or of the whole tree if there is none. */
export function filesOfCheckout({ original }: Workspace, directory: string): readonly string[] {
  const isTop = (at: string) => entry(isCheckout(original), at, () => original.exists(posix.join(at, ".git")));
  const top = ancestorsOf(directory).findLast(isTop) ?? ".";
  return top === "." ? original.files : entry(checkouts(original), top, () => filesFrom(original, `${top}/`));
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
const answers = mapPer<readonly string[], DirectoryTest, Latest<boolean>>();

export function directoriesWhere(workspace: Workspace, test: DirectoryTest): string[] {
  const { original } = workspace;
  const atFirst = entry(passingAtFirst(original), test, () =>
    [...moduleDirectories(original)].filter(([directory, paths]) => test(original, paths, directory)).map(([at]) => at),
  );
  const changed = changedDirectories(workspace);
  return [
    ...atFirst.filter((directory) => !changed.has(directory)),
    ...[...changed].filter((directory) => passesNow(workspace, test, directory)),
  ].toSorted();
}

/** Those that passed at first, and then those that have come to pass. */
export function directoriesEverWhere(workspace: Workspace, test: DirectoryTest): Set<string> {
  const found = new Set(directoriesWhere(workspace.original, test));
  for (const directory of [...changedDirectories(workspace)].toSorted())
    if (!found.has(directory) && passesNow(workspace, test, directory)) found.add(directory);
  return found;
}

/** A directory is asked about again only in a round after one that changed it. */
function passesNow(workspace: Workspace, test: DirectoryTest, directory: string): boolean {
  const paths = moduleDirectories(workspace).get(directory) ?? [];
  return latest(answers(paths), test, sourcesAt(workspace, paths), () => test(workspace, paths, directory));
}

/** The directory of the module that a source names, with or without the `./` that 0.11 did not need. */
export function resolveSource(workspace: Workspace, from: string, source: string): string | undefined {
  const written = source.replaceAll("\\", "/").replace(/^file:(?::|\/\/)/, "");
  const isAbsolute = /^(?:[a-z]:)?\//i.test(written);
  if (written === "" || written.includes(UNKNOWN) || (written.includes(":") && !isAbsolute)) return undefined;
  return entry(resolved(workspace.original), `${from}:${source}`, () => {
    const path = posix.join(isAbsolute ? "" : from, written, ".");
    if (moduleDirectories(workspace).has(path)) return path;
    // Only a path is worth asking the disk about: it may lead through a link, or out of the listing.
    const directory = isAbsolute || written.startsWith(".") ? workspace.realPath(path) : undefined;
    return directory !== undefined && configFilesIn(workspace, directory).length > 0 ? directory : undefined;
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
  if (!MODULE_BLOCK.test(text)) return [];
  const sources = sourcesIn(text);
  // The fault of a file that does not parse may be in that very argument.
  return matchesOf(text, MODULE_HEADER).length > sources.length ? [...sources, UNKNOWN] : sources;
}

/**
 * Every source that the configuration seems to give, also in the unlisted modules that it leads to. A file that cannot
 * be read may give any. No fix adds a call, so the first tree shows them all.
 */
export const possibleCalls = memoize((original: Workspace) => {
  const calls: { directory: string; path: string; source: string; callee: string | undefined }[] = [];
  const directories = new Set(moduleDirectories(original).keys());
  for (const directory of directories) {
    const paths = configFilesIn(original, directory);
    sourcesAt(original, paths).forEach((file, index) => {
      const path = paths[index] ?? "";
      for (const source of file ? possibleSources(file) : original.whyUnreadable(path) ? [UNKNOWN] : []) {
        const callee = resolveSource(original, directory, source);
        calls.push({ directory, path, source, callee });
        if (callee !== undefined) directories.add(callee);
      }
    });
  }
  return calls;
});
