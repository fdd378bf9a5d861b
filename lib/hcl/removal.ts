// Deleting blocks, arguments and items as a person would: with their lines, commas and own comments.
import { findNodeAtOffset, type Node } from "jsonc-parser";
import { groupBy } from "../memo.ts";
import { countWhile, type Edit, lineStart, nextLineStart, replace, type Span, textOf } from "../source.ts";
import type { Block, BodyItem, Expression, ObjectItem } from "./ast.ts";
import type { Document } from "./document.ts";
import { parseJson } from "./json-parser.ts";
import { startsLine } from "./layout.ts";

export type Removable = BodyItem | ObjectItem | Expression;

/** Whether a comment is about the item that it stands beside or right above. */
export type Describes = (comment: string, item: Removable) => boolean;

const REST_OF_LINE = /[ \t]*,?[ \t]*((?:\/\*.*?\*\/[ \t]*)*(?:(?:#|\/\/).*)?)(?:\r?\n|$)/y;
const LEADING_COMMA = /,[ \t]*$/;
const TRAILING_COMMA = /[ \t]*,[ \t]*/y;

/**
 * Pass everything that one fix removes from a file in one call: neighbours share commas and blank lines.
 * A comment on the item's line goes with it; a comment above goes only if `describes` says so.
 */
export function removeItems(file: Document, items: readonly Removable[], describes: Describes = () => false): Edit[] {
  const sorted = items.toSorted((a, b) => a.start - b.start);
  const spans = file.syntax === "json" ? jsonSpans(file, sorted) : nativeSpans(file, sorted, describes);
  return joined(spans).map((span) => replace(file, span, ""));
}

function nativeSpans(file: Document, items: readonly Removable[], describes: Describes): Span[] {
  const { text } = file;
  const lines: Span[] = [];
  const pieces: Span[] = [];
  for (const item of items) {
    REST_OF_LINE.lastIndex = TRAILING_COMMA.lastIndex = item.end;
    if (startsLine(text, item.start) && REST_OF_LINE.test(text)) {
      const end = REST_OF_LINE.lastIndex;
      const above = commentAbove(file, item.start);
      lines.push({
        start: lineStart(text, above && describes(textOf(file, above), item) ? above.start : item.start),
        end,
      });
    } else {
      pieces.push({ start: item.start, end: TRAILING_COMMA.test(text) ? TRAILING_COMMA.lastIndex : item.end });
    }
  }
  const withCommas = joined(pieces).map(({ start, end }) => {
    const isLast = !text.slice(start, end).trimEnd().endsWith(",");
    const comma = isLast ? LEADING_COMMA.exec(text.slice(lineStart(text, start), start)) : null;
    return { start: start - (comma?.[0].length ?? 0), end };
  });
  return [...joined(lines, text).map((span) => withBlankLines(text, span)), ...withCommas];
}

/** The unbroken run of whole-line comments right above the line of `offset`. */
export function commentAbove({ text, comments }: Document, offset: number): Span | undefined {
  let run: Span | undefined;
  for (let index = countWhile(comments, ({ end }) => end <= offset) - 1; index >= 0; index--) {
    const comment = comments[index];
    const below = lineStart(text, run?.start ?? offset);
    if (!comment || !startsLine(text, comment.start) || text.slice(comment.end, below).replace(/[ \t\r]/g, "") !== "\n")
      break;
    run = { start: comment.start, end: run?.end ?? comment.end };
  }
  return run;
}

/** Joins spans that touch or, given the text, that only whitespace parts. */
function joined(spans: readonly Span[], text?: string): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    const touches = last && (span.start <= last.end || text?.slice(last.end, span.start).trim() === "");
    if (touches) result[result.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
    else result.push(span);
  }
  return result;
}

/** Takes along the blank lines that would be left doubled, or beside a bracket or an end of the file. */
function withBlankLines(text: string, { start, end }: Span): Span {
  const isBlank = (from: number) => text.slice(from, nextLineStart(text, from)).trim() === "";
  const top = text.startsWith("\uFEFF") ? 1 : 0;
  let [before, after] = [start, end];
  while (before > top && isBlank(lineStart(text, before - 1))) before = lineStart(text, before - 1);
  while (after < text.length && isBlank(after)) after = nextLineStart(text, after);

  const isLast = after === text.length || /^\s*[}\])]/.test(text.slice(after, nextLineStart(text, after)));
  if (isLast) {
    const keepsNoFinalNewline = end === text.length && !text.endsWith("\n") && before > top;
    return { start: keepsNoFinalNewline ? before - (text[before - 2] === "\r" ? 2 : 1) : before, end };
  }
  const isFirst = before === top || /[{[(]\s*$/.test(text.slice(lineStart(text, before - 1), before));
  return { start, end: before < start || isFirst ? after : end };
}

function jsonSpans(file: Document, items: readonly Removable[]): Span[] {
  const root = parseJson(file.text);
  const doomed = new Set<Node>();
  for (const item of items) {
    const found = findNodeAtOffset(root, item.start);
    const node = found?.parent?.type === "property" ? found.parent : found;
    if (node) doomed.add(node);
    if (node && "kind" in item && item.kind === "block") addEmptiedLabels(node, item, doomed);
  }
  return [...groupBy(doomed, ({ parent }) => parent)].flatMap(([parent, nodes]) => {
    const siblings = parent?.children ?? [];
    const lastKept = siblings.findLast((sibling) => !doomed.has(sibling));
    if (!lastKept) return parent ? [{ start: parent.offset + 1, end: parent.offset + parent.length - 1 }] : [];
    return nodes.map((node) =>
      node.offset < lastKept.offset
        ? { start: node.offset, end: siblings[siblings.indexOf(node) + 1]?.offset ?? node.offset }
        : { start: lastKept.offset + lastKept.length, end: node.offset + node.length },
    );
  });
}

/** Terraform rejects `"data": { "template_file": {} }`, so the levels of labels go with their last block. */
function addEmptiedLabels(node: Node, block: Block, doomed: Set<Node>): void {
  const holdsType = ({ offset, length }: Node) => offset < block.typeEnd && block.typeEnd <= offset + length;
  for (let at = node; !holdsType(at) && at.parent?.children?.every((child) => doomed.has(child));) {
    at = at.parent.parent?.type === "property" ? at.parent.parent : at.parent;
    doomed.add(at);
  }
}
