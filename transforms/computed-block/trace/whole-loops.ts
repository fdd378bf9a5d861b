// Proves that a loop which assigns `items[i]` leaves no element out.
import { memoizePair } from "../../../lib/core/memo.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import {
  accessChain,
  assignedTo,
  calleeName,
  callOf,
  FUNCTIONS,
  topLevelOf,
  unparenthesized,
} from "../../../lib/go/syntax/query.ts";
import { declaredBy } from "../../../lib/go/syntax/scope.ts";
import { isMapType, typeOf } from "../../../lib/go/types.ts";
import { reportsFailure } from "./diagnostics.ts";
import { statusOf } from "./returns.ts";
import type { TracedValue } from "./values.ts";

const BREAKABLE = ["for_statement", "expression_switch_statement", "type_switch_statement", "select_statement"];

/** Whether nothing but an error leaves a loop early. */
export const runsToEnd = memoizePair((module: GoModule, loop: GoNode): boolean => {
  const labels = loop.descendants("labeled_statement").map((statement) => statement.field("label")?.text);
  const staysInside = (jump: GoNode) => {
    const label = jump.children[0]?.text;
    if (jump.type === "return_statement") return reportsFailure(module, jump) || statusOf(module, jump) === "failure";
    if (jump.type === "continue_statement" && (!label || label === loop.parent?.field("label")?.text)) return true;
    return label ? labels.includes(label) : jump.closest(...BREAKABLE) !== loop;
  };
  return loop
    .descendants("break_statement", "continue_statement", "goto_statement", "return_statement")
    .every((jump) => jump.closest(...FUNCTIONS) !== loop.closest(...FUNCTIONS) || staysInside(jump));
});

/** What gives a number of elements: `x` of `len(x)`, or else the number itself. */
function countOf(module: GoModule, expression: GoNode): GoNode {
  const node = unparenthesized(expression);
  const declaration = module.resolve(node);
  const given =
    declaration && !module.references(declaration).some(isWritten) ? assignedTo(declaration)?.value : undefined;
  const measured = [node, given]
    .map((one) => (calleeName(one) === "len" ? callOf(one)?.args[0] : undefined))
    .find(Boolean);
  return measured ?? node;
}

/** How many values the index takes, if they are 0, 1, 2 and so on. */
const passesOf = memoizePair((module: GoModule, loop: GoNode): GoNode | undefined => {
  const clause = loop.children.find(({ role }) => role !== "body");
  const [index] = clause ? declaredBy(clause) : [];
  if (!clause || !index || !runsToEnd(module, loop)) return undefined;
  if (module.references(index).some((use) => !clause.contains(use) && isWritten(use))) return undefined;
  const ranged = clause.type === "range_clause" ? clause.field("right") : undefined;
  if (ranged) return isMapType(module, typeOf(module, ranged)) ? undefined : countOf(module, ranged);
  const [condition, update] = [clause.field("condition"), clause.field("update")];
  const [left, limit] = condition?.operator === "<" ? condition.children : [];
  const steps = update?.type === "inc_statement" && update.children[0]?.text === index.text;
  return assignedTo(index)?.value.text === "0" && steps && left?.text === index.text && limit
    ? countOf(module, limit)
    : undefined;
});

function isWritten(node: GoNode): boolean {
  const { parent } = node;
  return assignedTo(node) !== undefined || parent?.operator === "&" || /^(inc|dec)_statement$/.test(parent?.type ?? "");
}

/** Whether two expressions are written alike, and nothing that they name is assigned from the first to the end of `loop`. */
function isSame(module: GoModule, first: GoNode, second: GoNode, loop: GoNode): boolean {
  if (first.text !== second.text || topLevelOf(first) !== topLevelOf(second)) return false;
  const [names = [], others = []] = [first, second].map((node) =>
    [node, ...node.descendants("identifier")].filter(({ type }) => type === "identifier").map(module.resolve),
  );
  const changes = (use: GoNode) =>
    use.start > Math.min(first.end, second.end) &&
    use.start < loop.end &&
    first.text.includes(accessChain(use).text) &&
    isWritten(accessChain(use));
  return names.every((name, index) => name === others[index] && !(name && module.references(name).some(changes)));
}

/** Whether the index of `loop` goes through all of `slice`, whose value is `value`. */
export function reachesEveryElement(module: GoModule, loop: GoNode, slice: GoNode, value: TracedValue): boolean {
  const passes = passesOf(module, loop);
  if (!passes) return false;
  if (isSame(module, passes, slice, loop)) return true;
  // A slice with no elements has none to leave out.
  return value.origins.every(({ kind, node, isNil }) => {
    const length = kind === "made" && calleeName(node) === "make" ? callOf(node)?.args[1] : undefined;
    return isNil || (length !== undefined && isSame(module, countOf(module, length), passes, loop));
  });
}
