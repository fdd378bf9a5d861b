// What kind of value an expression has, as far as the code proves it, and whether it may be null.
import type { Call, Conditional, Expression, Step } from "../../hcl/syntax/ast.ts";
import { parseTemplateFile } from "../../hcl/syntax/parser.ts";
import { isNull, soleInterpolation, unwrap } from "../../hcl/syntax/query.ts";
import { entry, mapPer, memoize } from "../../core/memo.ts";
import type { SourceFile } from "../../core/source.ts";
import { builtInOf } from "../functions.ts";
import { isNullable } from "../module-calls.ts";
import type { Project } from "../project.ts";
import { argumentsTo } from "../shapes.ts";
import { type Constraint, constraintOf, hasOptionalParts, partsOfConstraint } from "../type-constraints.ts";
import { isHostAddress, isStringAttribute } from "./identifiers.ts";
import { possiblePaths, UNKNOWN } from "./possible-strings.ts";
import { tracer } from "./trace.ts";
import { hasOnlySeenValues } from "./unread.ts";
import {
  alternativesOf,
  ANY,
  type FlowValue,
  instancePath,
  outputsAt,
  partKey,
  partOf,
  readingsOf,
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
    if (isWhole && isSplatList(node.steps)) return "collection";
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
      if (node.name === "zipmap" && !isWhole && !node.expands)
        return common(node.args.slice(1).map((values) => partOf(value, values, [ANY, ...path.slice(1)])));
      const { gives = "any", of = "any" } = builtInOf(node) ?? {};
      if (isWhole)
        return node.name === "templatefile" && rendersText(project, value, node) ? "string" : kindOfType(gives);
      return path.length === 1 ? kindOfType(of) : "unknown";
    }
    case "traversal":
      return referenceKind(project, value, common);
    default:
      return "unknown";
  }
}

/** `[*]` takes all the steps after it, and `.*` only the dotted ones. */
function isSplatList(steps: readonly Step[]): boolean {
  const splat = steps.findLast((step) => step.kind === "splat");
  if (!splat) return false;
  if (steps.some((step) => step.kind === "splat" && !step.dotted)) return true;
  return steps.slice(steps.indexOf(splat)).every((step) => step.kind !== "index" || step.dotted);
}

/** A template that is one interpolation and no line end gives that value, of whatever type. */
const isText = memoize(({ text }: SourceFile) => {
  const parsed = parseTemplateFile(text);
  return parsed.ok && !soleInterpolation(parsed.root);
});

function rendersText(project: Project, value: FlowValue, { args: [path] }: Call): boolean {
  const paths = path ? possiblePaths(project, partOf(value, path)) : [];
  const files = paths.map((one) => (one.includes(UNKNOWN) ? undefined : project.workspace.read(one)));
  return files.length > 0 && files.every((file) => file !== undefined && isText(file));
}

const ALWAYS_STRINGS = /^(?:each\.key|terraform\.workspace|path\.(?:module|root|cwd))$/;

function referenceKind(project: Project, value: FlowValue, common: Common): Kind {
  const target = targetOf(value);
  if (!target) return "unknown";
  const { address, definition, path } = target;
  if (address === "count.index") return "number";
  if (ALWAYS_STRINGS.test(address)) return "string";
  if (address.startsWith("local.") || address === "each.value") return common(sourcesOf(project, value));
  if (address.startsWith("module.")) {
    const [name, ...rest] = instancePath(target);
    if (name === undefined) return "unknown";
    // An output's type converts its value.
    const types = outputsAt(project, value.module, target)?.map(({ owner }) => declaredKind(constraintOf(owner), rest));
    return types?.some((kind) => kind !== "unknown") ? agreedKind(types) : common(sourcesOf(project, value));
  }
  if (address.startsWith("var.")) {
    const declared = agreedKind(
      readingsOf(value.module, definition).map((one) => declaredKind(constraintOf(one), path)),
    );
    if (declared !== "unknown") return declared;
    const sources = sourcesOf(project, value);
    // Anything may be passed to a variable with no type, but what is only ever given collections is one.
    if (common(sources) === "collection") return "collection";
    // Only a string is sure to stay what it is: `map(any)` makes one of a number beside it, and so did 0.11.
    const isString = common(sources.filter((source) => !isNull(source.node))) === "string";
    return isString && hasOnlySeenValues(project, value.module, target) ? "string" : "unknown";
  }
  return definition && (isStringAttribute(target) || isHostAddress(target)) ? "string" : "unknown";
}

