// The contract between a transform and the engine.
import type { Edit, Location, Problem, SourceFile } from "./source.ts";

export interface TransformOptions {
  /** The oldest Terraform version that the result has to run on. */
  readonly target?: string;
  readonly countStyle: "length" | "for-each";
  /** Whether modules may have callers that the tree does not hold. */
  readonly outsideCallers: boolean;
  readonly protocol?: 5 | 6;
  readonly setAsList: boolean;
  readonly unsafe: boolean;
  /** Whether fixes are put to someone one by one, so that none may take others along needlessly. */
  readonly isReviewed?: boolean;
}

export interface Repository {
  /** The top directory; `.` for the workspace's root. */
  readonly root: string;
  /** The name of that directory, then the names in the addresses of its git remotes. */
  readonly names: readonly string[];
}

/**
 * An unchanging view of the tree with the fixes so far applied. Each round of fixes makes a new one,
 * in which untouched files keep their `SourceFile`. Paths are relative to its root, `.`, and use `/`.
 */
export interface Workspace {
  readonly options: TransformOptions;
  /** Every file, sorted, also those that may not be rewritten. The array is the same in every round. */
  readonly files: readonly string[];
  /** The tree before any fix; in the first round, this workspace itself. */
  readonly original: Workspace;
  /** The real paths of the files that fixes have edited since. */
  readonly changed: readonly string[];
  /** The paths of the files directly in a directory. */
  filesIn(directory: string): readonly string[];
  /** The real file that a symbolic link names; any other path as it is. */
  realPath(path: string): string;
  /** The listed symbolic links that name a file. */
  linksTo(realPath: string): readonly string[];
  /** Any regular file, listed or not. Undefined if it is absent or is not text: `whyUnreadable` tells. */
  read(path: string): SourceFile | undefined;
  /** Why an existing file cannot be read as text. */
  whyUnreadable(path: string): string | undefined;
  /** Whether a file or a directory is there, also in places that are never listed, such as `vendor`. */
  exists(path: string): boolean;
  /** Whether the user asked for this file to be rewritten. The engine holds back a fix that edits another. */
  isTarget(path: string): boolean;
  repositoryOf(path: string): Repository;
  /** A path as the user would type it, for messages. */
  display(path: string): string;
}

/** Edits that are made together or not at all. Two fixes may hold the very same edit; it is made once. */
export interface Fix {
  readonly edits: readonly Edit[];
  /** Probably right but not proved: made only with `--unsafe`, and reported as skipped without. */
  readonly unsafe?: boolean;
}

export interface Related {
  readonly at: Location;
  readonly message: string;
}

/** One site. With a fix it is reported as fixed, and without one as skipped. */
export interface Finding {
  /** A key of the transform's `reasons`, or one of the engine's own. */
  readonly code: string;
  readonly at: Location;
  readonly message: string;
  /** What to do about this site; the reason's help by default. */
  readonly help?: string;
  /** What a reviewer should know about the fix. They are shown only if it is made. */
  readonly notes?: readonly string[];
  readonly related?: readonly Related[];
  readonly fix?: Fix;
  /** What the user has to do once the fix is made. Equal texts are listed once. */
  readonly nextSteps?: readonly string[];
}

/** The one text behind `tfshift explain` and the docs. */
export interface Reason {
  readonly why: string;
  /** Empty for a fix that leaves the user nothing to do. */
  readonly help: string;
}

export interface Transform {
  readonly id: string;
  readonly summary: string;
  readonly reasons: Readonly<Record<string, Reason>>;
  /** Has the engine move a comment that an edit to HCL would lose to the line above, unless it `takesComments`. */
  readonly keepsComments?: boolean;
  /**
   * Called again after each round of fixes, until it offers none. A fix that overlaps an earlier one
   * waits for the next round, and skipped findings are taken from the last round alone.
   */
  run(workspace: Workspace): Finding[] | Promise<Finding[]>;
  /** Steps that follow from the run as a whole. */
  nextSteps?(before: Workspace, after: Workspace): string[];
}

/** What the engine needs to know of a file format in order to edit it safely. */
export interface Language {
  /** Why the file does not parse, if it does not. */
  check(file: SourceFile): Problem | undefined;
  /** Insertions that keep the comments which the sorted `edits` would lose. */
  keepComments?(file: SourceFile, edits: readonly Edit[]): Edit[];
  /**
   * Edits to `after` that keep tidy code tidy: its formatting and, in Go, imports that are no longer used.
   * `edits`, sorted and in the offsets of `before`, are those that made `after`.
   */
  tidy(before: SourceFile, after: SourceFile, edits: readonly Edit[]): Edit[];
  /** Where the constructs round `offset` start: an ignore comment above any of them covers it. */
  enclosingStarts(file: SourceFile, offset: number): number[];
}
