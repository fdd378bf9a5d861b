// The remote modules that `init` has fetched, by its manifest in each root module. They are read, and never written.
import { posix } from "node:path";
import { entry, memoize } from "../../core/memo.ts";
import type { Workspace } from "../../core/transform.ts";
import { floorOf, isBelow, isVersion, reaches } from "../constraints.ts";
import { configFilesIn, moduleDirectories } from "../directories.ts";
import { pathMatcher } from "../patterns.ts";

export interface Fetched {
  readonly directory: string;
  /** Only a module from a registry has one. */
  readonly version: string | undefined;
}

interface Installed extends Fetched {
  readonly source: string;
}

export function isFetchedPath(path: string): boolean {
  return /(?:^|\/)\.terraform\/modules\//.test(path);
}

/** A copy for each root that has fetched the call as it is written now. */
export function fetchedFor(
  { original }: Workspace,
  call: { from: string; name: string; source: string; constraint: string | undefined },
): Fetched[] {
  const { from, name, source, constraint } = call;
  const isAdmitted = (version = "") =>
    constraint === undefined ||
    !isVersion(version) ||
    (reaches(constraint, version) && !isBelow(version, floorOf(constraint) ?? "0"));
  // A variable in a remote source, as in `?ref=${var.ref}`, had its value when `init` ran.
  const fits = pathMatcher(withoutDefaults(source));
  return (manifests(original).byCall.get(`${from}\0${name}`) ?? []).filter(
    (installed) => fits(withoutDefaults(installed.source)) && isAdmitted(installed.version),
  );
}

/** The directories of the modules that call a fetched one. */
export function fetchersOf({ original }: Workspace, directory: string): readonly string[] {
  return manifests(original).callers.get(directory) ?? [];
}

/** `init` records a source in full: `github.com/a/b` as `git::https://github.com/a/b.git`. */
function withoutDefaults(source: string): string {
  const defaults = /^\w+::|\w+:\/\/|registry\.(?:terraform\.io|opentofu\.org)\/|git@|\.git\b|[:/]/g;
  return source.replace(defaults, "").toLowerCase();
}

const manifests = memoize((workspace: Workspace) => {
  const byCall = new Map<string, Installed[]>();
  const callers = new Map<string, string[]>();
  for (const root of moduleDirectories(workspace).keys()) {
    const records = recordsIn(workspace, root);
    for (const [key, installed] of records) {
      const names = key.split(".");
      const from = names.length === 1 ? root : records.get(names.slice(0, -1).join("."))?.directory;
      if (key === "" || from === undefined || configFilesIn(workspace, installed.directory).length === 0) continue;
      entry(byCall, `${from}\0${names.at(-1)}`, () => []).push(installed);
      entry(callers, installed.directory, () => []).push(from);
    }
  }
  return { byCall, callers };
});

/** By key, such as `vpc.subnets`. A manifest that cannot be read shows nothing, which leaves its modules unknown. */
function recordsIn(workspace: Workspace, root: string): Map<string, Installed> {
  const path = posix.join(root, ".terraform/modules/modules.json");
  if (!workspace.exists(path)) return new Map();
  try {
    const { Modules } = JSON.parse(workspace.read(path)?.text ?? "") as { Modules: Record<string, unknown>[] };
    return new Map(
      Modules.map(({ Key, Source, Version, Dir }) => {
        const directory = workspace.realPath(posix.join(root, String(Dir).replaceAll("\\", "/"), "."));
        const version = typeof Version === "string" ? Version : undefined;
        return [String(Key), { directory, source: String(Source), version }];
      }),
    );
  } catch {
    return new Map();
  }
}