function declaredKind(constraint: Constraint, [key, ...rest]: readonly string[]): Kind {
  if (key === undefined) return kindOfType(constraint.type);
  const parts = partsOfConstraint(constraint, key === ANY ? undefined : key);
  return agreedKind(parts.map((part) => declaredKind(part, rest)));
}

const PASS_NULL_ON = new Set([
  "sensitive",
  "nonsensitive",
  "tostring",
  "tonumber",
  "tobool",
  "tolist",
  "tomap",
  "toset",
]);

/** Names what may make the value itself null. Undefined only where the code proves that it is not. */
export const nullSource = tracer((project, value) => {
  const { node, path } = value;
  const isWhole = path.length === 0;
  if (node.kind === "conditional" && isWhole) return unguardedBranches(value, node);
  if (node.kind === "traversal" && isWhole && isSplatList(node.steps)) return [];
  if (node.kind === "call" && isWhole && node.name === "coalesce") return [];
  if (node.kind === "call" && isWhole && node.name === "one") return "one()";
  const alternatives = alternativesOf(project, value);
  if (alternatives) return alternatives;
  switch (node.kind) {
    case "literal":
      return node.value === null ? "null" : [];
    case "template":
    case "unary":
    case "binary":
    case "tuple":
    case "object":
      return [];
    case "for":
      return isWhole ? [] : "an element of a group";
    case "call": {
      if (PASS_NULL_ON.has(node.name)) return node.args.map((arg) => partOf(value, arg, path));
      return kindOf(project, value) === "unknown" ? `${node.name}()` : [];
    }
    case "traversal":
      return referenceNull(project, value);
    default:
      return "a value that is not followed";
  }
});

function referenceNull(project: Project, value: FlowValue): string | FlowValue[] {
  const target = targetOf(value);
  if (!target) return "a value that is not followed";
  const { address, definition, path } = target;
  if (address.startsWith("var."))
    return path.length === 0 && definition && !readingsOf(value.module, definition).some(isNullable) ? [] : address;
  if (!/^(?:local\.|module\.|each\.value$)/.test(address))
    return kindOf(project, value) === "unknown" || isHostAddress(target) ? address : [];
  const outputs = address.startsWith("module.") ? outputsAt(project, value.module, target) : undefined;
  const sources = sourcesOf(project, value);
  return sources.length === 0 || outputs?.some(({ owner }) => hasOptionalParts(constraintOf(owner)))
    ? address
    : sources;
}

/** Leaves out the `x` of `x == null ? … : x` and of `x != null ? x : …`, and that of `length(x) > 0 ? x : …`, which fails on null. */
function unguardedBranches(value: FlowValue, { condition, whenTrue, whenFalse }: Conditional): FlowValue[] {
  const nameOf = (node: Expression) => {
    const target = targetOf(partOf(value, unwrap(node)));
    return target && !target.path.includes(ANY) ? [target.address, ...target.path].join("\0") : undefined;
  };
  const test = unwrap(condition);
  const isTest = test.kind === "binary" && isNull(test.right);
  const guarded = isTest ? (test.operator === "==" ? whenFalse : whenTrue) : undefined;
  const tested = isTest ? nameOf(test.left) : undefined;
  const [measured] = (test.kind === "binary" && argumentsTo("length", test.left)) || [];
  const sized = measured && nameOf(measured);
  return [whenTrue, whenFalse]
    .filter((branch) => sized === undefined || nameOf(branch) !== sized)
    .filter((branch) => branch !== guarded || tested === undefined || nameOf(branch) !== tested)
    .map((branch) => partOf(value, branch));
}
