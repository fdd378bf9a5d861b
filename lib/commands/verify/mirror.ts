// A stand-in for the whole file system, in which Terraform can run. The project is copied to its own absolute
// path below `top`, since a data source may write files. All else is linked, so that any relative path still reads.
import fs from "node:fs";
import path from "node:path";
import { ancestry } from "../../disk/paths.ts";
import { mayAccess, removeTree } from "../files.ts";

const CACHES = new Set([".terraform", ".terragrunt-cache"]);
const PACKAGES = new Set(["node_modules", ".venv"]);

export interface MirrorLayout {
  /** Real paths that are copied with all below them. */
  readonly copied: readonly string[];
  /** Those of them whose installed packages are copied too: an archive of a link is another archive. */
  readonly withPackages: readonly string[];
  /** Real paths that the mirror does without. */
  readonly omitted: readonly string[];
  /** Leaves out all that `init` made, for a program that also runs in other directories and would write there. */
  readonly omitsCaches?: boolean;
}

export class Mirror {
  constructor(
    readonly top: string,
    private readonly layout: MirrorLayout,
  ) {}

  pathOf(real: string): string {
    return path.join(this.top, path.relative(path.parse(real).root, real));
  }

  /** Makes it anew, so that nothing of an earlier plan is left. */
  reset(): void {
    removeTree(this.top);
    this.fill(path.parse(this.layout.copied[0] ?? this.top).root, false);
  }

  /** Removes what stands for `real`, and returns its path, which no link leads to: it is safe to write. */
  vacate(real: string): string {
    this.own(path.dirname(real));
    removeTree(this.pathOf(real));
    return this.pathOf(real);
  }

  write(real: string, text: string): void {
    fs.writeFileSync(this.vacate(real), text);
  }

  private own(directory: string): void {
    for (const step of ancestry(directory).toReversed()) {
      if (fs.lstatSync(this.pathOf(step), { throwIfNoEntry: false })?.isDirectory()) continue;
      removeTree(this.pathOf(step));
      this.fill(step, false);
    }
  }

  private fill(directory: string, copies: boolean): void {
    const { copied, withPackages, omitted, omitsCaches } = this.layout;
    fs.mkdirSync(this.pathOf(directory), { recursive: true });
    for (const item of entriesIn(directory)) {
      const real = path.join(directory, item.name);
      if (omitted.includes(real) || (omitsCaches && CACHES.has(item.name))) continue;
      const isBulk =
        CACHES.has(item.name) || (PACKAGES.has(item.name) && !withPackages.some((outer) => isBelow(real, outer)));
      const isCopied = copied.includes(real) || (copies && !isBulk);
      if (item.isSymbolicLink()) this.relink(real);
      else if (item.isFile() && isCopied) this.copy(real);
      else if (!item.isDirectory()) this.link(real, real);
      else if (item.name === ".git" && isCopied) this.standInForGit(real);
      else if (isCopied || copied.some((inner) => isBelow(inner, real))) this.fill(real, isCopied);
      else this.link(real, real);
    }
  }

  /** An `external` data source may ask git for the commit, and git rewrites its index as it goes. */
  private standInForGit(directory: string): void {
    this.fill(directory, false);
    const index = path.join(directory, "index");
    removeTree(this.pathOf(index));
    if (fs.existsSync(index)) this.copy(index);
  }

  private copy(real: string): void {
    if (mayAccess(real, fs.constants.R_OK)) fs.copyFileSync(real, this.pathOf(real), fs.constants.COPYFILE_FICLONE);
    else this.link(real, real);
  }

  /** An absolute link would lead out of the mirror. */
  private relink(real: string): void {
    if (!fs.existsSync(real)) return;
    const target = fs.readlinkSync(real);
    this.link(real, path.isAbsolute(target) ? this.pathOf(target) : target);
  }

  private link(real: string, target: string): void {
    try {
      const isDirectory = process.platform === "win32" && fs.statSync(real).isDirectory();
      fs.symlinkSync(target, this.pathOf(real), isDirectory ? "junction" : "file");
    } catch (error) {
      // Windows lets few users link to a file. If the plan needs this one, Terraform will name it.
      if (process.platform !== "win32") throw error;
    }
  }
}

function isBelow(inner: string, outer: string): boolean {
  return inner.startsWith(outer + path.sep);
}

export function entriesIn(directory: string): fs.Dirent[] {
  return mayAccess(directory, fs.constants.R_OK) && fs.statSync(directory).isDirectory()
    ? fs.readdirSync(directory, { withFileTypes: true })
    : [];
}
