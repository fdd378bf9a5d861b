// Strings and heredocs that 1.x cannot read, rewritten so that their values stay the same.
import type { Block, Expression, LegacyForm, Template } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { escapeQuoted, keepsParentheses } from "../../lib/hcl/edit/layout.ts";
import { attributeOf } from "../../lib/hcl/syntax/query.ts";
import { decodeOldEscape } from "../../lib/hcl/syntax/template-parser.ts";
import { type Visit, visitsIn, walk, walkAttributes } from "../../lib/hcl/syntax/walk.ts";
import { type Edit, indentAt, insert, lineEndAt, replace, type Span, textOf } from "../../lib/core/source.ts";
import { quotedKey } from "./names.ts";
import { rejected, type Site, type Verdict } from "./site.ts";

/** With fewer line breaks than this, a string reads well enough on one line. */
const LINES_FOR_HEREDOC = 3;

export function stringSites(file: Document): Site[] {
  const sites: Site[] = [];
  const nodes = new Map<number, Visit>();
  walkAttributes(file.body, ({ value }) =>
    walk(value, (visit) => {
      const { node } = visit;
      if (node.kind === "template" || node.kind === "parentheses") nodes.set(node.start, visit);
      if (node.kind !== "template" || node.form !== "quoted") return;
      const edits = multilineEdits(file, node, visit);
      if (edits.length > 0) sites.push(rejected(node, fix("A quoted string cannot hold a line break.", edits)));
    }),
  );
  for (const form of file.legacy) {
    const verdict = verdictOn(file, form, nodes.get(form.start));
    if (verdict) sites.push(rejected(form, verdict));
  }
  return sites;
}

/** 0.11 never evaluated a description, so `${` was text there. */
export function descriptionSites(file: Document, { type, body }: Block): Site[] {
  const node = type === "variable" || type === "output" ? attributeOf(body, "description")?.value : undefined;
  if (node?.kind !== "template") return [];
  const refers = node.parts.some(
    (part) => part.kind === "interpolation" && visitsIn(part.expression).some((at) => at.node.kind === "variable"),
  );
  if (!refers) return [];
  const sequences = node.parts.filter((part) => part.kind !== "text");
  const isPlain = sequences.every((part) => /^\$\{[^"\\\n{]*$/.test(textOf(file, part)));
  const message = "A description cannot hold an interpolation.";
  const edits = sequences.map(({ start }) => insert(file, start, "$"));
  return [rejected(node, isPlain ? fix(message, edits) : byHand(message, "Write `$${` to keep it as text."))];
}

function fix(message: string, edits: readonly Edit[]): Verdict {
  return { code: "legacy-string", message, edits };
}

function byHand(message: string, help: string): Verdict {
  return { code: "no-modern-form", message, help };
}

function verdictOn(file: Document, form: LegacyForm, visit: Visit | undefined): Verdict | undefined {
  const { kind, start, end } = form;
  const node = visit?.node;
  if (kind === "invalid-key") return quotedKey(file, form);
  if (kind === "plain-percent")
    return fix("`%{` starts a directive, unless it is doubled.", [insert(file, start, "%")]);
  if (kind === "old-escape") {
    const char = decodeOldEscape(file.text.slice(start + 1, end));
    // Written as itself, one of these could join its neighbours in a `${`.
    const text = /[$%{]/.test(char) ? `\\u00${char.charCodeAt(0).toString(16)}` : escapeQuoted(char);
    return fix(`\`${textOf(file, form)}\` is no longer an escape sequence.`, [replace(file, form, text)]);
  }
  if (kind === "nested-interpolation" && node?.kind === "parentheses") {
    const [opener, closer] = keepsParentheses(file.text, node) ? ["(", ")"] : ["", ""];
    const edits = [replace(file, { start, end: start + 2 }, opener), replace(file, { start: end - 1, end }, closer)];
    return fix("`${` is not allowed inside an interpolation.", edits);
  }
  if (node?.kind !== "template") return undefined;
  if (kind === "escaped-quotes") return unescapeQuotes(file, node);
  return kind === "marker-after-text" ? endHeredoc(file, node) : undefined;
}

function unescapeQuotes(file: Document, { start, end, parts }: Template): Verdict {
  const message = "Quotes inside an interpolation take no backslash.";
  if (parts.some((part) => part.kind === "text" && textOf(file, part).includes("\\"))) {
    return byHand(message, "Remove those backslashes, and check the other escapes: they may be doubled too.");
  }
  return fix(message, [
    replace(file, { start, end: start + 1 }, ""),
    replace(file, { start: end - 2, end: end - 1 }, ""),
  ]);
}

function endHeredoc(file: Document, node: Template): Verdict {
  const message = "The marker that ends a heredoc needs a line of its own.";
  if (node.form === "indented") {
    return byHand(message, "Move the marker down. 0.11 dropped the text before it, and did not always remove indents.");
  }
  const lineEnd = lineEndAt(file.text, node.end);
  const marker = { start: node.contentEnd, end: node.end };
  const closer = lineEnd + indentAt(file.text, node.start) + ")";
  const isChomped = node.parts.at(-1)?.kind === "text";
  return fix(message, [
    ...(isChomped ? [insert(file, node.start, "chomp(")] : [stripAfter(file, marker)]),
    replace(file, marker, lineEnd + textOf(file, marker) + (isChomped ? closer : "")),
  ]);
}

/** Makes the `}` before `next` a `~}`, which swallows the line end that a heredoc needs after it. */
function stripAfter(file: Document, next: Span): Edit {
  return insert(file, next.start - 1, file.text[next.start - 2] === "~" ? "" : "~");
}

function multilineEdits(file: Document, node: Template, visit: Visit): Edit[] {
  const breaks = matchesInText(file, node, /\r?\n/g);
  if (breaks.length >= LINES_FOR_HEREDOC && fitsHeredoc(file, node, visit)) return heredocEdits(file, node);
  // 0.11 read CRLF as LF.
  return breaks.map((lineBreak) => replace(file, lineBreak, "\\n"));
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
