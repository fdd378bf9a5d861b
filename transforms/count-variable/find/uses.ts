// The uses of a count variable, and the checks that only keep it in step with its list.
import type { Block, Expression } from "../../../lib/hcl/syntax/ast.ts";
import { replaceCode } from "../../../lib/hcl/edit/layout.ts";
import { isNull, unwrap } from "../../../lib/hcl/syntax/query.ts";
import type { Visit } from "../../../lib/hcl/syntax/walk.ts";
import { type Edit, encloses, type Span } from "../../../lib/core/source.ts";
import { localOf } from "../../../lib/terraform/module.ts";
import { type Reference, referencesTo, referentsIn } from "../../../lib/terraform/references.ts";
import type { Pair } from "./candidates.ts";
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

function isFallback(pair: Pair, node: Expression): boolean {
  const { count } = pair;
  const isChoice = (choices: readonly Expression[]) =>
    choices.length === 2 &&
    choices.some((choice) => plainAddress(choice) === count.address) &&
    choices.some((choice) => isListLength(pair, choice));
  if (node.kind === "call") return isChoice(argumentsTo("coalesce", node) ?? argumentsTo("max", node) ?? []);
  if (node.kind !== "conditional" || !isChoice([node.whenTrue, node.whenFalse])) return false;
  return referentsIn(node.condition).every(({ address }) => address === count.address);
}

/** `length(var.list)`, perhaps behind a guard against null or in a local. */
function isListLength({ module, list }: Pair, written: Expression): boolean {
  const [kind, name = ""] = plainAddress(written)?.split(".") ?? [];
  const node = unwrap((kind === "local" && localOf(module, name)?.attribute.value) || written);
  if (node.kind !== "conditional") return measuredAddress(node) === list.address;
  const test = unwrap(node.condition);
  if (test.kind !== "binary" || plainAddress(test.left) !== list.address || !isNull(test.right)) return false;
  const [ifNull, otherwise] =
    test.operator === "==" ? [node.whenTrue, node.whenFalse] : [node.whenFalse, node.whenTrue];
  return numberAt(ifNull) === 0 && measuredAddress(otherwise) === list.address;
}

/**
 * Whether the code weighs the count against the list, as in `min(var.n, length(var.list))` and
 * `length(var.list) > 0 ? length(var.list) : var.n`. It then expects the two to differ.
 */
export function isWeighedAgainst(pair: Pair): boolean {
  return usesOf(pair).some(({ visit, isFallback: fallsBack }) => {
    const outer = fallsBack ? undefined : withWrappers(visit).parent?.node;
    if (outer?.kind !== "conditional") return argumentsTo("min", outer)?.some((arg) => isListLength(pair, arg));
    const asksList = referentsIn(outer.condition).some(({ address }) => address === pair.list.address);
    return asksList && [outer.whenTrue, outer.whenFalse].some((choice) => isListLength(pair, choice));
  });
}

export function numberAt(written: Expression): number | undefined {
  const node = unwrap(written);
  return node.kind === "literal" && typeof node.value === "number" ? node.value : undefined;
}

export function truismsIn(pair: Pair, uses: readonly Use[]): Truism[] {
  const checks = new Map(uses.map(({ reference }) => [checkAround(reference), reference]));
  return [...checks].flatMap(([check, reference]): Truism[] => {
    if (!check) return [];
    const operands = conjunctsOf(unwrap(reference.attribute.value));
    const isKept = operands.map((operand) => !isTruism(pair, operand));
    const lastKept = isKept.lastIndexOf(true);
    if (lastKept < 0) return [{ reference, check, operand: undefined }];
    // An operand takes the operator after it, or the one before it if no other operand follows.
    return operands.flatMap(({ start, end }, index) => {
      const [before, after] = [operands[index - 1]?.end ?? start, operands[index + 1]?.start ?? end];
      const operand = index < lastKept ? { start, end: after } : { start: before, end };
      return isKept[index] ? [] : [{ reference, check, operand }];
    });
  });
}

function conjunctsOf(node: Expression): Expression[] {
  return node.kind === "binary" && node.operator === "&&" ? [...conjunctsOf(node.left), node.right] : [node];
}

function isTruism(pair: Pair, written: Expression): boolean {
  const node = unwrap(written);
  const isCount = (side: Expression) => plainAddress(argumentsTo("tonumber", side)?.[0] ?? side) === pair.count.address;
  const isLength = (side: Expression) => isCount(side) || isListLength(pair, side) || isFallback(pair, unwrap(side));
  const isWhole = (side: Expression) =>
    isLength((argumentsTo("floor", side) ?? argumentsTo("ceil", side))?.[0] ?? side);
  if (node.kind === "conditional") {
    const isTrue = (side: Expression) => (side.kind === "literal" && side.value === true) || isTruism(pair, side);
    return isTrue(node.whenTrue) && isTrue(node.whenFalse);
  }
  if (node.kind === "call") return argumentsTo("can", node)?.every(isCount) ?? false;
  if (node.kind === "unary") {
    const denied = unwrap(node.operand);
    return (
      denied.kind === "binary" && /^(?:!=|<|>)$/.test(denied.operator) && [denied.left, denied.right].every(isWhole)
    );
  }
  if (node.kind !== "binary") return false;
  const { operator, left, right } = node;
  if (operator === "&&") return isTruism(pair, left) && isTruism(pair, right);
  if (operator === "||") return isTruism(pair, left) || isTruism(pair, right);
  if (operator === "!=") return isCount(left) && isNull(right);
  if (operator === ">=" && isLength(left) && numberAt(right) === 0) return true;
  if (operator === "<=" && numberAt(left) === 0 && isLength(right)) return true;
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

/** Puts other code in the place of a use, and keeps any steps after it, as in `var.n[*]`. */
export function replaceUse({ reference, visit, isFallback: fallsBack }: Use, code: string): Edit {
  return replaceCode(reference.file, fallsBack ? visit.node : reference.span, code);
}

/** Whether a conditional expression needs parentheses in the place of the use. */
export function needsParentheses({ reference, visit }: Use): boolean {
  if (reference.rest.length > 0) return true;
  const outer = withWrappers(visit) === visit ? visit.parent?.node : undefined;
  return outer?.kind === "binary" || outer?.kind === "unary" || outer?.kind === "conditional";
}
