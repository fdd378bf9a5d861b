// What the user asked for, as far as the files that jscodeshift hands over can tell it.
import fs from "node:fs";
import path from "node:path";
import ignore from "ignore";
import { groupBy } from "../../lib/memo.ts";
import { listOf } from "./flags.ts";
import type { Job, RunOptions } from "./job.ts";

/** jscodeshift walks into these, and tfshift does not. */
const NEVER_ENTERED = new Set([".terraform", ".terragrunt-cache", ".git", "vendor", "node_modules"]);

/** The files handed over from one directory. */
export type GivenModule = readonly [string, ...string[]];

export class GivenFiles {
  /** By real directory. */
  readonly modules: ReadonlyMap<string, GivenModule>;
  /** Files that `tfshift migrate` would not reach. */
  readonly unreached: readonly string[];
  private readonly byRealPath: ReadonlyMap<string, readonly string[]>;
  private readonly extensions: readonly string[];
  private readonly isIgnored: (file: string) => boolean;

  constructor({ files, options }: Job) {
    const sorted = [...new Set(files)].toSorted();
    const isReached = reachTest(sorted);
    const reached = sorted.filter(isReached);
    this.unreached = sorted.filter((file) => !isReached(file));
    this.modules = groupBy(reached, (file) => realPath(path.dirname(file))) as Map<string, [string]>;
    this.byRealPath = groupBy(reached, realPath);
    this.extensions = options.extensions?.split(",").map((extension) => `.${extension}`) ?? [];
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
  return fs.realpathSync.native(file);
}

/** False for a file below a directory that is never entered or that is a link, which may lead anywhere. */
function reachTest(files: readonly string[]): (file: string) => boolean {
  const directories = [...new Set(files.map((file) => path.resolve(path.dirname(file))))];
  // The way to the working directory, or to the directory that holds all of the files, is the user's own choice.
  const isChosen = (at: string) => holds(at, process.cwd()) || directories.every((directory) => holds(at, directory));
  const isReached = (at: string): boolean =>
    at === path.dirname(at) ||
    (isChosen(at) && !holds(process.cwd(), path.dirname(at))) ||
    (!NEVER_ENTERED.has(path.basename(at)) && !fs.lstatSync(at).isSymbolicLink() && isReached(path.dirname(at)));
  const reached = new Set(directories.filter(isReached));
  return (file) => reached.has(path.resolve(path.dirname(file)));
}

function holds(outer: string, inner: string): boolean {
  return path.join(inner, path.sep).startsWith(path.join(outer, path.sep));
}

/** jscodeshift's own ignore flags, which it never gets to apply to the files that it does not hand over. */
function ignoreTest({ ignorePattern, ignoreConfig }: RunOptions): (file: string) => boolean {
  const patterns = [...listOf(ignorePattern), ...listOf(ignoreConfig).map((file) => fs.readFileSync(file, "utf8"))];
  const rules = ignore({ allowRelativePaths: true }).add(patterns.join("\n"));
  return (file) => rules.ignores(path.relative(realPath("."), file));
}
