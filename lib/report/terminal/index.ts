// The report for a person at a terminal: what needs one, then the totals and the next steps, where the scrolling stops.
import type { Migration, ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { paletteOf } from "./palette.ts";
import * as summary from "../summary.ts";
import { lineCount, renderDigest } from "./digest.ts";
import { renderFinding, renderKind, renderProse, type TextStyle } from "./finding.ts";

export type { TextStyle };

const SCREEN_LINES = 60;

/** The next steps are never cut, since no later run can give them again. However long they are, findings get this many. */
const MIN_FINDING_LINES = 24;

/** A message, a place and a blank line. */
const MIN_FRAME_LINES = 3;

export function renderText(migration: Migration, style: TextStyle): string {
  const { findings, nextSteps } = migration;
  const ending = [renderSummary(migration, style)];
  if (nextSteps.length > 0) ending.push(renderNextSteps(nextSteps, style));
  const room = Math.max(MIN_FINDING_LINES, SCREEN_LINES - lineCount(ending.join("\n")));
  return [...renderFindings(findings, room, style), ...ending].join("\n");
}

function renderFindings(findings: readonly ReportedFinding[], room: number, style: TextStyle): string[] {
  if (style.verbose) return renderFrames(findings, style);
  const showsPlainFixes = !style.written && !style.followsDiff;
  const shown = findings.filter((finding) => showsPlainFixes || !summary.isPlainFix(finding));
  if (shown.length * MIN_FRAME_LINES <= room) {
    const frames = renderFrames(shown, style);
    if (lineCount(frames.join("\n")) < room) return frames;
  }
  return [renderDigest(shown, room - 1, style)];
}

/** Findings of one kind stand together, and only the last that has a help gives it. */
function renderFrames(findings: readonly ReportedFinding[], style: TextStyle): string[] {
  const ordered = [...findings.filter(summary.isFixed), ...findings.filter(summary.isSkipped)];
  return [...groupBy(ordered, (finding) => renderKind(finding, style)).values()]
    .flatMap((kind) => [...groupBy(kind, ({ help }) => help).values()])
    .flatMap((alike) => alike.map((one) => renderFinding(one === alike.at(-1) ? one : { ...one, help: "" }, style)));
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
