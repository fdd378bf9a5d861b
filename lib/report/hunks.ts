// A file's change as lines, in hunks with context.
import { diffArrays } from "diff";
import type { Region } from "../engine/regions.ts";
import type { FileChange } from "../engine/result.ts";
import { nextLineStart } from "../source.ts";

export interface DiffLine {
  readonly kind: "context" | "removed" | "added";
  /** With its line end, which only a file's last line can lack. */
  readonly text: string;
}

export interface Hunk {
  /** One-based numbers of the first line, before and after. */
  readonly beforeLine: number;
  readonly afterLine: number;
  readonly lines: readonly DiffLine[];
}

const CONTEXT = 3;

/** Beyond this many differing lines in one stretch, the search for the shortest diff costs more than it gives. */
const MAX_EDIT_LENGTH = 2000;

export function hunksOf(change: FileChange): Hunk[] {
  const lines = diffLines(change);
  const isShown = (index: number) =>
    lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(({ kind }) => kind !== "context");
  const hunks: Hunk[] = [];
  let open: DiffLine[] | undefined;
  let [beforeLine, afterLine] = [1, 1];
  for (const [index, line] of lines.entries()) {
    if (!isShown(index)) open = undefined;
    else if (open) open.push(line);
    else hunks.push({ beforeLine, afterLine, lines: (open = [line]) });
    if (line.kind !== "added") beforeLine++;
    if (line.kind !== "removed") afterLine++;
  }
  return hunks;
}

/** Compares only the lines that the edits touched, so the cost does not grow with the square of their number. */
function diffLines({ before, after, regions }: FileChange): DiffLine[] {
  const lines: DiffLine[] = [];
  const add = (kind: DiffLine["kind"], texts: readonly string[]) => texts.forEach((text) => lines.push({ kind, text }));
  let done = 0;
  for (const region of wholeLines(before, regions)) {
    add("context", splitLines(before.slice(done, region.before.start)));
    const removed = splitLines(before.slice(region.before.start, region.before.end));
    const added = splitLines(after.slice(region.after.start, region.after.end));
    const parts = diffArrays(removed, added, { maxEditLength: MAX_EDIT_LENGTH });
    for (const part of parts ?? []) add(part.added ? "added" : part.removed ? "removed" : "context", part.value);
    if (!parts) {
      add("removed", removed);
      add("added", added);
    }
    done = region.before.end;
  }
  add("context", splitLines(before.slice(done)));
  return lines;
}

/** Widens regions to the lines that they touch, and joins those that then meet. */
function wholeLines(text: string, regions: readonly Region[]): Region[] {
  const result: Region[] = [];
  for (const { before, after } of regions) {
    const start = before.start === 0 ? 0 : text.lastIndexOf("\n", before.start - 1) + 1;
    const end = nextLineStart(text, before.end);
    const open = start <= (result.at(-1)?.before.end ?? -1) ? result.pop() : undefined;
    result.push({
      before: { start: open?.before.start ?? start, end },
      after: { start: open?.after.start ?? after.start - (before.start - start), end: after.end + (end - before.end) },
    });
  }
  return result;
}

function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}
