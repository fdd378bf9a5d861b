// The report for a person at a terminal: what needs one, then the totals and the next steps, where the scrolling stops.
import type { Migration, ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { plural } from "../../core/wording.ts";
import { paletteOf } from "./palette.ts";
import * as summary from "../summary.ts";
import { lineCount, renderDigest } from "./digest.ts";
import { renderFinding, renderKind, renderProse, type TextStyle, wrap } from "./finding.ts";

export type { TextStyle };

const SCREEN_LINES = 60;

/** However long the next steps are, findings get this many. */
const MIN_FINDING_LINES = 24;

/** A message, a place and a blank line. */
const MIN_FRAME_LINES = 3;

export function renderText(migration: Migration, style: TextStyle): string {
  const { findings, nextSteps } = migration;
  const totals = renderSummary(migration, style);
  const endingIn = (...last: string[]) => {
    const room = Math.max(MIN_FINDING_LINES, SCREEN_LINES - lineCount([totals, ...last].join("\n")));
    return [...renderFindings(findings, room, style), totals, ...last].join("\n");
  };
  // Once the fixes are written, no later run can give the steps again, so they are never cut.
  if (style.written || !findings.some(summary.isFixed))
    return nextSteps.length > 0 ? endingIn(renderNextSteps("Next steps:", nextSteps, style)) : endingIn();

  const sentence = (text: string) => `${wrap(text, style.columns)}\n`;
  if (nextSteps.length === 0) return endingIn(sentence("`tfshift migrate` makes the fixes."));
  const whole = endingIn(renderNextSteps("Next steps, once `tfshift migrate` has made the fixes:", nextSteps, style));
  if (style.verbose || lineCount(whole) <= SCREEN_LINES) return whole;
  const steps = plural(nextSteps.length, "next step");
  return endingIn(sentence(`\`tfshift migrate\` makes the fixes and gives ${steps}. \`--verbose\` shows those now.`));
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

function renderNextSteps(heading: string, steps: readonly string[], style: TextStyle): string {
  const digits = String(steps.length).length;
  const items = steps.map((step, index) => renderProse(`  ${String(index + 1).padStart(digits)}. `, step, style));
  return `${paletteOf(style.color).bold(wrap(heading, style.columns))}\n${items.join("\n")}\n`;
}
