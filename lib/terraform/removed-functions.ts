// `list(a, b)` and `map(k, v)`, which Terraform 0.15 removed, as `tolist([a, b])` and `tomap({ k = v })`.
// Bare brackets would not do: the old functions gave all elements one type, and so do `tolist` and `tomap`.
import type { Call, Expression } from "../hcl/syntax/ast.ts";
import { endsInHeredoc, isCompound, isMultiline } from "../hcl/edit/layout.ts";
import { stringValue } from "../hcl/syntax/query.ts";
import { type Edit, replace, type SourceFile, type Span, textOf } from "../core/source.ts";
import { builtInOf } from "./functions.ts";

/** The text between two arguments, split at its comma. */
const ROUND_COMMA = /^((?:\s|(?:#|\/\/)[^\n]*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*),([^]*)$/;

/** Also true of a type constraint such as `list(string)`: the caller has to know that `node` is a value. */
export function isRemovedFunction(node: Expression): node is Call {
  return builtInOf(node)?.removed !== undefined;
}

/**
 * Edits only the call's own punctuation, so those of nested calls can be made in the same pass. Undefined for
 * another function, and for a `map` whose pairs cannot be told: expanded, odd in number or with a repeated key.
 */
export function removedFunctionEdits(file: SourceFile, call: Call): Edit[] | undefined {
  if (call.name === "list") return listEdits(file, call);
  return call.name === "map" ? mapEdits(file, call) : undefined;
}

function listEdits(file: SourceFile, call: Call): Edit[] | undefined {
  const [first] = call.args;
  if (!first) return enclose(file, call, "[", "]");
  if (!call.expands) return enclose(file, call, "tolist([", "])");
  if (call.args.length > 1) return undefined;
  const ending = { start: first.end, end: call.end };
  return [
    replace(file, { start: call.start, end: call.open }, "tolist"),
    replace(file, ending, textOf(file, ending).replace(/\.\.\.(?=\s*\)$)/, "")),
  ];
}

function mapEdits(file: SourceFile, call: Call): Edit[] | undefined {
  const { args } = call;
  if (args.length === 0) return enclose(file, call, "{", "}");
  const keys = args.flatMap((arg, index) => (index % 2 === 0 ? (stringValue(arg) ?? []) : []));
  if (call.expands || args.length % 2 === 1 || new Set(keys).size < keys.length) return undefined;

  const isWrapped = args.map((arg, index) => breaksLine(file, arg) || (index % 2 === 0 && !standsAsKey(arg)));
  if (args.some((arg, index) => (index % 2 === 0 || isWrapped[index]) && endsInHeredoc(arg))) return undefined;
  const edits: Edit[] = [];
  for (let index = 0; index <= args.length; index++) {
    const gap = { start: args[index - 1]?.end ?? call.open + 1, end: args[index]?.start ?? call.end - 1 };
    const old = textOf(file, gap);
    let span: Span = gap;
    let text: string | undefined;
    if (index === 0) [span, text] = [{ start: call.start, end: gap.end }, `tomap({${old || " "}`];
    else if (index === args.length) [span, text] = [{ start: gap.start, end: call.end }, `${afterValue(old) || " "}})`];
    else text = index % 2 === 1 ? afterKey(old) : afterValue(old);
    if (text === undefined) return undefined;
    const wrapped = `${isWrapped[index - 1] ? ")" : ""}${text}${isWrapped[index] ? "(" : ""}`;
    if (wrapped !== textOf(file, span)) edits.push(replace(file, span, wrapped));
  }
  return edits;
}

function enclose(file: SourceFile, { start, open, end }: Call, opener: string, closer: string): Edit[] {
  return [replace(file, { start, end: open + 1 }, opener), replace(file, { start: end - 1, end }, closer)];
}

/** A key and its value have to share a line, so a line comment between them has no place to go. */
function afterKey(gap: string): string | undefined {
  const [, before, after] = ROUND_COMMA.exec(gap) ?? [];
  const comments = `${before ?? ""}${after ?? ""}`.trim();
  if (before === undefined || !/^(?:\/\*(?:(?!\*\/)[^])*\*\/[ \t]*)*$/.test(comments)) return undefined;
  return comments === "" ? " = " : ` = ${comments} `;
}

/** In an object a comma cannot start a line, and the line break does its job. */
function afterValue(gap: string): string {
  const [, before = "", after = ""] = ROUND_COMMA.exec(gap) ?? [];
  return before.includes("\n") ? before + after.replace(/^ +/, "") : gap;
}

/** Any other key would be read as its own name, or as an ambiguous one. */
function standsAsKey({ kind }: Expression): boolean {
  return kind === "template" || kind === "parentheses" || kind === "call";
}

/** Whether `node` may have a line break outside brackets, which would end an object's item. */
function breaksLine({ text }: SourceFile, node: Expression): boolean {
  return (isCompound(node) || node.kind === "traversal") && isMultiline(text, node);
}
