// The syntax tree. Native and JSON files share it; every node spans its own text in the file.
import type { Problem, Span } from "../../core/source.ts";

export interface Body extends Span {
  /** In a block, the span runs from the opening brace to just past the closing one. */
  readonly items: readonly BodyItem[];
}

export type BodyItem = Attribute | Block;

export interface Attribute extends Span {
  readonly kind: "attribute";
  readonly name: string;
  readonly nameEnd: number;
  readonly equals: number;
  readonly value: Expression;
}

export interface Block extends Span {
  readonly kind: "block";
  readonly type: string;
  readonly typeEnd: number;
  readonly labels: readonly Label[];
  readonly body: Body;
}

/** The span includes the quotes, if there are any. */
export interface Label extends Span {
  readonly value: string;
}

export type Expression =
  | Literal
  | Template
  | Variable
  | Traversal
  | Call
  | Tuple
  | ObjectExpression
  | ForExpression
  | Conditional
  | Binary
  | Unary
  | Parentheses;

export interface Literal extends Span {
  readonly kind: "literal";
  readonly value: number | boolean | null;
}

export interface Template extends Span {
  readonly kind: "template";
  /** `indented` is a `<<-` heredoc, and `bare` a whole template file. */
  readonly form: "quoted" | "heredoc" | "indented" | "bare" | "json";
  /** The text between the delimiters. */
  readonly contentStart: number;
  readonly contentEnd: number;
  /** Flat: what lies between `%{ if }` and `%{ endif }` are the parts between those two. */
  readonly parts: readonly TemplatePart[];
}

export type TemplatePart = Text | Interpolation | Directive;

export interface Text extends Span {
  readonly kind: "text";
  /** With escapes decoded, but before `~` and `<<-` take whitespace away. */
  readonly value: string;
}

interface Sequence extends Span {
  readonly stripsBefore: boolean;
  readonly stripsAfter: boolean;
}

export interface Interpolation extends Sequence {
  readonly kind: "interpolation";
  readonly expression: Expression;
}

export interface Directive extends Sequence {
  readonly kind: "directive";
  readonly keyword: "if" | "else" | "endif" | "for" | "endfor";
  /** The condition or the collection. */
  readonly expression: Expression | undefined;
  /** What a `for` declares: the value alone, or the key and the value. */
  readonly symbols: readonly Variable[];
}

export interface Variable extends Span {
  readonly kind: "variable";
  readonly name: string;
}

/** `source` and all the steps after it. */
export interface Traversal extends Span {
  readonly kind: "traversal";
  readonly source: Expression;
  readonly steps: readonly Step[];
}

export type Step = AttributeStep | IndexStep | SplatStep;

export interface AttributeStep extends Span {
  readonly kind: "attribute";
  readonly name: string;
}

export interface IndexStep extends Span {
  readonly kind: "index";
  readonly key: Expression;
  /** `.0` rather than `[0]`. */
  readonly dotted: boolean;
}

export interface SplatStep extends Span {
  readonly kind: "splat";
  /** `.*` takes only the dotted steps that follow it; `[*]` takes all of them. */
  readonly dotted: boolean;
}

export interface Call extends Span {
  readonly kind: "call";
  readonly name: string;
  readonly open: number;
  readonly args: readonly Expression[];
  /** The last argument is followed by `...`. */
  readonly expands: boolean;
}

export interface Tuple extends Span {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectExpression extends Span {
  readonly kind: "object";
  readonly items: readonly ObjectItem[];
}

export interface ObjectItem extends Span {
  /** A bare name is a `Variable` here, but stands for its own text. */
  readonly key: Expression;
  /** The offset of `=` or `:`. */
  readonly equals: number;
  readonly value: Expression;
}

export interface ForExpression extends Span {
  readonly kind: "for";
  /** The value alone, or the key and the value. */
  readonly symbols: readonly Variable[];
  readonly collection: Expression;
  /** Present when the result is an object. */
  readonly key: Expression | undefined;
  readonly value: Expression;
  readonly grouped: boolean;
  readonly condition: Expression | undefined;
}

export interface Conditional extends Span {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

export interface Binary extends Span {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Unary extends Span {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

/** Also a `${…}` written inside an expression, which is recorded as a legacy form. */
export interface Parentheses extends Span {
  readonly kind: "parentheses";
  readonly inner: Expression;
}

/** What Terraform 1.x cannot parse but is read all the same, with the span that each kind records. */
export type LegacyKind =
  /** The gap between two items of an object that share a line. */
  | "missing-comma"
  /** A comma after an argument or a block, or one that starts a line of an object. */
  | "stray-comma"
  /** The gap where a body needs a line break: between two items, or beside a brace. */
  | "missing-newline"
  /** A gap that must not hold a line break: round `=`, or in a block's header. */
  | "stray-newline"
  /** The gap between the key and the brace of `key { … }` inside an object. */
  | "missing-equals"
  /** An argument name or a block type that is quoted or dotted. */
  | "invalid-name"
  /** A bare key such as `m4.2xlarge`, which is not even an expression. */
  | "invalid-key"
  /** The whole later argument. */
  | "duplicate-argument"
  /** The line end. */
  | "newline-in-string"
  /** The whole `\"…\"` string inside an interpolation. */
  | "escaped-quotes"
  /** The whole inner `${…}`. */
  | "nested-interpolation"
  /** The end of a file that stops right after a heredoc's marker. */
  | "heredoc-at-end"
  /** A whole heredoc whose marker ends a line of text. Its content stops before the marker. */
  | "marker-after-text"
  /** `0x1F` or `.5`. */
  | "old-number"
  /** A whole heredoc whose marker starts with a digit. */
  | "digit-marker"
  /** All that follows the key in `key "label" { … }` inside an object. It is read as an object with the label as its key. */
  | "labelled-key"
  /** A `%{` that starts no directive, and so was text. */
  | "plain-percent"
  /** A quote with no backslash inside `$${ }`, where it did not end the string. */
  | "bare-quote"
  /** One of the escapes `\a`, `\b`, `\f`, `\v`, `\x41` and `\101`. */
  | "old-escape";

export interface LegacyForm extends Span {
  readonly kind: LegacyKind;
}

export type Parsed<Root> =
  | {
      readonly ok: true;
      readonly root: Root;
      readonly comments: readonly Span[];
      /** Empty exactly when Terraform 1.x parses the text. */
      readonly legacy: readonly LegacyForm[];
    }
  | { readonly ok: false; readonly problem: Problem };
