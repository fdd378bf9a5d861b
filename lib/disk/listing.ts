// Finds the files of a tree.
import fs from "node:fs";
import { causeOf } from "../core/errors.ts";
import { nameFrom } from "./git-index.ts";
import { runOf } from "./work-files.ts";

export const NEVER_ENTERED = new Set([".terraform", ".terragrunt-cache", ".git", "node_modules"]);

/** Code under a directory of this name is read, since it may call or be called, but it is not the user's to change. */
export const VENDOR = "vendor";

export interface Listing {
  readonly files: Set<string>;
  /** Those of the files that are symbolic links. Links to directories are not followed. */
  readonly links: Set<string>;
  readonly directories: Set<string>;
  /** Those of the directories that are a `vendor` or lie in one. */
  readonly vendored: Set<string>;
  /** The Go files in those, which nothing reads. */
  readonly unlisted: Set<string>;
  /** The bytes of each absolute path that is not UTF-8, which no string can open. */
  readonly rawPaths: Map<string, Buffer>;
  readonly repositories: Set<string>;
  /** The locks, journals and drafts of runs that write. They are not among the files. */
  readonly workFiles: string[];
  readonly failures: { directory: string; cause: string }[];
}

/** Lists everything under `starts`, by paths relative to `root`. */
export function listFiles(root: string, starts: readonly string[]): Listing {
  const listing: Listing = {
    files: new Set(),
    links: new Set(),
    directories: new Set(starts),
    vendored: new Set(),
    unlisted: new Set(),
    rawPaths: new Map(),
    repositories: new Set(),
    workFiles: [],
    failures: [],
  };
  // A path that is given counts as the user's own, wherever it is.
  const given = new Set(starts);
  for (const directory of listing.directories) {
    try {
      const raw = listing.rawPaths.get(directory);
      const absolute = raw ?? `${root}/${directory}`;
      const items = fs.readdirSync(absolute, { withFileTypes: true, encoding: "latin1" });
      // What `go mod vendor` makes is large, and calls none of the tree's modules.
      if (listing.vendored.has(directory) && items.some(({ name }) => name === "modules.txt")) continue;
      for (const item of items) {
        const name = nameFrom(item.name);
        const child = directory === "." ? name : `${directory}/${name}`;
        if (raw || Buffer.byteLength(name) !== item.name.length)
          listing.rawPaths.set(child, Buffer.concat([Buffer.from(absolute), Buffer.from(`/${item.name}`, "latin1")]));
        if (name === ".git") listing.repositories.add(directory);
        if (NEVER_ENTERED.has(name) || given.has(child)) continue;
        const isVendored = listing.vendored.has(directory);
        if (item.isDirectory()) {
          listing.directories.add(child);
          if (isVendored || name === VENDOR) listing.vendored.add(child);
        } else if (runOf(name) !== undefined) listing.workFiles.push(child);
        else if (isVendored && name.endsWith(".go")) listing.unlisted.add(child);
        else {
          listing.files.add(child);
          if (item.isSymbolicLink()) listing.links.add(child);
        }
      }
    } catch (error) {
      listing.failures.push({ directory, cause: causeOf(error) });
    }
  }
  return listing;
}
