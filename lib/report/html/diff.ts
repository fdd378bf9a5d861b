// Code for the page: a hunk side by side, or the lines of a skipped site.
import type { ReportedFinding } from "../../engine/result.ts";
import { nextLineStart } from "../../core/source.ts";
import { escapeHtml } from "../escape.ts";
import { excerptOf } from "../excerpt.ts";
import type { Hunk } from "../hunks.ts";
import { type MarkedLine, type Piece, type Stretch, stretchesOf } from "../words.ts";
import { rowsOf } from "./rows.ts";

const EXCERPT_COLUMNS = 240;
const EXCERPT_LINES = 6;

/** So much is shown at each end of a long unchanged part of a line. */
const PIECE_END = 300;

export function renderHunk(hunk: Hunk): string {
  return `<div class="code">${stretchesOf(hunk).map(renderStretch).join("")}</div>`;
}

/** Old and new cells alternate, so that a row grows with the taller of the two. */
function renderStretch(stretch: Stretch): string {
  const rows = rowsOf(stretch).map(([before, after]) =>
    stretch.isChanged
      ? cell(before, "removed", "del") + cell(after, "added", "ins")
      : cell(before, "same") + cell(after, "same copy"),
  );
  return `<div class="pairs">${rows.join("\n")}</div>`;
}

function cell(line: MarkedLine | undefined, kind: string, markTag = "mark"): string {
  if (!line) return '<div class="line blank"></div>';
  // A changed line without marks may be new throughout, so none of it is cut.
  const plain = kind.startsWith("same") || line.pieces.some(({ isMarked }) => isMarked) ? shortened : escapeHtml;
  const render = ({ text, isMarked }: Piece) =>
    isMarked ? `<${markTag}>${escapeHtml(text)}</${markTag}>` : plain(text);
  return numbered(line.number, kind, line.pieces.map(render).join(""));
}

function shortened(text: string): string {
  if (text.length <= PIECE_END * 4) return escapeHtml(text);
  const gap = `<span class="gap">${text.length - PIECE_END * 2} more characters</span>`;
  return escapeHtml(text.slice(0, PIECE_END)) + gap + escapeHtml(text.slice(-PIECE_END));
}

/** The site's first line, and the lines after it up to the end of the paragraph. */
export function renderSite({ site, line }: ReportedFinding): string {
  if (site.text === "") return '<div class="code"></div>';
  const first = excerptOf(site, EXCERPT_COLUMNS);
  const lines = [
    numbered(line, "site", `${escapeHtml(first.lead)}<mark>${escapeHtml(first.site)}</mark>${escapeHtml(first.tail)}`),
  ];
  for (let at = nextLineStart(site.text, site.start); lines.length < EXCERPT_LINES; at = nextLineStart(site.text, at)) {
    const { tail } = excerptOf({ text: site.text, start: at, end: at }, EXCERPT_COLUMNS);
    if (tail === "") break;
    lines.push(numbered(line + lines.length, "same", escapeHtml(tail)));
  }
  return `<div class="code">${lines.join("\n")}</div>`;
}

function numbered(number: number, kind: string, html: string): string {
  return `<div class="line ${kind}" data-line="${number}">${html}</div>`;
}
