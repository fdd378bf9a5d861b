import type { SourceFile } from "../core/source.ts";
import type { Repository } from "../core/transform.ts";

/** Whether a file may be rewritten and, if not, why. */
export type Standing =
  "target" | "outside-paths" | "excluded" | "git-ignored" | "untracked-lock" | "vendored" | "off-disk";

export type Contents = SourceFile | { readonly unreadable: string } | undefined;

/** The files as they were before the run, on disk or in memory. The members mean what they do in `Workspace`. */
export interface Tree {
  readonly files: readonly string[];
  /** Reads that failed for a reason that the user has to mend. It grows as the tree is read. */
  readonly errors: readonly string[];
  filesIn(directory: string): readonly string[];
  realPath(path: string): string;
  /** The same object for all paths of one file. */
  read(path: string): Contents;
  exists(path: string): boolean;
  standingOf(path: string): Standing;
  /** Why the text of a file that can be read is not all there is to it, so that it cannot be written back. */
  whyNotText(path: string): string | undefined;
  linksTo(realPath: string): readonly string[];
  repositoryOf(path: string): Repository;
  display(path: string): string;
  /** Where the file is on disk; undefined for a tree in memory. */
  absolutePath(path: string): string | undefined;
}
