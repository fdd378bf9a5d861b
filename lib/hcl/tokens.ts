// The kinds of token in the native syntax.
import type { Span } from "../source.ts";
import type { BinaryOperator } from "./ast.ts";

type Punctuation = "{" | "}" | "[" | "]" | "(" | ")" | "," | "." | "..." | ":" | "::" | "?" | "=" | "=>" | "!";

export type TokenKind =
  | Punctuation
  | BinaryOperator
  | "name"
  | "number"
  | '"'
  | '\\"'
  | "<<"
  | "${"
  | "~}"
  | "end"
  // Never the current token: these are only recorded, for the formatter.
  | "newline"
  | "comment"
  | "text"
  | "template-end"
  | "sequence-end";

export interface Token extends Span {
  readonly kind: TokenKind;
}

// prettier-ignore
const LONGEST_FIRST: readonly TokenKind[] = [
  "...", "==", "=>", "::", "!=", ">=", "<=", "&&", "||", "~}", "${", '\\"',
  "{", "}", "[", "]", "(", ")", ",", "?", "+", "-", "*", "/", "%", '"', "=", ".", ":", "!", ">", "<",
];

/** The symbols that start with each ASCII character. */
export const SYMBOLS = Array.from({ length: 128 }, (_, code) => {
  const symbols = LONGEST_FIRST.filter((symbol) => symbol.charCodeAt(0) === code);
  return symbols.length > 0 ? symbols : undefined;
});
