import fs from "node:fs";
import path, { posix } from "node:path";
import { entry, groupBy } from "../core/memo.ts";
import type { Repository } from "../core/transform.ts";
import { excluder } from "../engine/exclude.ts";
import { isCodeFile } from "../engine/languages.ts";
import type { Contents, Standing, Tree } from "../engine/tree.ts";
import { gitIgnores, repositoryNames } from "./git.ts";
import { type Listing, listFiles, NEVER_ENTERED } from "./listing.ts";
import { relative } from "./paths.ts";
import type { Reads } from "./reads.ts";
import type { Scope, Target } from "./scopes.ts";
import { readTextFile } from "./text-file.ts";

/** Lists its files at once and reads each when it is first asked for. */
export class DiskTree implements Tree {
  readonly files: readonly string[];
  readonly errors: string[] = [];
  private readonly root: string;
  private readonly listing: Listing;
  /** By their directory, which is relative here. */
  private readonly targets: ReadonlyMap<string, readonly Target[]>;
  private readonly isExcluded: ((path: string) => boolean) | undefined;
  private readonly isGitIgnored: (path: string, isDirectory: boolean) => boolean;
  private readonly contents = new Map<string, Contents>();
  private readonly assumed = new Set<string>();
  private readonly realPaths = new Map<string, string>();
  private readonly standings = new Map<string, Standing>();
  private readonly covering = new Map<string, readonly Target[]>();
  private readonly repositories = new Map<string, Repository>();
  private linksByTarget: Map<string, string[]> | undefined;
  private codeDirectories: Set<string> | undefined;

  constructor(
    { root, isRepository, targets }: Scope,
    private readonly cwd: string,
    exclude: readonly string[],
  ) {
    this.root = root;
    const inside = targets.map((target) => ({ ...target, directory: relative(root, target.directory) }));
    this.targets = groupBy(inside, ({ directory }) => directory);
    this.listing = listFiles(root, [...(isRepository ? ["."] : []), ...this.targets.keys()]);
    this.files = [...this.listing.files].toSorted();
    this.isExcluded = exclude.length > 0 ? excluder(exclude, cwd) : undefined;
    const named = new Set([...this.targets.keys()].map((directory) => this.repositoryRoot(directory)));
    this.isGitIgnored = gitIgnores(root, this.listing, named);
    for (const { directory, cause } of this.listing.failures) {
      if (this.standingOf(directory) === "target")
        this.errors.push(`${this.display(directory)}: The directory cannot be read: ${cause}.`);
    }
  }

  absolutePath(file: string): string {
    return path.resolve(this.root, file);
  }

  display(file: string): string {
    return this.cwd === this.root && this.listing.files.has(file) ? file : relative(this.cwd, this.absolutePath(file));
  }

  exists(file: string): boolean {
    return fs.existsSync(this.absolutePath(file));
  }

  realPath(file: string): string {
    const { files, links, directories } = this.listing;
    if ((files.has(file) && !links.has(file)) || directories.has(file)) return file;
    return entry(this.realPaths, file, () =>
      this.exists(file) ? relative(this.root, fs.realpathSync.native(this.absolutePath(file))) : file,
    );
  }

  linksTo(file: string): readonly string[] {
    this.linksByTarget ??= groupBy(this.listing.links, (link) => this.realPath(link));
    return this.linksByTarget.get(file) ?? [];
  }

  read(file: string): Contents {
    const known = this.contents.get(file);
    if (known) return known;
    const real = this.realPath(file);
    return entry(this.contents, real, () => this.load(real));
  }

  standingOf(file: string): Standing {
    return entry(this.standings, file, () => {
      const bases = this.targetsOver(file);
      if (bases.length === 0) return "outside-paths";
      const spellings = () => [
        this.display(file),
        ...bases.map(({ directory }) => (directory === "." ? file : file.slice(directory.length + 1))),
      ];
      if (this.isExcluded && spellings().some(this.isExcluded)) return "excluded";
      return this.isGitIgnored(file, this.listing.directories.has(file)) ? "git-ignored" : "target";
    });
  }

  repositoryOf(file: string): Repository {
    const root = this.repositoryRoot(file);
    return entry(this.repositories, root, () => ({ root, names: repositoryNames(this.absolutePath(root)) }));
  }

  /** What has been read so far. */
  reads(): Reads {
    return { root: this.root, contents: this.contents, assumed: this.assumed, listed: this.listing.files };
  }

  /** The absolute paths of other runs' work files under the paths given. */
  workFiles(): string[] {
    const inside = this.listing.workFiles.filter((file) => this.targetsOver(file).length > 0);
    return inside.map((file) => this.absolutePath(file));
  }

  mayWrite(absolutePath: string): boolean {
    const file = relative(this.root, absolutePath);
    return this.realPath(file) === file && this.standingOf(file) === "target";
  }

  /** Has a file read as this text, which is not on disk yet. */
  assume(absolutePath: string, text: string): void {
    const file = relative(this.root, absolutePath);
    this.contents.set(file, { path: file, text });
    this.assumed.add(file);
  }

  private load(file: string): Contents {
    const contents = readTextFile(this.absolutePath(file));
    if (contents && "text" in contents) return { path: file, text: contents.text };
    if (contents?.isFailure && this.standingOf(file) === "target")
      this.errors.push(`${this.display(file)}: ${contents.unreadable}`);
    return contents;
  }

  private repositoryRoot(file: string): string {
    let root = file.startsWith("../") || path.isAbsolute(file) ? "." : file;
    while (root !== "." && !this.listing.repositories.has(root)) root = posix.dirname(root);
    return root;
  }

  private targetsOver(file: string): readonly Target[] {
    if (this.listing.directories.has(file)) return this.targetsOverDirectory(file);
    const name = posix.basename(file);
    return name === ".." || NEVER_ENTERED.has(name) ? [] : this.targetsOverDirectory(posix.dirname(file));
  }

  /** A single module takes in its templates and tests, but not the modules below it. */
  private targetsOverDirectory(directory: string): readonly Target[] {
    if (!this.listing.directories.has(directory)) return [];
    return entry(this.covering, directory, () => {
      const above = directory === "." ? [] : this.targetsOverDirectory(posix.dirname(directory));
      const inherited = above.filter(({ isRecursive }) => isRecursive || !this.holdsCode(directory));
      return [...inherited, ...(this.targets.get(directory) ?? [])];
    });
  }

  private holdsCode(directory: string): boolean {
    this.codeDirectories ??= new Set(this.files.filter(isCodeFile).map(posix.dirname));
    return this.codeDirectories.has(directory);
  }
}
