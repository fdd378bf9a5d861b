// Small questions about the syntax tree.
import type { Attribute, Block, Body, Expression, ObjectItem, Step } from "./ast.ts";

export function attributesOf(body: Body): Attribute[] {
  return body.items.filter((item) => item.kind === "attribute");
}

/** The last of that name, which is the one that Terraform 0.11 kept. */
export function attributeOf(body: Body, name: string): Attribute | undefined {
  return body.items.findLast((item): item is Attribute => item.kind === "attribute" && item.name === name);
}

export function blocksOf(body: Body, type?: string): Block[] {
  return body.items.filter((item): item is Block => item.kind === "block" && (type ?? item.type) === item.type);
}

/** The expression inside `"${…}"`, if `node` is just that. Such a template keeps the type of its value. */
export function soleInterpolation(node: Expression): Expression | undefined {
  const only = node.kind === "template" && node.parts.length === 1 ? node.parts[0] : undefined;
  return only?.kind === "interpolation" ? only.expression : undefined;
}

/** Looks through parentheses and `"${…}"`. */
export function unwrap(node: Expression): Expression {
  const inner = node.kind === "parentheses" ? node.inner : soleInterpolation(node);
  return inner ? unwrap(inner) : node;
}

/** The value of a string that holds no sequence. */
export function stringValue(node: Expression | undefined): string | undefined {
  if (node?.kind !== "template" || node.form === "indented" || node.parts.length > 1) return undefined;
  const [only] = node.parts;
  return only === undefined ? "" : only.kind === "text" ? only.value : undefined;
}

/** True for `true`, and for the `"true"` that Terraform converts to it. */
export function isTrue(node: Expression | undefined): boolean {
  return (node?.kind === "literal" && node.value === true) || stringValue(node) === "true";
}

export function isNull(node: Expression): boolean {
  const inner = unwrap(node);
  return inner.kind === "literal" && inner.value === null;
}

/** The key of an object's item, unless it is computed. */
export function keyOf({ key }: Pick<ObjectItem, "key">): string | undefined {
  if (key.kind === "variable") return key.name;
  return key.kind === "literal" ? String(key.value) : stringValue(key);
}

/** The name in `.name` or `["name"]`. */
export function stepName(step: Step | undefined): string | undefined {
  if (step?.kind === "attribute") return step.name;
  return step?.kind === "index" ? stringValue(step.key) : undefined;
}

/** The names that start a reference: `a.b.c[0].d` gives a, b and c. Empty for anything else. */
export function leadingNames(node: Expression): string[] {
  if (node.kind === "variable") return [node.name];
  if (node.kind !== "traversal" || node.source.kind !== "variable") return [];
  const names = [node.source.name];
  for (const step of node.steps) {
    const name = stepName(step);
    if (name === undefined) break;
    names.push(name);
  }
  return names;
}
