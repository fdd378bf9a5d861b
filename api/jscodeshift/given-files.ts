// What the user asked for, as far as the files that jscodeshift hands over can tell it.
import fs from "node:fs";
import path from "node:path";
import ignore from "ignore";
import { NEVER_ENTERED, VENDOR } from "../../lib/disk/listing.ts";
import { entry, groupBy } from "../../lib/core/memo.ts";
import { extensionsOf, valuesOf } from "./flags.ts";
import type { Job, RunOptions } from "./job.ts";

/** The files handed over from one directory. */
export type GivenModule = readonly [string, ...string[]];

export class GivenFiles {
  /** By real directory. */
  readonly modules: ReadonlyMap<string, GivenModule>;
  /** Files that `tfshift migrate` would not reach, by the directory that it would not enter. */
  readonly unreached: ReadonlyMap<string | undefined, readonly string[]>;
  private readonly byRealPath: ReadonlyMap<string, readonly string[]>;
  private readonly extensions: readonly string[];
  private readonly isIgnored: (file: string) => boolean;

  constructor({ files, options }: Job) {
    const sorted = [...new Set(files)].toSorted();
    const byBarrier = groupBy(sorted, barrierFinder(sorted));
    const reached = byBarrier.get(undefined) ?? [];
    byBarrier.delete(undefined);
    this.unreached = byBarrier;
    this.modules = groupBy(reached, (file) => realPath(path.dirname(file))) as Map<string, [string]>;
    this.byRealPath = groupBy(reached, realPath);
    this.extensions = extensionsOf(options);
    this.isIgnored = ignoreTest(options);
  }

  /** jscodeshift's names for a real file: none if it was not handed over, and several if links name it. */
  spellingsOf(file: string): readonly string[] {
    return this.byRealPath.get(file) ?? [];
  }

  /** The nearest directory above a real file from which files were handed over. */
  moduleOf(file: string): string | undefined {
    const directory = path.dirname(file);
    if (this.modules.has(directory)) return directory;
    return directory === file ? undefined : this.moduleOf(directory);
  }

  /** A file that was handed over, or one that never is, such as a template, in a module that was handed over whole. */
  includes(file: string): boolean {
    if (this.byRealPath.has(file)) return true;
    const module = this.moduleOf(file);
    if (module === undefined || this.hasExtension(file) || this.isIgnored(file)) return false;
    return fs
      .readdirSync(module)
      .map((name) => path.join(module, name))
      .filter((sibling) => this.hasExtension(sibling) && fs.statSync(sibling, { throwIfNoEntry: false })?.isFile())
      .every((sibling) => this.byRealPath.has(realPath(sibling)));
  }

  private hasExtension(file: string): boolean {
    return this.extensions.length === 0 || this.extensions.includes(path.extname(file));
  }
}

export function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync.native(file) : path.resolve(file);
}

/** Finds what tfshift would not pass on its way to a file: a directory that it never enters, or a link to one. */
function barrierFinder(files: readonly string[]): (file: string) => string | undefined {
  const cwd = process.cwd();
  const directories = [...new Set(files.map((file) => path.resolve(path.dirname(file))))];
  // The way to the working directory, or to a place elsewhere that holds all the files, is the user's own choice.
  const isChosen = (at: string) =>
    holds(at, cwd) || (!holds(cwd, at) && directories.every((directory) => holds(at, directory)));
  const barriers = new Map<string, string | undefined>();
  const barrierTo = (at: string): string | undefined =>
    entry(barriers, at, () => {
      if (at === path.dirname(at) || isChosen(at)) return undefined;
      const isBarrier = [...NEVER_ENTERED, VENDOR].includes(path.basename(at)) || fs.lstatSync(at).isSymbolicLink();
      return barrierTo(path.dirname(at)) ?? (isBarrier ? path.relative(cwd, at) : undefined);
    });
  return (file) => barrierTo(path.resolve(path.dirname(file)));
}

function holds(outer: string, inner: string): boolean {
  return path.join(inner, path.sep).startsWith(path.join(outer, path.sep));
}

/** jscodeshift's own ignore flags, which it never gets to apply to the files that it does not hand over. */
function ignoreTest({ ignorePattern, ignoreConfig }: RunOptions): (file: string) => boolean {
  const patterns = [...valuesOf(ignorePattern), ...valuesOf(ignoreConfig).map((file) => fs.readFileSync(file, "utf8"))];
  const rules = ignore({ allowRelativePaths: true }).add(patterns.join("\n"));
  return (file) => rules.ignores(path.relative(realPath("."), file));
}
