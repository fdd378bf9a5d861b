import { createRequire } from "node:module";
import type { Migration } from "../lib/engine/result.ts";
import { UsageError } from "../lib/core/errors.ts";
import * as reports from "../lib/report/formats.ts";
import type { Transform } from "../lib/core/transform.ts";
import { transforms } from "../transforms/index.ts";

export type ReportFormat = "text" | "json" | "markdown" | "sarif" | "github" | "html";

export interface ReportOptions {
  /** Whether the fixes are on disk: the report then says "fixed" and not "would fix". */
  readonly written?: boolean;
  /** Terminal colours in the text format. */
  readonly color?: boolean;
  /** Every finding in the text format, which otherwise keeps to about a screen. */
  readonly verbose?: boolean;
  /** Those that took part in the migration, so that the report can quote their reasons. */
  readonly extraTransforms?: readonly Transform[];
}

/** The report that `--format` gives on the command line. */
export async function renderReport(
  format: ReportFormat,
  migration: Migration,
  { written = false, color = false, verbose = false, extraTransforms = [] }: ReportOptions = {},
): Promise<string> {
  if (!reports.FORMATS.includes(format)) {
    throw new UsageError(`There is no format "${format}". Choose from ${reports.FORMATS.join(", ")}.`);
  }
  const { version } = createRequire(import.meta.url)("../package.json") as { version: string };
  return reports.renderReport(format, migration, {
    written,
    color,
    verbose,
    version,
    transforms: [...transforms, ...extraTransforms],
  });
}
