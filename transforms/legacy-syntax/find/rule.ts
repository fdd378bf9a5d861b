// What a rule is given of a file, and what it reports.
import type { Span } from "../../../lib/core/source.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import type { Schemas } from "../../../lib/terraform/schemas/kinds.ts";
import type { FileIndex } from "./file-index.ts";
import type { SyntaxFix } from "../fix/syntax-fix.ts";

export interface Site {
  readonly span: Span;
  /** The version that first refused it, if the file alone shows that one does. */
  readonly rejectedSince?: "0.12" | "0.15";
  /** Whether it is worth loading the schemas for, also in modern code. */
  readonly wantsSchemas?: boolean;
  /** Called in each round. It leaves `fix` alone if the site turns out to be a look-alike. */
  readonly build: (fix: SyntaxFix, context: Context) => void;
}

/** It sees one file, and its sites are kept until that file changes. */
export type Rule = (index: FileIndex) => Iterable<Site>;

/**
 * What a module last ran on. A `doubtful` one cannot run on 1.x, and may be of 0.11 or of 0.12 to 0.14. `either` has
 * no syntax of 0.12 but runs on 1.x, so its meaning there is the one to keep.
 */
export type Era = "0.11" | "doubtful" | "either" | "modern";

export function mayBeOld(era: Era): boolean {
  return era === "0.11" || era === "doubtful";
}

/** What the file alone does not tell. */
export interface Context {
  readonly project: Project;
  /** More than one where symbolic links share the file. */
  readonly modules: readonly Module[];
  readonly era: Era;
  /** They know nothing in modern code with no old syntax, whose providers may be of other versions. */
  readonly schemas: Schemas;
  eraOf(module: Module): Era;
}

/** A site that 0.12 rejected. */
export function rejected(span: Span, build: Site["build"]): Site {
  return { span, rejectedSince: "0.12", build };
}

/** A site that 0.12 to 0.14 still took. */
export function outdated(span: Span, build: Site["build"]): Site {
  return { span, rejectedSince: "0.15", build };
}

/** A site that Terraform 1.x may well accept. */
export function suspected(span: Span, build: Site["build"]): Site {
  return { span, build };
}
