// The JSON report. Users store it and scripts read it: fields may be added, never changed.
import type { Migration, Place, ReportedFinding } from "../engine/result.ts";

export interface JsonFinding
  extends Place, Pick<ReportedFinding, "transform" | "code" | "status" | "message" | "unsafe" | "related"> {
  /** What to do and, for a fix, what to know about it. */
  readonly help: string;
}

export interface JsonReport {
  readonly version: 1;
  readonly findings: readonly JsonFinding[];
  readonly files: readonly string[];
  readonly nextSteps: readonly string[];
  readonly errors: readonly string[];
}

export function toJsonReport({ findings, changes, nextSteps, errors }: Migration): JsonReport {
  return {
    version: 1,
    findings: findings.map(toJsonFinding),
    files: changes.map(({ file }) => file),
    nextSteps,
    errors,
  };
}

function toJsonFinding(finding: ReportedFinding): JsonFinding {
  const { transform, code, status, file, line, column, message, unsafe, related } = finding;
  const help = [finding.help, ...finding.notes].filter(Boolean).join(" ");
  return { transform, code, status, file, line, column, message, help, unsafe, related };
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
