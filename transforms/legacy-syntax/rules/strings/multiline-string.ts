// A line break in a quoted string becomes `\n`, or the string a heredoc.
import { type Edit, indentAt, lineEndAt, replace, type Span, textOf } from "../../../../lib/core/source.ts";
import type { Expression, Template } from "../../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../../lib/hcl/syntax/document.ts";
import type { Visit } from "../../../../lib/hcl/syntax/walk.ts";
import { type FileIndex, formsOf, visitsInFile } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";
import { stripAfter } from "../../fix/edits.ts";

/** With fewer line breaks than this, a string reads well enough on one line. */
const LINES_FOR_HEREDOC = 3;

export function* multilineString({ file }: FileIndex) {
  if (formsOf(file, "newline-in-string").length === 0) return;
  for (const visit of visitsInFile(file)) {
    const { node } = visit;
    if (node.kind !== "template" || node.form !== "quoted") continue;
    // 0.11 read CRLF as LF.
    const escapes = matchesInText(file, node, /\r?\n/g).map((lineBreak) => replace(file, lineBreak, "\\n"));
    if (escapes.length === 0) continue;
    const isHeredoc = escapes.length >= LINES_FOR_HEREDOC && fitsHeredoc(file, node, visit);
    const edits = isHeredoc ? heredocEdits(file, node) : escapes;
    yield rejected(node, (fix) => fix.rewrite("legacy-string", "A quoted string cannot hold a line break.", edits));
  }
}

function matchesInText(file: Document, { parts }: Template, pattern: RegExp): Span[] {
  return parts.flatMap((part) =>
    Array.from(part.kind === "text" ? textOf(file, part).matchAll(pattern) : [], (match) => ({
      start: part.start + match.index,
      end: part.start + match.index + match[0].length,
    })),
  );
}

function fitsHeredoc(file: Document, node: Template, visit: Visit): boolean {
  const isPlain = node.parts.every((part) =>
    part.kind === "text"
      ? !/\r|\\[^n"\\]/.test(textOf(file, part).replaceAll("\\\\", ""))
      : part.kind === "interpolation" && !part.stripsBefore && !part.stripsAfter,
  );
  if (!isPlain || file.text[node.start] !== '"' || lineEndAt(file.text, node.end) !== "\n") return false;
  // A heredoc ends its line, which is harmless only inside an interpolation or at the end of an argument.
  let outer = visit.parent;
  const isObject = (around: Expression) =>
    around.kind === "object" || (around.kind === "call" && around.name === "map");
  while (outer && outer.node.kind !== "template" && !isObject(outer.node)) outer = outer.parent;
  return outer ? outer.node.kind === "template" : !visit.parent && file.text[node.end] === "\n";
}

function heredocEdits(file: Document, node: Template): Edit[] {
  const { start, end } = node;
  let marker = "EOT";
  while (textOf(file, node).includes(marker)) marker += "_";
  const last = node.parts.at(-1);
  const endsLine = last?.kind === "text" && last.value.endsWith("\n");
  const isChomped = last?.kind === "text" && !endsLine;
  const closer = { start: end - 1, end };
  const after = isChomped ? `\n${indentAt(file.text, start)})` : file.text[end] === "\n" ? "" : "\n";
  return [
    replace(file, { start, end: start + 1 }, `${isChomped ? "chomp(" : ""}<<${marker}\n`),
    ...matchesInText(file, node, /\\./g).map((escape) =>
      replace(file, escape, JSON.parse(`"${textOf(file, escape)}"`)),
    ),
    ...(last?.kind === "text" ? [] : [stripAfter(file, closer)]),
    replace(file, closer, `${endsLine ? "" : "\n"}${marker}${after}`),
  ];
}
