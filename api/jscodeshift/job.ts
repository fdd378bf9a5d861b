// What passes between jscodeshift's processes and the thread that migrates. All of it is plain JSON.

/** jscodeshift's flags. It passes on those that it does not know, which is how ours arrive. */
export interface RunOptions {
  readonly dry?: boolean;
  readonly extensions?: string;
  readonly ignorePattern?: string | readonly string[];
  readonly ignoreConfig?: string | readonly string[];
  readonly cpus?: number | string;
  readonly [flag: string]: unknown;
}

export interface Job {
  /** Empty for all transforms. */
  readonly only: readonly string[];
  readonly options: RunOptions;
  /** As jscodeshift spells them. */
  readonly files: readonly string[];
}

export interface FileOutcome {
  /** The new text, if the file changes. */
  after?: string;
  reports: string[];
  /** The status, transform and code of each finding, in a dry run. */
  stats: string[];
  isSkipped: boolean;
  error?: string;
}

/** By file. A file about which there is nothing to say has none. */
export type Outcomes = Readonly<Record<string, FileOutcome>>;

export function failureOf(files: readonly string[], cause: unknown): Outcomes {
  const error = cause instanceof Error ? cause.message : String(cause);
  return Object.fromEntries(files.map((file) => [file, { reports: [], stats: [], isSkipped: false, error }]));
}
