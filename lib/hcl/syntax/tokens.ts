// The kinds of token in the native syntax.
import type { Span } from "../../core/source.ts";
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

const LONG: readonly TokenKind[] = ["...", "==", "=>", "::", "!=", ">=", "<=", "&&", "||", "~}", "${", '\\"'];
// prettier-ignore
const SHORT: readonly TokenKind[] = ["{", "}", "[", "]", "(", ")", ",", "?", "+", "-", "*", "/", "%", '"', "=", ".", ":", "!", ">", "<"];

/** The symbols that start with each ASCII character. */
export const SYMBOLS = Array.from({ length: 128 }, (_, code) => {
  const long = LONG.filter((symbol) => symbol.charCodeAt(0) === code);
  const short = SHORT.find((symbol) => symbol.charCodeAt(0) === code);
  return long.length > 0 || short ? { long, short } : undefined;
});

export const SECOND_OF_SYMBOL = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(LONG.some((symbol) => symbol.charCodeAt(1) === code)),
);
