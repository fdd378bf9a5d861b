// What kind of value an expression has, as far as the code proves it, and whether it shows signs of being null.
import type { Expression } from "../../hcl/syntax/ast.ts";
import { soleInterpolation, stepName } from "../../hcl/syntax/query.ts";
import { entry, mapPer } from "../../core/memo.ts";
import { builtInOf } from "../functions.ts";
import { isNullable } from "../module-calls.ts";
import type { Project } from "../project.ts";
import { type Constraint, constraintOf, hasOptionalParts, partsOfConstraint } from "../type-constraints.ts";
import { tracer } from "./trace.ts";
import {
  alternativesOf,
  ANY,
  type FlowValue,
  inputsOf,
  instancePath,
  partKey,
  partOf,
  sourcesOf,
  targetOf,
} from "./value.ts";

export type Kind = "string" | "number" | "bool" | "collection" | "unknown";

/** Past this many references in a row, the kind counts as unknown. */
const MAX_HOPS = 100;

const kinds = mapPer<Project, string, Map<Expression, Kind>>();

export function kindOf(project: Project, value: FlowValue, hops = 0): Kind {
  if (hops > MAX_HOPS) return "unknown";
  const known = entry(kinds(project), partKey(value), () => new Map<Expression, Kind>());
  return entry(known, value.node, () => {
    known.set(value.node, "unknown"); // Ends a cycle.
    return inferKind(project, value, (values) => agreedKind(values.map((next) => kindOf(project, next, hops + 1))));
  });
}

type Common = (values: readonly FlowValue[]) => Kind;

function agreedKind([first = "unknown", ...others]: readonly Kind[]): Kind {
  return others.every((other) => other === first) ? first : "unknown";
}

function kindOfType(type: string): Kind {
  if (type === "string" || type === "number" || type === "bool") return type;
  return type === "any" ? "unknown" : "collection";
}

function inferKind(project: Project, value: FlowValue, common: Common): Kind {
  const { node, path } = value;
  const isWhole = path.length === 0;
  if (node.kind === "traversal" && node.steps.some(({ kind }) => kind === "splat")) {
    if (isWhole && node.steps.at(-1)?.kind !== "index") return "collection";
    return node.steps.some((step) => stepName(step) === "rendered") ? "string" : "unknown";
  }
  const alternatives = alternativesOf(project, value);
  if (alternatives) {
    // A string on either side converts the other.
    const converts = node.kind === "conditional" && isWhole && alternatives.some((one) => common([one]) === "string");
    return converts ? "string" : common(alternatives);
  }
  switch (node.kind) {
    case "literal":
      return node.value === null ? "unknown" : typeof node.value === "number" ? "number" : "bool";
    case "template":
      return "string";
    case "unary":
    case "binary":
      return "+-*/%".includes(node.operator) ? "number" : "bool";
    case "tuple":
    case "object":
    case "for":
      return isWhole ? "collection" : "unknown";
    case "call": {
      if (node.name === "sensitive" || node.name === "nonsensitive")
        return common(node.args.map((arg) => partOf(value, arg, path)));
      const { gives = "any", of = "any" } = builtInOf(node) ?? {};
      // Only a file that is one interpolation and no line end gives anything else.
      if (isWhole) return node.name === "templatefile" ? "string" : kindOfType(gives);
      return path.length === 1 ? kindOfType(of) : "unknown";
    }
    default:
      return referenceKind(project, value, common);
  }
}

function referenceKind(project: Project, value: FlowValue, common: Common): Kind {
  const target = targetOf(value);
  if (!target) return "unknown";
  const { address, definition, path } = target;
  if (address === "count.index") return "number";
  if (address === "each.key" || address === "terraform.workspace" || address.startsWith("path.")) return "string";
  if (/^(?:local|module|each)\./.test(address)) return common(sourcesOf(project, value));
  if (address.startsWith("var.")) {
    const declared = declaredKind(constraintOf(definition), path);
    // Anything may be passed to a variable with no type, but what is only ever given collections is one.
    return declared === "unknown" && common(sourcesOf(project, value)) === "collection" ? "collection" : declared;
  }
  const attribute = definition && instancePath(target).join(".");
  const isIdentifier =
    (attribute === "id" || attribute === "arn") && /^(?:data\.)?(?:aws|google|azurerm)_/.test(address);
  return isIdentifier || (attribute === "rendered" && address.startsWith("data.template_")) ? "string" : "unknown";
}

function declaredKind(constraint: Constraint, [key, ...rest]: readonly string[]): Kind {
  if (key === undefined) return kindOfType(constraint.type);
  const parts = partsOfConstraint(constraint, key === ANY ? undefined : key);
  return agreedKind(parts.map((part) => declaredKind(part, rest)));
}

/** Whether callers are free to pass null for the variable that `value` is. */
export function isNullableVariable(value: FlowValue): boolean {
  const target = targetOf(value);
  return target !== undefined && target.address.startsWith("var.") && isNullable(target.definition);
}

/** Evidence that the value itself may be null: a `null` that can reach it unchanged. */
export const nullSource = tracer((project, value) => {
  const { node, path } = value;
  if (node.kind === "literal") return node.value === null && path.length === 0 ? "null" : [];
  if (node.kind === "call" && node.name === "one" && path.length === 0) return "one()";
  const { from, gives } = builtInOf(node) ?? {};
  const handsOn =
    node.kind === "call"
      ? from && gives === "any" && node.name !== "coalesce"
      : ["conditional", "parentheses", "traversal"].includes(node.kind) || soleInterpolation(node);
  if (path.length === 0 && !handsOn) return [];
  const target = targetOf(value);
  if (target?.address.startsWith("var.")) {
    if (target.path.length === 0 && !isNullable(target.definition)) return [];
    if (target.path.length > 0 && hasOptionalParts(constraintOf(target.definition))) return "an optional attribute";
  }
  return inputsOf(project, value);
});
