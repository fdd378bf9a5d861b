// The modules of the tree that a source may name, where it cannot simply be followed.
import { posix } from "node:path";
import { entry, groupBy, mapPer, memoize } from "../../core/memo.ts";
import type { Workspace } from "../../core/transform.ts";
import { moduleDirectories, resolveSource } from "../directories.ts";
import { ANCHOR, pathMatcher, UNKNOWN } from "../patterns.ts";

const REMOTE_SOURCE = /^(\S*[^\s:/])\/\/([\w.-][\w./-]*?)\/?(?:\?|$)/;

/** The two halves of a source such as `git::https://host/repo.git//modules/web?ref=v1`. */
export function remoteSource(source: string): { address: string; folder: string } | undefined {
  const [, address, folder] = (source.includes("//") && REMOTE_SOURCE.exec(source)) || [];
  return address === undefined || folder === undefined ? undefined : { address, folder };
}

/** The directory that a source names by the address of the repository which `path` is in. */
export function ownRemote(workspace: Workspace, path: string, source: string): string | undefined {
  if (source.startsWith(".")) return undefined;
  const whole = /:|^(?:github\.com|bitbucket\.org)\//.test(source) ? source.replace(/\?.*/, "") : undefined;
  const { address = whole, folder = "." } = remoteSource(source) ?? {};
  if (address === undefined) return undefined;
  const { root, names } = workspace.repositoryOf(path);
  return names.includes(posix.basename(address, ".git")) ? posix.join(root, folder) : undefined;
}

/** Undefined if a part of the source is unknown. */
export function followSource(workspace: Workspace, from: string, source: string): string | undefined {
  if (source.includes(UNKNOWN)) return undefined;
  return source.startsWith(ANCHOR)
    ? resolveSource(workspace, ".", `.${source.slice(1)}`)
    : resolveSource(workspace, from, source);
}

/** The module that a source leads to, or else those that fit it. */
export function directoriesNamed(workspace: Workspace, from: string, source: string): readonly string[] {
  const directory = followSource(workspace, from, source);
  return directory === undefined ? fittingDirectories(workspace, from, source) : [directory];
}

const byName = memoize((original: Workspace) =>
  groupBy(moduleDirectories(original).keys(), (directory) => posix.basename(directory)),
);

const fitting = mapPer<Workspace, string, readonly string[]>();

function matching({ original }: Workspace, pattern: string): readonly string[] {
  return entry(fitting(original), pattern, () => {
    const name = posix.basename(pattern);
    const all = name.includes(UNKNOWN) ? [...moduleDirectories(original).keys()] : (byName(original).get(name) ?? []);
    const matches = pathMatcher(pattern);
    return all.filter((directory) => matches(`/${directory}`));
  });
}

/** The modules whose path ends in `folder`. */
export function endingIn(workspace: Workspace, folder: string): readonly string[] {
  const ending = posix.join(".", folder, ".").replace(/^(?:\.\.?(?:\/|$))+/, "");
  return matching(workspace, ending === "" ? UNKNOWN : `${UNKNOWN}/${ending}`);
}

/** For a source that is not all known, or is an absolute path on another machine. */
export function fittingDirectories(workspace: Workspace, from: string, source: string): readonly string[] {
  const path = source.replace(/\?.*/s, "").replaceAll("\\", "/");
  if (/^(?:\/|[a-z]:\/)/i.test(path)) {
    const names = posix.join(path, ".").split("/");
    return names.flatMap((_, index) => matching(workspace, `/${names.slice(index).join("/")}`));
  }
  if (!path.includes(UNKNOWN)) return [];
  const tail = path.slice(path.lastIndexOf(UNKNOWN) + 1);
  if (path.startsWith(UNKNOWN) || tail.includes("..")) {
    if (/^\/|\.\./.test(tail)) return endingIn(workspace, tail.replace(/^.*\.\./, ""));
    return matching(workspace, posix.join(UNKNOWN + tail, "."));
  }
  if (path.startsWith(ANCHOR)) return matching(workspace, posix.join("/", path.slice(1), "."));
  return path.startsWith(".") ? matching(workspace, posix.join("/", from, path, ".")) : [];
}
