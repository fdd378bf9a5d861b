// Checks a file and notes where its arguments and blocks are, many times faster than the parser would build its tree.
// It knows only everyday 1.x syntax. On anything else it gives up, and the parser reads that file instead.
import type { Span } from "../../core/source.ts";

/** The numbers in the row of one argument or block. Rows are in the order of the text, at any depth. */
export const enum Field {
  Start,
  NameEnd,
  /** The offset of an argument's `=` or of a block's `{`. */
  Opener,
  End,
  /** The first row that is not inside this item. */
  NextRow,
  /** 1 for an argument that has more than constants outside its strings, or more than 0.11 allowed inside them. */
  UsesNewGrammar,
  /** What `hashOf` gives for an argument's name, and `NO_HASH` for a block. */
  NameHash,
  Count,
}

/** Of a file that the parser would accept, with no legacy form in it. */
export interface Skimmed {
  readonly rows: Int32Array;
  readonly comments: readonly Span[];
  /** Where `list(` and `map(` start: calls that 1.x rejects, or types. */
  readonly listsAndMaps: readonly number[];
}

// prettier-ignore
const enum Char {
  End = 0, Tab = 9, Lf = 10, Cr = 13, Space = 32, Bang = 33, Quote = 34, Hash = 35, Dollar = 36, Percent = 37,
  And = 38, OpenParen = 40, CloseParen = 41, Star = 42, Plus = 43, Comma = 44, Minus = 45, Dot = 46, Slash = 47,
  Colon = 58, Less = 60, Equals = 61, Greater = 62, Question = 63, OpenBracket = 91, Backslash = 92,
  CloseBracket = 93, OpenBrace = 123, Or = 124, CloseBrace = 125, Tilde = 126, ByteOrderMark = 0xfeff,
}

