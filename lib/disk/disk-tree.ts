import fs from "node:fs";
import path, { posix } from "node:path";
import { entry, groupBy } from "../core/memo.ts";
import type { Repository } from "../core/transform.ts";
import { isAnyHclFile } from "../terraform/file-kinds.ts";
import { excluder } from "../engine/exclude.ts";
import { isCodeFile } from "../engine/languages.ts";
import type { Contents, Standing, Tree } from "../engine/tree.ts";
import { gitIgnores, repositoryNames, repositoryRoot } from "./git.ts";
import { type Listing, listFiles, NEVER_ENTERED } from "./listing.ts";
import { relative } from "./paths.ts";
import type { Reads } from "./reads.ts";
import type { Scope, Target } from "./scopes.ts";
import { type FileText, readTextFile, textFrom } from "./text-file.ts";
import { Tracked } from "./tracked.ts";

export interface Restrictions {
  /** Globs of files that are read but never rewritten. */
  readonly exclude?: readonly string[];
  /** Plan to rewrite a lock file that git does not track, too. */
  readonly allowDirty?: boolean;
}

/** Lists its files at once and reads each when it is first asked for. */
export class DiskTree implements Tree {
  readonly files: readonly string[];
  readonly errors: string[] = [];
  /** By their directory, which is relative here. */
  private readonly targets: ReadonlyMap<string, readonly Target[]>;
  private readonly isExcluded: ((path: string) => boolean) | undefined;
  private readonly isGitIgnored: (path: string, isDirectory: boolean) => boolean;
  private readonly allowDirty: boolean;
  private readonly contents = new Map<string, Contents>();
  /** Why a file that was read cannot be written back. */
  private readonly damaged = new Map<string, string>();
  private readonly assumed = new Set<string>();
  private readonly realPaths = new Map<string, string>();
  private readonly standings = new Map<string, Standing>();
  private readonly covering = new Map<string, readonly Target[]>();
  private readonly repositories = new Map<string, Repository>();
  private linksByTarget: Map<string, string[]> | undefined;
  private byDirectory: Map<string, string[]> | undefined;
  private codeDirectories: Set<string> | undefined;

  static async open(
    { root, isRepository, targets }: Scope,
    cwd: string,
    restrictions: Restrictions,
  ): Promise<DiskTree> {
    const inside = targets.map((target) => ({ ...target, directory: relative(root, target.directory) }));
    const listing = listFiles(root, [...(isRepository ? ["."] : []), ...inside.map(({ directory }) => directory)]);
    return new DiskTree(root, listing, await Tracked.in(root, listing), cwd, inside, restrictions);
  }

  private constructor(
    private readonly root: string,
    private readonly listing: Listing,
    private readonly tracked: Tracked,
    private readonly cwd: string,
    targets: readonly Target[],
    { exclude = [], allowDirty = false }: Restrictions,
  ) {
    this.targets = groupBy(targets, ({ directory }) => directory);
    this.isExcluded = exclude.length > 0 ? excluder(exclude, cwd) : undefined;
    const named = new Set(targets.map(({ directory }) => repositoryRoot(listing.repositories, directory)));
    this.isGitIgnored = gitIgnores(root, listing, tracked, named);
    this.allowDirty = allowDirty;
    const standIns = listing.failures.flatMap(({ directory, cause }) => {
      const unreadable = `The directory cannot be read: ${cause}.`;
      if (this.standingOf(directory) === "target") this.errors.push(`${this.display(directory)}: ${unreadable}`);
      if (this.isGitIgnored(directory, true)) return [];
      // It may hold any configuration, so it is listed as holding one that cannot be read.
      const file = posix.join(directory, "*.tf");
      this.contents.set(file, { unreadable });
      this.assumed.add(file);
      return [file];
    });
    this.files = [...listing.files, ...tracked.offDisk.keys(), ...tracked.links.keys(), ...standIns].toSorted();
  }

  filesIn(directory: string): readonly string[] {
    this.byDirectory ??= groupBy(this.files, posix.dirname);
    return entry(this.byDirectory, directory, () => {
      const absolute = this.absolutePath(directory);
      try {
        const names = fs.readdirSync(absolute, { withFileTypes: true }).filter((item) => !item.isDirectory());
        return names.map(({ name }) => posix.join(directory, name)).toSorted();
      } catch {
        return [];
      }
    });
  }

  whyNotText(file: string): string | undefined {
    this.read(file);
    return this.listing.rawPaths.has(file) ? "Its path is not valid UTF-8." : this.damaged.get(file);
  }

