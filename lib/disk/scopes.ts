// From the paths that the user gave to the trees that have to be read.
import fs from "node:fs";
import path from "node:path";
import { causeOf, UsageError } from "../core/errors.ts";
import { groupBy } from "../core/memo.ts";
import { enclosingRepository } from "./git.ts";
import { ancestry, commonAncestor } from "./paths.ts";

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
  const given = paths.map((one) => targetOf(one, cwd));
  const targets = [...new Map(given.map((one) => [`${one.isRecursive} ${one.directory}`, one])).values()];
  const recursive = new Set(targets.filter(({ isRecursive }) => isRecursive).map(({ directory }) => directory));
  // A path inside another is read with it, even if it is a repository of its own.
  const outermost = ({ directory }: Target) => ancestry(directory).findLast((at) => recursive.has(at)) ?? directory;
  const repositories = new Map(targets.map((target) => [target, enclosingRepository(outermost(target))]));
  // So is a repository inside one that is read whole, or two trees would each plan its files.
  const readWhole = new Set(repositories.values());
  const rootOf = (target: Target) => {
    const repository = repositories.get(target);
    return repository && ancestry(repository).findLast((at) => readWhole.has(at));
  };
  return [...groupBy(targets, rootOf)].map(([repository, members]) => ({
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
