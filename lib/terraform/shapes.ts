// Small shapes of expressions that transforms look for.
import type { Expression, Step } from "../hcl/syntax/ast.ts";
import { soleInterpolation, unwrap } from "../hcl/syntax/query.ts";
import type { Visit } from "../hcl/syntax/walk.ts";
import type { Argument, Module } from "./module.ts";
import { referentOf } from "./references.ts";
import { localsInForce } from "./views.ts";

/** The address in an expression that is one reference and nothing more. */
export function plainAddress(node: Expression | undefined): string | undefined {
  const referent = node && referentOf(unwrap(node));
  return referent?.rest.length === 0 ? referent.address : undefined;
}

/** The local that an expression names, if it is nothing more and every view has the same. */
export function localAt(module: Module, node: Expression): Argument | undefined {
  const [kind, name = ""] = plainAddress(node)?.split(".") ?? [];
  const [local, other] = kind === "local" ? localsInForce(module, name) : [];
  return other ? undefined : local;
}

export function isCountIndex(step: Step | undefined): boolean {
  return step?.kind === "index" && plainAddress(step.key) === "count.index";
}

/** The arguments of a call of the function `name`. */
export function argumentsTo(name: string, node: Expression | undefined): readonly Expression[] | undefined {
  const call = node && unwrap(node);
  return call?.kind === "call" && call.name === name && !call.expands ? call.args : undefined;
}

/** The visit of the outermost parentheses or `"${…}"` round an expression, or its own. */
export function withWrappers(visit: Visit): Visit {
  const { parent } = visit;
  return parent && (parent.node.kind === "parentheses" || soleInterpolation(parent.node))
    ? withWrappers(parent)
    : visit;
}

export function numberAt(written: Expression): number | undefined {
  const node = unwrap(written);
  return node.kind === "literal" && typeof node.value === "number" ? node.value : undefined;
}
