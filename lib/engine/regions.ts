// Which parts of a file have changed since the run began, through any number of rounds of edits.
import { lastWhile, type Edit, type Span } from "../core/source.ts";

export interface Region {
  readonly before: Span;
  readonly after: Span;
}

/** Adds sorted edits, in the offsets of the current text, to the sorted regions that led to that text. */
export function withEdits(regions: readonly Region[], edits: readonly Edit[]): Region[] {
  const steps = [
    ...regions.map(({ before, after }) => ({
      start: after.start,
      end: after.end,
      undo: lengthOf(before) - lengthOf(after),
      redo: 0,
    })),
    ...edits.map((edit) => ({ start: edit.start, end: edit.end, undo: 0, redo: edit.text.length - lengthOf(edit) })),
  ].toSorted((a, b) => a.start - b.start);

  const result: Region[] = [];
  let [undone, redone, openEnd] = [0, 0, -1];
  for (const { start, end, undo, redo } of steps) {
    const open = start <= openEnd ? result.pop() : undefined;
    const beforeStart = open?.before.start ?? start + undone;
    const afterStart = open?.after.start ?? start + redone;
    undone += undo;
    redone += redo;
    openEnd = Math.max(openEnd, end);
    result.push({
      before: { start: beforeStart, end: openEnd + undone },
      after: { start: afterStart, end: openEnd + redone },
    });
  }
  return result;
}

/** Where a span of the current text was. Inside new text, that is the text which it replaced. */
export function originalSpan(regions: readonly Region[], { start, end }: Span): Span {
  const original = (offset: number, side: "start" | "end") => {
    // A region that starts where a span ends is no part of it.
    const last = side === "start" ? offset : offset - 1;
    const region = lastWhile(regions, ({ after }) => after.start <= last);
    if (!region) return offset;
    return offset >= region.after.end ? offset - region.after.end + region.before.end : region.before[side];
  };
  const from = original(start, "start");
  return { start: from, end: start === end ? from : original(end, "end") };
}

function lengthOf({ start, end }: Span): number {
  return end - start;
}
