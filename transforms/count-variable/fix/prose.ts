// Comments, descriptions and error messages that speak of a count: reminders go with it, and the rest name the length.
import type { BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../lib/hcl/syntax/document.ts";
import { commentAbove } from "../../../lib/hcl/edit/removal.ts";
import { walkAttributes } from "../../../lib/hcl/syntax/walk.ts";
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import { type Edit, nextLineStart, replace, type Span, textOf } from "../../../lib/core/source.ts";
import { CHECK } from "../find/syntax.ts";
import { explainsWorkaround, isProtected, isReminder, wordsIn } from "./comments.ts";
import { type Passage, passagesIn, passageOfText, withoutSentences } from "./sentences.ts";

/** A name that goes. */
interface RemovedName {
  readonly name: string;
  /** The name of the list whose length takes its place, if there is one. */
  readonly list?: string;
}

const THE_COUNT = /\bthe (?:count|number (?:above|below))\b/i;
const ANYTHING = /./;

const proseByWord = memoize((file: Document) => {
  const passages = passagesIn(file, file.comments);
  walkAttributes(file.body, (attribute, blocks) => {
    const owner = blocks.at(-1)?.type ?? "";
    const isProse =
      attribute.name === "description"
        ? owner === "variable" || owner === "output"
        : attribute.name === "error_message" && CHECK.test(owner);
    const passage = isProse && file.syntax === "native" && passageOfText(file, attribute);
    if (passage) passages.push(passage);
  });
  const mentions = passages.flatMap((passage) =>
    Array.from(new Set(wordsIn(textOf(file, passage))), (word) => ({ word, passage })),
  );
  return groupBy(mentions, ({ word }) => word);
});

/** The comments above an item and on its lines. */
export function surroundingsOf(file: Document, item: BodyItem): Span {
  return { start: commentAbove(file, item.start)?.start ?? item.start, end: nextLineStart(file.text, item.end) };
}

/**
 * Mends the prose that `isInScope` takes and that has the name in it. The comments round the items of `near` are about
 * the count even where they do not name it.
 */
export function mendProse(
  file: Document,
  gone: RemovedName,
  near: readonly BodyItem[],
  isInScope: (passage: Span) => boolean = () => true,
): Edit[] {
  const beside = near.flatMap((item) => {
    const subject = item.kind === "attribute" && item.name === gone.name ? ANYTHING : THE_COUNT;
    return passagesIn(file, commentsIn(file, surroundingsOf(file, item))).map((passage) => ({ passage, subject }));
  });
  const naming = (proseByWord(file).get(gone.name) ?? []).map(({ passage }) => passage).filter(isInScope);
  return [
    ...beside.flatMap(({ passage, subject }) => mendPassage(file, passage, gone, subject)),
    ...naming.flatMap((passage) => mendPassage(file, passage, gone)),
  ];
}

/** `subject` matches the sentences that mean the count without naming it. Only a comment near it has any. */
function mendPassage(file: Document, passage: Passage, gone: RemovedName, subject?: RegExp): Edit[] {
  const stale = new Set<Span>();
  const renamed: Edit[] = [];
  for (const [index, sentence] of passage.sentences.entries()) {
    const text = textOf(file, sentence);
    if (isProtected(text)) continue;
    const mentions = mentionsIn(file, sentence, gone.name);
    const isAboutCount = mentions.length > 0 || (subject?.test(text) ?? false);
    const previous = passage.sentences[index - 1];
    const isStale =
      (isAboutCount && isReminder(text)) ||
      ((subject !== undefined || isAboutCount) && explainsWorkaround(text)) ||
      (previous !== undefined && stale.has(previous) && /^(?:see\b.*(?:#\d|\/)|https?:)/i.test(text));
    if (isStale && passage.kind !== "message") stale.add(sentence);
    else if (gone.list !== undefined) {
      for (const mention of mentions) {
        const prefix = textOf(file, mention).startsWith("var.") ? "var." : "";
        renamed.push(replace(file, mention, `length(${prefix}${gone.list})`));
      }
    }
  }
  return [...withoutSentences(file, passage, stale), ...renamed];
}

/** A name that is a plain word, such as `size`, is a mention only where it is written as code. */
function mentionsIn(file: Document, sentence: Span, name: string): Span[] {
  const isPlainWord = /^[a-z]+$/.test(name);
  return [...textOf(file, sentence).matchAll(/(`?)((?:var\.)?([\w-]+))/g)]
    .filter(([, quote, code, word]) => word === name && (!isPlainWord || quote !== "" || code !== word))
    .map(({ index, 0: whole, 1: quote = "" }) => ({
      start: sentence.start + index + quote.length,
      end: sentence.start + index + whole.length,
    }));
}
