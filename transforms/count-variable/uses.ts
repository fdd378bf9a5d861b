// The uses of a count variable, and the checks that only keep it in step with its list.
import type { Block, Expression } from "../../lib/hcl/ast.ts";
import { unwrap } from "../../lib/hcl/query.ts";
import type { Visit } from "../../lib/hcl/walk.ts";
import { encloses, type Span } from "../../lib/source.ts";
import { type Reference, referencesTo, referentsIn } from "../../lib/terraform/references.ts";
import type { Pair } from "./pairs.ts";
import { argumentsTo, checkAround, measuredAddress, plainAddress, withWrappers } from "./syntax.ts";

export interface Use {
  readonly reference: Reference;
  /** What stands for the length: the reference, or a fallback round it such as `coalesce(var.n, length(var.list))`. */
  readonly visit: Visit;
  readonly isFallback: boolean;
}

/** A check, or one operand of its `&&`, that can no longer fail. */
export interface Truism {
  readonly reference: Reference;
  readonly check: Block;
  /** The operand with its operator. Undefined if it is the whole condition. */
  readonly operand: Span | undefined;
}

export function usesOf(pair: Pair, references = referencesTo(pair.module, pair.count.address)): Use[] {
  const uses: Use[] = [];
  for (const reference of references) {
    const fallback = fallbackAround(pair, reference.visit);
    if (fallback && uses.at(-1)?.visit === fallback) continue;
    uses.push({ reference, visit: fallback ?? reference.visit, isFallback: fallback !== undefined });
  }
  return uses;
}

function fallbackAround(pair: Pair, visit: Visit): Visit | undefined {
  for (let outer = visit.parent; outer; outer = outer.parent) if (isFallback(pair, outer.node)) return outer;
  return undefined;
}

function isFallback({ count, list }: Pair, node: Expression): boolean {
  const isChoice = (choices: readonly Expression[]) =>
    choices.length === 2 &&
    choices.some((choice) => plainAddress(choice) === count.address) &&
    choices.some((choice) => measuredAddress(choice) === list.address || isGuardedLength(choice, list.address));
  if (node.kind === "call") return isChoice(argumentsTo("coalesce", node) ?? argumentsTo("max", node) ?? []);
  if (node.kind !== "conditional" || !isChoice([node.whenTrue, node.whenFalse])) return false;
  return referentsIn(node.condition).every(({ address }) => address === count.address);
}

/** `var.list == null ? 0 : length(var.list)`. */
function isGuardedLength(written: Expression, list: string): boolean {
  const node = unwrap(written);
  if (node.kind !== "conditional" || measuredAddress(node.whenFalse) !== list) return false;
  return numberAt(node.whenTrue) === 0 && referentsIn(node.condition).every(({ address }) => address === list);
}

export function numberAt(written: Expression): number | undefined {
  const node = unwrap(written);
  return node.kind === "literal" && typeof node.value === "number" ? node.value : undefined;
}

export function truismsIn(pair: Pair, uses: readonly Use[]): Truism[] {
  const checks = new Map(uses.map(({ reference }) => [checkAround(reference), reference]));
  return [...checks].flatMap(([check, reference]): Truism[] => {
    if (!check) return [];
    const condition = unwrap(reference.attribute.value);
    if (isTruism(pair, condition)) return [{ reference, check, operand: undefined }];
    if (condition.kind !== "binary" || condition.operator !== "&&") return [];
    const { left, right } = condition;
    if (isTruism(pair, left)) return [{ reference, check, operand: { start: left.start, end: right.start } }];
    return isTruism(pair, right) ? [{ reference, check, operand: { start: left.end, end: right.end } }] : [];
  });
}

function isTruism(pair: Pair, written: Expression): boolean {
  const node = unwrap(written);
  const isLength = (side: Expression) =>
    plainAddress(argumentsTo("tonumber", side)?.[0] ?? side) === pair.count.address ||
    measuredAddress(side) === pair.list.address ||
    isGuardedLength(side, pair.list.address);
  const isWhole = (side: Expression) => isLength(argumentsTo("floor", side)?.[0] ?? side);
  if (node.kind === "conditional") {
    const isTrue = (side: Expression) => (side.kind === "literal" && side.value === true) || isTruism(pair, side);
    return isTrue(node.whenTrue) && isTrue(node.whenFalse);
  }
  if (node.kind !== "binary") return false;
  const { operator, left, right } = node;
  if (operator === "&&") return isTruism(pair, left) && isTruism(pair, right);
  if (operator === "||") return isTruism(pair, left) || isTruism(pair, right);
  if (operator === ">=" && isLength(left) && numberAt(right) === 0) return true;
  return (operator === "==" || operator === "<=" || operator === ">=") && isWhole(left) && isWhole(right);
}

/** The uses that are left once the truisms are gone. */
export function realUses(uses: readonly Use[], truisms: readonly Truism[]): Use[] {
  return uses.filter(
    ({ reference: { file }, visit }) =>
      !truisms.some(
        ({ reference, check, operand }) => reference.file === file && encloses(operand ?? check, visit.node),
      ),
  );
}

/** Whether a conditional expression needs parentheses in the place of the one at `visit`. */
export function needsParentheses(visit: Visit): boolean {
  const outer = withWrappers(visit) === visit ? visit.parent?.node : undefined;
  return outer?.kind === "binary" || outer?.kind === "unary" || outer?.kind === "conditional";
}
