import fs from "node:fs";
import path, { posix } from "node:path";
import { entry, groupBy } from "../../memo.ts";
import { isConfigFile } from "../../terraform/file-kinds.ts";
import type { Repository } from "../../transform.ts";
import { excluder } from "../exclude.ts";
import type { Contents, Standing, Tree } from "../tree.ts";
import { gitIgnores, repositoryNames } from "./git.ts";
import { type Listing, listFiles } from "./listing.ts";
import type { Scope } from "./scopes.ts";
import { readTextFile } from "./text-file.ts";

/** Lists its files at once and reads each when it is first asked for. */
export class DiskTree implements Tree {
  readonly files: readonly string[];
  readonly errors: string[] = [];
  private readonly root: string;
  private readonly listing: Listing;
  private readonly targets: readonly { directory: string; isRecursive: boolean }[];
  private readonly isExcluded: (path: string) => boolean;
  private readonly isGitIgnored: (path: string) => boolean;
  private readonly contents = new Map<string, Contents>();
  private readonly realPaths = new Map<string, string>();
  private readonly standings = new Map<string, Standing>();
  private readonly repositories = new Map<string, Repository>();
  private linksByTarget: Map<string, string[]> | undefined;
  private codeDirectories: Set<string> | undefined;

  constructor(
    { root, isRepository, targets }: Scope,
    private readonly cwd: string,
    exclude: readonly string[],
  ) {
    this.root = root;
    this.targets = targets.map((target) => ({ ...target, directory: relative(root, target.directory) }));
    this.listing = listFiles(root, [...(isRepository ? ["."] : []), ...this.targets.map(({ directory }) => directory)]);
    this.files = [...this.listing.files].toSorted();
    this.isExcluded = excluder(exclude);
    this.isGitIgnored = gitIgnores(root, this.listing.repositories);
    for (const { directory, cause } of this.listing.failures) {
      if (this.standingOf(directory) === "target")
        this.errors.push(`${this.display(directory)}: The directory cannot be read: ${cause}.`);
    }
  }

  absolutePath(file: string): string {
    return path.resolve(this.root, file);
  }

  display(file: string): string {
    return relative(this.cwd, this.absolutePath(file));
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
    return entry(this.contents, file, () => {
      const contents = readTextFile(this.absolutePath(file));
      if (contents && "text" in contents) return { path: file, text: contents.text };
      if (contents?.isFailure && this.standingOf(file) === "target")
        this.errors.push(`${this.display(file)}: ${contents.unreadable}`);
      return contents;
    });
  }

  standingOf(file: string): Standing {
    return entry(this.standings, file, () => {
      const isListed = this.listing.directories.has(posix.dirname(file)) || this.listing.directories.has(file);
      const bases = isListed ? this.targets.filter((target) => this.covers(target, file)) : [];
      if (bases.length === 0) return "outside-paths";
      const spellings = () => [this.display(file), ...bases.map(({ directory }) => posix.relative(directory, file))];
      if (spellings().some(this.isExcluded)) return "excluded";
      return this.isGitIgnored(file) ? "git-ignored" : "target";
    });
  }

  repositoryOf(file: string): Repository {
    let root = file.startsWith("../") ? "." : file;
    while (root !== "." && !this.listing.repositories.has(root)) root = posix.dirname(root);
    return entry(this.repositories, root, () => ({ root, names: repositoryNames(this.absolutePath(root)) }));
  }

  /** A single module takes in its templates and tests, but not the modules below it. */
  private covers({ directory, isRecursive }: DiskTree["targets"][number], file: string): boolean {
    if (directory !== "." && file !== directory && !file.startsWith(`${directory}/`)) return false;
    if (isRecursive || file === directory) return true;
    this.codeDirectories ??= new Set(
      this.files.filter((name) => isConfigFile(name) || name.endsWith(".go")).map(posix.dirname),
    );
    for (let at = posix.dirname(file); at !== directory; at = posix.dirname(at)) {
      if (this.codeDirectories.has(at)) return false;
    }
    return true;
  }
}

function relative(from: string, to: string): string {
  return path.relative(from, to).split(path.sep).join("/") || ".";
}
