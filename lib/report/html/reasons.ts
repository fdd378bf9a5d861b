// The cards that stand beside the code and say why.
import type { ReportedFinding } from "../../engine/result.ts";
import { groupBy } from "../../memo.ts";
import { listOf } from "../../wording.ts";
import type { ExplainedHunk } from "../attribution.ts";
import { reasonOf, type ReportContext } from "../context.ts";
import { escapeHtml } from "../escape.ts";
import { isSkipped, placeName, ruleOf, statusLabel } from "../summary.ts";
import { code, inline, paragraphs } from "./prose.ts";

/** Fixes that say the same thing share a card. */
export function renderReasons({ own, following }: ExplainedHunk, context: ReportContext): string {
  const cards = (findings: readonly ReportedFinding[], lead: string, render: (finding: ReportedFinding) => string) =>
    [...groupBy(findings, render)].map(([content, alike]) => card(alike, content, lead));
  return [
    ...cards(own, "At", (finding) => renderHeading(finding, context) + renderDetail(finding, context)),
    ...cards(following, "Follows from", ({ message }) => `<p class="muted">${inline(message)}</p>`),
  ].join("\n");
}

export function renderReason(finding: ReportedFinding, context: ReportContext): string {
  return card([finding], renderHeading(finding, context) + renderDetail(finding, context), "At");
}

function card(alike: readonly ReportedFinding[], content: string, lead: string): string {
  const places = [...groupBy(alike, ({ file }) => file)].map(
    ([file, own]) => `${file}:${listOf([...new Set(own.map(({ line }) => String(line)))])}`,
  );
  const transforms = [...new Set(alike.map(({ transform }) => transform))].join(" ");
  const where = `<p class="place">${lead} ${escapeHtml(listOf(places))}</p>`;
  return `<div class="reason" data-transforms="${escapeHtml(transforms)}">${content}${where}</div>`;
}

function renderHeading(finding: ReportedFinding, { written }: ReportContext): string {
  const tone = isSkipped(finding) || finding.unsafe ? "warn" : "good";
  const badge = `<span class="badge ${tone}">${statusLabel(finding, written)}</span>`;
  return `<p class="kind">${badge} <span class="rule">${escapeHtml(ruleOf(finding))}</span></p>`;
}

function renderDetail(finding: ReportedFinding, context: ReportContext): string {
  const { message, related, notes, help } = finding;
  const meaning = reasonOf(finding, context)?.why;
  return [
    `<p class="message">${inline(message)}</p>`,
    ...related.map((place) => `<p class="muted">${code(placeName(place))} ${inline(place.message)}</p>`),
    ...notes.map((note) => `<div class="remark note">${paragraphs(note)}</div>`),
    help === "" ? "" : `<div class="remark help">${paragraphs(help)}</div>`,
    meaning === undefined ? "" : `<details class="why"><summary>Why</summary>${paragraphs(meaning)}</details>`,
  ].join("");
}
