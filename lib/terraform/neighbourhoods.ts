// Which modules a round of fixes cannot have affected, so that what was found of them need not be worked out again.
import { posix } from "node:path";
import { entry, memoize } from "../core/memo.ts";
import type { Workspace } from "../core/transform.ts";
import { directoriesHolding, possibleCallers } from "./directories.ts";
import { LOCK_FILE } from "./file-kinds.ts";

/** By its directory, the modules that calls join a module to, at any remove and in any direction. */
const neighbourhoodsOf = memoize((original: Workspace) => {
  const neighbourhoods = new Map<string, string[]>();
  const around = (directory: string) => entry(neighbourhoods, directory, () => [directory]);
  const join = (a: string, b: string) => {
    const [small, large] = around(a).length < around(b).length ? [around(a), around(b)] : [around(b), around(a)];
    if (small === large) return;
    for (const member of small) {
      large.push(member);
      neighbourhoods.set(member, large);
    }
  };
  for (const [callee, callers] of possibleCallers(original)) for (const caller of callers) join(callee, caller);
  return around;
});

/** Undefined if a file has changed that any module may read, such as a template. */
const changedSince = memoize((now: Workspace) =>
  memoize((earlier: Workspace) => {
    const around = neighbourhoodsOf(now.original);
    const changed = new Set<readonly string[]>();
    for (const path of now.changed) {
      if (earlier.read(path) === now.read(path)) continue;
      const isOwnLock = posix.basename(path) === LOCK_FILE && now.linksTo(path).length === 0;
      const directories = isOwnLock ? [posix.dirname(path)] : directoriesHolding(now, path);
      if (directories.length === 0) return undefined;
      for (const directory of directories) changed.add(around(directory));
    }
    return changed;
  }),
);

/** Whether the only changes since an earlier round are to the configuration of modules that have no tie to this one. */
export function isUndisturbed(earlier: Workspace, now: Workspace, directory: string): boolean {
  return changedSince(now)(earlier)?.has(neighbourhoodsOf(now.original)(directory)) === false;
}
