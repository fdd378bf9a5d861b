// Findings for a person at a terminal.
import colors from "picocolors";
import type { Migration, ReportedFinding } from "../engine/result.ts";
import { lineStart, nextLineStart } from "../source.ts";
import { plural } from "../wording.ts";

export interface TextStyle {
  readonly color: boolean;
  /** Whether the fixes are on disk, or only would be made. */
  readonly written: boolean;
}

type Palette = ReturnType<typeof colors.createColors>;

export function renderText({ findings, changes, nextSteps }: Migration, { color, written }: TextStyle): string {
  const paint = colors.createColors(color);
  const fixed = findings.filter(({ status }) => status === "fixed").length;
  const summary =
    findings.length === 0
      ? "Nothing to migrate."
      : `${written ? "Fixed" : "Would fix"} ${plural(fixed, "site")} in ${plural(changes.length, "file")}, ${findings.length - fixed} skipped.`;
  const steps = nextSteps.map((step, index) => `  ${index + 1}. ${step.replaceAll("\n", "\n     ")}\n`).join("");
  const sections = [...findings.map((finding) => renderFinding(finding, paint, written)), `${paint.bold(summary)}\n`];
  if (steps !== "") sections.push(`${paint.bold("Next steps:")}\n${steps}`);
  return sections.join("\n");
}

function renderFinding(finding: ReportedFinding, paint: Palette, written: boolean): string {
  const { file, line, column, site } = finding;
  const status = finding.status === "skipped" ? paint.yellow("skipped") : paint.green(written ? "fixed" : "would fix");
  const start = lineStart(site.text, site.start);
  const code = site.text.slice(start, nextLineStart(site.text, site.start)).trimEnd();
  const marks = "^".repeat(Math.max(1, Math.min(site.end, start + code.length) - site.start));
  const gutter = " ".repeat(String(line).length);
  const lines = [
    `${status}${finding.unsafe ? " (unsafe)" : ""} ${paint.dim(`[${finding.transform}/${finding.code}]`)} ${paint.bold(finding.message)}`,
    `${gutter}--> ${file}:${line}:${column}`,
    `${line} | ${code}`,
    `${gutter} | ${code.slice(0, site.start - start).replace(/[^\t]/g, " ")}${marks}`,
    ...finding.related.map(
      (related) => `${gutter} = see ${related.file}:${related.line}:${related.column}: ${related.message}`,
    ),
    ...finding.notes.map((note) => `${gutter} = note: ${note}`),
    ...(finding.help === "" ? [] : [`${gutter} = help: ${finding.help}`]),
  ];
  return `${lines.join("\n")}\n`;
}
