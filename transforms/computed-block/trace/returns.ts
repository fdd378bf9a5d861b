// How a function ends. What it has done often goes with the error or the boolean that it returns, so success and
// failure are kept apart until the caller tests that result.
import type { GoModule } from "../../../lib/go/module.ts";
import { FUNCTIONS, resultsOf, signatureOf, statementsOf } from "../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { memoize } from "../../../lib/core/memo.ts";
import { Variables } from "./variables.ts";
import type { ReturnStatus, Trace } from "./trace.ts";
import { combineParts, join, NOTHING, type TracedValue } from "./values.ts";

export interface Return {
  readonly variables: Variables;
  readonly results: readonly TracedValue[];
  /** Undefined if it can be either. */
  readonly status?: ReturnStatus;
}

export const ADDS_ERROR = /^[\w.]*\b(Add(Attribute)?Error\(|Append\(\s*[\w.]*Err\w*\()/;
const ADDS_WARNING = /^[\w.]*\b(Add(Attribute)?Warning\(|Append\(\s*[\w.]*Warning\w*\()/;
const MAKES_ERROR = /^([\w.]+\.Diagnostics\{\s*)?[\w.]*\b(New(Attribute)?ErrorDiagnostic|Errorf|errors\.New)\(/;

function lastResultType(fn: GoNode | undefined): string | undefined {
  return fn && signatureOf(fn, "result").at(-1)?.type?.text;
}

/** The conditions of the `if` statements whose first branch holds a statement. */
function conditionsRound(statement: GoNode): string[] {
  const fn = statement.closest(...FUNCTIONS);
  return [statement, ...statement.ancestors()]
    .filter((node) => node.role === "consequence" && fn?.contains(node))
    .map(({ parent }) => parent?.field("condition")?.text ?? "");
}

/** Whether a return ends in an error diagnostic, after which Terraform does not hold the saved value to the plan. */
export const reportsFailure = memoize((statement: GoNode): boolean => {
  const siblings = statement.parent?.children ?? [];
  const earlier = siblings
    .slice(0, siblings.indexOf(statement))
    .filter(({ type, text }) => type === "expression_statement" && !ADDS_WARNING.test(text))
    .map(({ text }) => text);
  // A Go error is no diagnostic yet: the caller may let it pass.
  const isGoError = lastResultType(statement.closest(...FUNCTIONS)) === "error";
  const last = isGoError ? "" : (resultsOf(statement).at(-1)?.text ?? "");
  if (earlier.some((text) => ADDS_ERROR.test(text)) || MAKES_ERROR.test(last)) return true;

  const reported = [...earlier.filter((text) => /diag/i.test(text) && !/\.State\.Set/.test(text)), last].join("\n");
  return conditionsRound(statement).some((condition) => {
    const error = /^([\w.]*(?:err|diag)\w*|[de]) != nil(?: &&|$)/i.exec(condition)?.[1];
    return /^[^!|]*\.HasError\(\)$/.test(condition) || (error && new RegExp(`\\b${error}\\b`).test(reported));
  });
});

/** Whether there is an error diagnostic after a branch of an `if`, although it does not return. */
export function branchFails(statement: GoNode, role: "consequence" | "alternative"): boolean {
  const branch = statement.field(role);
  if (!branch) return /^![\w.]+\.HasError\(\)$/.test(statement.field("condition")?.text ?? "");
  return statementsOf(branch).some(({ text }) => ADDS_ERROR.test(text));
}

export function statusOf(module: GoModule, statement: GoNode): ReturnStatus | undefined {
  const fn = statement.closest(...FUNCTIONS);
  const type = lastResultType(fn);
  const last = resultsOf(statement).at(-1) ?? (fn && signatureOf(fn, "result").at(-1)?.name);
  if (type === "bool") return last?.type === "true" ? "success" : last?.type === "false" ? "failure" : undefined;
  if (type !== "error" || !last) return undefined;
  if (last.type === "nil") return "success";
  const declaration = module.resolve(last);
  const isSentinel = declaration ? !isLocal(declaration) : module.qualifiedName(last) !== undefined;
  const isMade = MAKES_ERROR.test(last.text) || /^(unary_expression|composite_literal)$/.test(last.type);
  const isTested = conditionsRound(statement).some((condition) => {
    const error = /^([\w.]+) != nil(?: &&|$)/.exec(condition)?.[1];
    return error && new RegExp(`\\b${error}\\b`).test(last.text);
  });
  return isSentinel || isMade || isTested ? "failure" : undefined;
}

function merge(module: GoModule, returns: readonly Return[]): Return | undefined {
  const variables = Variables.merge(returns.map((one) => one.variables));
  const count = Math.max(0, ...returns.map(({ results }) => results.length));
  const results = Array.from({ length: count }, (_, index) =>
    returns.reduce((value, one) => join(module, value, one.results[index] ?? NOTHING), NOTHING),
  );
  return variables && { variables, results };
}

/** What the caller of `fn` goes on with. */
export function joinReturns(trace: Trace, fn: GoNode, returns: readonly Return[]): Return | undefined {
  const { module } = trace;
  const except = (other: ReturnStatus) => returns.filter(({ status }) => status !== other);
  const [good, bad] = [merge(module, except("failure")), merge(module, except("success"))];
  if (!good || !bad || !returns.some(({ status }) => status === "failure")) return good ?? bad;

  const fork = new Map<TracedValue, Record<ReturnStatus, TracedValue>>();
  const forked = (ifGood: TracedValue, ifBad: TracedValue): TracedValue => {
    if (ifGood === ifBad) return ifGood;
    const value = { ...join(module, ifGood, ifBad), parts: combineParts(module, ifGood, ifBad, forked) };
    fork.set(value, { success: ifGood, failure: ifBad });
    return value;
  };
  const [flag, count] = [{ ...trace.value("opaque", fn) }, signatureOf(fn, "result").length];
  trace.forks.set(flag, fork);
  const others = Array.from({ length: count - 1 }, (_, index) =>
    forked(good.results[index] ?? NOTHING, bad.results[index] ?? NOTHING),
  );
  return { variables: good.variables.combine(bad.variables, forked), results: [...others, flag] };
}

/** The two results of `m[key]` and `x.(T)`. */
export function withFoundFlag(trace: Trace, node: GoNode, found: TracedValue, missing: TracedValue): TracedValue[] {
  const [value, flag] = [{ ...join(trace.module, found, missing) }, { ...trace.value("opaque", node) }];
  trace.forks.set(flag, new Map([[value, { success: found, failure: missing }]]));
  return [value, flag];
}

/** Whether a call's last result is diagnostics that nothing receives. */
export function dropsDiagnostics(fn: GoNode, call: GoNode): boolean {
  const targets = call.parent?.role === "right" ? call.parent.parent?.field("left")?.children : undefined;
  const isDropped = call.parent?.type === "expression_statement" || targets?.at(-1)?.text === "_";
  return isDropped && /\bDiagnostics?$/.test(lastResultType(fn) ?? "");
}

/** Settles what depends on whether a function has succeeded, if `flag` is the result that tells it. */
export function assumeStatus(trace: Trace, flag: TracedValue | undefined, status: ReturnStatus): void {
  const fork = flag && trace.forks.get(flag);
  if (!fork) return;
  const settled = (value: TracedValue): TracedValue => {
    const known = fork.get(value)?.[status];
    if (known || value.parts.size === 0) return known ?? value;
    const parts = [...value.parts].map(([key, part]) => [key, settled(part)] as const);
    return parts.every(([key, part]) => value.parts.get(key) === part) ? value : { ...value, parts: new Map(parts) };
  };
  trace.variables = trace.variables?.map(settled);
}
