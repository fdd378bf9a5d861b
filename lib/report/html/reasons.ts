// The cards that stand beside the code and say why.
import type { ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import { listOf, plural } from "../../core/wording.ts";
import type { ExplainedHunk } from "../attribution.ts";
import { reasonOf, type ReportContext } from "../context.ts";
import { escapeHtml } from "../escape.ts";
import { isSkipped, linesOf, placeName, ruleOf, statusLabel } from "../summary.ts";
import { code, inline, paragraphs } from "./prose.ts";

const MAX_CAUSES = 3;

export function renderReasons(file: string, { own, following }: ExplainedHunk, context: ReportContext): string {
  return renderCards(file, own, context) + (following.length > 0 ? renderCauses(file, following, own) : "");
}

/** Findings that say the same thing share a card. */
export function renderCards(file: string, findings: readonly ReportedFinding[], context: ReportContext): string {
  const cards = [...groupBy(findings, (finding) => renderDetail(finding, context))].map(([detail, alike]) =>
    card(alike, `${detail}<p class="place">${where(alike, file)}</p>`),
  );
  return cards.join("\n");
}

/** One card for the fixes elsewhere that reach into a hunk. Hundreds may, if all need the same `required_version`. */
function renderCauses(file: string, causes: readonly ReportedFinding[], own: readonly ReportedFinding[]): string {
  const lead = own.length > 0 ? "Also part of" : "Part of";
  const byMessage = [...groupBy(causes, ({ message }) => message)];
  if (byMessage.length <= MAX_CAUSES) {
    const entries = byMessage.map(
      ([message, alike]) => `<p class="muted">${lead} the fix at ${where(alike, file)}:</p><p>${inline(message)}</p>`,
    );
    return card(causes, entries.join(""));
  }
  const sharedNotes = causes[0]?.notes.filter((note) => causes.every(({ notes }) => notes.includes(note))) ?? [];
  return card(causes, `<p class="muted">${lead} the fixes at ${where(causes, file)}.</p>${renderNotes(sharedNotes)}`);
}

function card(findings: readonly ReportedFinding[], content: string): string {
  const transforms = [...new Set(findings.map(({ transform }) => transform))].join(" ");
  return `<div class="reason" data-transforms="${escapeHtml(transforms)}">${content}</div>`;
}

/** As seen from the file that is being shown. */
function where(findings: readonly ReportedFinding[], shownFile: string): string {
  const [file = "", ...others] = new Set(findings.map((finding) => finding.file));
  if (others.length > 0) return `${findings.length} sites in ${plural(others.length + 1, "file")}`;
  const lines = linesOf(findings);
  if (file !== shownFile) return escapeHtml(`${file}:${listOf(lines)}`);
  return `${lines.length === 1 ? "line" : "lines"} ${listOf(lines)}`;
}

function renderDetail(finding: ReportedFinding, context: ReportContext): string {
  const { message, related, notes, help } = finding;
  const why = reasonOf(finding, context)?.why;
  const tone = isSkipped(finding) || finding.unsafe ? "warn" : "good";
  const badge = `<span class="badge ${tone}">${statusLabel(finding, context.written)}</span>`;
  return [
    `<p>${badge} <span class="rule">${escapeHtml(ruleOf(finding))}</span></p>`,
    `<p>${inline(message)}</p>`,
    ...related.map((place) => `<p class="muted">${code(placeName(place))} ${inline(place.message)}</p>`),
    renderNotes(notes),
    help === "" ? "" : `<div class="remark help">${paragraphs(help)}</div>`,
    why === undefined ? "" : `<details class="why"><summary>Why</summary>${paragraphs(why)}</details>`,
  ].join("");
}

function renderNotes(notes: readonly string[]): string {
  return notes.map((note) => `<div class="remark note">${paragraphs(note)}</div>`).join("");
}
