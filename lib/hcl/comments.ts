// Comments may stand between any two tokens. Code that is matched as text, or replaced, has to allow for them.
import {
  countWhile,
  type Edit,
  indentAt,
  insert,
  lineEndAt,
  lineStart,
  nextLineStart,
  type Span,
  textOf,
} from "../source.ts";
import type { Body } from "./ast.ts";
import { commentsIn, type Document } from "./document.ts";
import { visitsIn } from "./walk.ts";

/** The bound keeps a search linear in a file whose every line is a comment that ends like a token. */
const GAP = String.raw`\s*(?:(?:/\*[^*]*\*+(?:[^/*][^*]*\*+)*/|(?:#|//)[^\n]*\n)\s*){0,500}`;

/** For a search of unparsed text: each space in `pattern` stands for whatever may part two tokens, or for nothing. */
export function tokenPattern({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replaceAll(" ", GAP), flags);
}

/** The text of a span with no comments and no whitespace, to compare and not to write. */
export function denseText(file: Document, span: Span): string {
  let [text, at] = ["", span.start];
  for (const { start, end } of commentsIn(file, span)) [text, at] = [text + file.text.slice(at, start), end];
  return (text + file.text.slice(at, span.end)).replace(/\s+/g, "");
}

/** Like `lineStart`, but a line break inside a comment starts no line. */
export function codeLineStart({ text, comments }: Document, offset: number): number {
  let start = lineStart(text, offset);
  for (let comment; (comment = spanAround(comments, start));) start = lineStart(text, comment.start);
  return start;
}

/** Where the line at `offset` ends, before its line break. One inside a comment ends no line. */
export function codeLineEnd({ text, comments }: Document, offset: number): number {
  const endAfter = (from: number) => from + text.slice(from, nextLineStart(text, from)).search(/\r?\n|$/);
  let end = endAfter(offset);
  for (let comment; (comment = spanAround(comments, end));) end = endAfter(comment.end);
  return end;
}

/** Whether nothing but comments stands before `offset` on its line. */
export function opensLine(file: Document, offset: number): boolean {
  return denseText(file, { start: codeLineStart(file, offset), end: offset }) === "";
}

/** Insertions that put each comment which the sorted `edits` would lose on a line of its own, above its code. */
export function liftLostComments(file: Document, edits: readonly Edit[]): Edit[] {
  // A copy may be indented anew.
  const flat = (text: string) => text.replace(/\s+/g, " ");
  const copies = new Map<string, number>();
  let written: string | undefined;
  const takeCopyOf = (comment: string) => {
    written ??= edits.map(({ text }) => flat(text)).join("\n");
    const left = copies.get(comment) ?? written.split(comment).length - 1;
    copies.set(comment, left - 1);
    return left > 0;
  };
  return edits.flatMap((edit) => {
    const comments = edit.takesComments ? [] : commentsIn(file, edit).map((span) => textOf(file, span));
    // Most copies are in the edit itself, which spares a search of all the others.
    const own = comments.length > 0 ? flat(edit.text) : "";
    const lost = comments.filter((comment) => !own.includes(flat(comment)) && !takeCopyOf(flat(comment)));
    if (lost.length === 0) return [];
    const line = freeLineAbove(file, edits, edit.start);
    const [indent, lineEnd] = [indentAt(file.text, line), lineEndAt(file.text, line)];
    return insert(file, line, lost.map((comment) => indent + comment + lineEnd).join(""));
  });
}

/** The nearest start of a line, at or before `offset`, that is in no string, comment or edit. */
function freeLineAbove(file: Document, edits: readonly Edit[], offset: number): number {
  for (let line = codeLineStart(file, offset); ;) {
    const around = spanAround(edits, line) ?? templateAround(file.body, line);
    if (!around) return line;
    line = codeLineStart(file, around.start);
  }
}

function spanAround<Item extends Span>(sorted: readonly Item[], offset: number): Item | undefined {
  const last = sorted[countWhile(sorted, ({ start }) => start < offset) - 1];
  return last && offset < last.end ? last : undefined;
}

function templateAround({ items }: Body, offset: number): Span | undefined {
  const item = spanAround(items, offset);
  if (item?.kind !== "attribute") return item && templateAround(item.body, offset);
  return visitsIn(item.value).find(({ node }) => node.kind === "template" && spanAround([node], offset))?.node;
}
