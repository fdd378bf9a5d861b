// Which old line stands opposite which new one.
import { diffArrays } from "diff";
import type { MarkedLine, Stretch } from "../words.ts";

export type Row = readonly [before: MarkedLine | undefined, after: MarkedLine | undefined];

const MAX_UNMATCHED_LINES = 200;

/** Lines that start with the same word face each other, as an argument does its new value. The rest pair up in order. */
export function rowsOf({ isChanged, before, after }: Stretch): Row[] {
  if (!isChanged) return before.map((line, index) => [line, after[index]]);
  const parts = diffArrays(before.map(firstWord), after.map(firstWord), { maxEditLength: MAX_UNMATCHED_LINES }) ?? [];
  const rows: Row[] = [];
  let [doneBefore, doneAfter, atBefore, atAfter] = [0, 0, 0, 0];
  const pairUpTo = (beforeEnd: number, afterEnd: number) => {
    while (doneBefore < beforeEnd || doneAfter < afterEnd) {
      rows.push([
        doneBefore < beforeEnd ? before[doneBefore++] : undefined,
        doneAfter < afterEnd ? after[doneAfter++] : undefined,
      ]);
    }
  };
  for (const { added, removed, count } of parts) {
    if (!added && !removed) pairUpTo(atBefore, atAfter);
    if (!added) atBefore += count;
    if (!removed) atAfter += count;
  }
  pairUpTo(before.length, after.length);
  return rows;
}

function firstWord({ pieces }: MarkedLine): string {
  return /[\w-]+|\S/.exec(pieces.map(({ text }) => text).join(""))?.[0] ?? "";
}
