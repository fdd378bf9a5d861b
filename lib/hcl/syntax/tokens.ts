// The kinds of token in the native syntax.
import { groupBy } from "../../core/memo.ts";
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

// prettier-ignore
const LONGEST_FIRST: readonly TokenKind[] = [
  "...", "==", "=>", "::", "!=", ">=", "<=", "&&", "||", "~}", "${", '\\"',
  "{", "}", "[", "]", "(", ")", ",", "?", "+", "-", "*", "/", "%", '"', "=", ".", ":", "!", ">", "<",
];

const BY_FIRST = groupBy(LONGEST_FIRST, (symbol) => symbol.charCodeAt(0));

/** By the code of their first character. */
export const SYMBOLS = Array.from({ length: 128 }, (_, code) => BY_FIRST.get(code));
