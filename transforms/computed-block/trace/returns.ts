// How a function ends. What it has done often goes with the error or the boolean that it returns, so success and
// failure are kept apart until the caller tests that result.
import type { GoModule } from "../../../lib/go/module.ts";
import { FUNCTIONS, resultsOf, signatureOf } from "../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { conditionsRound, lastResultType } from "./diagnostics.ts";
import { Variables } from "./variables.ts";
import type { ReturnStatus, Trace } from "./trace.ts";
import { combineParts, join, NOTHING, type TracedValue } from "./values.ts";

export interface Return {
  readonly variables: Variables;
  readonly results: readonly TracedValue[];
  /** Undefined if it can be either. */
  readonly status?: ReturnStatus;
}

const MAKES_ERROR = /^[\w.]*\b(Errorf|errors\.New)\(/;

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
    const error = /^([\w.]+) != nil(?: &&|$)/.exec(condition.text)?.[1];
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
  trace.forks.set(flag, { time: good.variables.mark(), values: fork });
  const others = Array.from({ length: count - 1 }, (_, index) =>
    forked(good.results[index] ?? NOTHING, bad.results[index] ?? NOTHING),
  );
  return { variables: good.variables.combine(bad.variables, forked), results: [...others, flag] };
}

/** The two results of `m[key]` and `x.(T)`. */
export function withFoundFlag(trace: Trace, node: GoNode, found: TracedValue, missing: TracedValue): TracedValue[] {
  const [value, flag] = [{ ...join(trace.module, found, missing) }, { ...trace.value("opaque", node) }];
  const values = new Map([[value, { success: found, failure: missing }]]);
  trace.forks.set(flag, { time: trace.variables?.mark() ?? 0, values });
  return [value, flag];
}

/** Settles what depends on whether a function has succeeded, if `flag` is the result that tells it. */
export function assumeStatus(trace: Trace, flag: TracedValue | undefined, status: ReturnStatus): void {
  const fork = flag && trace.forks.get(flag);
  if (!fork) return;
  const settled = (value: TracedValue): TracedValue => {
    const known = fork.values.get(value)?.[status];
    if (known || value.parts.size === 0) return known ?? value;
    const parts = [...value.parts].map(([key, part]) => [key, settled(part)] as const);
    return parts.every(([key, part]) => value.parts.get(key) === part) ? value : { ...value, parts: new Map(parts) };
  };
  trace.variables = trace.variables?.map(fork.time, settled);
}
