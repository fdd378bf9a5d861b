// A file's change as lines, in hunks with context.
import { diffArrays } from "diff";
import type { Region } from "../engine/regions.ts";
import type { FileChange } from "../engine/result.ts";
import { nextLineStart } from "../core/source.ts";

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

/** Lines of one kind that follow each other. */
interface Stretch {
  readonly kind: DiffLine["kind"];
  readonly texts: string[];
}

const CONTEXT = 3;

/** Beyond this many differing lines in one stretch, the search for the shortest diff costs more than it gives. */
const MAX_EDIT_LENGTH = 2000;

export function hunksOf(change: FileChange): Hunk[] {
  const stretches = stretchesOf(change);
  const hunks: Hunk[] = [];
  let open: DiffLine[] | undefined;
  let [beforeLine, afterLine] = [1, 1];
  for (const [index, { kind, texts }] of stretches.entries()) {
    const isLast = index === stretches.length - 1;
    const closesHunk = kind === "context" && (isLast || texts.length > 2 * CONTEXT);
    if (kind !== "context" && !open) {
      const lead = (stretches[index - 1]?.texts ?? []).slice(-CONTEXT);
      open = lead.map((text) => ({ kind: "context", text }));
      hunks.push({ beforeLine: beforeLine - lead.length, afterLine: afterLine - lead.length, lines: open });
    }
    for (const text of closesHunk ? texts.slice(0, CONTEXT) : texts) open?.push({ kind, text });
    if (closesHunk) open = undefined;
    if (kind !== "added") beforeLine += texts.length;
    if (kind !== "removed") afterLine += texts.length;
  }
  return hunks;
}

/** Compares only the lines that the edits touched, so the cost does not grow with the square of their number. */
function stretchesOf({ before, after, regions }: FileChange): Stretch[] {
  const stretches: Stretch[] = [];
  const add = (kind: DiffLine["kind"], texts: string[]) => {
    const last = stretches.at(-1);
    if (last?.kind === kind) for (const text of texts) last.texts.push(text);
    else if (texts.length > 0) stretches.push({ kind, texts });
  };
  let done = 0;
  for (const region of wholeLines(before, regions)) {
    add("context", splitLines(before.slice(done, region.before.start)));
    const removed = splitLines(before.slice(region.before.start, region.before.end));
    const added = splitLines(after.slice(region.after.start, region.after.end));
    const kept = new Set(removed);
    const sharesLine = added.some((line) => kept.has(line));
    const parts = sharesLine ? diffArrays(removed, added, { maxEditLength: MAX_EDIT_LENGTH }) : undefined;
    for (const part of parts ?? []) add(part.added ? "added" : part.removed ? "removed" : "context", part.value);
    if (!parts) {
      add("removed", removed);
      add("added", added);
    }
    done = region.before.end;
  }
  add("context", splitLines(before.slice(done)));
  return stretches;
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
