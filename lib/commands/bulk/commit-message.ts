// The commit message, which also serves as the text of a pull request.
import type { Migration, ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { singleLine } from "../../report/escape.ts";
import { plural } from "../../core/wording.ts";
import { isFixed, isSkipped } from "../../report/summary.ts";

export const TRAILER = "Generated-by: tfshift";

const MOST_SITES = 20;

export function commitMessage({ findings, changes, nextSteps }: Migration): string {
  const fixed = findings.filter(isFixed);
  const unsafe = fixed.filter((site) => site.unsafe);
  const noted = fixed.filter(({ notes }) => notes.length > 0);
  const steps = nextSteps.map((step) => `- ${step.split("\n").map(singleLine).join("\n  ")}`);
  const counts = [...groupBy(fixed, ({ transform }) => transform)].map(
    ([transform, sites]) => `- ${transform}: ${plural(sites.length, "site")}`,
  );
  const paragraphs = [
    `Migrate ${plural(fixed.length, "old Terraform pattern")} in ${plural(changes.length, "file")}`,
    section("Rewritten:", counts),
    siteSection("Probably right but not proved (--unsafe):", unsafe, ({ message }) => message),
    siteSection("To know when reviewing:", noted, ({ notes }) => notes.join(" ")),
    siteSection("Left as they are:", findings.filter(isSkipped), ({ code, message }) => `${message} (${code})`),
    section("Next steps:", steps),
    TRAILER,
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}

function section(heading: string, lines: readonly string[]): string {
  return lines.length === 0 ? "" : [heading, ...lines].join("\n");
}

function siteSection(
  heading: string,
  sites: readonly ReportedFinding[],
  say: (site: ReportedFinding) => string,
): string {
  const lines = sites.slice(0, MOST_SITES).map((site) => singleLine(`- ${site.file}:${site.line}: ${say(site)}`));
  return section(heading, sites.length > MOST_SITES ? [...lines, `- and ${sites.length - MOST_SITES} more`] : lines);
}
