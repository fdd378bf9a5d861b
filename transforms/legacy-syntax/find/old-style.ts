// Whether a file does without everything that Terraform 0.12 brought.
import type { Body, Expression, TemplatePart, Unary } from "../../../lib/hcl/syntax/ast.ts";
import { visitsIn } from "../../../lib/hcl/syntax/walk.ts";
import { builtInOf } from "../../../lib/terraform/functions.ts";

export function isOldBody({ items }: Body): boolean {
  return items.every((item) =>
    item.kind === "block" ? item.type !== "dynamic" && isOldBody(item.body) : isOldArgument(item.name, item.value),
  );
}

export function isOldArgument(name: string, value: Expression): boolean {
  return name !== "for_each" && isOldValue(value);
}

/** Outside strings there were only constants. */
function isOldValue(node: Expression): boolean {
  if (node.kind === "tuple") return node.items.every(isOldValue);
  if (node.kind === "object") return node.items.every(({ value }) => isOldValue(value));
  if (node.kind === "unary") return isNegativeNumber(node);
  if (node.kind === "literal") return node.value !== null;
  return node.kind === "template" && node.parts.every(isOldPart);
}

function isNegativeNumber({ operator, operand, start }: Unary): boolean {
  return (
    operator === "-" && operand.kind === "literal" && typeof operand.value === "number" && operand.start === start + 1
  );
}

function isOldPart(part: TemplatePart): boolean {
  if (part.kind !== "interpolation") return part.kind === "text";
  return visitsIn(part.expression).every(({ node }) => isOldInsideString(node));
}

function isOldInsideString(node: Expression): boolean {
  if (node.kind === "call") return builtInOf(node)?.since === "0.11";
  if (node.kind === "literal") return node.value !== null;
  if (node.kind === "traversal") return node.steps.every((step) => step.kind !== "splat" || step.dotted);
  return node.kind !== "for" && node.kind !== "tuple" && node.kind !== "object";
}
