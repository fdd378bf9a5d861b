// The `type` of a variable or an output, as every analysis reads it.
import { denseText } from "../hcl/edit/comments.ts";
import type { Expression } from "../hcl/syntax/ast.ts";
import { keyOf, stringValue, unwrap } from "../hcl/syntax/query.ts";
import { memoize } from "../core/memo.ts";
import { argumentOf, type Definition } from "./module.ts";
import { variantsOf } from "./views.ts";

export type Constraint =
  | { readonly type: "string" | "number" | "bool" | "any" }
  | { readonly type: "list" | "set" | "map"; readonly element: Constraint }
  | { readonly type: "tuple"; readonly elements: readonly Constraint[] }
  | { readonly type: "object"; readonly attributes: ReadonlyMap<string, AttributeConstraint> };

interface AttributeConstraint {
  readonly constraint: Constraint;
  readonly isOptional: boolean;
  readonly fallback: Expression | undefined;
}

export const ANY: Constraint = { type: "any" };

/** A type of some later language. It says nothing of a value, like `any`, but may convert it in any way. */
const UNKNOWN: Constraint = { type: "any" };

/** Also reads the quoted types of Terraform 0.11. */
const constraintFrom = memoize((written: Expression): Constraint => {
  const node = unwrap(written);
  const name = node.kind === "variable" || node.kind === "call" ? node.name : stringValue(node);
  const [argument] = node.kind === "call" ? node.args : [];
  if (name === "string" || name === "number" || name === "bool") return { type: name };
  if (name === "list" || name === "set" || name === "map") {
    return { type: name, element: argument ? constraintFrom(argument) : ANY };
  }
  if (name === "optional" && argument) return constraintFrom(argument);
  if (name === "any" && !argument) return ANY;
  if (name === "tuple" && argument?.kind === "tuple")
    return { type: "tuple", elements: argument.items.map(constraintFrom) };
  if (name !== "object" || argument?.kind !== "object") return UNKNOWN;
  const attributes = argument.items.map(({ key, value }): [string, AttributeConstraint] => [
    keyOf({ key }) ?? "",
    {
      constraint: constraintFrom(value),
      isOptional: value.kind === "call" && value.name === "optional",
      fallback: value.kind === "call" ? value.args[1] : undefined,
    },
  ]);
  return { type: "object", attributes: new Map(attributes) };
});

/** `any` if the views of the module differ. */
export function constraintOf(variable: Definition | undefined): Constraint {
  const types = (variable ? variantsOf(variable) : []).map((variant) => argumentOf(variant, "type"));
  const [written] = types;
  const agree =
    types.length === 1 || new Set(types.map((type) => type && denseText(type.file, type.attribute.value))).size === 1;
  return written && agree ? constraintFrom(written.attribute.value) : ANY;
}

/** The constraints on the elements or attributes of a value. With `key`, an object has only that attribute. */
export function partsOfConstraint(constraint: Constraint, key?: string): readonly Constraint[] {
  if (constraint.type === "tuple") return constraint.elements;
  if (constraint.type !== "object") return "element" in constraint ? [constraint.element] : [];
  return [...constraint.attributes].flatMap(([name, field]) => (name === (key ?? name) ? field.constraint : []));
}

export function isUnderstood(constraint: Constraint): boolean {
  return constraint !== UNKNOWN && partsOfConstraint(constraint).every(isUnderstood);
}

export function hasOptionalParts(constraint: Constraint): boolean {
  const isOwn = constraint.type === "object" && [...constraint.attributes.values()].some((field) => field.isOptional);
  return isOwn || partsOfConstraint(constraint).some(hasOptionalParts);
}
