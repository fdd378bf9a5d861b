// Visits expressions, knowing what encloses each and which names are bound round it.
import type { Attribute, Block, Body, Directive, Expression, ForExpression, Template } from "./ast.ts";

/** The names that a `for` expression or directive binds, innermost first. */
export interface Scope {
  readonly binder: ForExpression | Directive;
  readonly outer: Scope | undefined;
}

export interface Visit {
  readonly node: Expression;
  readonly parent: Visit | undefined;
  readonly scope: Scope | undefined;
}

/** Parents come before their children, and siblings in the order of the text. A bare object key is not visited. */
export function walk(node: Expression, visit: (at: Visit) => void, parent?: Visit, scope?: Scope): void {
  const at: Visit = { node, parent, scope };
  visit(at);
  const { kind } = node;
  if (kind === "template") return walkTemplate(node, visit, at);
  // Only a loop's collection, which comes first, is outside its scope.
  const inner = kind === "for" ? { binder: node, outer: scope } : scope;
  for (const [index, child] of childrenOf(node).entries()) walk(child, visit, at, index === 0 ? scope : inner);
}

function walkTemplate(template: Template, visit: (at: Visit) => void, at: Visit): void {
  let { scope } = at;
  for (const part of template.parts) {
    if (part.kind === "text") continue;
    if (part.expression) walk(part.expression, visit, at, scope);
    if (part.kind !== "directive") continue;
    if (part.keyword === "for") scope = { binder: part, outer: scope };
    else if (part.keyword === "endfor") scope = scope?.outer;
  }
}

export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case "literal":
    case "variable":
      return [];
    case "template":
      return node.parts.flatMap((part) => (part.kind === "text" ? [] : (part.expression ?? [])));
    case "traversal":
      return [node.source, ...node.steps.filter((step) => step.kind === "index").map(({ key }) => key)];
    case "object":
      return node.items.flatMap(({ key, value }) => (key.kind === "variable" ? value : [key, value]));
    case "call":
      return node.args;
    case "tuple":
      return node.items;
    case "for":
      return [node.collection, node.key, node.value, node.condition].filter((child) => child !== undefined);
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "binary":
      return [node.left, node.right];
    case "unary":
      return [node.operand];
    case "parentheses":
      return [node.inner];
  }
}

export function visitsIn(root: Expression): Visit[] {
  const visits: Visit[] = [];
  walk(root, (at) => visits.push(at));
  return visits;
}

/** The `for` that declares `name`, if one does. */
export function binderOf(name: string, scope: Scope | undefined): ForExpression | Directive | undefined {
  for (let level = scope; level; level = level.outer) {
    if (level.binder.symbols.some((symbol) => symbol.name === name)) return level.binder;
  }
  return undefined;
}

/** Every argument at any depth, with the blocks round it, outermost first. */
export function walkAttributes(
  body: Body,
  visit: (attribute: Attribute, blocks: readonly Block[]) => void,
  blocks: readonly Block[] = [],
): void {
  for (const item of body.items) {
    if (item.kind === "attribute") visit(item, blocks);
    else walkAttributes(item.body, visit, [...blocks, item]);
  }
}

const OFFSET_FIELDS = new Set(["start", "end", "contentStart", "contentEnd", "open", "equals", "nameEnd", "typeEnd"]);

/** A copy of a tree that was parsed from a string's value, with the offsets of the file round it. */
export function moveSpans<Tree>(tree: Tree, move: (offset: number) => number): Tree {
  if (Array.isArray(tree)) return tree.map((item: unknown) => moveSpans(item, move)) as Tree;
  if (typeof tree !== "object" || tree === null) return tree;
  const fields = Object.entries(tree).map(([field, value]: [string, unknown]) => [
    field,
    OFFSET_FIELDS.has(field) ? move(value as number) : moveSpans(value, move),
  ]);
  return Object.fromEntries(fields) as Tree;
}
