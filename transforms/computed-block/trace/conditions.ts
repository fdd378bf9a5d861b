// What a branch can take for granted.
import {
  calleeName,
  callOf,
  resultsOf,
  signatureOf,
  statementsOf,
  unparenthesized,
} from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { functionOf } from "../../../lib/go/types.ts";
import { entry } from "../../../lib/core/memo.ts";
import { Variables } from "./variables.ts";
import { evaluate, placesOf } from "./expressions.ts";
import { assumeStatus } from "./returns.ts";
import type { Trace } from "./trace.ts";
import { NOTHING, type Origin } from "./values.ts";

type Test = "nil" | "IsNull" | "IsUnknown" | "len";

/** Narrows the values that `condition` tests, given its outcome. */
export function assume(trace: Trace, condition: GoNode, holds: boolean): void {
  const node = unparenthesized(condition);
  const [left, right] = node.children;
  const operator = /^(unary|binary)_expression$/.test(node.type) ? node.operator : undefined;
  if (operator === "!" && left) return assume(trace, left, !holds);
  if ((operator === "&&" || operator === "||") && left && right) {
    if ((operator === "&&") === holds) return [left, right].forEach((side) => assume(trace, side, holds));
    return assumeEither(trace, left, right, holds);
  }
  if (right?.type === "nil" && left) {
    const isNil = (operator === "==") === holds;
    assumeResult(trace, left, isNil);
    return narrow(trace, left, "nil", isNil);
  }
  if (calleeName(left) === "len" && right?.text === "0" && /^(==|!=|>)$/.test(operator ?? "")) {
    return narrow(trace, callOf(left)?.args[0], "len", (operator === "==") === holds);
  }
  const method = calleeName(node);
  if (method === "IsNull" || method === "IsUnknown") {
    return narrow(trace, callOf(node)?.callee.field("operand"), method, holds);
  }
  assumeResult(trace, node, holds);
  assumePredicate(trace, node, holds);
}

/** The right side decides only where the left has not. */
function assumeEither(trace: Trace, left: GoNode, right: GoNode, holds: boolean): void {
  const before = trace.variables?.copy();
  assume(trace, left, holds);
  const byLeft = trace.variables;
  trace.variables = before;
  assume(trace, left, !holds);
  assume(trace, right, holds);
  trace.variables = Variables.merge([byLeft, trace.variables]);
}

/** `tested` may be the error or the boolean that a function has returned. */
function assumeResult(trace: Trace, tested: GoNode, isGood: boolean): void {
  const flag = tested.type === "identifier" ? evaluate(trace, tested) : trace.answers.get(tested);
  assumeStatus(trace, flag, isGood ? "success" : "failure");
}

/** Looks into a helper that only returns a condition, such as `isKnown(data.Items)`. */
function assumePredicate(trace: Trace, node: GoNode, holds: boolean): void {
  const call = callOf(node);
  const fn = call && functionOf(trace.module, call.callee);
  const [only, ...others] = statementsOf(fn?.field("body"));
  const [condition] = only?.type === "return_statement" && others.length === 0 ? resultsOf(only) : [];
  if (!call || !fn || !condition || !trace.entered.has(fn) || trace.stack.includes(fn)) return;
  for (const [index, { name }] of signatureOf(fn, "parameters").entries()) {
    const argument = call.args[index];
    const [place, second] = argument && !callOf(argument) ? placesOf(trace, argument) : [];
    if (name && place && !second) trace.declared.set(name, place);
  }
  trace.stack.push(fn);
  assume(trace, condition, holds);
  trace.stack.pop();
}

function narrow(trace: Trace, tested: GoNode | undefined, test: Test, isMissing: boolean): void {
  const [place, ...others] = tested && !callOf(tested) ? placesOf(trace, tested) : [];
  const { variables } = trace;
  if (!tested || !place || others.length > 0 || !variables || place.weak) return;
  const value = variables.read(place);
  if (trace.forks.has(value)) return;
  if (test === "nil" || test === "IsNull") {
    for (const { base, kind, path } of value.origins) {
      trace.observed.add(base);
      if (kind === "state" || kind === "plan") entry(trace.nilTests, tested, () => new Set<string>()).add(path.join());
    }
  }
  const origins = value.origins.flatMap(
    (origin) => (isMissing ? ifMissing(origin, test) : ifPresent(origin, test)) ?? [],
  );
  const staysWhole = !isMissing || (test === "len" && value.targets.length > 0);
  variables.write([place], { ...(staysWhole ? value : NOTHING), origins });
}

function ifMissing(origin: Origin, test: Test): Origin | undefined {
  if (origin.kind === "handle") return origin;
  if (test === "len") return origin.kind === "made" || origin.shown ? origin : origin.narrowed("missing");
  if (origin.kind === "made" || origin.shown === "present") return undefined;
  // Only a planned value is unknown, and the planned value of a computed attribute is not null.
  if (test !== "nil" && (origin.kind === "plan") !== (test === "IsUnknown")) return undefined;
  return origin.narrowed("missing");
}

function ifPresent(origin: Origin, test: Test): Origin | undefined {
  if (origin.kind === "handle" || origin.kind === "made") return origin;
  if ((test === "IsNull" || test === "IsUnknown") && (origin.kind === "plan") !== (test === "IsUnknown")) return origin;
  return origin.isNil || origin.shown === "missing" ? undefined : origin.narrowed("present");
}
