// How the engine checks and tidies HCL.
import {
  type Edit,
  lastWhile,
  lineStart,
  nextLineStart,
  replace,
  type SourceFile,
  type Span,
  textOf,
} from "../../core/source.ts";
import type { Language } from "../../core/transform.ts";
import type { Body, BodyItem } from "../syntax/ast.ts";
import { liftLostComments } from "./comments.ts";
import { type Document, parseDocument } from "../syntax/document.ts";
import { respace } from "./format.ts";
import { joinBlocks } from "./join-blocks.ts";
import { indentUnit } from "./layout.ts";

export const hcl: Language = {
  check(file) {
    const parsed = parseDocument(file);
    return parsed.ok ? undefined : parsed.problem;
  },

  keepComments(file, edits) {
    const parsed = parseDocument(file);
    return parsed.ok ? liftLostComments(parsed.root, edits) : [];
  },

  tidy(before, after, edits) {
    const spaces = respaced(before, after, edits);
    const seams = joinedBlocks(after, edits);
    if (seams.length === 0) return spaces;
    const isApart = (space: Edit) => space.start >= (lastWhile(seams, ({ start }) => start <= space.start)?.end ?? 0);
    return [...seams, ...spaces.filter(isApart)].toSorted((a, b) => a.start - b.start || a.end - b.end);
  },

  enclosingStarts(file, offset) {
    const parsed = parseDocument(file);
    const starts: number[] = [];
    for (let body = parsed.ok ? parsed.root.body : undefined; body;) {
      const last: BodyItem | undefined = lastWhile(body.items, ({ start }) => start <= offset);
      const item: BodyItem | undefined = last && offset < last.end ? last : undefined;
      if (item) starts.push(item.start);
      body = item?.kind === "block" ? item.body : undefined;
    }
    return starts;
  },
};

/** Block by block, so that one untidy block does not cost the others their alignment. */
function respaced(before: SourceFile, after: SourceFile, edits: readonly Edit[]): Edit[] {
  const old = parseDocument(before);
  if (!old.ok || old.root.syntax === "json") return [];
  return touchedSections(before, old.root.body, edits).flatMap(({ was, is }) => {
    const changes = respace(textOf(after, is)) ?? [];
    if (changes.length === 0 || !isFormatted(old.root, was)) return [];
    return changes.map(({ start, end, text }) =>
      replace(after, { start: is.start + start, end: is.start + end }, text),
    );
  });
}

/** Only once a round's fixes are made is it known which blocks are neighbours, so no fix has to count on another. */
function joinedBlocks(after: SourceFile, edits: readonly Edit[]): Edit[] {
  const starts = new Set<number>();
  let shift = 0;
  for (const { start, end, text, joins } of edits) {
    if (joins) starts.add(start + shift);
    shift += text.length - (end - start);
  }
  const parsed = starts.size > 0 ? parseDocument(after) : undefined;
  return parsed?.ok ? joinBlocks(parsed.root, starts) : [];
}

/** Where no line is indented, the section itself cannot show that the file has another style than `terraform fmt`. */
function isFormatted(file: Document, section: Span): boolean {
  const text = textOf(file, section);
  return respace(text)?.length === 0 && (/^ /m.test(text) || indentUnit(file) === "  ");
}

/** The lines of each top-level block, and of each run of top-level arguments, which are aligned with each other. */
function unitsOf(text: string, { items }: Body): Span[] {
  const units: Span[] = [];
  for (const [index, item] of items.entries()) {
    const start = lineStart(text, item.start);
    const continues =
      item.kind === "attribute" && items[index - 1]?.kind === "attribute" && units.at(-1)?.end === start;
    units.push({ start: (continues ? units.pop()?.start : undefined) ?? start, end: nextLineStart(text, item.end) });
  }
  return units;
}

/** The runs of whole lines and whole top-level blocks that the edits touch, before and after them. */
function touchedSections({ text }: SourceFile, body: Body, edits: readonly Edit[]): { was: Span; is: Span }[] {
  const blocks = unitsOf(text, body);
  const sections: { was: Span; is: Span }[] = [];
  let [shift, nextBlock] = [0, 0];
  for (const edit of edits) {
    const open = sections.at(-1);
    let { start, end } = open && edit.end < open.was.end ? edit : wholeLines(text, edit);
    while ((blocks[nextBlock]?.end ?? Infinity) <= start && nextBlock < blocks.length - 1) nextBlock++;
    for (let index = nextBlock, block; (block = blocks[index]) && block.start < end; index++) {
      if (block.end > start) [start, end] = [Math.min(start, block.start), Math.max(end, block.end)];
    }
    const joined = open && start < open.was.end ? sections.pop() : undefined;
    const isStart = joined?.is.start ?? start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    const was = { start: joined?.was.start ?? start, end: Math.max(end, joined?.was.end ?? 0) };
    sections.push({ was, is: { start: isStart, end: was.end + shift } });
  }
  return sections;
}

function wholeLines(text: string, { start, end }: Span): Span {
  return { start: lineStart(text, start), end: lineStart(text, end) === end ? end : nextLineStart(text, end) };
}
