// The functions that mean something else in Terraform than in the provider's snapshot of April 2019.
import type { Explanation } from "../../../core/transform.ts";
import type { Call, Expression, Variable } from "../../../hcl/syntax/ast.ts";
import { soleInterpolation, unwrap } from "../../../hcl/syntax/query.ts";
import { builtInOf } from "../../functions.ts";
import type { Code } from "../reasons.ts";

export interface Surroundings {
  /** Whether the template, or a value that the tree shows for its names, has what only exotic input would. */
  readonly shows: (pattern: RegExp) => boolean;
  /** What the value of a name in the template can be. */
  readonly stringsOf: (name: Variable) => readonly string[];
}

const BEYOND_64_BITS = /\d{19}|\d[eE]\+?\d\d|\bpow\(/;
// oxlint-disable-next-line no-control-regex
const BACKSPACE_OR_FORM_FEED = /[\b\f]|\\u000[8cC]/;
const IPV6 = /[\da-f]*::[\da-f:]*\/\d/i;

/** The provider's functions are a closed set. Any other failed there, and so leaves nothing to keep. */
export function functionHazard(call: Call, { shows, stringsOf }: Surroundings): Explanation<Code> | undefined {
  const { name, args } = call;
  const hazard = (code: Code, rest: string) => ({ code, message: `The template calls ${name}(), ${rest}.` });
  const changed = (how: string) => hazard("changed-function", how);
  if (builtInOf(call)?.impure === "apply")
    return hazard("impure-function", "whose value would be unknown in every plan");
  switch (name) {
    case "templatefile":
      return hazard("nested-templatefile", "which Terraform refuses inside a template");
    case "sethaselement":
      return changed("which Terraform no longer has");
    case "toset":
    case "setunion":
    case "setintersection":
    case "setproduct":
      return hazard("set-order", "and Terraform orders a set differently");
    case "substr":
      return isNonZero(args[2], stringsOf)
        ? undefined
        : changed('where a length of 0 meant the rest of the string and now means ""');
    case "slice":
    case "contains":
    case "coalescelist":
      return (name === "coalescelist" ? [{ ...call, kind: "tuple", items: args } as const] : args.slice(0, 1)).every(
        isUniform,
      )
        ? undefined
        : changed("which no longer gives mixed elements one type");
    case "flatten":
      return args.every(holdsNoTuples) ? undefined : changed("which left lists in brackets as they were");
    case "ceil":
    case "floor":
      return shows(BEYOND_64_BITS) ? changed("which differs beyond 64-bit integers") : undefined;
    case "jsonencode":
      return shows(BACKSPACE_OR_FORM_FEED)
        ? changed("which now spells backspace and form feed differently")
        : undefined;
    case "cidrnetmask":
      return shows(IPV6) ? changed("which now rejects IPv6") : undefined;
    default:
      return undefined;
  }
}

/** Leaves out `templatefile`, whose file is checked as a template. */
export function readsFiles(call: Call): boolean {
  return builtInOf(call)?.readsFiles === true && call.name !== "templatefile";
}

function isNonZero(node: Expression | undefined, stringsOf: Surroundings["stringsOf"]): boolean {
  if (node?.kind === "unary") return isNonZero(node.operand, stringsOf);
  if (node?.kind === "variable") return stringsOf(node).every((text) => /^-?[1-9]\d*$/.test(text));
  return node?.kind === "literal" && node.value !== 0;
}

/** The provider flattened only true lists, such as those of `split`. */
function holdsNoTuples(wrapped: Expression): boolean {
  const node = unwrap(wrapped);
  const elements = node.kind === "tuple" ? node.items : node.kind === "for" ? [node.value] : undefined;
  if (!elements) return elementType(node) !== undefined;
  return elements.map(unwrap).every((element) => element.kind !== "tuple" && typeOf(element) !== undefined);
}

/** Whether all the elements of a list have one type. */
function isUniform(list: Expression): boolean {
  return elementType(list) !== undefined;
}

function elementType(wrapped: Expression): string | undefined {
  const node = unwrap(wrapped);
  if (builtInOf(node)?.of === "string") return "string";
  // A name as a list: the provider only had strings, so this never worked and there is nothing to keep.
  if (node.kind === "variable" || (node.kind === "call" && ["list", "tolist", "distinct"].includes(node.name)))
    return "string";
  const isConcatenation = node.kind === "call" && node.name === "concat";
  if (node.kind !== "tuple" && !isConcatenation) return undefined;
  const types = new Set(node.kind === "tuple" ? node.items.map(typeOf) : node.args.map(elementType));
  return types.size <= 1 ? ([...types, "string"][0] ?? undefined) : undefined;
}

function typeOf(wrapped: Expression): string | undefined {
  const node = unwrap(wrapped);
  if (node.kind === "literal") return typeof node.value;
  const isText = node.kind === "template" && !soleInterpolation(node);
  if (isText || node.kind === "variable" || builtInOf(node)?.gives === "string") return "string";
  const element = elementType(node);
  return element && `list of ${element}`;
}
