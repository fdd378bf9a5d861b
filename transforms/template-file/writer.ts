// Writes the code of one site's locals: copies of its arguments, inside the loop that stands for count or for_each.
import type { Expression } from "../../lib/hcl/syntax/ast.ts";
import { tokenPattern } from "../../lib/hcl/edit/comments.ts";
import { indentUnit, isMultiline, startsLine } from "../../lib/hcl/edit/layout.ts";
import { unwrap } from "../../lib/hcl/syntax/query.ts";
import { visitsIn } from "../../lib/hcl/syntax/walk.ts";
import {
  encloses,
  indentAt,
  lineEndAt,
  type SourceFile,
  type Span,
  type Splice,
  spliced,
  textOf,
} from "../../lib/core/source.ts";
import { argumentOf, type Definition, localOf } from "../../lib/terraform/module.ts";
import { referentAt, referentsIn } from "../../lib/terraform/references.ts";
import type { Namer } from "./names.ts";
import type { Code, Site } from "./find/site.ts";

export type Repetition = "single" | "count" | "for_each";

/** What the locals beside the rendered text are for. */
export type Role = "template" | "source" | "vars" | "values" | "object";

const DECLARED_SYMBOLS = tokenPattern(/\bfor\b ([\w-]+)(?: , ([\w-]+))? \bin\b/g);
/** Any of Unicode's spaces may stand round the marker. */
const HEREDOC_ENDING = /<<-?([^\s"]+)\r?\n(?:[^]*\n)?[^\P{White_Space}\r\n]*\1[^\P{White_Space}\r\n]*$/u;

export function repetitionOf({ count, for_each: forEach }: { count?: unknown; for_each?: unknown }): Repetition {
  return count ? "count" : forEach ? "for_each" : "single";
}

export function repetitionIn(definition: Definition | undefined): Repetition {
  return repetitionOf({ count: argumentOf(definition, "count"), for_each: argumentOf(definition, "for_each") });
}

export class Writer {
  readonly repetition: Repetition;
  /** Name to code, in the order in which they are written. */
  readonly locals = new Map<string, string>();
  readonly lineEnd: string;
  readonly indent: string;
  private readonly taken: Set<string>;
  private readonly loopNames: Readonly<Record<string, string>>;

  /** `collection` makes the code that the loop runs over from a copy of `count` or `for_each`. */
  constructor(
    readonly site: Site,
    private readonly nameOf: Namer,
    private readonly collection: (code: string) => string,
  ) {
    const { file, block, args } = site;
    const [first] = block.body.items;
    this.repetition = repetitionOf(args);
    this.lineEnd = lineEndAt(file.text, block.start);
    this.indent =
      first && startsLine(file.text, first.start)
        ? indentAt(file.text, first.start)
        : indentAt(file.text, block.start) + indentUnit(file);
    // By text, so as to see the loops inside an inline template too.
    const text = [...Object.values(args), ...localsBehind(site)].map((code) => textOf(code.file, code.node)).join("\n");
    this.taken = new Set([...text.matchAll(DECLARED_SYMBOLS)].flatMap((match) => match.slice(1)));
    this.loopNames = {
      "count.index": this.symbol("i", "index"),
      "each.key": this.symbol("key", "k"),
      "each.value": this.symbol("value", "v"),
    };
  }

  /** A name for a loop's variable that captures nothing in the block. */
  symbol(...wishes: string[]): string {
    let name = wishes.find((wish) => !this.taken.has(wish));
    for (let number = 2; name === undefined || this.taken.has(name); number++) name = `${wishes[0]}_${number}`;
    this.taken.add(name);
    return name;
  }

  /** The start of a new line, `depth` levels inside the local. JSON keeps to one line. */
  newline(depth = 0): string {
    const { file } = this.site;
    return file.syntax === "json" ? " " : this.lineEnd + this.indent + indentUnit(file).repeat(depth);
  }

  /** `splices` replace whole expressions within `node`. */
  copy({ file, node }: Code, splices: readonly Splice[] = []): string {
    const renames = (this.repetition === "single" ? [] : visitsIn(node)).flatMap((visit) => {
      const referent = referentAt(visit);
      const text = referent && this.loopNames[referent.address];
      const isReplaced = splices.some(({ start, end }) => start <= visit.node.start && visit.node.end <= end);
      return referent && text !== undefined && !isReplaced ? [{ ...referent.span, text }] : [];
    });
    const copied = spliced(file, node, [...renames, ...splices]);
    return needsString({ file, node }) ? `"\${${copied}}"` : copied;
  }

  /** A copy without `"${…}"` or parentheses round it, for a place where line breaks mean nothing. */
  copyBare({ file, node }: Code): string {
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
  copyTight(code: Code): string {
    const node = unwrap(code.node);
    const text = this.copyBare(code);
    return needsParentheses(code.file, node) ? `(${this.closed(text)})` : text;
  }

  /** A copy that can be the condition of a conditional on one line. */
  copyOperand(code: Code): string {
    const { kind } = code.node;
    return kind === "conditional" || isMultiline(code.file.text, code.node) ? this.copyTight(code) : this.copy(code);
  }

  /** Adds the local `name`, holding `code` once for each instance. */
  define(name: string, code: string): void {
    this.locals.set(name, this.repeated(code));
  }

  private repeated(code: string): string {
    const { count, for_each: forEach } = this.site.args;
    const [index, key, value] = Object.values(this.loopNames);
    const body = this.closed(code);
    if (count) return `[for ${index} in range(${this.closed(this.collection(this.copyBare(count)))}) : ${body}]`;
    if (forEach) return `{ for ${key}, ${value} in ${this.collection(this.copyTight(forEach))} : ${key} => ${body} }`;
    return code;
  }

  /** Adds a local beside the rendered one. Returns the code that reads this instance's value from it. */
  hoist(role: Role, code: string): string {
    const repeated = this.repeated(code);
    // The branches of a conditional may each need their own.
    let name = this.nameOf(role);
    for (let number = 2; (this.locals.get(name) ?? repeated) !== repeated; number++) name = this.nameOf(role, number);
    this.locals.set(name, repeated);
    return this.instanceOf(name);
  }

  instanceOf(name: string): string {
    const [index, key] = Object.values(this.loopNames);
    return `local.${name}${{ single: "", count: `[${index}]`, for_each: `[${key}]` }[this.repetition]}`;
  }
}

/** The locals that the template may be borrowed from. */
function localsBehind({ module, args: { template } }: Site): Code[] {
  const found = new Map<string, Code>(template && [["", template]]);
  for (const { node } of found.values()) {
    for (const { address } of referentsIn(node)) {
      const local = address.startsWith("local.") ? localOf(module, address.slice("local.".length)) : undefined;
      if (local && !found.has(address)) found.set(address, { file: local.file, node: local.attribute.value });
    }
  }
  return [...found.values()];
}

/** Whether the code has a form of 0.11 that can only be read inside a string, and is taken out of its own. */
function needsString({ file, node }: Code): boolean {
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
