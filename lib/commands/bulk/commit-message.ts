// The commit message, which also serves as the text of a pull request.
import type { Migration, ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { singleLine } from "../../report/escape.ts";
import { plural } from "../../core/wording.ts";
import { isFixed, isSkipped } from "../../report/summary.ts";
import { EVIDENCE, offlineSummary } from "../verify/offline/wording.ts";
import type { Verified } from "./outcome.ts";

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

const VERIFIED = "Checked by `tfshift verify --offline`:";

/** In the place of an earlier result, or else last. */
export function withVerification(message: string, verified: Verified): string {
  const lines = [offlineSummary(verified), ...verified.problems, EVIDENCE].map((line) => `- ${singleLine(line)}`);
  const kept = message
    .trimEnd()
    .split("\n\n")
    .filter((paragraph) => !paragraph.startsWith(VERIFIED));
  return `${kept.toSpliced(-1, 0, section(VERIFIED, lines)).join("\n\n")}\n`;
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
