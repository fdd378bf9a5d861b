// A comment over several items is a heading, and goes with the last of them.
import { lineStart, type Span, textOf } from "../../core/source.ts";
import type { BodyItem } from "../syntax/ast.ts";
import type { Document } from "../syntax/document.ts";
import { commentAbove, type Removable } from "./removal.ts";

const NOT_PROSE = /\b(?:tfshift|tflint|tfsec|checkov|trivy)\b|copyright|licen[sc]e/i;

/** A longer comment says something of its own. */
const MAX_WORDS = 6;

/** A directive of some tool, or a notice. */
export function isNotice(comment: string): boolean {
  return NOT_PROSE.test(comment);
}

function isHeading(comment: string): boolean {
  const words = comment.match(/[\p{L}\p{N}_]+/gu) ?? [];
  return words.length <= MAX_WORDS && !isNotice(comment) && !/[{}"]|\w\s*=\s*\w|\b(?:TODO|FIXME)\b/.test(comment);
}

/** The comments above an offset that only blank lines part from it. */
function commentBefore(file: Document, offset: number): Span | undefined {
  const { text } = file;
  let at = lineStart(text, offset);
  while (at > 0 && text.slice(lineStart(text, at - 1), at).trim() === "") at = lineStart(text, at - 1);
  return commentAbove(file, at);
}

/** For `removeItems`: the items, with each top-level block widened over the headings that would be left over nothing. */
export function withHeadings(file: Document, items: readonly Removable[]): Removable[] {
  const all = file.body.items;
  const going = new Set(items);
  return items.map((item) => {
    const index = file.syntax === "native" ? all.indexOf(item as BodyItem) : -1;
    if (index < 0) return item;
    const next = all.slice(index + 1).find((other) => !going.has(other));
    const nextOwn = next && commentAbove(file, next.start);
    const nextHeading = next && commentBefore(file, (nextOwn ?? next).start);
    const endsSection = !next || (nextHeading !== undefined && nextHeading.start > item.end);
    const [type, nextType] = [all[index], next].map((one) => one?.kind === "block" && one.type);

    const own = commentAbove(file, item.start);
    if (own && (!isHeading(textOf(file, own)) || (type === nextType && !endsSection))) return item;
    const heading = endsSection ? commentBefore(file, (own ?? item).start) : undefined;
    const first = heading && isHeading(textOf(file, heading)) ? heading : own;
    return first ? { ...item, start: first.start } : item;
  });
}
