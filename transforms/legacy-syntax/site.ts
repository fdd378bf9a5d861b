// What the rules of this transform find in a file, before the module's version has had its say.
import type { Edit, Span } from "../../lib/core/source.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import type { Code } from "./reasons.ts";

export interface Verdict {
  readonly code: Code;
  readonly message: string;
  readonly help?: string;
  readonly notes?: readonly string[];
  /** Absent where the user has to decide. */
  readonly edits?: readonly Edit[];
  readonly unsafe?: boolean;
}

/**
 * What a module was written for. `0.11` has no syntax of 0.12 and cannot run on 1.x as it is. `either` has
 * no syntax of 0.12 but runs on 1.x, so its meaning there is the one to keep.
 */
export type Era = "0.11" | "either" | "modern";

export interface Surroundings {
  readonly project: Project;
  /** More than one where symbolic links share the file. */
  readonly modules: readonly Module[];
  /** The newest era among `modules`. */
  readonly era: Era;
  eraOf(module: Module): Era;
}

export interface Site {
  readonly span: Span;
  /** Whether Terraform 1.x is sure to stop at it. */
  readonly isRejected: boolean;
  /** A function where the file alone does not tell. It returns undefined for a look-alike. */
  readonly verdict: Verdict | ((around: Surroundings) => Verdict | undefined);
}

export function rejected({ start, end }: Span, verdict: Site["verdict"]): Site {
  return { span: { start, end }, isRejected: true, verdict };
}

/** A site that Terraform 1.x may well accept. */
export function suspected({ start, end }: Span, verdict: Site["verdict"]): Site {
  return { span: { start, end }, isRejected: false, verdict };
}
