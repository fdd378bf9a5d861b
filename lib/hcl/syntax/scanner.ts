// Splits native syntax into tokens on demand. The inside of a template is read by template-parser.ts.
import type { Span } from "../../core/source.ts";
import type { LegacyForm, LegacyKind, Parsed } from "./ast.ts";
import { SYMBOLS, type Token, type TokenKind } from "./tokens.ts";

/** Far above real code, and far below what would overflow the stack of the parser or of a walk. */
export const MAX_DEPTH = 400;
export const TOO_DEEP = `The code is nested more than ${MAX_DEPTH} levels deep.`;

export class SyntaxProblem extends Error {
  constructor(
    message: string,
    readonly start: number,
    readonly end: number,
  ) {
    super(message);
  }
}

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const HASH = 0x23;
const SLASH = 0x2f;

const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const NUMBER = /\d(?:\.*(?:\d|[eE][+-]?\d))*/y;
const HEREDOC_OPENER = /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy;
const OLD_HEREDOC_OPENER = /<<-?\d\w*\r?\n/y;

export function isName(text: string): boolean {
  NAME.lastIndex = 0;
  return NAME.test(text) && NAME.lastIndex === text.length;
}

/** What a sticky pattern matches at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

/** A list for the tree. The copy has no spare room, which in a pushed array is most of its size. */
export function trimmed<Item>(items: readonly Item[]): readonly Item[] {
  return items.slice();
}

export class Scanner {
  kind: TokenKind = "end";
  start = 0;
  end = 0;
  previousEnd = 0;
  /** Whether a line ends between the previous token and this one. */
  afterNewline = false;
  /** Newlines end an argument or an object's item, and mean nothing inside brackets and parentheses. */
  newlinesMatter = true;
  inTemplate = false;
  /** Reads strings and heredocs by the rules of 0.11, which can give valid code another meaning. */
  readsOldText = false;
  readonly comments: Span[] = [];
  readonly legacy: LegacyForm[] = [];
  depth = 0;
  /** How deep the operand that is being read reaches. Each operator after it pushes all of it one level down. */
  reach = 0;

  /** `tokens`, if given, receives every token that is read. */
  constructor(
    readonly text: string,
    private readonly tokens?: Token[],
  ) {
    if (text.startsWith("\uFEFF")) this.end = 1;
  }

  /** Runs a parser over the text, and turns what it throws into a value. */
  run<Root>(parse: (scanner: Scanner) => Root): Parsed<Root> {
    try {
      return { ok: true, root: parse(this), comments: this.comments, legacy: this.legacy };
    } catch (error) {
      if (!(error instanceof SyntaxProblem)) throw error;
      return { ok: false, problem: { message: error.message, start: error.start, end: error.end } };
    }
  }

