// A hunk as stretches of old and new lines, with the words that differ marked.
import { diffArrays } from "diff";
import type { DiffLine, Hunk } from "./hunks.ts";

export interface Piece {
  readonly text: string;
  readonly isMarked: boolean;
}

export interface MarkedLine {
  readonly number: number;
  /** Together, the line without its line end. */
  readonly pieces: readonly Piece[];
  readonly hasLineEnd: boolean;
}

/** Lines that are the same on both sides, or lines and what replaces them. */
export interface Stretch {
  readonly isChanged: boolean;
  readonly before: readonly MarkedLine[];
  readonly after: readonly MarkedLine[];
}

interface Word {
  readonly text: string;
  /** The white space before it. */
  readonly gap: string;
  isMarked: boolean;
}

const WORD = /(\s*)([\p{L}\p{M}\p{N}_-]+|\S\p{M}*|$)/gu;

/** Where more words than this differ, marks no longer help, and finding them gets slow. */
const MAX_MARKED_WORDS = 400;

export function stretchesOf({ beforeLine, afterLine, lines }: Hunk): Stretch[] {
  return runsOf(lines).map((run) => {
    const removed = run.filter(({ kind }) => kind !== "added");
    const added = run.filter(({ kind }) => kind !== "removed");
    const isChanged = run[0]?.kind !== "context";
    // Lines that only come or only go have nothing to be compared with, and stay unmarked.
    const isCompared = isChanged && removed.length > 0 && added.length > 0;
    const split = isCompared ? wordsOf : asOneWord;
    const [oldWords, newWords] = [removed.map(split), added.map(split)];
    if (isCompared) markLines(oldWords, newWords);
    return {
      isChanged,
      before: removed.map((line, index) => markedLine(line, beforeLine++, oldWords[index] ?? [])),
      after: added.map((line, index) => markedLine(line, afterLine++, newWords[index] ?? [])),
    };
  });
}

function runsOf(lines: readonly DiffLine[]): DiffLine[][] {
  const runs: DiffLine[][] = [];
  for (const line of lines) {
    const open = runs.at(-1);
    if (open && (open[0]?.kind === "context") === (line.kind === "context")) open.push(line);
    else runs.push([line]);
  }
  return runs;
}

function wordsOf(line: DiffLine): Word[] {
  const matches = withoutLineEnd(line).matchAll(WORD);
  return Array.from(matches, ([, gap = "", text = ""]) => ({ text, gap, isMarked: false }));
}

function asOneWord(line: DiffLine): Word[] {
  return [{ text: withoutLineEnd(line), gap: "", isMarked: false }];
}

function withoutLineEnd({ text }: DiffLine): string {
  return text.replace(/\r?\n$/, "");
}

function markLines(before: readonly Word[][], after: readonly Word[][]): void {
  if (markWords(before.flat(), after.flat()) || before.length !== after.length) return;
  for (const [index, words] of before.entries()) markWords(words, after[index] ?? []);
}

/** False if the two differ too much. */
function markWords(before: readonly Word[], after: readonly Word[]): boolean {
  const isWord = ({ text }: Word) => text !== "";
  const parts = diffArrays(before.filter(isWord), after.filter(isWord), {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: MAX_MARKED_WORDS,
  });
  for (const { added, removed, value } of parts ?? []) {
    if (added || removed) for (const word of value) word.isMarked = true;
  }
  joinMarks(before);
  joinMarks(after);
  return parts !== undefined;
}

/** Of two equal words the diff keeps the first, which splits a mark: `[a].[b.]c` reads better as `[a.b].c`. */
function joinMarks(words: readonly Word[]): void {
  for (const [index, kept] of words.entries()) {
    if (kept.isMarked || !words[index - 1]?.isMarked) continue;
    let end = index;
    while (words[end + 1]?.isMarked) end++;
    const last = words[end];
    if (last?.isMarked && last.text === kept.text) [kept.isMarked, last.isMarked] = [true, false];
  }
}

function markedLine(line: DiffLine, number: number, words: readonly Word[]): MarkedLine {
  const pieces: { text: string; isMarked: boolean }[] = [];
  const append = (text: string, isMarked: boolean) => {
    const last = pieces.at(-1);
    if (last?.isMarked === isMarked) last.text += text;
    else if (text !== "") pieces.push({ text, isMarked });
  };
  for (const [index, { gap, text, isMarked }] of words.entries()) {
    append(gap, isMarked && words[index - 1]?.isMarked === true);
    append(text, isMarked);
  }
  return { number, pieces, hasLineEnd: line.text.endsWith("\n") };
}
