// The comments that are about keeping a count by hand, and so go with it.
import type { BodyItem } from "../../lib/hcl/ast.ts";
import { commentsIn, type Document } from "../../lib/hcl/document.ts";
import { commentAbove } from "../../lib/hcl/removal.ts";
import { type Edit, lineStart, nextLineStart, replace, type Span, textOf } from "../../lib/source.ts";

const UPKEEP =
  /\bin (?:step|sync|line)\b|\bby hand\b|\bmanual|\b(?:update|bump|increment|adjust|remember|forget)|\bmust (?:match|equal|agree)|work-? ?around/i;
const LIMITATION = /(?:cannot|can't|can not|could not) (?:be )?compute/i;
const ABOUT_COUNTING = /\b(?:count|number|length|size|how many)\b/i;

/** What a comment above the item cannot be about the item alone: a banner, or a directive of some tool. */
const NOT_PROSE = /[-=#*~]{4}|\b(?:tfshift|tflint|tfsec|checkov|trivy)\b|copyright|licen[sc]e/i;

function mentions(text: string, name: string): boolean {
  return text.split(/[^\w-]+/).includes(name);
}

/** Whether the comment right above a count's declaration or argument is about it alone. */
export function hasOwnComment(file: Document, item: BodyItem, name: string): boolean {
  const comment = commentAbove(file, item.start);
  const text = comment ? textOf(file, comment) : "";
  if (text === "" || NOT_PROSE.test(text) || /^\s*(?:#|\/\/)\s*[\w-]+\s*=/m.test(text)) return false;
  if (mentions(text, name) || [UPKEEP, LIMITATION, ABOUT_COUNTING].some((words) => words.test(text))) return true;
  // Anything else may be a heading for what follows as well.
  const below = nextLineStart(file.text, item.end);
  return item.kind === "attribute" && /^\s*\}?\s*$/.test(file.text.slice(below, nextLineStart(file.text, below)));
}

/** Removes the sentences, above an item that stays or on its lines, that tell the reader to keep the count in step. */
export function withoutReminders(file: Document, item: BodyItem, name: string): Edit[] {
  const { text } = file;
  const around = { start: commentAbove(file, item.start)?.start ?? item.start, end: nextLineStart(text, item.end) };
  const isReminder = (span: Span) => {
    const words = textOf(file, span);
    return (UPKEEP.test(words) && (mentions(words, name) || /\bthe count\b/i.test(words))) || LIMITATION.test(words);
  };
  return sentencesIn(file, commentsIn(file, around))
    .filter((span) => isReminder(span) && !NOT_PROSE.test(textOf(file, span)))
    .flatMap(({ start, end }) => {
      const before = text.slice(lineStart(text, start), start);
      if (text.slice(end, nextLineStart(text, end)).trim() !== "") return [];
      if (before.trim() === "")
        return replace(file, { start: start - before.length, end: nextLineStart(text, end) }, "");
      return replace(file, { start: start - (before.length - before.trimEnd().length), end }, "");
    });
}

/** Joins the comments on consecutive lines up to each one that ends a sentence. */
function sentencesIn({ text }: Document, comments: readonly Span[]): Span[] {
  const sentences: Span[] = [];
  for (const comment of comments) {
    const open = sentences.at(-1);
    const startsOwnLine = open && text.slice(lineStart(text, open.start), open.start).trim() === "";
    const continues =
      startsOwnLine &&
      /^[ \t\r]*\n[ \t]*$/.test(text.slice(open.end, comment.start)) &&
      !/[.!?]\s*$/.test(text.slice(open.start, open.end)) &&
      !/^\W+[A-Z][a-z]/.test(text.slice(comment.start, comment.end));
    if (continues) sentences[sentences.length - 1] = { start: open.start, end: comment.end };
    else sentences.push(comment);
  }
  return sentences;
}
