// Findings for a person at a terminal. What needs a person comes last, where the scrolling stops.
import type { Migration, ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { listOf } from "../../core/wording.ts";
import { singleLine } from "../escape.ts";
import { paletteOf } from "./palette.ts";
import * as summary from "../summary.ts";
import { renderFinding, renderKind, renderProse, renderRemarks, type TextStyle } from "./finding.ts";

export type { TextStyle };

/** With more findings than this, only the first few of each kind get a code frame. */
const MAX_FRAMES = 30;
const FRAMES_PER_KIND = 2;
const ROUTINE_LINES_PER_FILE = 8;

export function renderText(migration: Migration, style: TextStyle): string {
  const { findings, nextSteps } = migration;
  const ordered = [...findings.filter(summary.isFixed), ...findings.filter(summary.isSkipped)];
  const sections =
    findings.length <= MAX_FRAMES ? ordered.map((one) => renderFinding(one, style)) : renderByKind(ordered, style);
  sections.push(renderSummary(migration, style));
  if (nextSteps.length > 0) sections.push(renderNextSteps(nextSteps, style));
  return sections.join("\n");
}

function renderByKind(findings: readonly ReportedFinding[], style: TextStyle): string[] {
  return [...groupBy(findings, (finding) => renderKind(finding, style))].flatMap(([kind, alike]) => {
    const frames = alike.slice(0, FRAMES_PER_KIND).map((finding) => renderFinding(finding, style));
    const rest = alike.slice(FRAMES_PER_KIND);
    if (rest.length === 0) return frames;
    const notable = rest.filter((finding) => !isRoutine(finding));
    const lines = [
      `${kind} ${rest.length} more:`,
      ...renderPlaces(rest.filter(isRoutine), "  ", ROUTINE_LINES_PER_FILE),
      ...renderBriefly(notable, alike[0]?.help, style),
    ];
    return [...frames, `${lines.join("\n")}\n`];
  });
}

/** Whether its place is all that there is to say about one of many. */
function isRoutine(finding: ReportedFinding): boolean {
  return summary.isFixed(finding) ? !summary.needsAttention(finding) : finding.code === "declined";
}

/** Findings that say the very same thing say it once, above their places. */
function renderBriefly(
  findings: readonly ReportedFinding[],
  helpShown: string | undefined,
  style: TextStyle,
): string[] {
  const describe = (finding: ReportedFinding) =>
    [
      renderProse("  ", finding.message, style),
      ...renderRemarks({ ...finding, help: finding.help === helpShown ? "" : finding.help }, "    ", style),
    ].join("\n");
  return [...groupBy(findings, describe)].flatMap(([text, alike]) => [text, ...renderPlaces(alike, "    ", Infinity)]);
}

function renderPlaces(findings: readonly ReportedFinding[], indent: string, linesPerFile: number): string[] {
  return [...groupBy(findings, ({ file }) => file)].map(
    ([file, own]) => `${indent}${singleLine(file)}:${listOf(summary.linesOf(own), linesPerFile)}`,
  );
}

function renderSummary(migration: Migration, style: TextStyle): string {
  const lines = [paletteOf(style.color).bold(summary.headline(migration, style.written))];
  const totals = summary.totalsByTransform(migration.findings);
  if (totals.length > 1) {
    const nameWidth = Math.max(...totals.map(({ transform }) => transform.length));
    const count = (value: number) => String(value).padStart(String(migration.findings.length).length);
    for (const { transform, fixed, skipped } of totals) {
      const fixes = `${count(fixed)} ${style.written ? "fixed" : "to fix"}`;
      lines.push(`  ${transform.padEnd(nameWidth)}  ${fixes}, ${count(skipped)} skipped`);
    }
  }
  const hint = summary.unsafeHint(migration);
  if (hint !== undefined) lines.push(renderProse("", hint, style));
  return `${lines.join("\n")}\n`;
}

function renderNextSteps(steps: readonly string[], style: TextStyle): string {
  const digits = String(steps.length).length;
  const items = steps.map((step, index) => renderProse(`  ${String(index + 1).padStart(digits)}. `, step, style));
  return `${paletteOf(style.color).bold("Next steps:")}\n${items.join("\n")}\n`;
}
