// Keeps the comments in text that a fix replaces.
import { commentsIn, type Document } from "../../lib/hcl/document.ts";
import { type Edit, indentAt, insert, lineEndAt, replace, type Span, textOf } from "../../lib/source.ts";

/** Replaces `span`, and puts its comments on lines of their own above the item that starts at `itemStart`. */
export function replaceLiftingComments(file: Document, span: Span, text: string, itemStart: number): Edit[] {
  const lineBreak = lineEndAt(file.text, itemStart) + indentAt(file.text, itemStart);
  const lifted = commentsIn(file, span).map((comment) => textOf(file, comment) + lineBreak);
  return [...(lifted.length > 0 ? [insert(file, itemStart, lifted.join(""))] : []), replace(file, span, text)];
}
