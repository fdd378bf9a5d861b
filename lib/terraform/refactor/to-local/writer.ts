// Writes the code of the locals for one block: copies of its arguments, inside the loop that stands for count or for_each.
import {
  type Edit,
  encloses,
  indentAt,
  lineEndAt,
  replace,
  type SourceFile,
  type Span,
  type Splice,
  spliced,
  textOf,
} from "../../../core/source.ts";
import { copiesIn, tokenPattern } from "../../../hcl/edit/comments.ts";
import { indentUnit, isMultiline, startsLine } from "../../../hcl/edit/layout.ts";
import type { Expression } from "../../../hcl/syntax/ast.ts";
import { commentsIn } from "../../../hcl/syntax/document.ts";
import { parseLoneExpression } from "../../../hcl/syntax/parser.ts";
import { unwrap } from "../../../hcl/syntax/query.ts";
import { visitsIn } from "../../../hcl/syntax/walk.ts";
import { localOf, type Module } from "../../module.ts";
import { referentAt, referentsIn } from "../../references.ts";
import { type Repetition, repetitionOf } from "../attribute-reads.ts";
import { freeName } from "../free-name.ts";
import { type PlacedExpression, replaceJsonBlock } from "../json.ts";
import type { DataBlock, DataSourceSchema } from "./data-block.ts";

/** Gives the same name each time that it is asked for a role, or for a further local in that role. */
export type Namer = (role: string, number?: number) => string;

