import MagicString from "magic-string";

/** Offsets count UTF-16 code units of a file's text, a byte order mark included. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A span in a file. Paths are relative to the workspace's root and use `/` on every system. */
export interface Location extends Span {
  readonly file: string;
}

/** Replaces a span with `text`. An empty span inserts and an empty text deletes. */
export interface Splice extends Span {
  readonly text: string;
}

/** A splice of a file. */
export interface Edit extends Location, Splice {
  /** The comments in the span are meant to go, even in a transform that `keepsComments`. */
  readonly takesComments?: boolean;
  /** An insertion that may share its place with others that stack, in the order in which they are offered. */
  readonly stacks?: boolean;
  /** The text is a block that becomes one with the blocks of its type that end up next to it. */
  readonly joins?: boolean;
}

/** One version of a file. A change makes a new object, so a `WeakMap` keyed by it is a safe cache. */
export interface SourceFile {
  /** The real file: symbolic links are resolved. */
  readonly path: string;
  readonly text: string;
}

/** Why a text cannot be read. */
export interface Problem extends Span {
  readonly message: string;
}

export interface Position {
  readonly line: number;
  readonly column: number;
}

export function locate(file: SourceFile, { start, end }: Span): Location {
  return { file: file.path, start, end };
}

export function textOf(file: SourceFile, { start, end }: Span): string {
  return file.text.slice(start, end);
}

export function replace(file: SourceFile, { start, end }: Span, text: string): Edit {
  return { file: file.path, start, end, text };
}

export function insert(file: SourceFile, offset: number, text: string): Edit {
  return { file: file.path, start: offset, end: offset, text };
}

/** The text of a span with splices made, which lie inside it and apart. Insertions at one place keep their order. */
export function spliced(file: SourceFile, span: Span, splices: readonly Splice[]): string {
  if (splices.length === 0) return textOf(file, span);
  const result = new MagicString(textOf(file, span));
  for (const { start, end, text } of splices) {
    if (start === end) result.appendLeft(start - span.start, text);
    else result.update(start - span.start, end - span.start, text);
  }
  return result.toString();
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && offset > 0 && text.startsWith("\uFEFF") ? 1 : start;
}

/** The offset just past the line end that follows `offset`, or the end of the text. */
export function nextLineStart(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end < 0 ? text.length : end + 1;
}

/** The line end in use at `offset`, so that new lines match their neighbours in a file of mixed ends. */
export function lineEndAt(text: string, offset: number): string {
  const next = text.indexOf("\n", offset);
  const end = next < 0 ? text.lastIndexOf("\n") : next;
  return text[end - 1] === "\r" ? "\r\n" : "\n";
}

export function indentAt(text: string, offset: number): string {
  const start = lineStart(text, offset);
  let end = start;
  while (text[end] === " " || text[end] === "\t") end++;
  return text.slice(start, end);
}

/** How many leading items of a sorted list pass `test`. */
export function countWhile<T>(sorted: readonly T[], test: (item: T) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(sorted[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last of those leading items. */
export function lastWhile<T>(sorted: readonly T[], test: (item: T) => boolean): T | undefined {
  const count = countWhile(sorted, test);
  return count > 0 ? sorted[count - 1] : undefined;
}

/** Unlike `matchAll`, this makes no copy of the pattern, which costs more than searching a small file. */
export function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) matches.push(match);
  return matches;
}

/** The first group of each match. */
export function captures(text: string, pattern: RegExp): string[] {
  return matchesOf(text, pattern).map((match) => match[1] ?? "");
}

const lineStarts = new WeakMap<SourceFile, number[]>();

/** One-based line and column. */
export function positionOf(file: SourceFile, offset: number): Position {
  let starts = lineStarts.get(file);
  if (!starts) {
    starts = [file.text.startsWith("\uFEFF") ? 1 : 0];
    for (let at = file.text.indexOf("\n"); at >= 0; at = file.text.indexOf("\n", at + 1)) starts.push(at + 1);
    lineStarts.set(file, starts);
  }
  const line = Math.max(
    1,
    countWhile(starts, (start) => start <= offset),
  );
  return { line, column: Math.max(1, offset - (starts[line - 1] ?? 0) + 1) };
}
