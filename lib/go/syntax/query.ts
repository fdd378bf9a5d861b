// Readers for the shapes that the grammar gives to calls, literals, assignments and functions.
import { memoize } from "../../core/memo.ts";
import type { GoNode } from "./node.ts";

export const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];

export interface Call {
  /** Without type arguments. */
  readonly callee: GoNode;
  readonly args: readonly GoNode[];
}

/** A call. The grammar cannot tell `f[T](x)` from a conversion, so both count. */
export function callOf(node: GoNode | undefined): Call | undefined {
  if (node?.type === "call_expression") {
    const callee = node.field("function");
    const args = node.field("arguments")?.children ?? [];
    return callee && { callee: (callee.type === "index_expression" && callee.field("operand")) || callee, args };
  }
  const type = node?.type === "type_conversion_expression" ? node.field("type") : undefined;
  const callee = type?.type === "generic_type" ? type.field("type") : undefined;
  return callee && node && { callee, args: node.fields("operand") };
}

/** `A` and `B` of `f[A, B](x)`. */
export function typeArgumentsOf(call: GoNode): readonly GoNode[] {
  const list = (call.field("type") ?? call).field("type_arguments");
  return list?.children.flatMap(({ children }) => children) ?? call.field("function")?.fields("index") ?? [];
}

/** The call of which `node` is the callee. */
export function callTo(node: GoNode): GoNode | undefined {
  return [node.parent, node.parent?.parent].find((outer) => callOf(outer)?.callee === node);
}

/** The last name of `x`, `x.y` or `pkg.T`. */
export function nameNodeOf(node: GoNode): GoNode {
  return node.field("field") ?? (node.type === "qualified_type" ? node.field("name") : undefined) ?? node;
}

export function calleeName(node: GoNode | undefined): string | undefined {
  const call = callOf(node);
  return call && nameNodeOf(call.callee).text;
}

/** The name selected from `node`, if it is the operand of a selector. */
export function selectedFrom(node: GoNode): string | undefined {
  return node.role === "operand" ? node.parent?.field("field")?.text : undefined;
}

const WRAPPERS = new Set(["parenthesized_expression", "parenthesized_type", "literal_element", "variadic_argument"]);

export function unparenthesized(node: GoNode): GoNode {
  const inner = WRAPPERS.has(node.type) ? node.children[0] : undefined;
  return inner ? unparenthesized(inner) : node;
}

/** `x` of `&x`, `*x` and `(x)`. */
export function pointee(node: GoNode): GoNode {
  const plain = unparenthesized(node);
  const operand = plain.type === "unary_expression" && /^[&*]/.test(plain.text) ? plain.field("operand") : undefined;
  return operand ? pointee(operand) : plain;
}

/** The whole of `x.a[i].b`, given `x`. */
export function accessChain(node: GoNode): GoNode {
  const { parent } = node;
  const continues = node.role === "operand" && /^(selector|index)_expression$/.test(parent?.type ?? "");
  return parent && continues ? accessChain(parent) : node;
}

export interface Element {
  readonly node: GoNode;
  readonly key: GoNode | undefined;
  readonly value: GoNode;
}

/** The braces of a composite literal, whose type may be left out. */
export function bodyOf(literal: GoNode): GoNode | undefined {
  if (literal.type === "literal_value") return literal;
  return literal.type === "composite_literal" ? literal.field("body") : undefined;
}

export const elementsOf = memoize((literal: GoNode): readonly Element[] =>
  (bodyOf(literal)?.children ?? []).map((node) => {
    const [key, value] = node.type === "keyed_element" ? node.children.map(unparenthesized) : [];
    return { node, key, value: value ?? unparenthesized(node) };
  }),
);

export function elementNamed(literal: GoNode, name: string): Element | undefined {
  return elementsOf(literal).find(({ key }) => key?.text === name);
}

export function statementsOf(node: GoNode | undefined): readonly GoNode[] {
  return node?.children.find(({ type }) => type === "statement_list")?.children ?? [];
}

/** The statement of a block that holds `node`. */
export function statementOf(node: GoNode): GoNode | undefined {
  const { parent } = node;
  return parent && (parent.type === "statement_list" ? node : statementOf(parent));
}

/** The function, or the one `var`, `const` or `type` specification, at the top of the file that holds `node`. */
export function topLevelOf(node: GoNode): GoNode {
  return outermostDeclaration(node) ?? node;
}

const outermostDeclaration = memoize((node: GoNode): GoNode | undefined => {
  const outer = node.parent && outermostDeclaration(node.parent);
  return outer ?? (/_spec$|^(function|method)_decl/.test(node.type) ? node : undefined);
});

export interface Assigned {
  readonly value: GoNode;
  /** Which result of `value`, a call, is meant. */
  readonly result: number;
}

/** What `target` is given, if it stands on the left of `=` or `:=` or is declared with a value. */
export function assignedTo(target: GoNode): Assigned | undefined {
  const isDeclared = target.role === "name" && /^(var|const)_spec$/.test(target.parent?.type ?? "");
  const statement = isDeclared ? target.parent : target.parent?.role === "left" ? target.parent.parent : undefined;
  if (!statement || !(isDeclared || /^(assignment_statement|short_var_declaration)$/.test(statement.type))) return;
  const index = (isDeclared ? statement.fields("name") : (target.parent?.children ?? [])).indexOf(target);
  const values = statement.field(isDeclared ? "value" : "right")?.children ?? [];
  const value = values.length > 1 ? values[index] : values[0];
  return value && { value, result: values.length > 1 ? 0 : index };
}

export interface Parameter {
  readonly name: GoNode | undefined;
  readonly type: GoNode | undefined;
}

export function signatureOf(fn: GoNode, part: "receiver" | "parameters" | "result"): readonly Parameter[] {
  const list = fn.field(part);
  if (list?.type !== "parameter_list") return list ? [{ name: undefined, type: list }] : [];
  return list.children.flatMap((declaration): Parameter[] => {
    const [names, type] = [declaration.fields("name"), declaration.field("type")];
    return names.length > 0 ? names.map((name) => ({ name, type })) : [{ name: undefined, type }];
  });
}

export function typeParametersOf(fn: GoNode): GoNode[] {
  return fn.field("type_parameters")?.children.flatMap((declaration) => declaration.fields("name")) ?? [];
}

export const returnsOf = memoize((fn: GoNode): readonly GoNode[] =>
  fn.search(/\breturn\b/g).filter((node) => node.type === "return_statement" && node.closest(...FUNCTIONS) === fn),
);

export function resultsOf(returnStatement: GoNode): readonly GoNode[] {
  return returnStatement.children[0]?.children ?? [];
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };

export function stringOf(node: GoNode | undefined): string | undefined {
  if (node?.type === "raw_string_literal") return node.text.slice(1, -1).replaceAll("\r", "");
  return node?.type === "interpreted_string_literal" ? unescape(node.text.slice(1, -1)) : undefined;
}

export function unescape(text: string): string {
  return text.replaceAll(/\\(?:[ux](\w{4}(?<=u.{4})|\w{2}(?<=x..))|(.))/g, (_, hex?: string, letter: string = "") =>
    hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[letter] ?? letter),
  );
}
