// Writes the code of the locals for one block: copies of its arguments, inside the loop or the conditional that stands for count or for_each.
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
import {
  breaksOutsideBrackets,
  endsInHeredoc,
  indentUnit,
  isCompound,
  isMultiline,
  startsLine,
} from "../../../hcl/edit/layout.ts";
import type { Expression } from "../../../hcl/syntax/ast.ts";
import { commentsIn } from "../../../hcl/syntax/document.ts";
import { parseLoneExpression } from "../../../hcl/syntax/parser.ts";
import { soleInterpolation, unwrap } from "../../../hcl/syntax/query.ts";
import { visitsIn } from "../../../hcl/syntax/walk.ts";
import { localOf, type Module } from "../../module.ts";
import { referentAt, referentsIn } from "../../references.ts";
import { isCountIndex } from "../../shapes.ts";
import { type Repetition, repetitionOf } from "../attribute-reads.ts";
import { freeName } from "../free-name.ts";
import { type PlacedExpression, replaceJsonBlock } from "../json.ts";
import { keyParentheses, unquote } from "../quotes.ts";
import type { DataBlock, DataSourceSchema } from "./data-block.ts";
import type { CountForm } from "./form.ts";
import { elementNames, elementSplice } from "./lists.ts";
import type { Switch } from "./switches.ts";

/** Gives the same name each time that it is asked for a role, or for a further local in that role. */
export type Namer = (role: string, number?: number) => string;

