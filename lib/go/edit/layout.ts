// Where a node's own lines and comments lie, and how to indent text that moves.
import { indentAt, lineStart, nextLineStart, type Span } from "../../core/source.ts";
import type { GoNode } from "../syntax/node.ts";
import { codeOf, COMMENT_OR_STRING } from "../syntax/text.ts";

export function startsLine({ file: { text } }: GoNode, offset: number): boolean {
  return text.slice(lineStart(text, offset), offset).trim() === "";
}

export function isMultiline(node: GoNode): boolean {
  return node.text.includes("\n");
}

/** A node with the comments on the lines directly above it. */
export function withLeadingComments(node: GoNode): Span {
  const { parent, file } = node;
  const before = parent?.children[parent.children.indexOf(node) - 1]?.end ?? parent?.start ?? 0;
  let { start } = node;
  for (const comment of commentsIn(node, { start: before, end: node.start }).toReversed()) {
    if (!startsLine(node, comment.start) || /\n\s*\n/.test(file.text.slice(comment.end, start))) break;
    start = comment.start;
  }
  return { start, end: node.end };
}

/** The comments in a span of the node's file, which must start and end between tokens. */
export function commentsIn({ file }: GoNode, { start, end }: Span): Span[] {
  return [...file.text.slice(start, end).matchAll(COMMENT_OR_STRING)]
    .filter(([text]) => text.startsWith("/"))
    .map(({ 0: text, index }) => ({ start: start + index, end: start + index + text.trimEnd().length }));
}

/** The comma and the comment that follow a node on its line. */
export function tailOf(node: GoNode): { readonly end: number; readonly comment: string } {
  const rest = node.file.text.slice(node.end, nextLineStart(node.file.text, node.end));
  const [tail = "", comment = ""] = /^(?:[ \t]*[,;])?(?:[ \t]*(\/\/.*|\/\*.*?\*\/(?=\s*$)))?/.exec(rest) ?? [];
  return { end: node.end + tail.length, comment };
}

/** What to delete to remove an element or a statement with its comments, and its lines if it has them to itself. */
export function removalOf(node: GoNode): Span {
  const { text } = node.file;
  const [{ start }, { end }] = [withLeadingComments(node), tailOf(node)];
  const after = nextLineStart(text, end);
  if (!startsLine(node, start) || text.slice(end, after).trim() !== "") {
    return { start, end: end + (/^ */.exec(text.slice(end, after))?.[0].length ?? 0) };
  }
  const first = lineStart(text, start);
  const above = lineStart(text, first - 1);
  // A blank line above would be left before a closing bracket or another blank line.
  const strandsBlank =
    text.slice(above, first).trim() === "" && /^[ \t]*[})\r\n]/.test(text.slice(after, nextLineStart(text, after)));
  return { start: strandsBlank ? above : first, end: after };
}

export function hasBlankLineAbove(node: GoNode): boolean {
  const { text } = node.file;
  const { start } = withLeadingComments(node);
  const first = lineStart(text, start);
  return startsLine(node, start) && text.slice(lineStart(text, first - 1), first).trim() === "";
}

export function indentOf(node: GoNode): string {
  return indentAt(node.file.text, node.start);
}

/** One level of indentation in the node's file. */
export function indentUnit({ file }: GoNode): string {
  return /[{(]\r?\n([ \t]+)\S/.exec(codeOf(file))?.[1]?.replace(/^\t.*/, "\t") ?? "\t";
}

const INDENT_OR_TOKEN = new RegExp(`${COMMENT_OR_STRING.source}|\\n(?![\\r\\n])[ \\t]*`, "g");

/** Swaps the indentation of every line but the first. Raw strings keep their content. */
export function reindent(text: string, from: string, to: string): string {
  const shift = (line: string) => `\n${to}${line.slice(line.startsWith(from, 1) ? 1 + from.length : 1)}`;
  return text.replaceAll(INDENT_OR_TOKEN, (match) =>
    /^(\n|\/\*)/.test(match) ? match.replaceAll(/\n(?![\r\n])[ \t]*/g, shift) : match,
  );
}