const classOf = (pattern: RegExp) => {
  const members = new Uint8Array(0x10000);
  for (let code = 0; code < 128; code++) members[code] = Number(pattern.test(String.fromCharCode(code)));
  return members;
};
const NAME_START = classOf(/[a-z_]/i);
const NAME_PART = classOf(/[\w-]/);
const DIGIT = classOf(/\d/);
const PRINTABLE = classOf(/[!-~]/);
const SIMPLE_ESCAPE = classOf(/[nrt"\\]/);
const ENDS_QUOTED_TEXT = classOf(/[^\t -~]|["\\$%]/);
/** What the scanner might read as more of a number. */
const MORE_OF_NUMBER = /\.*(?:\d|[eE][+-]?\d)/y;

/** Of nesting, and of the operators in one argument. Together they stay clear of the parser's limit. */
const MAX_NESTING = 100;
const MAX_OPERATORS = 100;
/** Beyond this many in one body, comparing each name with all before it is slower than parsing. */
const MAX_ARGUMENTS = 200;

export const NO_HASH = -1;

const GIVE_UP = new Error("The parser has to read this file.");

// One file is skimmed at a time, so its state is shared. Each function takes an offset and returns the next.
// The innermost loops copy what they read to local names, which V8 then need not load at each step.
let text = "";
/** The text's code units and a closing `End`, which are far quicker to read than a string. */
let units = new Uint16Array(0);
let unitBytes = Buffer.from(units.buffer);
let rows = new Int32Array(1024 * Field.Count);
let comments: Span[] = [];
let listsAndMaps: number[] = [];
/** Hashes of the arguments' names, for each body that is open. */
const argumentNames: number[] = [];
let [nextRow, nesting, operators, termEnd] = [0, 0, 0, 0];
let [inString, usesNewGrammar] = [false, false];

export function skim(source: string): Skimmed | undefined {
  load(source);
  comments = [];
  listsAndMaps = [];
  nextRow = nesting = 0;
  inString = false;
  try {
    const end = items(units[0] === Char.ByteOrderMark ? 1 : 0, Char.End, 0);
    return end === source.length ? { rows: rows.slice(0, nextRow), comments, listsAndMaps } : undefined;
  } catch (error) {
    if (error !== GIVE_UP) throw error;
    return undefined;
  }
}

/** What stands for the name in the row of an argument. It skims, so it is for setting up. */
export function hashOf(argumentName: string): number {
  return skim(`${argumentName} = 0`)?.rows[Field.NameHash] ?? NO_HASH;
}

function load(source: string): void {
  if (units.length <= source.length) {
    units = new Uint16Array(source.length + 1);
    unitBytes = Buffer.from(units.buffer);
  }
  text = source;
  unitBytes.write(source, "utf16le");
  units[source.length] = Char.End;
}

function expect(at: number, char: Char): number {
  if (units[at] !== char) throw GIVE_UP;
  return at + 1;
}

function space(at: number): number {
  const all = units;
  for (let char = all[at]; char === Char.Space || char === Char.Tab;) char = all[++at];
  return at;
}

/** Spaces, line ends and comments. */
function gap(at: number): number {
  const all = units;
  for (;;) {
    const char = all[at];
    if (char === Char.Space || char === Char.Lf || char === Char.Tab) at++;
    else if (char === Char.Cr) at = expect(at + 1, Char.Lf);
    else if (char === Char.Hash || (char === Char.Slash && units[at + 1] === Char.Slash)) at = comment(at, "\n");
    else if (char === Char.Slash && units[at + 1] === Char.Star) at = comment(at, "*/");
    else return at;
  }
}

function comment(start: number, closer: "\n" | "*/"): number {
  const close = text.indexOf(closer, start + closer.length);
  if (close < 0 && closer === "*/") throw GIVE_UP;
  const end = close < 0 ? text.length : closer === "*/" ? close + 2 : units[close - 1] === Char.Cr ? close - 1 : close;
  comments.push({ start, end });
  return end;
}

function endsLine(at: number): boolean {
  const char = units[at];
  return char === Char.Lf || char === Char.Cr || char === Char.Hash || (char === Char.Slash && units[at + 1] === char);
}

function name(at: number): number {
  const all = units;
  const parts = NAME_PART;
  if (NAME_START[all[at] ?? 0] !== 1) throw GIVE_UP;
  while (parts[all[++at] ?? 0] === 1);
  return at;
}

function isKeyword(at: number, word: string): boolean {
  return units[at] === word.charCodeAt(0) && text.startsWith(word, at) && !NAME_PART[units[at + word.length] ?? 0];
}

/** The names of this body's arguments go into `argumentNames` from `firstName` on. */
function body(start: number, firstName: number): number {
  let at = space(start + 1);
  if (units[at] === Char.CloseBrace) return at + 1;
  if (++nesting > MAX_NESTING) throw GIVE_UP;
  at = endsLine(at) ? items(at, Char.CloseBrace, firstName) : loneArgument(at, firstName);
  nesting--;
  return expect(at, Char.CloseBrace);
}

function loneArgument(start: number, firstName: number): number {
  const nameEnd = name(start);
  return argument(start, nameEnd, expect(space(nameEnd), Char.Equals) - 1, firstName, firstName);
}

function items(at: number, closer: Char, firstName: number): number {
  let nextName = firstName;
  while (units[(at = gap(at))] !== closer) {
    const nameEnd = name(at);
    const next = space(nameEnd);
    if (units[next] === Char.Equals) {
      at = argument(at, nameEnd, next, firstName, nextName++);
    } else {
      at = space(block(at, nameEnd, nextName));
    }
    if (units[at] !== Char.Lf && !endsLine(at) && at < text.length) throw GIVE_UP;
  }
  return at;
}

/** Gives up on what may be a duplicate of the names from `firstName` on. */
function argument(start: number, nameEnd: number, equals: number, firstName: number, ownName: number): number {
  let hash = 0;
  for (let at = start; at < nameEnd; at++) hash = (Math.imul(hash, 31) + (units[at] ?? 0)) & 0x3fffffff;
  for (let index = firstName; index < ownName; index++) if (argumentNames[index] === hash) throw GIVE_UP;
  if (ownName - firstName > MAX_ARGUMENTS) throw GIVE_UP;
  argumentNames[ownName] = hash;

  const row = openRow(start, nameEnd, equals, hash);
  operators = 0;
  usesNewGrammar = false;
  const next = expression(equals + 1, false);
  closeRow(row, termEnd, usesNewGrammar);
  return next;
}

function block(start: number, nameEnd: number, firstName: number): number {
  let at = space(nameEnd);
  while (units[at] !== Char.OpenBrace) at = space(units[at] === Char.Quote ? quotedLabel(at) : name(at));
  const row = openRow(start, nameEnd, at, NO_HASH);
  const end = body(at, firstName);
  closeRow(row, end, false);
  return end;
}

function quotedLabel(at: number): number {
  while (!ENDS_QUOTED_TEXT[units[++at] ?? 0]);
  return expect(at, Char.Quote);
}

function openRow(start: number, nameEnd: number, opener: number, nameHash: number): number {
  const row = nextRow;
  if (row === rows.length) {
    const full = rows;
    rows = new Int32Array(2 * row);
    rows.set(full);
  }
  rows[row + Field.Start] = start;
  rows[row + Field.NameEnd] = nameEnd;
  rows[row + Field.Opener] = opener;
  rows[row + Field.NameHash] = nameHash;
  nextRow += Field.Count;
  return row;
}

function closeRow(row: number, end: number, isNew: boolean): void {
  rows[row + Field.End] = end;
  rows[row + Field.NextRow] = nextRow;
  rows[row + Field.UsesNewGrammar] = isNew ? 1 : 0;
}

/** With the space on both sides. `inBrackets` is where line ends mean nothing. */
function expression(at: number, inBrackets: boolean): number {
  if (++nesting > MAX_NESTING) throw GIVE_UP;
  for (;;) {
    at = inBrackets ? gap(at) : space(at);
    const isPrefixed = units[at] === Char.Minus || units[at] === Char.Bang;
    if (!isPrefixed) {
      at = term(at);
      if (units[at] === Char.Dot || units[at] === Char.OpenBracket) at = steps(at);
      termEnd = at;
      // Nearly every expression ends here.
      if (units[at] === Char.Comma || (units[at] === Char.Lf && !inBrackets)) break;
      at = inBrackets ? gap(at) : space(at);
    }
    const width = isPrefixed ? 1 : operatorWidth(at);
    if (width === 0) break;
    if (++operators > MAX_OPERATORS) throw GIVE_UP;
    const isSign = isPrefixed && units[at] === Char.Minus && DIGIT[units[at + 1] ?? 0] === 1;
    usesNewGrammar ||= !inString && !isSign;
    at += width;
  }
  if (units[at] === Char.Question) {
    usesNewGrammar ||= !inString;
    at = expression(expect(expression(at + 1, inBrackets), Char.Colon), inBrackets);
  }
  nesting--;
  return at;
}

function operatorWidth(at: number): number {
  const char = units[at];
  const next = units[at + 1];
  if (char === Char.And || char === Char.Or) return next === char ? 2 : 0;
  if (char === Char.Equals || char === Char.Bang) return next === Char.Equals ? 2 : 0;
  if (char === Char.Less || char === Char.Greater) return next === Char.Equals ? 2 : 1;
  if (char === Char.Slash) return next === Char.Slash || next === Char.Star ? 0 : 1;
  return char === Char.Plus || char === Char.Minus || char === Char.Star || char === Char.Percent ? 1 : 0;
}

function term(at: number): number {
  const char = units[at] ?? 0;
  if (char === Char.Quote) return quoted(at + 1);
  if (char === Char.Less) return heredoc(expect(at + 1, Char.Less));
  if (DIGIT[char]) return digits(at, true);
  if (char === Char.OpenBracket || char === Char.OpenBrace) {
    usesNewGrammar ||= inString;
    return char === Char.OpenBracket ? tuple(gap(at + 1)) : object(gap(at + 1));
  }
  usesNewGrammar ||= inString ? isKeyword(at, "null") : !isKeyword(at, "true") && !isKeyword(at, "false");
  if (char === Char.OpenParen) return expect(expression(at + 1, true), Char.CloseParen);
  const end = name(at);
  if (units[end] !== Char.OpenParen) return end;
  usesNewGrammar ||= !inString;
  if (isKeyword(at, "list") || isKeyword(at, "map")) listsAndMaps.push(at);
  return list(gap(end + 1), Char.CloseParen);
}

function digits(at: number, mayHaveFraction: boolean): number {
  while (DIGIT[units[++at] ?? 0]);
  if (mayHaveFraction && units[at] === Char.Dot && DIGIT[units[at + 1] ?? 0]) return digits(at + 1, false);
  if (units[at] !== Char.Dot && !NAME_START[units[at] ?? 0]) return at;
  MORE_OF_NUMBER.lastIndex = at;
  if (MORE_OF_NUMBER.test(text)) throw GIVE_UP;
  return at;
}

function steps(at: number): number {
  for (let inDottedSplat = false; ;) {
    if (units[at] === Char.OpenBracket) {
      inDottedSplat = false;
      const isSplat = units[at + 1] === Char.Star;
      usesNewGrammar ||= isSplat;
      at = expect(isSplat ? at + 2 : expression(at + 1, true), Char.CloseBracket);
    } else if (units[at] !== Char.Dot || units[at + 1] === Char.Dot) {
      return at;
    } else if (units[at + 1] === Char.Star && !inDottedSplat) {
      inDottedSplat = true;
      at += 2;
    } else {
      at = DIGIT[units[at + 1] ?? 0] ? digits(at + 1, false) : name(at + 1);
    }
    usesNewGrammar ||= !inString;
  }
}

/** The items of a tuple or the arguments of a call. */
function list(at: number, closer: Char): number {
  while (units[at] !== closer) {
    at = expression(at, true);
    if (units[at] !== Char.Comma) return expect(closer === Char.CloseParen ? ellipsis(at) : at, closer);
    at = gap(at + 1);
  }
  return at + 1;
}

function ellipsis(at: number): number {
  return units[at] === Char.Dot ? gap(expect(expect(at + 1, Char.Dot), Char.Dot)) : at;
}

function tuple(at: number): number {
  return isKeyword(at, "for") ? loop(at, Char.CloseBracket) : list(at, Char.CloseBracket);
}

function object(at: number): number {
  if (isKeyword(at, "for")) return loop(at, Char.CloseBrace);
  while (units[at] !== Char.CloseBrace) {
    // A key is no value, and 0.11 let it be bare.
    const usedNewGrammar = usesNewGrammar;
    at = expression(at, false);
    usesNewGrammar = usedNewGrammar;
    at = expression(units[at] === Char.Colon ? at + 1 : expect(at, Char.Equals), false);
    if (units[at] === Char.Comma) at++;
    else if (!endsLine(at)) break;
    at = gap(at);
  }
  return expect(at, Char.CloseBrace);
}

function loop(start: number, closer: Char): number {
  usesNewGrammar = true;
  let at = gap(name(gap(start + "for".length)));
  if (units[at] === Char.Comma) at = gap(name(gap(at + 1)));
  if (!isKeyword(at, "in")) throw GIVE_UP;
  at = expression(expect(expression(at + "in".length, true), Char.Colon), true);
  if (closer === Char.CloseBrace) at = ellipsis(expression(expect(expect(at, Char.Equals), Char.Greater), true));
  return expect(isKeyword(at, "if") ? expression(at + "if".length, true) : at, closer);
}

function quoted(at: number): number {
  const all = units;
  const ends = ENDS_QUOTED_TEXT;
  for (;;) {
    while (ends[all[at] ?? 0] === 0) at++;
    const char = units[at];
    if (char === Char.Quote) return at + 1;
    if (char === Char.Dollar || char === Char.Percent) at = sign(at);
    else if (char === Char.Backslash && SIMPLE_ESCAPE[units[at + 1] ?? 0]) at += 2;
    else throw GIVE_UP;
  }
}

/** What starts at a `$` or a `%` in a template. Directives are left to the parser. */
function sign(at: number): number {
  if (units[at + 1] === units[at] && units[at + 2] === Char.OpenBrace) return at + 3;
  if (units[at + 1] !== Char.OpenBrace) return at + 1;
  const opened = expect(at, Char.Dollar) + 1;
  const wasInString = inString;
  inString = true;
  const close = expression(units[opened] === Char.Tilde ? opened + 1 : opened, true);
  inString = wasInString;
  return expect(units[close] === Char.Tilde ? close + 1 : close, Char.CloseBrace);
}

function heredoc(opened: number): number {
  const markerStart = units[opened] === Char.Minus ? opened + 1 : opened;
  const marker = text.slice(markerStart, name(markerStart));
  for (let at = markerStart + marker.length; ;) {
    at = space(expect(units[at] === Char.Cr ? at + 1 : at, Char.Lf));
    const isMarked = isKeyword(at, marker);
    if (isMarked) at = space(at + marker.length);
    const isBlank = units[at] === Char.Lf || (units[at] === Char.Cr && units[at + 1] === Char.Lf);
    if (isMarked && isBlank) return at;
    // Any of Unicode's spaces may stand round the marker.
    if (!isBlank && !PRINTABLE[units[at] ?? 0]) throw GIVE_UP;
    for (let char; (char = units[at]) !== Char.Lf && char !== Char.Cr && char !== Char.End;)
      at = char === Char.Dollar || char === Char.Percent ? sign(at) : at + 1;
  }
}
