// How the engine checks and tidies HCL.
import { type Edit, lineStart, nextLineStart, type SourceFile, type Span, textOf } from "../source.ts";
import type { Language } from "../transform.ts";
import type { Body } from "./ast.ts";
import { parseDocument } from "./document.ts";
import { respace } from "./format.ts";

export const hcl: Language = {
  check(file) {
    const parsed = parseDocument(file);
    return parsed.ok ? undefined : parsed.problem;
  },

  /** Block by block, so that one untidy block does not cost the others their alignment. */
  tidy(before, after, edits) {
    const [old, current] = [parseDocument(before), parseDocument(after)];
    if (!old.ok || !current.ok || old.root.syntax === "json") return [];
    return touchedSections(before, old.root.body, edits).flatMap(({ was, is }) => {
      if (respace(textOf(before, was))?.length !== 0) return [];
      const changes = respace(textOf(after, is)) ?? [];
      return changes.map(({ start, end, text }) => ({
        file: after.path,
        start: is.start + start,
        end: is.start + end,
        text,
      }));
    });
  },

  enclosingStarts(file, offset) {
    const parsed = parseDocument(file);
    const starts: number[] = [];
    for (let body = parsed.ok ? parsed.root.body : undefined; body;) {
      const item = body.items.find(({ start, end }) => start <= offset && offset < end);
      if (item) starts.push(item.start);
      body = item?.kind === "block" ? item.body : undefined;
    }
    return starts;
  },
};

/** The runs of whole top-level blocks that the edits touch, before and after them. */
function touchedSections({ text }: SourceFile, body: Body, edits: readonly Edit[]): { was: Span; is: Span }[] {
  const blocks = body.items.map(({ start, end }) => ({ start: lineStart(text, start), end: nextLineStart(text, end) }));
  const sections: { was: Span; is: Span }[] = [];
  let [shift, nextBlock] = [0, 0];
  for (const edit of edits) {
    let { start, end } = edit;
    while ((blocks[nextBlock]?.end ?? Infinity) <= start && nextBlock < blocks.length - 1) nextBlock++;
    for (let index = nextBlock, block; (block = blocks[index]) && block.start < edit.end; index++) {
      if (block.end > edit.start) [start, end] = [Math.min(start, block.start), Math.max(end, block.end)];
    }
    const open = sections.at(-1);
    const joined = open && start < open.was.end ? sections.pop() : undefined;
    const isStart = joined?.is.start ?? start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    const was = { start: joined?.was.start ?? start, end: Math.max(end, joined?.was.end ?? 0) };
    sections.push({ was, is: { start: isStart, end: was.end + shift } });
  }
  return sections;
}
