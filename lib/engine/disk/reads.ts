// Whether what a plan read, such as a template or a caller, is still as it was.
import fs from "node:fs";
import path, { posix } from "node:path";
import { isCodeFile } from "../languages.ts";
import { stampAt } from "./text-file.ts";

/** Paths are relative to `root`. */
export interface Reads {
  readonly root: string;
  /** For each file that was asked for, present or not. */
  readonly stamps: ReadonlyMap<string, string>;
  readonly listed: ReadonlySet<string>;
}

function listedDirectories({ stamps, listed }: Reads): string[] {
  return [...new Set([...stamps.keys()].filter((file) => listed.has(file)).map(posix.dirname))];
}

export function directoriesRead(reads: Reads): string[] {
  return listedDirectories(reads).map((directory) => path.resolve(reads.root, directory));
}

/** The absolute paths of the files that have changed, and of new code beside them, which may refer to a site. */
export function changedSince(reads: Reads): string[] {
  const { root, stamps, listed } = reads;
  const changed = [...stamps].filter(([file, stamp]) => stampAt(path.resolve(root, file)) !== stamp);
  const added = listedDirectories(reads).flatMap((directory) =>
    fs
      .readdirSync(path.resolve(root, directory), { withFileTypes: true })
      .filter((item) => !item.isDirectory() && isCodeFile(item.name))
      .map(({ name }) => posix.join(directory, name))
      .filter((file) => !listed.has(file)),
  );
  return [...changed.map(([file]) => file), ...added].map((file) => path.resolve(root, file));
}
