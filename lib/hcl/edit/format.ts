// The whitespace that `terraform fmt` wants between tokens. It never adds or removes a line.
import type { Splice } from "../../core/source.ts";
import { parseConfig } from "../syntax/parser.ts";
import type { Token, TokenKind } from "../syntax/tokens.ts";

/** A line in the three columns that are aligned with its neighbours, as indexes of tokens. A column may be empty. */
interface Line {
  readonly lead: number;
  readonly assignment: number;
  readonly comment: number;
  readonly end: number;
}

/** A text's tokens, and how many spaces each is to have before it. */
interface Layout {
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly spaces: Int32Array;
}

const BRACKETS: ReadonlyMap<TokenKind, 1 | -1> = new Map([
  ...(["{", "[", "(", "${"] as const).map((opener) => [opener, 1] as const),
  ...(["}", "]", ")", "sequence-end"] as const).map((closer) => [closer, -1] as const),
]);
const BEFORE_NEGATION = new Set<string>("( { [ = : , ? + - * / % == != < <= > >= && || !".split(" "));

/** The changes that would format `text`, in order; undefined if it does not parse. */
export function respace(text: string): Splice[] | undefined {
  const tokens: Token[] = [];
  if (!parseConfig(text, tokens).ok) return undefined;
  const layout: Layout = { text, tokens, spaces: new Int32Array(tokens.length) };
  const lines = splitLines(layout);
  indent(layout, lines);
  for (const line of lines) space(layout, line);
  align(layout, lines, "assignment", "comment");
  align(layout, lines, "comment", "end");
  return changesTo(layout);
}

function changesTo({ text, tokens, spaces }: Layout): Splice[] {
  const changes: Splice[] = [];
  let gapStart = text.startsWith("\uFEFF") ? 1 : 0;
  tokens.forEach(({ kind, start, end }, index) => {
    const wanted = spaces[index] ?? 0;
    const differs = start - gapStart !== wanted || text.slice(gapStart, start).includes("\t");
    if (differs && kind !== "end") changes.push({ start: gapStart, end: start, text: " ".repeat(wanted) });
    gapStart = end;
  });
  return changes;
}

function splitLines({ text, tokens }: Layout): Line[] {
  const lines: Line[] = [];
  let lead = 0;
  let equals = 0;
  tokens.forEach(({ kind }, end) => {
    if (kind === "=" && equals <= lead) equals = end;
    if (kind !== "newline" && kind !== "end") return;
    const last = end - lead > 1 ? tokens[end - 1] : undefined;
    const comment = last?.kind === "comment" && !text.startsWith("/*", last.start) ? end - 1 : end;
    const assignment = equals > lead && netBrackets(tokens, equals, comment) === 0 ? equals : comment;
    lines.push({ lead, assignment, comment, end });
    lead = end + 1;
  });
  return lines;
}

function netBrackets(tokens: readonly Token[], from: number, to: number, until?: TokenKind): number {
  let net = 0;
  for (let index = from, kind; index < to && (kind = tokens[index]?.kind) && kind !== until; index++)
    net += BRACKETS.get(kind) ?? 0;
  return net;
}

/** A line that opens brackets indents what follows by one level, however many it opens. */
function indent({ tokens, spaces }: Layout, lines: readonly Line[]): void {
  const opened: number[] = [];
  for (const { lead, assignment } of lines) {
    if (lead === assignment) continue;
    const net = netBrackets(tokens, lead, assignment, "<<");
    for (let closed = -net; closed > 0 && opened.length > 0;) {
      const level = opened.pop() ?? 0;
      if (level > closed) opened.push(level - closed);
      closed -= level;
    }
    spaces[lead] = 2 * opened.length;
    if (net > 0) opened.push(net);
  }
}

function space({ text, tokens, spaces }: Layout, { lead, assignment, comment }: Line): void {
  let earlier: Token | undefined;
  let previous: Token | undefined;
  for (let index = lead, token; index < comment && (token = tokens[index]); index++) {
    if (index === assignment) earlier = previous = undefined;
    if (previous && isSpaced(earlier, previous, token, text)) spaces[index] = 1;
    earlier = previous;
    previous = token;
  }
}

function isSpaced(earlier: Token | undefined, leftToken: Token, { kind: right }: Token, text: string): boolean {
  const left = leftToken.kind;
  if (left === "name" && (right === "(" || right === "::")) return false;
  if (left === "::" || left === "." || right === "." || right === "," || right === "...") return false;
  if (left === ",") return true;
  if (left === "text" || left === '"' || left === "<<" || right === "text" || right === "template-end") return false;
  if (earlier?.kind === "name" && text.slice(leftToken.start, leftToken.end) === "in") return true;
  if (right === "[" && (left === "name" || left === "number" || BRACKETS.get(left) === -1)) return false;
  if (left === "!") return false;
  if (left === "-") return earlier !== undefined && !BEFORE_NEGATION.has(earlier.kind);
  if (left === "{" || right === "}") return !(left === "{" && right === "}");
  if ((left === "${" && right === "{") || (left === "}" && right === "sequence-end")) return true;
  if (left === "sequence-end" && right === "${") return false;
  return BRACKETS.get(left) !== 1 && BRACKETS.get(right) !== -1;
}

/** Lines up a column in each run of lines that have it. It ends where the `next` one starts. */
function align(layout: Layout, lines: readonly Line[], column: "assignment" | "comment", next: keyof Line): void {
  let run: { first: number; width: number }[] = [];
  const closeRun = () => {
    const widest = run.reduce((most, { width }) => Math.max(most, width), 0);
    for (const { first, width } of run) layout.spaces[first] = widest - width + 1;
    run = [];
  };
  for (const line of lines) {
    const first = line[column];
    if (first < line[next]) run.push({ first, width: widthOf(layout, line.lead, first) });
    else if (run.length > 0) closeRun();
  }
  closeRun();
}

function widthOf({ text, tokens, spaces }: Layout, from: number, to: number): number {
  let width = 0;
  for (let index = from, token; index < to && (token = tokens[index]); index++)
    width += (spaces[index] ?? 0) + graphemeCount(text.slice(token.start, token.end));
  return width;
}

let segmenter: Intl.Segmenter | undefined;

function graphemeCount(text: string): number {
  if (/^[ -~\n]*$/.test(text)) return text.length;
  segmenter ??= new Intl.Segmenter();
  // In pieces, since Node 20 copies the whole text for each segment.
  let count = 0;
  for (const [piece] of text.matchAll(/[^]{1,200}\p{M}{0,200}/gu)) count += [...segmenter.segment(piece)].length;
  return count;
}
