// What a template does with each of its names, which decides whether a value has to stay a string.
import { entry, memoize } from "../../../core/memo.ts";
import { countWhile } from "../../../core/source.ts";
import type { Call, Expression, Template } from "../../../hcl/syntax/ast.ts";
import { soleInterpolation } from "../../../hcl/syntax/query.ts";
import { binderOf, type Visit, visitsIn } from "../../../hcl/syntax/walk.ts";
import { parameterType } from "../../functions.ts";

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

function argumentUse(call: Call, node: Expression): Use {
  // formatlist needs a list, so its only value is one.
  if (call.name === "formatlist" && call.args.length === 2 && node === call.args[1]) return "collection";
  const type = parameterType(call, node);
  return type === "string" ? "text" : type === "any" ? "typed" : type;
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
