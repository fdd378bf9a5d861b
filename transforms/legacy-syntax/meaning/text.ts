// The text of strings and heredocs, where 0.11 read the same characters otherwise.
import { lineStart, matchesOf, type Span, type Splice, spliced, textOf } from "../../../lib/core/source.ts";
import { escapeQuoted } from "../../../lib/hcl/edit/layout.ts";
import type { Template, TemplatePart } from "../../../lib/hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../../../lib/hcl/syntax/document.ts";
import type { Differences } from "./convert.ts";

function matchesInText(file: Document, { parts }: Template, pattern: RegExp): (Span & { match: string })[] {
  const found = [];
  for (const part of parts) {
    for (const { index, 0: match } of part.kind === "text" ? matchesOf(textOf(file, part), pattern) : [])
      found.push({ start: part.start + index, end: part.start + index + match.length, match });
  }
  return found;
}

/** `isEvaluated` is false in a default and in a variable file, where 0.11 took all as text. */
export function signSplices(file: Document, node: Template, isEvaluated: boolean, found: Differences): Splice[] {
  const signs = matchesInText(file, node, /\$\$+\{?|%%+\{/g);
  if (isEvaluated && signs.length === 0) return [];
  if (isEvaluated && opensBrokenSequence(file, node, signs)) {
    found.doubts.add("To 0.11 `$$${` was a `$` and an interpolation, but what follows it here is none.");
    return [];
  }
  const splices = signs.flatMap(({ start, end, match }) => {
    const hasBrace = match.endsWith("{");
    const count = match.length - Number(hasBrace);
    let text = hasBrace ? match.charAt(0) + match : match;
    if (isEvaluated && match.startsWith("$")) {
      const half = "$".repeat(count >> 1);
      if (!hasBrace) text = "$".repeat(count - (count >> 1));
      else text = count % 2 === 0 ? `${half}\${` : `\${"${half}"}\${`;
    }
    if (text === match) return [];
    found.kept.add(
      isEvaluated && match.startsWith("$") ? "To 0.11 `$$` was `$`." : `To 0.11 \`${match}\` was no escape here.`,
    );
    return [{ start, end, text }];
  });
  const sequences = isEvaluated ? [] : node.parts.filter(({ kind }) => kind !== "text");
  if (sequences.length > 0) found.kept.add("To 0.11 `${` was text here.");
  return [
    ...splices,
    ...sequences.map((part) => ({ start: part.start, end: part.end, text: asText(file, node, part) })),
  ];
}

/** After an odd number of `$`, 0.11 read as an interpolation what the parser has taken for text. */
function opensBrokenSequence(file: Document, node: Template, signs: ReturnType<typeof matchesInText>): boolean {
  const openers = signs.flatMap((sign) => (/^(?:\$\$)+\$\{$/.test(sign.match) ? { ...sign, text: "${" } : []));
  if (openers.length === 0 || file.syntax === "json") return false;
  return !parseDocument({ path: "argument.tf", text: `value = ${spliced(file, node, openers)}\n` }).ok;
}

/** 0.11 decoded no escape between `${` and its brace. A directive was text like any other. */
function asText(file: Document, { form }: Template, part: TemplatePart): string {
  const text = textOf(file, part).replaceAll("\r\n", "\n");
  if (form !== "quoted") return text.replace(/[$%](?=\{)/g, "$&$&");
  return escapeQuoted(part.kind === "directive" ? text.replace(/\\(["\\])/g, "$1") : text);
}

/** `isJson` is for a document that a provider compares by its content, whatever its white space. */
export function heredocSplices(file: Document, node: Template, isJson: boolean, found: Differences): Splice[] {
  const { form, contentStart, contentEnd } = node;
  if (form === "quoted" || isJson || lineStart(file.text, contentEnd) !== contentEnd) return [];
  const splices: Splice[] = matchesInText(file, node, /\r(?=\n)/g).map(({ start, end }) => ({ start, end, text: "" }));
  if (splices.length > 0) found.kept.add("To 0.11 the line ends of a heredoc were always LF.");
  const margin = /^[ \t]*/.exec(file.text.slice(contentEnd, node.end))?.[0] ?? "";
  if (form === "heredoc") {
    if (margin === "") return splices;
    found.kept.add("To 0.11 the indentation before a heredoc's marker was part of its text.");
    return [...splices, { start: contentEnd, end: contentEnd, text: `\${"${margin.replaceAll("\t", "\\t")}"~}\n` }];
  }

  // 0.11 took off the marker's indentation if every line had it. Now the least of the lines that are not blank goes.
  const starts = [contentStart, ...matchesInText(file, node, /\n/g).map(({ end }) => end)].filter(
    (at) => at < contentEnd,
  );
  const lines = starts.map((start) => {
    const [, indent = "", lineEnd] =
      /^([ \t]*)(\r?\n)?/.exec(file.text.slice(start, file.text.indexOf("\n", start) + 1)) ?? [];
    return { start, indent, isBlank: lineEnd !== undefined };
  });
  const was = textOf(file, { start: contentStart, end: contentEnd })
    .split("\n")
    .slice(0, -1)
    .every((line) => line.startsWith(margin))
    ? margin.length
    : 0;
  const is = lines.reduce((least, { indent, isBlank }) => (isBlank ? least : Math.min(least, indent.length)), Infinity);
  if (lines.every(({ isBlank }) => was === (isBlank ? 0 : is))) return splices;
  found.kept.add("0.11 took the indentation of the marker off a `<<-` heredoc, and only if every line had it.");
  const margins = was === 0 ? [] : lines.map(({ start }) => ({ start, end: start + was, text: "" }));
  return [...splices, { start: node.start + 2, end: node.start + 3, text: "" }, ...margins];
}

/** Outside `${}`, 0.11 read a whole number with a leading zero as octal. */
export function octalValue(text: string): number | undefined {
  return /^0+[0-7]+$/.test(text) && Number(text) > 7 ? Number.parseInt(text, 8) : undefined;
}
