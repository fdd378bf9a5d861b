// What a rule is given of a file, and what it reports.
import type { Span } from "../../../lib/core/source.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import type { FileIndex } from "./file-index.ts";
import type { SyntaxFix } from "../fix/syntax-fix.ts";

export interface Site {
  readonly span: Span;
  /** Whether Terraform 1.x is sure to stop at it. */
  readonly isRejected: boolean;
  /** Called in each round. It leaves `fix` alone if the site turns out to be a look-alike. */
  readonly build: (fix: SyntaxFix, context: Context) => void;
}

/** It sees one file, and its sites are kept until that file changes. */
export type Rule = (index: FileIndex) => Iterable<Site>;

/**
 * What a module was written for. `0.11` has no syntax of 0.12 and cannot run on 1.x as it is. `either` has
 * no syntax of 0.12 but runs on 1.x, so its meaning there is the one to keep.
 */
export type Era = "0.11" | "either" | "modern";

/** What the file alone does not tell. */
export interface Context {
  readonly project: Project;
  /** More than one where symbolic links share the file. */
  readonly modules: readonly Module[];
  /** The newest era among `modules`. */
  readonly era: Era;
  eraOf(module: Module): Era;
}

export function rejected(span: Span, build: Site["build"]): Site {
  return { span, isRejected: true, build };
}

/** A site that Terraform 1.x may well accept. */
export function suspected(span: Span, build: Site["build"]): Site {
  return { span, isRejected: false, build };
}
