// The whitespace that `terraform fmt` wants between tokens. It never adds or removes a line.
import type { Span } from "../source.ts";
import { parseConfig } from "./parser.ts";
import type { Token, TokenKind } from "./tokens.ts";

export interface Respacing extends Span {
  readonly text: string;
}

interface Word extends Token {
  /** Where the whitespace before this token starts. */
  readonly gapStart: number;
  spaces: number;
}

/** A line in the three columns that are aligned with its neighbours. */
interface Line {
  readonly lead: Word[];
  readonly assignment: Word[];
  readonly comment: Word[];
}

const OPENERS = new Set<TokenKind>(["{", "[", "(", "${"]);
const CLOSERS = new Set<TokenKind>(["}", "]", ")", "sequence-end"]);
const BEFORE_NEGATION = new Set<string>("( { [ = : , ? + - * / % == != < <= > >= && || !".split(" "));

/** The changes that would format `text`, in order; undefined if it does not parse. */
export function respace(text: string): Respacing[] | undefined {
  const tokens: Token[] = [];
  if (!parseConfig(text, tokens).ok) return undefined;
  const words = tokens.map((token, index) => ({
    kind: token.kind,
    start: token.start,
    end: token.end,
    gapStart: tokens[index - 1]?.end ?? (text.startsWith("\uFEFF") ? 1 : 0),
    spaces: 0,
  }));
  const lines = splitLines(words, text);
  indent(lines);
  for (const line of lines) for (const cell of [line.lead, line.assignment, line.comment]) space(cell, text);
  align(lines, "assignment", ({ lead }) => widthOf(lead, text));
  align(lines, "comment", ({ lead, assignment }) => widthOf(lead, text) + widthOf(assignment, text));
  return words
    .filter(({ kind }) => kind !== "end")
    .map(({ gapStart, start, spaces }) => ({ start: gapStart, end: start, text: " ".repeat(spaces) }))
    .filter((change) => text.slice(change.start, change.end) !== change.text);
}

function splitLines(words: Word[], text: string): Line[] {
  const lines: Line[] = [];
  let lead: Word[] = [];
  for (const word of words) {
    if (word.kind !== "newline" && word.kind !== "end") {
      lead.push(word);
      continue;
    }
    const last = lead.at(-1);
    const endsInComment = lead.length > 1 && last?.kind === "comment" && !text.startsWith("/*", last.start);
    const comment = endsInComment ? lead.splice(-1) : [];
    const equals = lead.findIndex(({ kind }, index) => index > 0 && kind === "=");
    const assignment = equals > 0 && netBrackets(lead.slice(equals)) === 0 ? lead.splice(equals) : [];
    lines.push({ lead, assignment, comment });
    lead = [];
  }
  return lines;
}

function netBrackets(words: readonly Word[]): number {
  return words.reduce((sum, { kind }) => sum + Number(OPENERS.has(kind)) - Number(CLOSERS.has(kind)), 0);
}

/** A line that opens brackets indents what follows by one level, however many it opens. */
function indent(lines: readonly Line[]): void {
  const opened: number[] = [];
  for (const { lead } of lines) {
    const [first] = lead;
    if (!first) continue;
    const heredoc = lead.findIndex(({ kind }) => kind === "<<");
    const net = netBrackets(heredoc < 0 ? lead : lead.slice(0, heredoc));
    for (let closed = -net; closed > 0 && opened.length > 0;) {
      const level = opened.pop() ?? 0;
      if (level > closed) opened.push(level - closed);
      closed -= level;
    }
    first.spaces = 2 * opened.length;
    if (net > 0) opened.push(net);
  }
}

function space(cell: readonly Word[], text: string): void {
  for (const [index, word] of cell.entries()) {
    const previous = cell[index - 1];
    if (previous) word.spaces = Number(isSpaced(cell[index - 2], previous, word, text));
  }
}

function isSpaced(earlier: Word | undefined, leftWord: Word, { kind: right }: Word, text: string): boolean {
  const left = leftWord.kind;
  if (left === "name" && (right === "(" || right === "::")) return false;
  if (left === "::" || left === "." || right === "." || right === "," || right === "...") return false;
  if (left === ",") return true;
  if (left === "text" || left === '"' || left === "<<" || right === "text" || right === "template-end") return false;
  if (earlier?.kind === "name" && text.slice(leftWord.start, leftWord.end) === "in") return true;
  if (right === "[" && (left === "name" || left === "number" || CLOSERS.has(left))) return false;
  if (left === "!") return false;
  if (left === "-") return earlier !== undefined && !BEFORE_NEGATION.has(earlier.kind);
  if (left === "{" || right === "}") return !(left === "{" && right === "}");
  if ((left === "${" && right === "{") || (left === "}" && right === "sequence-end")) return true;
  if (left === "sequence-end" && right === "${") return false;
  return !OPENERS.has(left) && !CLOSERS.has(right);
}

function align(lines: readonly Line[], cell: "assignment" | "comment", widthBefore: (line: Line) => number): void {
  let run: { word: Word; width: number }[] = [];
  const closeRun = () => {
    const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
    for (const { word, width } of run) word.spaces = widest - width + 1;
    run = [];
  };
  for (const line of lines) {
    const [word] = line[cell];
    if (word) run.push({ word, width: widthBefore(line) });
    else closeRun();
  }
  closeRun();
}

let segmenter: Intl.Segmenter | undefined;

function widthOf(words: readonly Word[], text: string): number {
  return words.reduce((sum, { start, end, spaces }) => sum + spaces + graphemeCount(text.slice(start, end)), 0);
}

function graphemeCount(text: string): number {
  if (/^[ -~\n]*$/.test(text)) return text.length;
  segmenter ??= new Intl.Segmenter();
  // In pieces, since Node 20 copies the whole text for each segment.
  let count = 0;
  for (const [piece] of text.matchAll(/[^]{1,200}\p{M}{0,200}/gu)) count += [...segmenter.segment(piece)].length;
  return count;
}
