// From the paths that the user gave to the trees that have to be read.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../errors.ts";
import { groupBy } from "../../memo.ts";
import { enclosingRepository } from "./git.ts";
import { causeOf } from "./text-file.ts";

export interface Target {
  /** Real and absolute. */
  readonly directory: string;
  /** False where a file was given: it stands for its own module alone. */
  readonly isRecursive: boolean;
}

export interface Scope {
  readonly root: string;
  /** In a git repository all of it is read, and elsewhere only the targets. */
  readonly isRepository: boolean;
  readonly targets: readonly Target[];
}

export function scopesOf(paths: readonly string[], cwd: string): Scope[] {
  const targets = paths.map((given) => targetOf(given, cwd));
  // A path inside another is read with it, even if it is a repository of its own.
  const outermost = ({ directory }: Target) =>
    targets.reduce(
      (outer, other) => (other.isRecursive && isInside(outer, other.directory) ? other.directory : outer),
      directory,
    );
  return [...groupBy(targets, (target) => enclosingRepository(outermost(target)))].map(([repository, members]) => ({
    root: repository ?? members.map(({ directory }) => directory).reduce(commonAncestor),
    isRepository: repository !== undefined,
    targets: members,
  }));
}

function targetOf(given: string, cwd: string): Target {
  const asTyped = path.resolve(cwd, given);
  const absolute = fs.existsSync(asTyped) ? asTyped : path.resolve(cwd, given.replaceAll("\\", "/"));
  try {
    const isRecursive = fs.statSync(absolute).isDirectory();
    return { directory: fs.realpathSync.native(isRecursive ? absolute : path.dirname(absolute)), isRecursive };
  } catch (error) {
    throw new UsageError(`${given}: ${causeOf(error)}.`);
  }
}

function isInside(inner: string, outer: string): boolean {
  return inner === outer || inner.startsWith(outer.endsWith(path.sep) ? outer : outer + path.sep);
}

function commonAncestor(a: string, b: string): string {
  return isInside(b, a) || a === path.dirname(a) ? a : commonAncestor(path.dirname(a), b);
}
