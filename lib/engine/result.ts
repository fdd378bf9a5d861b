// The engine's one result. Writing, the patch and every report are views of it.
import type { Location, Span } from "../core/source.ts";
import type { Region } from "./regions.ts";

/** Paths are as the user would type them, and positions are those from before the run. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface ReportedFinding extends Place {
  readonly transform: string;
  readonly code: string;
  readonly status: "fixed" | "skipped";
  readonly message: string;
  readonly help: string;
  /** What a reviewer should know about a fix. */
  readonly notes: readonly string[];
  /** The fix is probably right but not proved; if the finding is skipped, `--unsafe` would make it. */
  readonly unsafe: boolean;
  readonly related: readonly (Place & { readonly message: string })[];
  /** The site within the file's whole text from before the run. */
  readonly site: Span & { readonly text: string };
  /** What the fix changed, in the offsets of `FileChange.before`. */
  readonly touches: readonly Location[];
}

export interface FileChange {
  readonly file: string;
  /** Undefined for a file in memory. */
  readonly absolutePath: string | undefined;
  readonly before: string;
  readonly after: string;
  /** Sorted. All text outside them is the same before and after. */
  readonly regions: readonly Region[];
}

export interface Migration {
  /** In the order of files and lines. */
  readonly findings: readonly ReportedFinding[];
  readonly changes: readonly FileChange[];
  readonly nextSteps: readonly string[];
  /** Reads and writes that failed. */
  readonly errors: readonly string[];
}

/** A fix that waits for a yes or a no, with what it alone would change in the text as it now stands. */
export interface Proposal {
  readonly finding: ReportedFinding;
  readonly changes: readonly FileChange[];
}
