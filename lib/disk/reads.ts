// Whether what a plan read, such as a template or a caller, is still as it was.
import fs from "node:fs";
import path, { posix } from "node:path";
import { isCodeFile } from "../engine/languages.ts";
import type { Contents } from "../engine/tree.ts";
import { readTextFile } from "./text-file.ts";

/** Paths are relative to `root`. */
export interface Reads {
  readonly root: string;
  /** Of each file that was asked for, present or not. */
  readonly contents: ReadonlyMap<string, Contents>;
  /** Those whose contents are not at their path, such as what recovery is going to write. */
  readonly assumed: ReadonlySet<string>;
  readonly listed: ReadonlySet<string>;
}

function filesRead({ contents, assumed }: Reads): string[] {
  return [...contents.keys()].filter((file) => !assumed.has(file));
}

function listedDirectories(reads: Reads): string[] {
  const listed = filesRead(reads).filter((file) => reads.listed.has(file));
  return [...new Set(listed.map(posix.dirname))];
}

function hasChanged({ root, contents }: Reads, file: string): boolean {
  const [before, now] = [contents.get(file), readTextFile(path.resolve(root, file))];
  if (!before || !now) return before !== now;
  return "text" in before ? ("text" in now ? now.text : now.lossy) !== before.text : "text" in now;
}

export function directoriesRead(reads: Reads): string[] {
  return listedDirectories(reads).map((directory) => path.resolve(reads.root, directory));
}

/** The absolute paths of the files that have changed, and of new code beside them, which may refer to a site. */
export function changedSince(reads: Reads): string[] {
  const { root, listed } = reads;
  const changed = filesRead(reads).filter((file) => hasChanged(reads, file));
  const added = listedDirectories(reads).flatMap((directory) =>
    fs
      .readdirSync(path.resolve(root, directory), { withFileTypes: true })
      .filter((item) => !item.isDirectory() && isCodeFile(item.name) && !item.name.includes("\uFFFD"))
      .map(({ name }) => posix.join(directory, name))
      .filter((file) => !listed.has(file)),
  );
  return [...changed, ...added].map((file) => path.resolve(root, file));
}