const DECLARED_SYMBOLS = tokenPattern(/\bfor\b ([\w-]+)(?: , ([\w-]+))? \bin\b/g);
/** Any of Unicode's spaces may stand round the marker. */
const HEREDOC_ENDING = /<<-?([^\s"]+)\r?\n(?:[^]*\n)?[^\P{White_Space}\r\n]*\1[^\P{White_Space}\r\n]*$/u;

export class LocalsWriter<Name extends string = string> {
  private readonly repetition: Repetition;
  /** Name to code, in the order in which they are written. */
  readonly locals = new Map<string, string>();
  /** The code that decides the instances: their number, their list or their condition. It may be changed before the first local is added. */
  count: string | undefined;
  /** The locals that are written below the others. */
  private readonly trailing = new Set<string>();
  private readonly lineEnd: string;
  private readonly indent: string;
  private readonly taken: Set<string>;
  private readonly loopNames: Readonly<Record<string, string>>;
  /** The name for an element of the counted list. */
  private readonly element: string = "";

  constructor(
    readonly source: DataBlock<Name>,
    private readonly schema: DataSourceSchema<Name>,
    private readonly nameOf: Namer,
    readonly form: CountForm,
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
    for (const { node } of codes.flatMap((code) => (code ? visitsIn(code.node) : [])))
      if (node.kind === "variable") this.taken.add(node.name);
    this.taken.add("local");
    if (form.kind === "list") this.element = this.symbol(...elementNames(form.list));
    this.loopNames = {
      "count.index": form.kind === "switch" ? "0" : this.symbol("i", "index"),
      "each.key": this.symbol("key", "k"),
      "each.value": this.symbol("value", "v"),
    };
    this.count = args.count && this.countCode(args.count);
  }

  /** Whether the main local is a conditional whose other branch is a string, which converts a number or a bool. */
  get isBesideText(): boolean {
    const { form } = this;
    return form.kind === "switch" && form.by !== "always" && form.off !== "null";
  }

  private countCode(count: PlacedExpression): string {
    const { form } = this;
    if (form.kind === "list") {
      const list = { ...count, node: form.list };
      return isCompound(form.list) ? this.copyTight(list) : this.copyBare(list);
    }
    const isConditional = form.kind === "switch" && typeof form.by === "object";
    return isConditional ? this.copyOperand({ ...count, node: form.by.condition }) : this.copyBare(count);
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
    const { form, source } = this;
    const own: Splice[] = [];
    let element: Splice | undefined;
    for (const visit of visitsIn(node)) {
      if ((element && encloses(element, visit.node)) || splices.some((splice) => encloses(splice, visit.node)))
        continue;
      const found = form.kind === "list" ? elementSplice(form.list, visit, this.element) : undefined;
      const referent = this.repetition === "single" ? undefined : referentAt(visit);
      const text = referent && this.loopNames[referent.address];
      if (found || (form.kind === "switch" && visit.node.kind === "traversal" && visit.node.steps.some(isCountIndex)))
        own.push(...keyParentheses(file, visit));
      if (found) own.push((element = found));
      else if (referent && text !== undefined) own.push({ ...referent.span, text });
      else own.push(...unquote(source.project, source.module, file, visit));
    }
    const copied = spliced(file, node, [...own, ...splices]);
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
    const { kind } = soleInterpolation(code.node) ? unwrap(code.node) : code.node;
    return kind === "conditional" || breaksOutsideBrackets(code.file, code.node) || endsInHeredoc(code.node)
      ? this.copyTight(code)
      : this.copy(code);
  }

  private repeated(role: string, code: string): string {
    const { form, count } = this;
    const { for_each: forEach } = this.source.args;
    const [index = "", key, value] = Object.values(this.loopNames);
    const body = this.closed(code);
    if (form.kind === "switch")
      return this.switched(form.by, withZerosAsText(code), role === this.schema.mainRole ? form.off : "null");
    if (form.kind === "list") {
      const root = parsed(code);
      const isUsed = (name: string) =>
        !root || visitsIn(root).some(({ node }) => node.kind === "variable" && node.name === name);
      return `[for ${isUsed(index) ? `${index}, ` : ""}${isUsed(this.element) ? this.element : "_"} in ${count} : ${body}]`;
    }
    if (count !== undefined) return `[for ${index} in ${this.call("range", count)} : ${body}]`;
    if (forEach) return `{ for ${key}, ${value} in ${this.copyTight(forEach)} : ${key} => ${body} }`;
    return code;
  }

  private switched(by: Switch, code: string, off: string): string {
    if (by === "always") return code;
    const on = parsed(code)?.kind === "conditional" ? `(${this.closed(code)})` : code;
    if (by === "positive") return `${this.count} > 0 ? ${this.branch(on)} : ${off}`;
    return by.isOnWhen ? `${this.count} ? ${this.branch(on)} : ${off}` : `${this.count} ? ${off} : ${on}`;
  }

  /** Adds a local that holds `code` once for each instance. Returns the code that reads this instance's value from it. */
  define(role: string, code: string, isTrailing = false): string {
    const repeated = this.repeated(role, code);
    // The branches of a conditional may each need their own.
    let name = this.nameOf(role);
    for (let number = 2; (this.locals.get(name) ?? repeated) !== repeated; number++) name = this.nameOf(role, number);
    this.locals.set(name, repeated);
    if (isTrailing) this.trailing.add(name);
    const [index, key] = Object.values(this.loopNames);
    if (this.form.kind === "switch") return `local.${name}`;
    return `local.${name}${{ single: "", count: `[${index}]`, for_each: `[${key}]` }[this.repetition]}`;
  }

  /** The addresses that the main local refers to, itself or through the other new ones. */
  referencedAddresses(): Set<string> {
    const addresses = new Set([`local.${this.nameOf(this.schema.mainRole)}`]);
    for (const address of addresses) {
      const code = address.startsWith("local.") ? this.locals.get(address.slice("local.".length)) : undefined;
      const root = code === undefined ? undefined : parsed(code);
      for (const referent of root ? referentsIn(root) : []) addresses.add(referent.address);
    }
    return addresses;
  }

  /** One edit for the whole block, so that a fix for anything that it refers to waits for the next round. */
  blockEdits(locals: ReadonlyMap<string, string>): Edit[] {
    const { source, lineEnd, indent } = this;
    const { file, block } = source;
    if (file.syntax === "json") return replaceJsonBlock(file, block, locals);
    const assignments = [...locals]
      .toSorted(([a], [b]) => Number(this.trailing.has(a)) - Number(this.trailing.has(b)))
      .map(([name, code]) => `${indent}${name} = ${code}${lineEnd}`)
      .join(lineEnd);
    // A comment that was not copied with an expression goes above the locals.
    const comments = commentsIn(file, block).map((span) => textOf(file, span));
    const takeCopy = copiesIn(assignments, comments);
    const lines = comments.flatMap((comment) => (takeCopy(comment) ? [] : indent + comment + lineEnd)).join("");
    const text = `locals {${lineEnd}${lines}${assignments}${indentAt(file.text, block.start)}}`;
    return [{ ...replace(file, block, text), joins: true }];
  }
}

function parsed(code: string): Expression | undefined {
  // A heredoc's marker has to end its line.
  const result = parseLoneExpression(`${code}\n`);
  return result.ok ? result.root : undefined;
}

/** `"node-${count.index}"` would read `"node-${0}"`. */
function withZerosAsText(code: string): string {
  const root = code.includes("${0}") ? parsed(code) : undefined;
  const parts = (root ? visitsIn(root) : []).flatMap(({ node }) =>
    node.kind === "template" && !soleInterpolation(node) ? node.parts : [],
  );
  const file = { path: "", text: code };
  const zeros = parts.flatMap((part) => (textOf(file, part) === "${0}" ? replace(file, part, "0") : []));
  return spliced(file, { start: 0, end: code.length }, zeros);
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
