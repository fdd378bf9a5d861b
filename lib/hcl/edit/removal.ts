// Deleting blocks, arguments and items as a person would: with their lines, commas and own comments.
import { countWhile, type Edit, lineStart, nextLineStart, replace, type Span, textOf } from "../../core/source.ts";
import type { BodyItem, Expression, ObjectItem } from "../syntax/ast.ts";
import { codeLineStart } from "./comments.ts";
import { commentsIn, type Document } from "../syntax/document.ts";
import { jsonSpans } from "./json-removal.ts";
import { startsLine } from "./layout.ts";

export type Removable = BodyItem | ObjectItem | Expression;

/** Whether a comment is about the item that it stands beside or right above. */
export type Describes = (comment: string, item: Removable) => boolean;

const INLINE_COMMENTS = String.raw`(?:/\*(?:(?!\*/)[^\r\n])*\*/[ \t]*)*`;
const OWN_COMMA = new RegExp(String.raw`[ \t]*${INLINE_COMMENTS},[ \t]*`, "y");
const REST_OF_LINE = new RegExp(String.raw`[ \t]*${INLINE_COMMENTS}(?:(?:#|//)[^\n]*)?(?:\r?\n|$)`, "y");
const UP_TO_NEXT_TOKEN = /(?:\s|(?:#|\/\/)[^\n]*|\/\*[^]*?\*\/)*/y;
const UP_TO_CLOSER = /[ \t]*(?=[}\])])/y;
const LICENCE =
  /\bcopyright\b|©|\bSPDX-|\blicen[cs]ed (?:under|to)\b|\bsubject to the terms\b|\ball rights reserved\b/i;
const SPACES = /[ \t]*/y;
const LINE_END = /[ \t]*\r?\n/y;

/**
 * Pass everything that one fix removes from a file in one call: neighbours share commas and blank lines.
 * A comment on the item's line goes with it; a comment above goes only if `describes` says so.
 */
export function removeItems(file: Document, items: readonly Removable[], describes: Describes = () => false): Edit[] {
  const sorted = items.toSorted((a, b) => a.start - b.start);
  const spans = file.syntax === "json" ? jsonSpans(file, sorted) : nativeSpans(file, sorted, describes);
  return joined(spans).map((span) => erase(file, span));
}

/** Deletes a span, comments and all. */
export function erase(file: Document, span: Span): Edit {
  return { ...replace(file, span, ""), takesComments: true };
}

function nativeSpans(file: Document, items: readonly Removable[], describes: Describes): Span[] {
  const { text } = file;
  const itemAt = new Map(items.map((item) => [item.start, item]));
  const lines: Span[] = [];
  const pieces: Span[] = [];
  for (const span of withCommas(text, items)) {
    const end = endOfMatch(REST_OF_LINE, text, span.end);
    if (end === undefined || !startsLine(text, span.start)) {
      pieces.push(withSpaces(text, span));
      continue;
    }
    const [item, above] = [itemAt.get(span.start), commentAbove(file, span.start)];
    const start = item && above && describes(textOf(file, above), item) ? above.start : span.start;
    lines.push({ start: lineStart(text, start), end });
  }
  return [...runsOf(text, joined(lines)).flatMap((run) => withBlankLines(text, run)), ...pieces];
}

/** Each item takes one comma along: the one after it on its line, else the one before it, else one that starts a later line. */
function withCommas(text: string, items: readonly Span[]): Span[] {
  const spans: Span[] = [];
  for (const item of items) {
    const previous = spans.at(-1);
    if (previous && item.end <= previous.end) continue;
    const start = previous?.end === item.start ? (spans.pop()?.start ?? item.start) : item.start;
    const end = endOfMatch(OWN_COMMA, text, item.end);
    const [before, taken] = [spacesStart(text, start) - 1, spans.at(-1)?.end ?? 0];
    if (end !== undefined) spans.push({ start, end });
    else if (text[before] === "," && before >= taken) spans.push({ start: before, end: item.end });
    else spans.push({ start, end: item.end }, ...commaAfter(text, item.end));
  }
  return joined(spans);
}

function commaAfter(text: string, offset: number): Span[] {
  const start = endOfMatch(UP_TO_NEXT_TOKEN, text, offset) ?? offset;
  const end = endOfMatch(OWN_COMMA, text, start);
  return end === undefined ? [] : [{ start, end }];
}

