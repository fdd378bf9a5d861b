// The words by which a comment shows that it is about keeping a count by hand, and so goes with it.
import type { BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../lib/hcl/syntax/document.ts";
import { isNotice } from "../../../lib/hcl/edit/headings.ts";
import { startsLine } from "../../../lib/hcl/edit/layout.ts";
import { commentAbove } from "../../../lib/hcl/edit/removal.ts";
import { nextLineStart, type Span, textOf } from "../../../lib/core/source.ts";
import { isRuler, passagesIn } from "./sentences.ts";

const UPKEEP =
  /\bin (?:step|sync|line)\b|\bby hand\b|\bmanual|\b(?:update|bump|increment|increase|decrease|raise|adjust|change|remember|forget)|\b(?:must|should|has to|needs to) (?:also |always )?(?:match|equal|agree|be (?:equal|set|kept|the same))|\b(?:also set|set \S+ (?:too|as well|accordingly))\b/i;
const WORKAROUND =
  /(?:cannot|can't|can not|could not|couldn't) (?:be )?(?:compute|use \W?length|take the length)|\b(?:instead of|stands in for) \W?length\b|\bwork-? ?around\b.*\b(?:count|length)|\b(?:count|length)\b.*\bwork-? ?around/i;
const ABOUT_COUNTING = /\b(?:count|number|length|size|how many|work-? ?around|terraform|computed)\b/i;

const CODE = /^[\s#/]*[\w-]+\s*=/m;

const RULER = /[-=#*~_+]{4,}/g;

export function wordsIn(text: string): string[] {
  return text.split(/[^\w-]+/);
}

/** It tells the reader to keep something up to date. */
export function isReminder(text: string): boolean {
  return UPKEEP.test(text);
}

/** It explains why `length()` is not used. */
export function explainsWorkaround(text: string): boolean {
  return WORKAROUND.test(text);
}

/** So is a banner, unless it is a reminder. */
export function isProtected(text: string): boolean {
  return isNotice(text) || CODE.test(text.replace(RULER, "")) || (text.search(RULER) >= 0 && !isReminder(text));
}

/** The ruler below an item that closes a frame which the comment above it opens. */
export function closingRuler(file: Document, item: BodyItem): Span | undefined {
  const { text } = file;
  const above = commentAbove(file, item.start);
  const [opening = "", ...others] = above ? commentsIn(file, above).map((one) => textOf(file, one).trim()) : [];
  if (!isRuler(opening) || others.some(isRuler)) return undefined;
  const end = item.end + text.slice(item.end).search(/\n[ \t]*\r?\n|\n\}|$/);
  const [next, after] = commentsIn(file, { start: nextLineStart(text, item.end), end });
  const opensAnother = next && after && after.start < nextLineStart(text, nextLineStart(text, next.start));
  return next && isRuler(textOf(file, next)) && startsLine(text, next.start) && !opensAnother ? next : undefined;
}

/** Whether the comment right above a count's declaration or argument is about it alone. */
export function hasOwnComment(file: Document, item: BodyItem, name: string): boolean {
  const comment = commentAbove(file, item.start);
  if (!comment || isProtected(textOf(file, comment))) return false;
  const text = textOf(file, comment);
  const isAboutIt = (words: string) =>
    wordsIn(words).includes(name) || [UPKEEP, WORKAROUND, ABOUT_COUNTING].some((pattern) => pattern.test(words));
  const sentences = passagesIn(file, commentsIn(file, comment))
    .flatMap((passage) => passage.sentences.map((sentence) => textOf(file, sentence)))
    .filter((sentence) => !isRuler(sentence));
  // Between rulers, anything but a reminder is the heading of a section.
  if (text.search(RULER) >= 0) return sentences.every((one) => isReminder(one) || explainsWorkaround(one));
  if (item.kind === "block") return isAboutIt(text);
  // One that opens with something else may be a heading for what follows as well.
  const [opening = text] = sentences;
  const below = nextLineStart(file.text, item.end);
  return isAboutIt(opening) || /^\s*\}?\s*$/.test(file.text.slice(below, nextLineStart(file.text, below)));
}
