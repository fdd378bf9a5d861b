// Comments and descriptions as sentences, and how to take some of those out.
import type { Attribute } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { startsLine } from "../../../lib/hcl/edit/layout.ts";
import { erase, removeItems } from "../../../lib/hcl/edit/removal.ts";
import { type Edit, lineStart, nextLineStart, type Span, textOf } from "../../../lib/core/source.ts";

/** A comment, a run of whole-line comments, or an attribute whose value is a text. */
export interface Passage extends Span {
  readonly kind: "comment" | "description" | "message";
  readonly sentences: readonly Span[];
  readonly attribute?: Attribute;
}

/** A line of dashes or the like, with or without the marks of a comment. */
export function isRuler(text: string): boolean {
  return /^[\s#/*]*[-=#*~_+/]{4}[-=#*~_+/\s]*$/.test(text);
}

export function passagesIn(file: Document, comments: readonly Span[]): Passage[] {
  const { text } = file;
  const isLineComment = ({ start }: Span) => startsLine(text, start) && !text.startsWith("/*", start);
  const runs: Span[][] = [];
  for (const comment of comments) {
    const last = runs.at(-1)?.at(-1);
    const follows = last && nextLineStart(text, last.start) === lineStart(text, comment.start);
    if (follows && isLineComment(last) && isLineComment(comment)) runs.at(-1)?.push(comment);
    else runs.push([comment]);
  }
  return runs.map((run) => {
    const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
    const words = { start, end: text.startsWith("/*", start) ? end - "*/".length : end };
    return { kind: "comment", start, end, sentences: sentencesIn(file, words, /^[\s#/*]*/) };
  });
}

/** A text with interpolations is not taken apart: its pieces stand for sentences, and none of them goes. */
export function passageOfText(file: Document, attribute: Attribute): Passage | undefined {
  const { start, end, name, value } = attribute;
  if (value.kind !== "template") return undefined;
  const pieces = value.parts.filter(({ kind }) => kind === "text");
  if (name !== "description" || pieces.length < value.parts.length)
    return { kind: "message", start, end, sentences: pieces };
  const sentences = sentencesIn(file, { start: value.contentStart, end: value.contentEnd }, /^\s*/);
  return { kind: "description", start, end, sentences, attribute };
}

/** `margin` matches what starts a line without being a word of it. */
function sentencesIn(file: Document, span: Span, margin: RegExp): Span[] {
  const sentences: Span[] = [];
  let open: Span | undefined;
  for (const { index, 0: line } of textOf(file, span).matchAll(/[^\n]+/g)) {
    const indent = margin.exec(line)?.[0].length ?? 0;
    const words = line.slice(indent).trimEnd();
    if (words === "" || isRuler(words) || /^(?:[A-Z][a-z]|[A-Z]+:|[-=(])/.test(words)) open = undefined;
    for (const piece of words.matchAll(/\S.*?(?:(?<!\b(?:e\.g|i\.e))[.!?](?=\s)|$)/g)) {
      const start = span.start + index + indent + piece.index;
      const sentence = { start: open?.start ?? start, end: start + piece[0].length };
      if (open) sentences.pop();
      sentences.push(sentence);
      open = /[.!?]$|[-=~_+]{4}/.test(piece[0]) ? undefined : sentence;
    }
  }
  return sentences;
}

export function withoutSentences(file: Document, passage: Passage, stale: ReadonlySet<Span>): Edit[] {
  const { sentences, attribute } = passage;
  if (stale.size === 0) return [];
  const clauses = new Map(
    [...stale].flatMap((sentence) => afterthoughtIn(file, sentence).map((cut) => [sentence, cut])),
  );
  const goes = (sentence: Span | undefined) => sentence !== undefined && stale.has(sentence) && !clauses.has(sentence);
  // Rulers mean nothing once the words between them are gone.
  if (sentences.every((sentence) => goes(sentence) || isRuler(textOf(file, sentence))))
    return attribute ? removeItems(file, [attribute]) : [withoutComment(file, passage)];

  const cuts = [...clauses.values()];
  for (const [index, first] of sentences.entries()) {
    const before = sentences[index - 1];
    if (!goes(first) || goes(before)) continue;
    const length = sentences.slice(index).findIndex((sentence) => !goes(sentence));
    const after = length < 0 ? undefined : sentences[index + length];
    const last = sentences.at(length < 0 ? -1 : index + length - 1) ?? first;
    cuts.push(before ? { start: before.end, end: last.end } : { start: first.start, end: (after ?? last).start });
  }
  return cuts.map((cut) => erase(file, cut));
}

/** In "Hosts to watch; update host_count too", the part from the semicolon on. Brackets and dashes do the same. */
function afterthoughtIn(file: Document, sentence: Span): Span[] {
  const match = /^((?:(?!count|num|len|size|hand|manual)[^_;(\n])+?)((?:; | -+ | \().*?)[.!]?$/i.exec(
    textOf(file, sentence),
  );
  const [, main, rest] = match ?? [];
  if (main === undefined || rest === undefined || /\b(?:if|when|whenever|keep|note|todo)\b/i.test(main)) return [];
  return [{ start: sentence.start + main.length, end: sentence.start + main.length + rest.length }];
}

function withoutComment(file: Document, { start, end }: Span): Edit {
  const { text } = file;
  const [from, to] = [lineStart(text, start), nextLineStart(text, end - 1)];
  if (text.slice(end, to).trim() !== "") return erase(file, { start, end: text[end] === " " ? end + 1 : end });
  if (!startsLine(text, start)) return erase(file, { start: from + text.slice(from, start).trimEnd().length, end });
  const below = nextLineStart(text, to);
  const above = text.slice(lineStart(text, Math.max(from - 1, 0)), from).trim();
  const standsApart = text.slice(to, below).trim() === "" && (above === "" || above.endsWith("{"));
  return erase(file, { start: from, end: standsApart ? below : to });
}