/** Takes along the spaces that would be left at the end of a line, doubled, or between empty brackets. */
function withSpaces(text: string, { start, end }: Span): Span {
  const before = spacesStart(text, start);
  const closer = endOfMatch(UP_TO_CLOSER, text, end);
  if (closer !== undefined && /[{[(]/.test(text[before - 1] ?? "")) return { start: before, end: closer };
  const isLast = endOfMatch(REST_OF_LINE, text, end) !== undefined;
  if (isLast) return { start: before, end: spacesStart(text, end) };
  const isSpaced = before < start || start === lineStart(text, start);
  return { start, end: (isSpaced ? endOfMatch(SPACES, text, end) : undefined) ?? end };
}

function spacesStart(text: string, offset: number): number {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start;
}

function endOfMatch(sticky: RegExp, text: string, offset: number): number | undefined {
  sticky.lastIndex = offset;
  return sticky.test(text) ? sticky.lastIndex : undefined;
}

/** The unbroken run of whole-line comments right above the line of `offset`. */
export function commentAbove(file: Document, offset: number): Span | undefined {
  const { text, comments } = file;
  const line = codeLineStart(file, offset);
  let run: Span | undefined;
  for (let index = countWhile(comments, ({ end }) => end <= line) - 1; index >= 0; index--) {
    const comment = comments[index];
    const below = run ? lineStart(text, run.start) : line;
    if (!comment || !startsLine(text, comment.start) || endOfMatch(LINE_END, text, comment.end) !== below) break;
    run = { start: comment.start, end: run?.end ?? comment.end };
  }
  return run;
}

/** The comments that open a file and are about all of it: up to the end of a licence, or of a header for terraform-docs. */
export function headerOf(file: Document): Span | undefined {
  const first = file.body.items[0]?.start ?? file.text.length;
  const leading = commentsIn(file, { start: 0, end: first });
  const last = leading.findLast((comment, index) => {
    const text = textOf(file, comment);
    return LICENCE.test(text) || (index === 0 && /^\/\*(?:\*|.*\r?\n)/.test(text));
  });
  if (!last) return undefined;
  // The rest of a notice in line comments follows without a gap.
  let { end } = last;
  for (const next of textOf(file, last).startsWith("/*") ? [] : leading)
    if (next.start > end && endOfMatch(LINE_END, file.text, end) === lineStart(file.text, next.start)) end = next.end;
  return { start: 0, end };
}

function joined(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start <= last.end)
      result[result.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
    else result.push(span);
  }
  return result;
}

/** Lines to remove that only blank lines part, with the first such gap. */
interface Run extends Span {
  readonly gap?: Span;
}

function runsOf(text: string, lines: readonly Span[]): Run[] {
  const runs: Run[] = [];
  for (const { start, end } of lines) {
    const last = runs.at(-1);
    if (!last || text.slice(last.end, start).trim() !== "") runs.push({ start, end });
    else runs[runs.length - 1] = { start: last.start, end, gap: last.gap ?? { start: last.end, end: start } };
  }
  return runs;
}

/**
 * Takes along the blank lines that would be left doubled, or beside a bracket or an end of the file.
 * Neighbours that a blank line parted stay parted.
 */
function withBlankLines(text: string, { start, end, gap }: Run): Span[] {
  const isBlank = (from: number) => text.slice(from, nextLineStart(text, from)).trim() === "";
  const top = text.startsWith("\uFEFF") ? 1 : 0;
  let [before, after] = [start, end];
  while (before > top && isBlank(lineStart(text, before - 1))) before = lineStart(text, before - 1);
  while (after < text.length && isBlank(after)) after = nextLineStart(text, after);

  const isLast = after === text.length || /^\s*[}\])]/.test(text.slice(after, nextLineStart(text, after)));
  if (isLast) {
    const keepsNoFinalNewline = end === text.length && !text.endsWith("\n") && before > top;
    return [{ start: keepsNoFinalNewline ? before - (text[before - 2] === "\r" ? 2 : 1) : before, end }];
  }
  const isFirst = before === top || /[{[(]\s*$/.test(text.slice(lineStart(text, before - 1), before));
  if (before < start || isFirst) return [{ start, end: after }];
  return gap && after === end
    ? [
        { start, end: gap.start },
        { start: gap.end, end },
      ]
    : [{ start, end }];
}
