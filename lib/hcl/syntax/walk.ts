// Visits expressions, knowing what encloses each and which names are bound round it.
import type { Attribute, Block, Body, Call, Directive, Expression, ForExpression } from "./ast.ts";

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
  eachChild(at, visit, walk);
}

/** It makes no list and no closure, since every expression of a tree passes through here. */
function eachChild<Given>(
  at: Visit,
  given: Given,
  take: (child: Expression, given: Given, parent: Visit, scope: Scope | undefined) => void,
): void {
  const { node } = at;
  let { scope } = at;
  switch (node.kind) {
    case "literal":
    case "variable":
      return;
    case "template":
      for (const part of node.parts) {
        if (part.kind === "text") continue;
        if (part.expression) take(part.expression, given, at, scope);
        if (part.kind !== "directive") continue;
        if (part.keyword === "for") scope = { binder: part, outer: scope };
        else if (part.keyword === "endfor") scope = scope?.outer;
      }
      return;
    case "traversal":
      take(node.source, given, at, scope);
      for (const step of node.steps) if (step.kind === "index") take(step.key, given, at, scope);
      return;
    case "object":
      for (const { key, value } of node.items) {
        if (key.kind !== "variable") take(key, given, at, scope);
        take(value, given, at, scope);
      }
      return;
    case "call":
    case "tuple":
      for (const item of node.kind === "call" ? node.args : node.items) take(item, given, at, scope);
      return;
    case "for":
      take(node.collection, given, at, scope);
      scope = { binder: node, outer: scope };
      for (const child of [node.key, node.value, node.condition]) if (child) take(child, given, at, scope);
      return;
    case "conditional":
      take(node.condition, given, at, scope);
      take(node.whenTrue, given, at, scope);
      return take(node.whenFalse, given, at, scope);
    case "binary":
      take(node.left, given, at, scope);
      return take(node.right, given, at, scope);
    case "unary":
      return take(node.operand, given, at, scope);
    case "parentheses":
      return take(node.inner, given, at, scope);
  }
}

export function childrenOf(node: Expression): readonly Expression[] {
  const children: Expression[] = [];
  eachChild({ node, parent: undefined, scope: undefined }, children, (child, all) => all.push(child));
  return children;
}

export function visitsIn(root: Expression): Visit[] {
  const visits: Visit[] = [];
  walk(root, (at) => visits.push(at));
  return visits;
}

export function callsIn(root: Expression): Call[] {
  const calls: Call[] = [];
  walk(root, ({ node }) => node.kind === "call" && calls.push(node));
  return calls;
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
    else walkAttributes(item.body, visit, blocks.concat(item));
  }
}

export const OFFSET_FIELDS: ReadonlySet<string> = new Set([
  "start",
  "end",
  "contentStart",
  "contentEnd",
  "open",
  "equals",
  "nameEnd",
  "typeEnd",
]);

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
