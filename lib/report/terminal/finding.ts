// One finding for a person at a terminal.
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import type { ReportedFinding } from "../../engine/result.ts";
import { forTerminal, singleLine } from "../escape.ts";
import { excerptOf } from "../excerpt.ts";
import { paletteOf } from "./palette.ts";
import { passagesOf } from "../prose.ts";
import { isFixed, placeName, ruleOf, statusLabel } from "../summary.ts";

export interface TextStyle {
  readonly color: boolean;
  /** Whether the fixes are on disk, or only would be made. */
  readonly written: boolean;
  /** The terminal's width. Without one, sentences stay on one line, so that `grep` finds them. */
  readonly columns?: number;
  /** Every finding with its code frame, however many there are. */
  readonly verbose?: boolean;
  /** Whether a diff has shown where the fixes are. */
  readonly followsDiff?: boolean;
}

const CODE_COLUMNS = 120;
const MIN_COLUMNS = 20;
const MAX_RELATED = 5;

/** The message, the place, a code frame, and then related places, notes and help. */
export function renderFinding(finding: ReportedFinding, style: TextStyle): string {
  const paint = paletteOf(style.color);
  const gutter = " ".repeat(String(finding.line).length);
  const width = Math.max(MIN_COLUMNS, (style.columns ?? CODE_COLUMNS) - `${gutter} | `.length);
  const { lead, site, tail } = excerptOf(finding.site, width);
  const marks = " ".repeat(stringWidth(lead)) + tintOf(finding, style)("^".repeat(Math.max(1, stringWidth(site))));
  const frame = [`${paint.dim(`${finding.line} |`)} ${lead}${site}${tail}`, `${gutter} ${paint.dim("|")} ${marks}`];
  const lines = [
    renderTitle(finding, style),
    `${gutter}${paint.dim("-->")} ${singleLine(placeName(finding))}`,
    // A file that cannot be read has no line to show.
    ...(finding.site.text === "" ? [] : frame),
    ...renderRemarks(finding, `${gutter} `, style),
  ];
  return `${lines.join("\n")}\n`;
}

/** Without a code frame, since the fix's diff follows. */
export function renderProposal(finding: ReportedFinding, style: TextStyle): string {
  const place = ` ${paletteOf(style.color).dim("-->")} ${singleLine(placeName(finding))}`;
  return `${[renderTitle(finding, style), place, ...renderRemarks(finding, "  ", style)].join("\n")}\n`;
}

function renderTitle(finding: ReportedFinding, style: TextStyle): string {
  const message = paletteOf(style.color).bold(forTerminal(finding.message));
  return wrap(`${renderKind(finding, style)} ${message}`, style.columns);
}

/** Such as `skipped [template-file/set-order]`. */
export function renderKind(finding: ReportedFinding, style: TextStyle): string {
  const rule = paletteOf(style.color).dim(`[${ruleOf(finding)}]`);
  return `${tintOf(finding, style)(statusLabel(finding, style.written))} ${rule}`;
}

function renderRemarks({ related, notes, help }: ReportedFinding, indent: string, style: TextStyle): string[] {
  const paint = paletteOf(style.color);
  const remark = (label: string, text: string) => renderProse(`${indent}= ${paint.cyan(label)} `, text, style);
  const listed = style.verbose ? related : related.slice(0, MAX_RELATED);
  const unlisted = related.length - listed.length;
  return [
    ...listed.map((place) => remark("see", `${singleLine(placeName(place))}: ${place.message}`)),
    ...(unlisted > 0 ? [remark("see", `${unlisted} more with --verbose`)] : []),
    ...notes.map((note) => remark("note:", note)),
    ...(help === "" ? [] : [remark("help:", help)]),
  ];
}

/** Prose that hangs from a label. Commands are never wrapped, so that they can be copied. */
export function renderProse(label: string, prose: string, { color, columns }: TextStyle): string {
  const paint = paletteOf(color);
  const indent = " ".repeat(stringWidth(label));
  const lines = passagesOf(forTerminal(prose)).flatMap(({ kind, text }) =>
    kind === "commands"
      ? text.split("\n").map((command) => `  ${paint.cyan(command)}`)
      : wrap(text, columns && columns - indent.length).split("\n"),
  );
  return lines.map((line, index) => (index === 0 ? label : line && indent) + line).join("\n");
}

export function wrap(text: string, columns: number | undefined): string {
  return columns === undefined ? text : wrapAnsi(text, Math.max(MIN_COLUMNS, columns));
}

function tintOf(finding: ReportedFinding, { color }: TextStyle): (text: string) => string {
  const paint = paletteOf(color);
  return isFixed(finding) ? paint.green : paint.yellow;
}
