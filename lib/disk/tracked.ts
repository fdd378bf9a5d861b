// What the repositories of a tree track and ignore, by git's own word.
import path, { posix } from "node:path";
import { SUBMODULE_MODE } from "../system/git.ts";
import { isAnyHclFile, LOCK_FILE } from "../terraform/file-kinds.ts";
import { blobsOf, entriesOf } from "./git-index.ts";
import { type Listing, NEVER_ENTERED } from "./listing.ts";

const LINK_MODE = "120000";

export class Tracked {
  /** The files that a sparse checkout leaves off the disk, with their bytes if those matter and git has them. */
  readonly offDisk = new Map<string, Buffer | undefined>();
  /** Those of them that are symbolic links, with what each names. */
  readonly links = new Map<string, string>();
  /** The lock files that are neither tracked nor ignored, though other files of their directory are tracked. */
  readonly untrackedLockFiles = new Set<string>();
  /** The repositories for which git has answered. */
  readonly repositories = new Set<string>();
  /** The files that are not ignored, and the directories above them. */
  private readonly seen = new Set<string>();

  static async in(root: string, listing: Listing): Promise<Tracked> {
    const tracked = new Tracked();
    for (const repository of listing.repositories) await tracked.add(root, repository, listing);
    return tracked;
  }

  sees(file: string): boolean {
    return this.seen.has(folded(file));
  }

  private async add(root: string, repository: string, { files }: Listing): Promise<void> {
    const top = path.resolve(root, repository);
    const listed = await entriesOf(top, { others: true });
    if (!listed) return;
    this.repositories.add(repository);
    const prefix = repository === "." ? "" : `${repository}/`;
    const entries = listed.map(({ path: file, tag, mode, object }) => ({ path: prefix + file, tag, mode, object }));
    for (const entry of entries)
      for (let at = folded(entry.path); at !== repository && !this.seen.has(at); at = posix.dirname(at))
        this.seen.add(at);
    const locks = entries.filter(({ tag, path: file }) => tag === "?" && posix.basename(file) === LOCK_FILE);
    const tracked = locks.length > 0 ? entries.filter(({ tag }) => tag !== "?") : [];
    const directories = new Set(tracked.map(({ path: file }) => posix.dirname(file)));
    for (const { path: file } of locks) if (directories.has(posix.dirname(file))) this.untrackedLockFiles.add(file);

    const absent = entries
      .filter(({ tag, mode, path: file }) => tag.toUpperCase() === "S" && mode !== SUBMODULE_MODE && !files.has(file))
      .filter(({ path: file }) => !file.split("/").some((name) => NEVER_ENTERED.has(name)));
    const wanted = absent.filter(({ path: file, mode }) => isAnyHclFile(file) || mode === LINK_MODE);
    const blobs = await blobsOf(top, [...new Set(wanted.flatMap(({ object }) => object ?? []))]);
    for (const { path: file, mode, object = "" } of absent) {
      const bytes = blobs.get(object);
      if (bytes && mode === LINK_MODE) this.links.set(file, posix.join(posix.dirname(file), bytes.toString()));
      else this.offDisk.set(file, bytes);
    }
  }
}

/** On macOS and Windows, git may spell a name with another case or other accents than the disk. */
function folded(file: string): string {
  return process.platform === "linux" ? file : file.normalize().toLowerCase();
}
