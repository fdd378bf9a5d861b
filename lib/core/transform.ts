// The contract between a transform and the engine.
import type { OptionDeclarations, TransformOptions } from "./options.ts";
import type { CommonCode, Reason } from "./reasons.ts";
import type { Edit, Location, Problem, SourceFile } from "./source.ts";

export interface Repository {
  /** The top directory; `.` for the workspace's root. */
  readonly root: string;
  /** The name of that directory, then the names in the addresses of its git remotes. */
  readonly names: readonly string[];
}

/** A file that an option names. Its path is as the user gave it. */
export interface Evidence extends SourceFile {
  /** Of the root module that it is about. */
  readonly directory: string;
  /** All files of its option that have this are about one state, as in `verify`. Others are about one each. */
  readonly isPartial?: boolean;
}

/**
 * An unchanging view of the tree with the fixes so far applied. Each round of fixes makes a new one,
 * in which untouched files keep their `SourceFile`. Paths are relative to its root, `.`, and use `/`.
 */
export interface Workspace {
  readonly options: TransformOptions;
  /** Evidence from outside the tree, by the option that names its files. It is read once, before the run. */
  readonly evidence: ReadonlyMap<string, readonly Evidence[]>;
  /** Every file, sorted, also those that may not be rewritten. The array is the same in every round. */
  readonly files: readonly string[];
  /** The tree before any fix; in the first round, this workspace itself. */
  readonly original: Workspace;
  /** The real paths of the files that fixes have edited since. */
  readonly changed: readonly string[];
  /** The paths of the files directly in any directory, also one that is not listed, such as a fetched module's. */
  filesIn(directory: string): readonly string[];
  /** The real file that a symbolic link names; any other path as it is. */
  realPath(path: string): string;
  /** The listed symbolic links that name a file. */
  linksTo(realPath: string): readonly string[];
  /** Any regular file, listed or not. Undefined if it is absent or is not text: `whyUnreadable` tells. */
  read(path: string): SourceFile | undefined;
  /** Why an existing file cannot be read as text. */
  whyUnreadable(path: string): string | undefined;
  /** Whether a file or a directory is there, also in places that are never listed, such as `.terraform`. */
  exists(path: string): boolean;
  /** Whether the user asked for this file to be rewritten. The engine holds back a fix that edits another. */
  isTarget(path: string): boolean;
  /** Whether it is no target only since git ignores it, or it is an untracked lock file or under `vendor`. */
  isIgnoredOrVendored(path: string): boolean;
  repositoryOf(path: string): Repository;
  /** A path as the user would type it, for messages. */
  display(path: string): string;
}

/** Edits that are made together or not at all. Two fixes may hold the very same edit; it is made once. */
export interface Fix {
  readonly edits: readonly Edit[];
  /** Code that the fix copies or relies on. No other fix changes it in the same round. */
  readonly reads?: readonly Location[];
  /** Code that is gone afterwards. Fixes that read it are made first. */
  readonly removes?: readonly Location[];
  /** All the sites that it rewrites, if there are several. An ignore comment on any of them holds it back. */
  readonly sites?: readonly Location[];
  /** Probably right but not proved: made only with `--unsafe`, and reported as skipped without. */
  readonly unsafe?: boolean;
  readonly batch?: Batch;
}

/** For fixes that are better made together, such as removals of neighbours that share blank lines. */
export interface Batch<Member = unknown> {
  readonly member: Member;
  /**
   * Is given the members of the fixes that have this same function and that the engine is about to make. Returns the
   * fix to make for each, or undefined to keep its own.
   */
  combine(members: readonly Member[]): readonly (Pick<Fix, "edits" | "reads" | "removes"> | undefined)[];
}

export interface Related {
  readonly at: Location;
  readonly message: string;
}

/** What a finding says. */
export interface Explanation<Code extends string = string> {
  /** A key of the transform's `reasons`, or one of the common ones. */
  readonly code: Code | CommonCode;
  readonly message: string;
  /** What to do about this site; the reason's help by default. */
  readonly help?: string;
  readonly related?: readonly Related[];
}

/** One site. With a fix it is reported as fixed, and without one as skipped. */
export interface Finding<Code extends string = string> extends Explanation<Code> {
  readonly at: Location;
  /** What a reviewer should know about the fix. They are shown only if it is made. */
  readonly notes?: readonly string[];
  readonly fix?: Fix;
  /** What the user has to do once the fix is made. Equal texts are listed once. */
  readonly nextSteps?: readonly string[];
  /** The id of an opt-in transform that sees to this site. If that one runs, the finding is dropped. */
  readonly leftTo?: string;
}

export interface Hint {
  /** The sites that it could rewrite. Every default run asks, so this has to be cheap. */
  sites(workspace: Workspace): Location[];
  /** Given how many of them the user may rewrite, which is never zero. */
  describe(count: number): string;
}

export interface Transform<Code extends string = string> {
  readonly id: string;
  readonly summary: string;
  readonly reasons: Readonly<Record<Code, Reason>>;
  readonly options?: OptionDeclarations;
  /** It runs only when it is named, as one that changes the state has to. */
  readonly isOptIn?: boolean;
  /** How a run that does not name this opt-in transform tells of it, in one next step. */
  readonly hint?: Hint;
  /** Has the engine move a comment that an edit to HCL would lose to the line above, unless it `takesComments`. */
  readonly keepsComments?: boolean;
  /**
   * Called again after each round of fixes, until it offers none. A fix that overlaps an earlier one
   * waits for the next round, and skipped findings are taken from the last round alone.
   *
   * If some of a fix's `sites` are ignored, it is called once more with those, and may offer a fix that spares them.
   */
  run(workspace: Workspace, ignored?: readonly Location[]): Finding<Code>[] | Promise<Finding<Code>[]>;
  /** Runs in place of `run` when only other transforms are selected, if their fixes can destroy what this one relies on. */
  readonly whenSkipped?: Transform<Code>["run"];
  /** Transforms that run whenever this one does, after all that were selected. */
  readonly followedBy?: readonly Transform[];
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