const DECLARED_SYMBOLS = tokenPattern(/\bfor\b ([\w-]+)(?: , ([\w-]+))? \bin\b/g);
/** Any of Unicode's spaces may stand round the marker. */
const HEREDOC_ENDING = /<<-?([^\s"]+)\r?\n(?:[^]*\n)?[^\P{White_Space}\r\n]*\1[^\P{White_Space}\r\n]*$/u;

export class LocalsWriter<Name extends string = string> {
  private readonly repetition: Repetition;
  /** Name to code, in the order in which they are written. */
  readonly locals = new Map<string, string>();
  /** The code for the number of instances. It may be changed before the first local is added. */
  count: string | undefined;
  private readonly lineEnd: string;
  private readonly indent: string;
  private readonly taken: Set<string>;
  private readonly loopNames: Readonly<Record<string, string>>;

  constructor(
    readonly source: DataBlock<Name>,
    private readonly schema: DataSourceSchema<Name>,
    private readonly nameOf: Namer,
  ) {
    const { file, block, module, args } = source;
    const [first] = block.body.items;
    this.repetition = repetitionOf(args);
    this.lineEnd = lineEndAt(file.text, block.start);
    this.indent =
      first && startsLine(file.text, first.start)
        ? indentAt(file.text, first.start)
        : indentAt(file.text, block.start) + indentUnit(file);
    const codes = [
      ...Object.values<PlacedExpression | undefined>(args),
      ...localsBehind(module, schema.inlined && args[schema.inlined]),
    ];
    // By text, so as to see the loops inside an inline template too.
    const text = codes.map((code) => code && textOf(code.file, code.node)).join("\n");
    this.taken = new Set([...text.matchAll(DECLARED_SYMBOLS)].flatMap((match) => match.slice(1)));
    this.loopNames = {
      "count.index": this.symbol("i", "index"),
      "each.key": this.symbol("key", "k"),
      "each.value": this.symbol("value", "v"),
    };
    this.count = args.count && this.copyBare(args.count);
  }

  /** A name for a loop's variable that captures nothing in the block. */
  symbol(...wishes: string[]): string {
    const name = freeName(wishes, (wish) => this.taken.has(wish));
    this.taken.add(name);
    return name;
  }

  /** The start of a new line, `depth` levels inside the local. JSON keeps to one line. */
  newline(depth = 0): string {
    const { file } = this.source;
    return file.syntax === "json" ? " " : this.lineEnd + this.indent + indentUnit(file).repeat(depth);
  }

  /** `splices` replace whole expressions within `node`. */
  copy({ file, node }: PlacedExpression, splices: readonly Splice[] = []): string {
    const renames = (this.repetition === "single" ? [] : visitsIn(node)).flatMap((visit) => {
      const referent = referentAt(visit);
      const text = referent && this.loopNames[referent.address];
      const isReplaced = splices.some((splice) => encloses(splice, visit.node));
      return referent && text !== undefined && !isReplaced ? [{ ...referent.span, text }] : [];
    });
    const copied = spliced(file, node, [...renames, ...splices]);
    return needsString({ file, node }) ? `"\${${copied}}"` : copied;
  }

  /** A copy without `"${…}"` or parentheses round it, for a place where line breaks mean nothing. */
  copyBare({ file, node }: PlacedExpression): string {
    return this.copy({ file, node: unwrap(node) });
  }

  /** `code`, made ready for more on the same line: a heredoc's marker has to end its own. */
  closed(code: string): string {
    return code.includes("<<") && HEREDOC_ENDING.test(code) ? code + this.lineEnd + this.indent : code;
  }

  /** `code`, made ready to be a branch of a conditional, in which no line may end. */
  branch(code: string): string {
    return this.closed(code) === code ? code : `(${this.closed(code)})`;
  }

  call(name: string, ...args: string[]): string {
    return `${name}(${args.map((arg) => this.closed(arg)).join(", ")})`;
  }

  /** A copy that can be an operand, or take steps. */
  copyTight(code: PlacedExpression): string {
    const node = unwrap(code.node);
    const text = this.copyBare(code);
    return needsParentheses(code.file, node) ? `(${this.closed(text)})` : text;
  }

  /** A copy that can be the condition of a conditional on one line. */
  copyOperand(code: PlacedExpression): string {
    const { kind } = code.node;
    return kind === "conditional" || isMultiline(code.file.text, code.node) ? this.copyTight(code) : this.copy(code);
  }

  private repeated(code: string): string {
    const { for_each: forEach } = this.source.args;
    const [index, key, value] = Object.values(this.loopNames);
    const body = this.closed(code);
    if (this.count !== undefined) return `[for ${index} in ${this.call("range", this.count)} : ${body}]`;
    if (forEach) return `{ for ${key}, ${value} in ${this.copyTight(forEach)} : ${key} => ${body} }`;
    return code;
  }

  /** Adds a local that holds `code` once for each instance. Returns the code that reads this instance's value from it. */
  define(role: string, code: string): string {
    const repeated = this.repeated(code);
    // The branches of a conditional may each need their own.
    let name = this.nameOf(role);
    for (let number = 2; (this.locals.get(name) ?? repeated) !== repeated; number++) name = this.nameOf(role, number);
    this.locals.set(name, repeated);
    const [index, key] = Object.values(this.loopNames);
    return `local.${name}${{ single: "", count: `[${index}]`, for_each: `[${key}]` }[this.repetition]}`;
  }

  /** The addresses that the main local refers to, itself or through the other new ones. */
  referencedAddresses(): Set<string> {
    const addresses = new Set([`local.${this.nameOf(this.schema.mainRole)}`]);
    for (const address of addresses) {
      const code = address.startsWith("local.") ? this.locals.get(address.slice("local.".length)) : undefined;
      // A heredoc's marker has to end its line.
      const parsed = code === undefined ? undefined : parseLoneExpression(`${code}\n`);
      for (const referent of parsed?.ok ? referentsIn(parsed.root) : []) addresses.add(referent.address);
    }
    return addresses;
  }

  /** One edit for the whole block, so that a fix for anything that it refers to waits for the next round. */
  blockEdits(locals: ReadonlyMap<string, string>): Edit[] {
    const { source, lineEnd, indent } = this;
    const { file, block } = source;
    if (file.syntax === "json") return replaceJsonBlock(file, block, locals);
    const assignments = [...locals].map(([name, code]) => `${indent}${name} = ${code}${lineEnd}`).join(lineEnd);
    // A comment that was not copied with an expression goes above the locals.
    const comments = commentsIn(file, block).map((span) => textOf(file, span));
    const takeCopy = copiesIn(assignments, comments);
    const lines = comments.flatMap((comment) => (takeCopy(comment) ? [] : indent + comment + lineEnd)).join("");
    return [replace(file, block, `locals {${lineEnd}${lines}${assignments}${indentAt(file.text, block.start)}}`)];
  }
}

/** A value, and the locals that it may be copied from. */
function localsBehind(module: Module, value: PlacedExpression | undefined): PlacedExpression[] {
  const found = new Map<string, PlacedExpression>(value && [["", value]]);
  for (const { node } of found.values()) {
    for (const { address } of referentsIn(node)) {
      const local = address.startsWith("local.") ? localOf(module, address.slice("local.".length)) : undefined;
      if (local && !found.has(address)) found.set(address, { file: local.file, node: local.attribute.value });
    }
  }
  return [...found.values()];
}

/** Whether the code has a form of 0.11 that can only be read inside a string, and is taken out of its own. */
function needsString({ file, node }: PlacedExpression): boolean {
  const isInString = (form: Span) =>
    visitsIn(node).some(
      (visit) => visit.node.kind === "template" && visit.node.start < form.start && encloses(visit.node, form),
    );
  return file.legacy.some(
    (form) =>
      (form.kind === "escaped-quotes" || form.kind === "nested-interpolation") &&
      encloses(node, form) &&
      !isInString(form),
  );
}

function needsParentheses({ text }: SourceFile, node: Expression): boolean {
  if (node.kind === "template") return node.form !== "quoted";
  return (
    node.kind === "conditional" ||
    node.kind === "binary" ||
    node.kind === "unary" ||
    (node.kind === "traversal" && isMultiline(text, node))
  );
}
