// Makes one block of a new block and the blocks of its type that stand next to it.
import {
  type Edit,
  indentAt,
  lineEndAt,
  lineStart,
  nextLineStart,
  replace,
  type Span,
  textOf,
} from "../../core/source.ts";
import type { Block, BodyItem } from "../syntax/ast.ts";
import { commentsIn, type Document } from "../syntax/document.ts";
import { attributesOf } from "../syntax/query.ts";
import { indentUnit, startsLine } from "./layout.ts";
import { commentAbove, erase, headerOf } from "./removal.ts";

/** A rule, as in `#####` or `# -----`, marks the heading of a section. */
const RULE = /([#=*/-])\1{4}/;

/** `starts` are those of the new blocks. The edits are sorted, and leave every argument as it is. */
export function joinBlocks(file: Document, starts: ReadonlySet<number>): Edit[] {
  const runs: Block[][] = [];
  let names = new Set<string>();
  for (const [index, second] of file.body.items.entries()) {
    const first = file.body.items[index - 1];
    if (!first || !(starts.has(first.start) || starts.has(second.start))) continue;
    if (!isJoinable(file, first) || !isJoinable(file, second) || first.type !== second.type) continue;
    const run = runs.at(-1)?.at(-1) === first ? runs.at(-1) : undefined;
    if (!run) names = new Set(namesIn(first));
    // Two blocks of an override file may set one name.
    if (!areNeighbours(file, first, second) || namesIn(second).some((name) => names.has(name))) continue;
    for (const name of namesIn(second)) names.add(name);
    if (run) run.push(second);
    else runs.push([first, second]);
  }
  return runs.flatMap((run) =>
    run.flatMap((block, index) => {
      const next = run[index + 1];
      const before = index === 0 ? opening(file, block, starts.has(block.start)) : [];
      return [...before, ...(next ? [seam(file, block, next)] : closing(file, block))];
    }),
  );
}

function namesIn({ body }: Block): string[] {
  return attributesOf(body).map(({ name }) => name);
}

/** As in `locals { a = 1 }`. */
function isCompact({ text }: Document, { body }: Block): boolean {
  return !startsLine(text, body.end - 1);
}

/** No comment shares a line with its braces, and none keeps it as it is. */
function isJoinable(file: Document, item: BodyItem): item is Block {
  const [first, last] = item.kind === "block" ? [item.body.items[0], item.body.items.at(-1)] : [];
  if (item.kind !== "block" || !first || !last) return false;
  const { text } = file;
  const dense = (start: number, end: number) => text.slice(start, end).replace(/\s/g, "");
  const isOnOneLine = isCompact(file, item);
  const head = dense(lineStart(text, item.start), isOnOneLine ? first.start : nextLineStart(text, item.start));
  const tail = dense(isOnOneLine ? last.end : item.end - 1, nextLineStart(text, item.end - 1));
  const above = commentAbove(file, item.start);
  return head === `${item.type}{` && tail === "}" && !(above && textOf(file, above).includes("tfshift-ignore"));
}

/** Nothing parts them but a comment on the second. Any other comment starts a section. */
function areNeighbours(file: Document, first: Block, second: Block): boolean {
  const above = commentAbove(file, second.start);
  const isHeading = above !== undefined && RULE.test(textOf(file, above));
  return !isHeading && commentsIn(file, { start: first.end, end: (above ?? second).start }).length === 0;
}

/** The comment on a block of one entry is about that entry, and would now be read as one about them all. */
function opening(file: Document, block: Block, isNew: boolean): Edit[] {
  const { text } = file;
  const above = isNew || block.body.items.length === 1 ? commentAbove(file, block.start) : undefined;
  const moved =
    above && !RULE.test(textOf(file, above)) && above.start >= (headerOf(file)?.end ?? 0) ? above : undefined;
  if (!moved && !isCompact(file, block)) return [];
  const span = { start: block.body.start + 1, end: contentOf(file, block).start };
  return [
    ...(moved ? [erase(file, { start: lineStart(text, moved.start), end: lineStart(text, block.start) })] : []),
    replace(file, span, lineEndAt(text, block.start) + lead(file, block, moved)),
  ];
}

/** A blank line takes the place of the braces, so that the arguments on either side keep their alignment. */
function seam(file: Document, first: Block, second: Block): Edit {
  const span = { start: contentOf(file, first).end, end: contentOf(file, second).start };
  const gap = lineEndAt(file.text, first.start).repeat(isCompact(file, first) ? 2 : 1);
  return replace(file, span, gap + lead(file, second, commentAbove(file, second.start)));
}

function closing(file: Document, block: Block): Edit[] {
  const span = { start: contentOf(file, block).end, end: block.end - 1 };
  const text = lineEndAt(file.text, block.start) + indentAt(file.text, block.start);
  return isCompact(file, block) ? [replace(file, span, text)] : [];
}

/** What is between the braces, without blank lines at either end: whole lines, unless the block is compact. */
function contentOf(file: Document, block: Block): Span {
  const { text } = file;
  let [start, end] = [block.body.start + 1, block.end - 1];
  while (/\s/.test(text[start] ?? "")) start++;
  while (/\s/.test(text[end - 1] ?? "")) end--;
  return isCompact(file, block) ? { start, end } : { start: lineStart(text, start), end: nextLineStart(text, end) };
}

/** What goes before a block's content: the lines of the comment above it, indented as the content is. */
function lead(file: Document, block: Block, comment: Span | undefined): string {
  const { text } = file;
  const outer = indentAt(text, block.start);
  const first = block.body.items[0]?.start ?? block.start;
  const inner = startsLine(text, first) ? indentAt(text, first) : outer + indentUnit(file);
  const lines = comment ? text.slice(lineStart(text, comment.start), lineStart(text, block.start)) : "";
  const indented = lines.replace(/^(?=.*\S)[ \t]*/gm, (spaces) => inner + spaces.slice(outer.length));
  return indented + (isCompact(file, block) ? inner : "");
}