  absolutePath(file: string): string {
    return path.resolve(this.root, file);
  }

  display(file: string): string {
    return this.cwd === this.root && this.listing.files.has(file) ? file : relative(this.cwd, this.absolutePath(file));
  }

  exists(file: string): boolean {
    return this.tracked.offDisk.has(file) || fs.existsSync(this.listing.rawPaths.get(file) ?? this.absolutePath(file));
  }

  realPath(file: string): string {
    const { files, links, directories } = this.listing;
    if ((files.has(file) && !links.has(file)) || directories.has(file)) return file;
    return entry(this.realPaths, file, () => {
      const absolute = this.absolutePath(this.tracked.links.get(file) ?? file);
      return relative(this.root, fs.existsSync(absolute) ? fs.realpathSync.native(absolute) : absolute);
    });
  }

  linksTo(file: string): readonly string[] {
    this.linksByTarget ??= groupBy([...this.listing.links, ...this.tracked.links.keys()], (link) =>
      this.realPath(link),
    );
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
      if (this.tracked.offDisk.has(file) || this.tracked.links.has(file)) return "off-disk";
      const bases = this.targetsOver(file);
      if (bases.length === 0) return this.listing.vendored.has(posix.dirname(file)) ? "vendored" : "outside-paths";
      const spellings = () => [
        this.display(file),
        ...bases.map(({ directory }) => (directory === "." ? file : file.slice(directory.length + 1))),
      ];
      if (this.isExcluded && spellings().some(this.isExcluded)) return "excluded";
      // `terraform init` made it and prunes it by itself, while git could not undo an edit to it.
      if (!this.allowDirty && this.tracked.untrackedLockFiles.has(file)) return "untracked-lock";
      return this.isGitIgnored(file, this.listing.directories.has(file)) ? "git-ignored" : "target";
    });
  }

  repositoryOf(file: string): Repository {
    const root = repositoryRoot(this.listing.repositories, file);
    return entry(this.repositories, root, () => ({ root, names: repositoryNames(this.absolutePath(root)) }));
  }

  /** What has been read so far. */
  reads(): Reads {
    const { files, unlisted } = this.listing;
    return {
      root: this.root,
      contents: this.contents,
      assumed: this.assumed,
      listed: new Set([...files, ...unlisted]),
    };
  }

  /** The absolute paths of other runs' work files under the paths given. */
  workFiles(): string[] {
    const inside = this.listing.workFiles.filter((file) => this.targetsOver(file).length > 0);
    return inside.map((file) => this.absolutePath(file));
  }

  mayWrite(absolutePath: string): boolean {
    const file = relative(this.root, absolutePath);
    return this.realPath(file) === file && ["target", "untracked-lock"].includes(this.standingOf(file));
  }

  /** Has a file read as this text, which is not on disk yet. */
  assume(absolutePath: string, text: string): void {
    const file = relative(this.root, absolutePath);
    this.contents.set(file, { path: file, text });
    this.assumed.add(file);
  }

  private load(file: string): Contents {
    const contents = this.textOf(file);
    if (contents && "text" in contents) return { path: file, text: contents.text };
    // Terraform takes any bytes in a comment, so such a file calls and reads as any other does.
    if (contents?.lossy !== undefined && isAnyHclFile(file)) {
      this.damaged.set(file, contents.unreadable);
      return { path: file, text: contents.lossy };
    }
    if (contents?.isFailure && this.standingOf(file) === "target")
      this.errors.push(`${this.display(file)}: ${contents.unreadable}`);
    return contents && { unreadable: contents.unreadable };
  }

  private textOf(file: string): FileText {
    const raw = this.listing.rawPaths.get(file);
    const { offDisk } = this.tracked;
    if (raw || offDisk.has(file)) this.assumed.add(file);
    if (!offDisk.has(file)) return readTextFile(raw ?? this.absolutePath(file));
    const bytes = offDisk.get(file);
    return bytes
      ? textFrom(bytes)
      : { unreadable: "git tracks the file, but a sparse checkout leaves it off the disk." };
  }

  private targetsOver(file: string): readonly Target[] {
    if (this.listing.directories.has(file)) return this.targetsOverDirectory(file);
    const name = posix.basename(file);
    return name === ".." || NEVER_ENTERED.has(name) ? [] : this.targetsOverDirectory(posix.dirname(file));
  }

  /** A single module takes in its templates and tests, but not the modules below it. */
  private targetsOverDirectory(directory: string): readonly Target[] {
    if (!this.listing.directories.has(directory) || this.listing.vendored.has(directory)) return [];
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
