// Finds the files of a tree.
import fs from "node:fs";
import { causeOf } from "../core/errors.ts";
import { runOf } from "./work-files.ts";

export const NEVER_ENTERED = new Set([".terraform", ".terragrunt-cache", ".git", "vendor", "node_modules"]);

export interface Listing {
  readonly files: Set<string>;
  /** Those of the files that are symbolic links. Links to directories are not followed. */
  readonly links: Set<string>;
  readonly directories: Set<string>;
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
    repositories: new Set(),
    workFiles: [],
    failures: [],
  };
  for (const directory of listing.directories) {
    try {
      for (const item of fs.readdirSync(`${root}/${directory}`, { withFileTypes: true })) add(listing, directory, item);
    } catch (error) {
      listing.failures.push({ directory, cause: causeOf(error) });
    }
  }
  return listing;
}

function add(listing: Listing, directory: string, item: fs.Dirent): void {
  if (item.name === ".git") listing.repositories.add(directory);
  if (NEVER_ENTERED.has(item.name)) return;
  const child = directory === "." ? item.name : `${directory}/${item.name}`;
  if (item.isDirectory()) listing.directories.add(child);
  else if (runOf(item.name) !== undefined) listing.workFiles.push(child);
  else {
    listing.files.add(child);
    if (item.isSymbolicLink()) listing.links.add(child);
  }
}
