// The commit message, which also serves as the text of a pull request.
import type { Migration, ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { singleLine } from "../../report/escape.ts";
import { plural } from "../../core/wording.ts";

export const TRAILER = "Generated-by: tfshift";

const MOST_SITES = 20;

export function commitMessage({ findings, changes, nextSteps }: Migration): string {
  const fixed = findings.filter(({ status }) => status === "fixed");
  const counts = [...groupBy(fixed, ({ transform }) => transform)].map(
    ([transform, sites]) => `- ${transform}: ${plural(sites.length, "site")}`,
  );
  const paragraphs = [
    `Migrate ${plural(fixed.length, "old Terraform pattern")} in ${plural(changes.length, "file")}`,
    section("Rewritten:", counts),
    section(
      "Probably right but not proved (--unsafe):",
      siteLines(
        fixed.filter(({ unsafe }) => unsafe),
        ({ message }) => message,
      ),
    ),
    section(
      "To know when reviewing:",
      siteLines(
        fixed.filter(({ notes }) => notes.length > 0),
        ({ notes }) => notes.join(" "),
      ),
    ),
    section(
      "Left as they are:",
      siteLines(
        findings.filter(({ status }) => status === "skipped"),
        ({ code, message }) => `${message} (${code})`,
      ),
    ),
    section(
      "Next steps:",
      nextSteps.map((step) => `- ${step.split("\n").map(singleLine).join("\n  ")}`),
    ),
    TRAILER,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function section(heading: string, lines: readonly string[]): string {
  return lines.length === 0 ? "" : [heading, ...lines].join("\n");
}

function siteLines(sites: readonly ReportedFinding[], say: (site: ReportedFinding) => string): string[] {
  const lines = sites.slice(0, MOST_SITES).map((site) => singleLine(`- ${site.file}:${site.line}: ${say(site)}`));
  return sites.length > MOST_SITES ? [...lines, `- and ${sites.length - MOST_SITES} more`] : lines;
}