  get tokenText(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Whether a line end separates the current token from the expression so far. */
  get cutOff(): boolean {
    return this.afterNewline && this.newlinesMatter;
  }

  at(kind: TokenKind): boolean {
    return this.kind === kind && !this.cutOff;
  }

  atKeyword(word: string): boolean {
    return this.kind === "name" && this.end - this.start === word.length && this.tokenText === word;
  }

  /** After a line break, a bare name is the next item rather than a value: the value was forgotten. */
  tolerateNewlineBeforeValue(): void {
    if (!this.afterNewline) return;
    const isNextItem = this.kind === "name" && !this.atKeyword("true") && !this.atKeyword("false");
    if (!isNextItem && this.kind !== "}") this.tolerateNewline();
  }

  take(kind: TokenKind): boolean {
    if (!this.at(kind)) return false;
    this.next();
    return true;
  }

  expect(kind: TokenKind, wanted: string): void {
    if (!this.take(kind)) this.unexpected(wanted);
  }

  unexpected(wanted: string): never {
    if (this.kind === "end") this.fail(`Expected ${wanted}, but the text ends here.`);
    if (this.cutOff) this.fail(`Expected ${wanted}, but the line ends here.`, this.previousEnd, this.previousEnd);
    this.fail(`Expected ${wanted}, but found \`${this.tokenText.trim().slice(0, 40)}\`.`);
  }

  fail(message: string, start = this.start, end = this.end): never {
    throw new SyntaxProblem(message, start, end);
  }

  tolerate(kind: LegacyKind, start: number, end: number): void {
    this.legacy.push({ kind, start, end });
  }

  /** Records the gap before the current token. */
  tolerateGap(kind: LegacyKind): void {
    this.tolerate(kind, this.previousEnd, this.start);
  }

  /** Reads on as if the current token were on the line of the one before. */
  tolerateNewline(): void {
    if (!this.afterNewline || this.kind === "end") return;
    this.tolerateGap("stray-newline");
    this.afterNewline = false;
  }

  descend(): void {
    if (++this.depth > this.reach) this.extendReach();
  }

  ascend(): void {
    this.depth--;
  }

  extendReach(): void {
    if (++this.reach > MAX_DEPTH) this.fail(TOO_DEEP);
  }

  record(kind: TokenKind, start: number, end: number): void {
    this.tokens?.push({ kind, start, end });
  }

  /** Changes what the last recorded token counts as. */
  reclassify(kind: TokenKind): void {
    this.tokens?.pop();
    this.record(kind, this.start, this.end);
  }

  /** Goes on from `offset`, after a template has read up to there. */
  resume(offset: number): void {
    this.end = offset;
    this.next();
  }

  /** One method, which is too long for V8 to compile again into each of its many callers. */
  next(): void {
    const { text } = this;
    let at = (this.previousEnd = this.end);
    this.afterNewline = false;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === TAB) {
        at++;
      } else if (code === LF || (code === CR && text[at + 1] === "\n")) {
        const end = code === LF ? at + 1 : at + 2;
        this.afterNewline = true;
        this.record("newline", at, end);
        at = end;
      } else if (code === HASH || (code === SLASH && (text[at + 1] === "/" || text[at + 1] === "*"))) {
        at = this.skipComment(at);
      } else {
        break;
      }
    }

    this.start = this.end = at;
    const symbols = at < text.length ? SYMBOLS[text.charCodeAt(at)] : undefined;
    if (at === text.length) {
      this.kind = "end";
    } else if (!symbols) {
      this.kind = this.matches(NAME) ? "name" : this.matches(NUMBER) ? "number" : this.invalidCharacter();
    } else if (text[at] === "<" && this.matchesHeredocOpener()) {
      this.kind = "<<";
    } else {
      this.kind = this.firstOf(symbols);
      this.end += this.kind.length;
    }
    this.record(this.kind, at, this.end);
  }

  private skipComment(start: number): number {
    const { text } = this;
    let end: number;
    if (text.startsWith("/*", start)) {
      const close = text.indexOf("*/", start + 2);
      if (close < 0) this.fail("This comment is never closed with `*/`.", start, start + 2);
      end = close + 2;
    } else {
      const lineEnd = text.indexOf("\n", start);
      end = lineEnd < 0 ? text.length : text[lineEnd - 1] === "\r" ? lineEnd - 1 : lineEnd;
    }
    this.comments.push({ start, end });
    this.record("comment", start, end);
    return end;
  }

  private firstOf(symbols: readonly TokenKind[]): TokenKind {
    const { text, start } = this;
    return symbols.find((symbol) => symbol.length === 1 || text.startsWith(symbol, start)) ?? this.invalidCharacter();
  }

  private matchesHeredocOpener(): boolean {
    return this.matches(HEREDOC_OPENER) || (this.readsOldText && this.matches(OLD_HEREDOC_OPENER));
  }

  private matches(pattern: RegExp): boolean {
    pattern.lastIndex = this.start;
    if (!pattern.test(this.text)) return false;
    this.end = pattern.lastIndex;
    return true;
  }

  private invalidCharacter(): never {
    const code = this.text.codePointAt(this.start) ?? 0;
    const char = String.fromCodePoint(code);
    this.end = this.start + char.length;
    const shown = /[\p{C}\p{Z}]/u.test(char) ? `U+${code.toString(16).toUpperCase().padStart(4, "0")}` : `\`${char}\``;
    const hint = /['\u2018\u2019\u201C\u201D]/.test(char) ? ' Strings go between straight double quotes (").' : "";
    this.fail(`The character ${shown} is not part of the language.${hint}`);
  }
}
