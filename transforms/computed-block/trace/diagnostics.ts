// Which paths end in an error diagnostic, after which Terraform does not hold the saved value to the plan.
import type { GoModule } from "../../../lib/go/module.ts";
import {
  assignedTo,
  calleeName,
  callOf,
  FUNCTIONS,
  resultsOf,
  returnsOf,
  signatureOf,
  statementsOf,
  unparenthesized,
} from "../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { functionOf } from "../../../lib/go/types.ts";
import { entry, mapPer, memoize, memoizePair } from "../../../lib/core/memo.ts";

export const LOGGING = /^(fmt|log|log\/slog|.*\/tflog)$/;
const MAKES_ERROR = /^([\w.]+\.Diagnostics\{\s*|append\(\w+,\s*)?[\w.]*\bNew(Attribute)?ErrorDiagnostic\(/;

export function lastResultType(fn: GoNode | undefined): string | undefined {
  return fn && signatureOf(fn, "result").at(-1)?.type?.text;
}

/** The conditions of the `if` statements whose first branch holds a statement. */
export function conditionsRound(statement: GoNode): GoNode[] {
  const fn = statement.closest(...FUNCTIONS);
  return [statement, ...statement.ancestors()]
    .filter((node) => node.role === "consequence" && fn?.contains(node))
    .flatMap(({ parent }) => parent?.field("condition") ?? []);
}

/** Whether diagnostics are kept in a variable that is only tested or logged. */
const isDropped = memoizePair((module: GoModule, name: GoNode): boolean => {
  const variable = name.type === "identifier" ? module.resolve(name) : undefined;
  if (!variable || !isLocal(variable) || variable.parent?.type === "parameter_declaration") return name.text === "_";
  if (/^&|\bDiagnostics$/.test(assignedTo(variable)?.value.text ?? "")) return false;
  const isLogged = (use: GoNode) =>
    LOGGING.test(module.qualifiedName(callOf(use.closest("call_expression"))?.callee)?.package ?? "");
  return module
    .references(variable)
    .every((use) => (use.role === "operand" && use.parent?.operator !== "&") || assignedTo(use) || isLogged(use));
});

function isOnDropped(module: GoModule, call: GoNode | undefined): boolean {
  const receiver = callOf(call)?.callee.field("operand");
  return receiver !== undefined && isDropped(module, receiver);
}

/** Whether a call's last result is diagnostics that nothing reports. */
export function dropsDiagnostics(module: GoModule, fn: GoNode, call: GoNode): boolean {
  if (!/\bDiagnostics?$/.test(lastResultType(fn) ?? "")) return false;
  const target = call.parent?.role === "right" ? call.parent.parent?.field("left")?.children.at(-1) : undefined;
  return target ? isDropped(module, target) : call.parent?.type === "expression_statement";
}

/** Whether a statement is sure to add an error. `error` is a variable that is known not to be nil. */
export function addsError(module: GoModule, statement: GoNode, error?: string): boolean {
  const [value] =
    statement.type === "return_statement"
      ? resultsOf(statement).slice(-1)
      : statement.type === "expression_statement"
        ? statement.children
        : (statement.field("right")?.children ?? []);
  if (!value || isOnDropped(module, value)) return false;
  // A result of a call may be kept, and never reported.
  if (statement.field("right")) return value.text.startsWith("append(") && MAKES_ERROR.test(value.text);
  if (/^Add(Attribute)?Error$/.test(calleeName(value) ?? "")) return true;
  const [appended] = calleeName(value) === "Append" ? (callOf(value)?.args ?? []) : [];
  const source = unparenthesized((appended?.type === "variadic_argument" ? appended.children[0] : appended) ?? value);
  if (MAKES_ERROR.test(source.text)) return true;
  const isGiven = error !== undefined && new RegExp(`\\b${error}\\b`).test(source.text);
  const call = callOf(source);
  const fn = call && functionOf(module, call.callee);
  if (fn) return !dropsDiagnostics(module, fn, source) && alwaysFails(module, fn, isGiven);
  const isReported = appended !== undefined || statement.type === "return_statement" || /diag/i.test(source.text);
  return (
    isGiven &&
    isReported &&
    !/Warning/.test(source.text) &&
    !LOGGING.test(module.qualifiedName(call?.callee)?.package ?? "")
  );
}

const verdicts = mapPer<GoNode, boolean, boolean>();
const beingJudged = memoize<GoModule, Set<GoNode>>(() => new Set());
/** What reports an error is short and calls little. Anything deeper is not taken to. */
const [MAX_CALLS, MAX_DEPTH] = [6, 24];

/** Whether a function of the module reports an error on every path, or on each on which it is given one. */
function alwaysFails(module: GoModule, fn: GoNode, isGivenError: boolean): boolean {
  const errors = signatureOf(fn, "parameters").filter(
    ({ type }) => isGivenError && /^error$|Diagnostics$/.test(type?.text ?? ""),
  );
  const error = errors.find(({ type }) => type?.text === "error")?.name?.text ?? errors[0]?.name?.text;
  const fails = (block: GoNode | undefined): boolean => {
    if (!block || block.depth > MAX_DEPTH) return false;
    for (const statement of block.type === "if_statement" ? [block] : statementsOf(block)) {
      const condition = statement.field("condition")?.text;
      if (condition === `${error} == nil` && !statement.field("alternative")) continue;
      if (addsError(module, statement, error)) return true;
      const cases = statement.children.filter(({ type }) => type.endsWith("_case"));
      const branches = condition
        ? [statement.field("consequence"), ...(condition === `${error} != nil` ? [] : [statement.field("alternative")])]
        : cases;
      if ((condition ?? cases.some(({ type }) => type === "default_case")) && branches.every(fails)) return true;
      if (returnsOf(fn).some((one) => statement.contains(one) && !reportsFailure(module, one))) return false;
    }
    return false;
  };
  const running = beingJudged(module);
  if (running.has(fn) || running.size >= MAX_CALLS) return false;
  running.add(fn);
  const verdict = entry(verdicts(fn), isGivenError, () => fails(fn.field("body")));
  running.delete(fn);
  return verdict;
}

/** Whether a return comes after an error diagnostic, or returns one. */
export const reportsFailure = memoizePair((module: GoModule, statement: GoNode): boolean => {
  const conditions = conditionsRound(statement);
  if (conditions.some((one) => /^[^!|]*\.HasError\(\)$/.test(one.text) && !isOnDropped(module, one))) return true;
  const siblings = statement.parent?.children ?? [];
  // A Go error is no diagnostic yet: the caller may let it pass.
  const isGoError = lastResultType(statement.closest(...FUNCTIONS)) === "error";
  const ran = siblings.slice(0, siblings.indexOf(statement) + (isGoError ? 0 : 1));
  const errors = conditions.flatMap(
    ({ text }) => /^([\w.]*(?:err|diag)\w*|[de]) != nil(?: &&|$)/i.exec(text)?.[1] ?? [],
  );
  return [undefined, ...errors].some((error) => ran.some((one) => addsError(module, one, error)));
});

/** Whether there is an error diagnostic after a branch of an `if`, although it does not return. */
export function branchFails(module: GoModule, statement: GoNode, role: "consequence" | "alternative"): boolean {
  const [branch, condition] = [statement.field(role), statement.field("condition")];
  if (!branch)
    return /^![\w.]+\.HasError\(\)$/.test(condition?.text ?? "") && !isOnDropped(module, condition?.children[0]);
  const error = role === "consequence" ? /^(\w*err\w*) != nil$/i.exec(condition?.text ?? "")?.[1] : undefined;
  return statementsOf(branch).some((one) => one.type === "expression_statement" && addsError(module, one, error));
}
