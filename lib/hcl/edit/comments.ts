// Comments may stand between any two tokens. Code that is matched as text, or replaced, has to allow for them.
import {
  lastWhile,
  type Edit,
  indentAt,
  insert,
  lineEndAt,
  lineStart,
  nextLineStart,
  type Span,
  spliced,
  textOf,
} from "../../core/source.ts";
import type { Body } from "../syntax/ast.ts";
import { commentsIn, type Document } from "../syntax/document.ts";
import { visitsIn } from "../syntax/walk.ts";

/** The bound keeps a search linear in a file whose every line is a comment that ends like a token. */
const GAP = String.raw`\s*(?:(?:/\*[^*]*\*+(?:[^/*][^*]*\*+)*/|(?:#|//)[^\n]*\n)\s*){0,500}`;

/** For a search of unparsed text: each space in `pattern` stands for whatever may part two tokens, or for nothing. */
export function tokenPattern({ source, flags }: RegExp): RegExp {
  return new RegExp(source.replaceAll(" ", GAP), flags);
}

/** The text of a span with no comments and no whitespace, to compare and not to write. */
export function denseText(file: Document, span: Span): string {
  const comments = commentsIn(file, span).map((comment) => ({ ...comment, text: "" }));
  return spliced(file, span, comments).replace(/\s+/g, "");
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

/** Gives a test that passes as often as new text has a whole copy of a comment. A copy may be indented anew. */
export function copiesIn(text: string, comments: readonly string[]): (comment: string) => boolean {
  const flat = (comment: string) => comment.replace(/\s+/g, " ").trimEnd();
  const copies = new Map(comments.map((comment) => [flat(comment), 0]));
  const candidates = /(?:#|\/\/)[^\n]*|\/\*[^]*?\*\//g;
  for (let match; (match = candidates.exec(text));) {
    const count = copies.get(flat(match[0]));
    // What only looks like a comment, such as the `//` of a URL, may have a real one after it.
    if (count === undefined) candidates.lastIndex = match.index + 1;
    else copies.set(flat(match[0]), count + 1);
  }
  return (comment) => {
    const left = copies.get(flat(comment)) ?? 0;
    copies.set(flat(comment), left - 1);
    return left > 0;
  };
}

/** Insertions that put each comment which the sorted `edits` would lose on a line of its own, above its code. */
export function liftLostComments(file: Document, edits: readonly Edit[]): Edit[] {
  const commentsOf = (edit: Edit) =>
    edit.takesComments ? [] : commentsIn(file, edit).map((span) => textOf(file, span));
  let takeAnyCopy: ((comment: string) => boolean) | undefined;
  return edits.flatMap((edit) => {
    const comments = commentsOf(edit);
    if (comments.length === 0) return [];
    // Most copies are in the edit itself, which spares a search of all the others.
    const takeOwnCopy = copiesIn(edit.text, comments);
    const lost = comments.filter((comment) => {
      if (takeOwnCopy(comment)) return false;
      takeAnyCopy ??= copiesIn(edits.map(({ text }) => text).join("\n"), edits.flatMap(commentsOf));
      return !takeAnyCopy(comment);
    });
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
  const last = lastWhile(sorted, ({ start }) => start < offset);
  return last && offset < last.end ? last : undefined;
}

function templateAround({ items }: Body, offset: number): Span | undefined {
  const item = spanAround(items, offset);
  if (item?.kind !== "attribute") return item && templateAround(item.body, offset);
  return visitsIn(item.value).find(({ node }) => node.kind === "template" && spanAround([node], offset))?.node;
}
