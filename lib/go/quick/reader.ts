// The tokens of a Go file, and the nodes that are made of them so far.
import type { Parsed } from "../syntax/node.ts";

/** Thrown at a syntax error, and at syntax that is left to the grammar. */
export const GIVE_UP = new Error("This is not everyday Go.");

/** Well below the depth at which a file is refused, so that the grammar alone decides that. */
const MAX_HEIGHT = 500;

const KEYWORDS = new Map(
  `break case chan const continue default defer else fallthrough for func go goto if import interface map package range
  return select struct switch type var nil true false iota`
    .split(/\s+/)
    .map((word) => [word, word]),
);

const TAB = 9;
const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const SLASH = 47;
const NINE = 57;

const COMMENT = /\/\/[^\n]*|\/\*[\s\S]*?\*\//y;
const WORD = /\w+/y;
const STRING = /"[^"\\\n]*(?:\\(?:[^xuU\n]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})[^"\\\n]*)*"/y;
const OPERATOR = /\.\.\.|&&|\|\||<-|\+\+|--|(?:<<|>>|&\^|[-+*/%&|^<>=!:])=?|[.;~]/y;
const LITERALS = Object.entries({
  raw_string_literal: /`[^`]*`/y,
  int_literal: /(?:0x[\da-fA-F]+|0o?[0-7]+|0|[1-9]\d*(?:_\d+)*)(?![\w.])/y,
  float_literal: /\d+(?:\.\d+(?:e[-+]?\d+)?|e[-+]?\d+)(?![\w.])/y,
  rune_literal: /'(?:[^'\\\n]|\\(?:[abfnrtv\\'"]|[0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}))'/y,
});

/** The tokens after which a line end stands for a semicolon. */
const ENDS_STATEMENT = new Set([
  ..."name ) ] } ++ -- break continue fallthrough return nil true false iota interpreted_string_literal".split(" "),
  ...LITERALS.map(([kind]) => kind),
]);

/** Linked to its neighbours, since an array for each node would double the memory of a tree. */
class Node implements Parsed {
  constructor(
    readonly type: string,
    readonly start: number,
    readonly end: number,
    public role: string | null,
    readonly operator: string | undefined,
    readonly height: number,
    readonly lastChild: Node | undefined,
    readonly previous: Node | undefined,
  ) {}

  /** The first child links to the same node as its parent does. */
  children(): Node[] {
    const children = [];
    for (let child = this.lastChild; child && child !== this.previous; child = child.previous) children.push(child);
    return children.toReversed();
  }
}

/** Trees grow from the leaves: a new node takes as its children the parentless nodes since its start. */
export class Reader {
  /** Of the next token: a keyword or an operator itself, the type of a literal, `name` or `end`. A line end is `;`. */
  kind = "";
  start = 0;
  #end = 0;
  /** The end of the latest token that was taken. */
  #taken = 0;
  #last: Node | undefined;
  #reread = 0;

  constructor(readonly text: string) {
    this.next();
  }

  /** The latest node. */
  get last(): Parsed & { role: string | null } {
    if (!this.#last) throw GIVE_UP;
    return this.#last;
  }

  next(): void {
    const { text } = this;
    this.#taken = this.#end;
    const at = this.#afterGap();
    this.start = at;
    this.#end = Math.min(at + 1, text.length);
    this.kind = at < text.length ? this.#scan(text.charAt(at)) : "end";
  }

  #afterGap(): number {
    const { text } = this;
    let at = this.#end;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === SLASH && this.sees(COMMENT, at)) at = COMMENT.lastIndex - 1;
      else if (code === LINE_FEED ? ENDS_STATEMENT.has(this.kind) : code !== SPACE && code !== TAB && code !== RETURN)
        break;
    }
    return at;
  }

  #scan(first: string): string {
    switch (first) {
      case ",":
      case "(":
      case ")":
      case "{":
      case "}":
      case "[":
      case "]":
        return first;
      case "\n":
        // The grammar takes the empty lines that follow into the token.
        while (this.text[this.#end] === "\n") this.#end++;
        return ";";
      case '"':
        if (this.#matches(STRING)) return "interpreted_string_literal";
        throw GIVE_UP;
    }
    if (first.charCodeAt(0) > NINE && this.#matches(WORD)) return KEYWORDS.get(this.#token()) ?? "name";
    return this.#matches(OPERATOR) ? this.#token() : this.#literal();
  }

  #literal(): string {
    for (const [kind, pattern] of LITERALS) if (this.#matches(pattern)) return kind;
    throw GIVE_UP;
  }

  #matches(pattern: RegExp): boolean {
    const isFound = this.sees(pattern);
    if (isFound) this.#end = pattern.lastIndex;
    return isFound;
  }

  #token(): string {
    return this.text.slice(this.start, this.#end);
  }

  /** Whether a sticky pattern matches at the next token, or at an offset. */
  sees(pattern: RegExp, offset = this.start): boolean {
    pattern.lastIndex = offset;
    return pattern.test(this.text);
  }

  at(kind: string): boolean {
    return this.kind === kind;
  }

  accept(kind: string): boolean {
    if (this.kind !== kind) return false;
    this.next();
    return true;
  }

  expect(kind: string): void {
    if (this.kind !== kind) throw GIVE_UP;
    this.next();
  }

  /** Makes a node of everything from `start` to the latest token. */
  close(type: string, start: number, role: string | null = null, operator?: string): void {
    const last = this.#last;
    let previous = last;
    let height = 0;
    for (; previous && previous.start >= start; previous = previous.previous)
      if (previous.height >= height) height = previous.height + 1;
    if (height > MAX_HEIGHT) throw GIVE_UP;
    this.#last = new Node(type, start, this.#taken, role, operator, height, last, previous);
  }

  /** Makes a node of the next token. */
  leaf(type: string, role: string | null = null): void {
    const { start } = this;
    this.next();
    this.close(type, start, role);
  }

  name(type: string, role: string | null = null): void {
    if (this.kind !== "name") throw GIVE_UP;
    this.leaf(type, role);
  }

  /** Goes back to a token to read it in another way. Nested code could have that take exponential time. */
  rewind(start: number): void {
    this.#reread += this.start - start;
    if (this.#reread > 2 * this.text.length) throw GIVE_UP;
    while (this.#last && this.#last.start >= start) this.#last = this.#last.previous;
    this.#end = start;
    this.next();
  }
}
