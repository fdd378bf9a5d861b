// Finds the declarations of names inside functions. A declaration is the identifier that introduces the name.
import { memoize } from "../../core/memo.ts";
import { FUNCTIONS, signatureOf, topLevelOf, typeParametersOf } from "./query.ts";
import type { GoNode } from "./node.ts";

/** The names that a statement, a clause or a top-level declaration introduces. */
export function declaredBy(node: GoNode): GoNode[] {
  if (/^(var|const|type)_declaration$|^var_spec_list$/.test(node.type)) return node.children.flatMap(declaredBy);
  if (/_spec$|^type_alias$|^function_declaration$/.test(node.type)) return node.fields("name");
  if (node.type === "for_clause") return node.fields("initializer").flatMap(declaredBy);
  const left = /^(short_var_declaration|range_clause|receive_statement)$/.test(node.type) && node.field("left");
  return left && /^\s*:=/.test(node.file.text.slice(left.end, node.end)) ? [...left.children] : [];
}

interface Binding {
  readonly name: GoNode;
  /** Where its scope starts. */
  readonly from: number;
}

const bindingsOf = memoize((scope: GoNode): ReadonlyMap<string, Binding> => {
  const bindings = new Map<string, Binding>();
  const add = (name: GoNode | undefined, from: number) => {
    // A later `:=` in the same scope assigns.
    if (name && !bindings.has(name.text)) bindings.set(name.text, { name, from });
  };
  if (FUNCTIONS.includes(scope.type)) {
    const parameters = (["receiver", "parameters", "result"] as const).flatMap((part) => signatureOf(scope, part));
    for (const { name } of parameters) add(name, scope.field("body")?.start ?? scope.end);
    for (const name of typeParametersOf(scope)) add(name, 0);
    return bindings;
  }
  const owner = scope.type === "statement_list" ? scope.parent?.parent : undefined;
  if (owner && FUNCTIONS.includes(owner.type)) for (const { name } of bindingsOf(owner).values()) add(name, 0);
  for (const child of scope.children) for (const name of declaredBy(child)) add(name, child.end);
  add(scope.field("alias")?.children[0], scope.field("value")?.end ?? 0);
  return bindings;
});

const SCOPES = new Set([
  ...FUNCTIONS,
  "statement_list",
  "if_statement",
  "for_statement",
  "expression_switch_statement",
  "type_switch_statement",
  "communication_case",
]);

/** The local declaration that `name` would mean at `place`. */
export function localNamed(name: string, place: GoNode): GoNode | undefined {
  for (let scope = place.parent; scope; scope = scope.parent) {
    const binding = SCOPES.has(scope.type) ? bindingsOf(scope).get(name) : undefined;
    if (binding && (binding.from <= place.start || binding.name === place)) return binding.name;
  }
  return undefined;
}

export function isLocal(declaration: GoNode): boolean {
  return topLevelOf(declaration) !== declaration.parent;
}

/** Whether an identifier names a field in a struct literal, and so refers to no variable. */
export function isFieldKey(node: GoNode): boolean {
  return node.parent?.role === "key" && node.closest("literal_value")?.parent?.field("type")?.type !== "map_type";
}

export function localUses(declaration: GoNode): GoNode[] {
  return topLevelOf(declaration)
    .named(declaration.text)
    .filter((use) => use !== declaration && use.type !== "field_identifier" && !isFieldKey(use))
    .filter((use) => localNamed(use.text, use) === declaration);
}
