// New text in the style of the file that it goes into.
import { memoize } from "../../core/memo.ts";
import { type Edit, indentAt, insert, lineEndAt, lineStart, replace, type Span } from "../../core/source.ts";
import type { Block, Expression, Parentheses } from "../syntax/ast.ts";
import { codeLineEnd, codeLineStart } from "./comments.ts";
import { commentsIn, type Document } from "../syntax/document.ts";
import { isName } from "../syntax/scanner.ts";
import { visitsIn } from "../syntax/walk.ts";

/** One level of indentation. */
export const indentUnit = memoize(({ text, body, syntax }: Document): string => {
  if (syntax === "json") return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  for (const block of body.items) {
    const first = block.kind === "block" ? block.body.items[0] : undefined;
    if (!first || !startsLine(text, first.start)) continue;
    const unit = indentAt(text, first.start).slice(indentAt(text, block.start).length);
    if (unit !== "") return unit;
  }
  return "  ";
});

export function startsLine(text: string, offset: number): boolean {
  return lineStart(text, offset) + indentAt(text, offset).length === offset;
}

export function isMultiline(text: string, { start, end }: Span): boolean {
  return text.slice(start, end).includes("\n");
}

/** Text for the inside of a quoted string, in which it stays text. */
export function escapeQuoted(value: string): string {
  return JSON.stringify(value)
    .slice(1, -1)
    .replace(/\\([\\bf])/g, (escape, char) => (char === "\\" ? escape : char === "b" ? "\\u0008" : "\\u000c"))
    .replace(/([$%])\{/g, "$1$1{");
}

export function quote(value: string): string {
  return `"${escapeQuoted(value)}"`;
}

/** An object key: bare where the syntax allows. */
export function objectKey(name: string): string {
  return isName(name) && name !== "for" ? name : quote(name);
}

/** Whether `node` needs parentheses to be an operand or to take steps. */
export function isCompound(node: Expression): boolean {
  return node.kind === "conditional" || node.kind === "binary" || node.kind === "unary";
}

/** Whether a `${…}` inside an interpolation has to leave parentheses behind. In an object, a line break ends an item. */
export function keepsParentheses(text: string, { start, inner, end }: Parentheses): boolean {
  // Inside the brackets of a call, a collection or a string, a line break does no harm.
  const first = inner.kind === "call" ? inner.open : inner.kind === "traversal" ? inner.end : inner.start;
  return isCompound(inner) || isMultiline(text, { start, end: first }) || isMultiline(text, { start: inner.end, end });
}

/** Such a line break would end an argument or an item. One inside a comment ends nothing. */
export function breaksOutsideBrackets(file: Document, node: Expression): boolean {
  const breaks = (span: Span) => {
    const comments = commentsIn(file, span);
    const starts = [span.start, ...comments.map(({ end }) => end)];
    return starts.some((start, index) => isMultiline(file.text, { start, end: comments[index]?.start ?? span.end }));
  };
  const between = (parts: readonly Expression[]) =>
    parts.some(
      (part, index) =>
        breaks({ start: parts[index - 1]?.end ?? node.start, end: part.start }) || breaksOutsideBrackets(file, part),
    );
  switch (node.kind) {
    case "conditional":
      return between([node.condition, node.whenTrue, node.whenFalse]);
    case "binary":
      return between([node.left, node.right]);
    case "unary":
      return between([node.operand]);
    case "call":
      return breaks({ start: node.start, end: node.open });
    case "traversal":
      return between([node.source]) || breaks({ start: node.source.end, end: node.end });
    default:
      return false;
  }
}

/** Nothing can follow such an expression on its line. */
export function endsInHeredoc(expression: Expression): boolean {
  const isHeredoc = (node: Expression) =>
    node.kind === "template" && (node.form === "heredoc" || node.form === "indented");
  return visitsIn(expression).some(({ node }) => isHeredoc(node) && node.end === expression.end);
}

/** Replaces part of an expression with native expression text, which a JSON string needs escaped. */
export function replaceCode(file: Document, span: Span, code: string): Edit {
  return replace(file, span, file.syntax === "json" ? JSON.stringify(code).slice(1, -1) : code);
}

/** Lines written with two spaces a level, in the indentation and line ends of the file at `offset`. */
export function layOut(file: Document, offset: number, lines: readonly string[], indent = ""): string {
  const [unit, lineEnd] = [indentUnit(file), lineEndAt(file.text, offset)];
  const indented = (line: string) => line.replace(/^(?: {2})*/, (spaces) => indent + unit.repeat(spaces.length / 2));
  return lines.map((line) => (line === "" ? "" : indented(line)) + lineEnd).join("");
}

/** Adds lines at the end of a native block, opening up a one-line block first. A leading `""` sets them apart. */
export function appendToBlock(file: Document, block: Block, lines: readonly string[]): Edit[] {
  const { text } = file;
  const { start, end, items } = block.body;
  const [first] = items;
  const outer = indentAt(text, block.start);
  const inner = first && startsLine(text, first.start) ? indentAt(text, first.start) : outer + indentUnit(file);
  const lineEnd = lineEndAt(text, start);
  const close = end - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const needsGap = first !== undefined && !/\n\s*\n/.test(text.slice(contentEnd, close));
  const added = layOut(file, start, lines[0] === "" && !needsGap ? lines.slice(1) : lines, inner);
  if (startsLine(text, close)) return [insert(file, lineStart(text, close), added)];

  const ending = replace(file, { start: contentEnd, end: close }, lineEnd + added + outer);
  if (!first || codeLineStart(file, first.start) > start) return [ending];
  const contentStart = commentsIn(file, { start, end: first.start })[0]?.start ?? first.start;
  return [replace(file, { start: start + 1, end: contentStart }, lineEnd + inner), ending];
}

/** Adds lines below a top-level native block, before its line end: the last line of a file may have none. */
export function appendAfterBlock(file: Document, block: Block, lines: readonly string[]): Edit {
  const lineEnd = lineEndAt(file.text, block.start);
  const text = lineEnd + layOut(file, block.start, lines).slice(0, -lineEnd.length);
  return { ...insert(file, codeLineEnd(file, block.end), text), stacks: true };
}

/** Adds `"name": json` as the last property of the JSON object at `object`. */
export function appendJsonProperty(file: Document, object: Span, name: string, json: string): Edit {
  const { text } = file;
  const contentEnd = text.slice(0, object.end - 1).trimEnd().length;
  const comma = contentEnd > object.start + 1 ? "," : "";
  const space = isMultiline(text, object)
    ? lineEndAt(text, object.start) + indentAt(text, object.end - 1) + indentUnit(file)
    : comma && " ";
  return insert(file, contentEnd, `${comma}${space}${JSON.stringify(name)}: ${json}`);
}
