// What a template does with each of its names, which decides whether a value has to stay a string.
import { entry, memoize } from "../../../lib/core/memo.ts";
import { countWhile } from "../../../lib/core/source.ts";
import type { Call, Expression, Template } from "../../../lib/hcl/syntax/ast.ts";
import { soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { binderOf, type Visit, visitsIn } from "../../../lib/hcl/syntax/walk.ts";

export type Use =
  /** Printed, or passed where only a string will do: a number or a bool comes out the same. */
  | "text"
  /** Arithmetic or a comparison of size, which converts a string back. */
  | "number"
  /** A test, where the string "1" passes for true and the number does not. */
  | "condition"
  | "collection"
  /** Anything that tells "1" from 1. */
  | "typed";

export interface Usage {
  readonly uses: Set<Use>;
  /** Evaluated on every rendering, not only in a branch or a loop. */
  isAlwaysRead: boolean;
}

const words = (text: string) => new Set(text.split(/\s+/));

const TAKES_STRINGS =
  words(`base64decode base64encode base64gzip base64sha256 base64sha512 basename chomp cidrnetmask csvdecode
  dirname file filebase64 fileexists formatdate jsondecode lower md5 pathexpand replace sha1 sha256 sha512 split strrev timeadd
  title tostring trimspace upper urlencode`);
const TAKES_NUMBERS = words("abs ceil floor log max min pow signum tonumber");
const TAKES_COLLECTIONS = words(
  "coalescelist compact concat distinct flatten keys merge reverse sort tolist tomap transpose values zipmap",
);
const BY_POSITION: ReadonlyMap<string, readonly Use[]> = new Map([
  ["join", ["text", "collection", "collection", "collection"]],
  ["indent", ["number", "text"]],
  ["substr", ["text", "number", "number"]],
  ["cidrhost", ["text", "number"]],
  ["cidrsubnet", ["text", "number", "number"]],
  ["element", ["collection", "number"]],
  ["lookup", ["collection", "text"]],
  ["slice", ["collection", "number", "number"]],
  ["chunklist", ["collection", "number"]],
  ["contains", ["collection"]],
  ["index", ["collection"]],
]);

export function usagesIn(template: Template): Map<string, Usage> {
  const usages = new Map<string, Usage>();
  for (const visit of freeNames(template)) {
    const usage = entry(usages, visit.name, () => ({ uses: new Set<Use>(), isAlwaysRead: false }));
    usage.uses.add(useOf(visit));
    usage.isAlwaysRead ||= isAlwaysRead(visit);
  }
  return usages;
}

export function freeNames(template: Template): (Visit & { readonly name: string })[] {
  return visitsIn(template).flatMap((visit) => {
    const { node, scope } = visit;
    return node.kind === "variable" && !binderOf(node.name, scope) ? [{ ...visit, name: node.name }] : [];
  });
}

export function useOf({ node, parent }: Visit): Use {
  if (!parent) return "text";
  const outer = parent.node;
  switch (outer.kind) {
    case "parentheses":
      return useOf(parent);
    case "template": {
      if (soleInterpolation(outer)) return useOf(parent);
      const part = outer.parts[partIndexOf(outer, node)];
      return part?.kind !== "directive" ? "text" : part.keyword === "for" ? "collection" : "condition";
    }
    case "traversal":
      return outer.source === node && outer.steps[0]?.kind !== "splat" ? "collection" : "typed";
    case "for":
      return node === outer.collection ? "collection" : node === outer.condition ? "condition" : "typed";
    case "conditional": {
      if (node === outer.condition) return "condition";
      const other = node === outer.whenTrue ? outer.whenFalse : outer.whenTrue;
      return other.kind === "template" && !soleInterpolation(other) ? "text" : "typed";
    }
    case "unary":
      return outer.operator === "!" ? "condition" : "number";
    case "binary":
      return outer.operator === "==" || outer.operator === "!="
        ? "typed"
        : outer.operator === "&&" || outer.operator === "||"
          ? "condition"
          : "number";
    case "call":
      return argumentUse(outer, node);
    default:
      return "typed";
  }
}

function argumentUse({ name, args, expands }: Call, node: Expression): Use {
  if (TAKES_COLLECTIONS.has(name) || (expands && node === args.at(-1))) return "collection";
  if (TAKES_STRINGS.has(name)) return "text";
  if (TAKES_NUMBERS.has(name)) return "number";
  // formatlist needs a list, so its only value is one.
  if (name === "formatlist" && args.length === 2 && node === args[1]) return "collection";
  return BY_POSITION.get(name)?.[args.indexOf(node)] ?? "typed";
}

function isAlwaysRead({ node, parent }: Visit): boolean {
  if (!parent) return true;
  const outer = parent.node;
  if (outer.kind === "conditional" && node !== outer.condition) return false;
  if (outer.kind === "for" && node !== outer.collection) return false;
  if (outer.kind === "template" && directiveDepths(outer)[partIndexOf(outer, node)] !== 0) return false;
  return isAlwaysRead(parent);
}

export function partIndexOf({ parts }: Template, node: Expression): number {
  return countWhile(parts, ({ end }) => end <= node.start);
}

/** For each part, how many directives are open before it. */
const directiveDepths = memoize(({ parts }: Template) => {
  let depth = 0;
  return parts.map((part) => {
    const before = depth;
    if (part.kind === "directive" && part.keyword !== "else") depth += part.keyword.startsWith("end") ? -1 : 1;
    return before;
  });
});
