// What a branch can take for granted, and which returns report an error.
import { calleeName, callOf, FUNCTIONS, resultsOf, unparenthesized } from "../../lib/go/nodes.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { Memory } from "./memory.ts";
import { placesOf } from "./trace-expressions.ts";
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
    const before = trace.memory;
    const either = [left, right].map((side) => {
      trace.memory = before?.copy();
      assume(trace, side, holds);
      return trace.memory;
    });
    trace.memory = Memory.merge(either);
    return;
  }
  if (right?.type === "nil") return narrow(trace, left, "nil", (operator === "==") === holds);
  if (calleeName(left) === "len" && right?.text === "0" && /^(==|!=|>)$/.test(operator ?? "")) {
    return narrow(trace, callOf(left)?.args[0], "len", (operator === "==") === holds);
  }
  const method = calleeName(node);
  if (method === "IsNull" || method === "IsUnknown")
    narrow(trace, callOf(node)?.callee.field("operand"), method, holds);
}

function narrow(trace: Trace, tested: GoNode | undefined, test: Test, isMissing: boolean): void {
  const [place, ...others] = tested && !callOf(tested) ? placesOf(trace, tested) : [];
  const { memory } = trace;
  if (!place || others.length > 0 || !memory || place.weak) return;
  const value = memory.read(place);
  if (test === "nil" || test === "IsNull") for (const { base } of value.origins) trace.observed.add(base);
  const origins = value.origins.flatMap(
    (origin) => (isMissing ? ifMissing(origin, test) : ifPresent(origin, test)) ?? [],
  );
  const staysWhole = !isMissing || (test === "len" && value.targets.length > 0);
  memory.write([place], { ...(staysWhole ? value : NOTHING), origins });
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
  return origin.kind === "nil" || origin.kind === "zero" || origin.shown === "missing"
    ? undefined
    : origin.narrowed("present");
}

const ADDS_ERROR = /^[\w.]*\b(Add(Attribute)?Error\(|Append\(\s*[\w.]*Err\w*\()/;
const MAKES_ERROR = /^([\w.]+\.Diagnostics\{\s*)?[\w.]*\b(New(Attribute)?ErrorDiagnostic|Errorf|errors\.New)\(/;

/** Whether a return ends in an error, after which Terraform does not hold the saved value to the plan. */
export function reportsFailure(statement: GoNode): boolean {
  const siblings = statement.parent?.children ?? [];
  const earlier = siblings
    .slice(0, siblings.indexOf(statement))
    .filter(({ type }) => type === "expression_statement")
    .map(({ text }) => text);
  const last = resultsOf(statement).at(-1)?.text ?? "";
  if (earlier.some((text) => ADDS_ERROR.test(text)) || MAKES_ERROR.test(last)) return true;

  const reported = [...earlier.filter((text) => /diag/i.test(text)), last].join("\n");
  for (let node = statement; node.parent && !FUNCTIONS.includes(node.type); node = node.parent) {
    const condition = node.role === "consequence" ? (node.parent.field("condition")?.text ?? "") : "";
    if (/^[^!|]*\.HasError\(\)$/.test(condition)) return true;
    const error = /^([\w.]*(?:err|diag)\w*|d) != nil(?: &&|$)/i.exec(condition)?.[1];
    if (error && new RegExp(`\\b${error}\\b`).test(reported)) return true;
  }
  return false;
}
