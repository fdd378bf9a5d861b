// What kind of value an expression has, as far as the code proves it, and whether it shows signs of being null.
import type { Call, Expression } from "../../hcl/syntax/ast.ts";
import { isTrue, soleInterpolation } from "../../hcl/syntax/query.ts";
import { entry, mapPer } from "../../core/memo.ts";
import {
  ANY,
  inputsOf,
  instancePath,
  loopResult,
  partKey,
  sourcesOf,
  type Target,
  targetOf,
  type FlowValue,
} from "./value.ts";
import { argumentOf } from "../module.ts";
import type { Project } from "../project.ts";
import { tracer } from "./trace.ts";
import { type Constraint, constraintOf, hasOptionalParts } from "../type-constraints.ts";

export type Kind = "string" | "number" | "bool" | "collection" | "unknown";

const RESULTS: Readonly<Record<Exclude<Kind, "unknown">, string>> = {
  string: `abspath base64decode base64encode base64gzip base64sha256 base64sha512 basename bcrypt chomp cidrhost cidrnetmask
    cidrsubnet dirname file filebase64 filebase64sha256 filebase64sha512 filemd5 filesha1 filesha256 filesha512 format
    formatdate indent join jsonencode lower md5 pathexpand replace rsadecrypt sha1 sha256 sha512 strrev substr templatefile
    textdecodebase64 textencodebase64 timeadd timestamp title tostring trim trimprefix trimspace trimsuffix upper urlencode
    uuid uuidv5 yamlencode`,
  number: "abs ceil floor index length log max min parseint pow signum sum tonumber",
  bool: "alltrue anytrue can contains endswith fileexists startswith strcontains tobool",
  collection: `chunklist cidrsubnets coalescelist compact concat csvdecode distinct fileset flatten formatlist keys list map
    matchkeys merge range regexall reverse setintersection setproduct setsubtract setunion slice sort split tolist tomap
    toset transpose values zipmap`,
};

const RESULT_KINDS = new Map(
  Object.entries(RESULTS).flatMap(([kind, names]) => names.split(/\s+/).map((name) => [name, kind as Kind] as const)),
);
const LISTS_OF_STRINGS = new Set(["split", "compact", "formatlist", "keys", "sort", "fileset", "cidrsubnets"]);
const PICKS_AN_ARGUMENT = new Set([
  "try",
  "coalesce",
  "lookup",
  "element",
  "one",
  "merge",
  "concat",
  "tomap",
  "tolist",
  "toset",
  "values",
]);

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

function inferKind(project: Project, value: FlowValue, common: Common): Kind {
  const { node, path } = value;
  const inputs = () => inputsOf(project, value);
  switch (node.kind) {
    case "literal":
      return node.value === null ? "unknown" : typeof node.value === "number" ? "number" : "bool";
    case "template":
      return soleInterpolation(node) ? common(inputs()) : "string";
    case "parentheses":
      return common(inputs());
    case "unary":
    case "binary":
      return "+-*/%".includes(node.operator) ? "number" : "bool";
    case "conditional": {
      // A string on either side converts the other.
      const branches = inputs().slice(1);
      return path.length === 0 && branches.some((branch) => common([branch]) === "string")
        ? "string"
        : common(branches);
    }
    case "tuple":
    case "object":
      return path.length === 0 ? "collection" : common(inputs());
    case "for":
      return path.length === 0 ? "collection" : node.grouped ? "unknown" : common([loopResult(value, node)]);
    case "call":
      return callKind(value, node, inputs(), common);
    case "traversal": {
      if (node.steps.some(({ kind }) => kind === "splat")) {
        const isIndexed = path.length > 0 || node.steps.at(-1)?.kind === "index";
        return isIndexed
          ? node.steps.some((step) => step.kind === "attribute" && step.name === "rendered")
            ? "string"
            : "unknown"
          : "collection";
      }
      const target = targetOf(value);
      return target
        ? targetKind(project, value, target, common)
        : node.source.kind === "variable"
          ? "unknown"
          : common(inputs().slice(0, 1));
    }
    case "variable":
      return "unknown";
  }
}

function callKind(value: FlowValue, { name }: Call, inputs: readonly FlowValue[], common: Common): Kind {
  const { path } = value;
  if (name === "sensitive" || name === "nonsensitive") return common(inputs.map((input) => ({ ...input, path })));
  const result = RESULT_KINDS.get(name);
  if (result && path.length === 0) return result;
  if (LISTS_OF_STRINGS.has(name) && path.length === 1) return "string";
  if (!PICKS_AN_ARGUMENT.has(name)) return "unknown";
  return common(name === "lookup" || name === "element" ? inputs.toSpliced(1, 1) : inputs);
}

function targetKind(project: Project, value: FlowValue, target: Target, common: Common): Kind {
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
  const kindsAt = (parts: readonly Constraint[]) =>
    key === undefined ? "collection" : agreedKind(parts.map((part) => declaredKind(part, rest)));
  switch (constraint.type) {
    case "list":
    case "set":
    case "map":
      return kindsAt([constraint.element]);
    case "tuple":
      return kindsAt([]);
    case "object":
      return kindsAt(
        [...constraint.attributes].flatMap(([name, field]) => (key === ANY || name === key ? field.constraint : [])),
      );
    default:
      return key === undefined && constraint.type !== "any" ? constraint.type : "unknown";
  }
}

/** Whether callers are free to pass null for the variable that `value` is. */
export function isNullableVariable(value: FlowValue): boolean {
  const target = targetOf(value);
  const nullable = argumentOf(target?.definition, "nullable")?.attribute.value;
  return target !== undefined && target.address.startsWith("var.") && (nullable === undefined || isTrue(nullable));
}

/** Evidence that the value itself may be null: a `null` that can reach it unchanged. */
export const nullSource = tracer((project, value) => {
  const { node, path } = value;
  if (node.kind === "literal") return node.value === null && path.length === 0 ? "null" : [];
  if (node.kind === "call" && node.name === "one" && path.length === 0) return "one()";
  const isMadeHere =
    path.length === 0 && node.kind !== "conditional" && node.kind !== "parentheses" && node.kind !== "traversal";
  const picks = soleInterpolation(node) || (node.kind === "call" && ["try", "lookup", "element"].includes(node.name));
  if (isMadeHere && !picks) return [];
  const target = targetOf(value);
  if (target?.address.startsWith("var.")) {
    if (target.path.length === 0 && !isNullableVariable(value)) return [];
    if (target.path.length > 0 && hasOptionalParts(constraintOf(target.definition))) return "an optional attribute";
  }
  return inputsOf(project, value);
});
