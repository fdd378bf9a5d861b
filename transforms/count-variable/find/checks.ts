// The validations, conditions and assertions that only keep a count in step with its list.
import { encloses, type Span } from "../../../lib/core/source.ts";
import type { Block, Expression } from "../../../lib/hcl/syntax/ast.ts";
import { isNull, unwrap } from "../../../lib/hcl/syntax/query.ts";
import type { Reference } from "../../../lib/terraform/references.ts";
import { argumentsTo, numberAt, plainAddress } from "../../../lib/terraform/shapes.ts";
import type { Pair } from "./candidates.ts";
import { checkAround } from "./syntax.ts";
import { isFallback, isListLength, type Use } from "./uses.ts";

/** A check, or one operand of its `&&`, that can no longer fail. */
export interface RedundantCheck {
  readonly reference: Reference;
  readonly check: Block;
  /** The operand with its operator. Undefined if it is the whole condition. */
  readonly operand: Span | undefined;
}

export function redundantChecksIn(pair: Pair, uses: readonly Use[]): RedundantCheck[] {
  const checks = new Map(uses.map(({ reference }) => [checkAround(reference), reference]));
  return [...checks].flatMap(([check, reference]): RedundantCheck[] => {
    if (!check) return [];
    const operands = conjunctsOf(unwrap(reference.attribute.value));
    const isKept = operands.map((operand) => !alwaysHolds(pair, operand));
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

function alwaysHolds(pair: Pair, written: Expression): boolean {
  const node = unwrap(written);
  const isCount = (side: Expression) => plainAddress(argumentsTo("tonumber", side)?.[0] ?? side) === pair.count.address;
  const isLength = (side: Expression) => isCount(side) || isListLength(pair, side) || isFallback(pair, unwrap(side));
  const isWhole = (side: Expression) =>
    isLength((argumentsTo("floor", side) ?? argumentsTo("ceil", side))?.[0] ?? side);
  if (node.kind === "conditional") {
    const isTrue = (side: Expression) => (side.kind === "literal" && side.value === true) || alwaysHolds(pair, side);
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
  if (operator === "&&") return alwaysHolds(pair, left) && alwaysHolds(pair, right);
  if (operator === "||") return alwaysHolds(pair, left) || alwaysHolds(pair, right);
  if (operator === "!=") return isCount(left) && isNull(right);
  if (operator === ">=" && isLength(left) && numberAt(right) === 0) return true;
  if (operator === "<=" && numberAt(left) === 0 && isLength(right)) return true;
  return (operator === "==" || operator === "<=" || operator === ">=") && isWhole(left) && isWhole(right);
}

/** The uses that are left once the redundant checks are gone. */
export function usesOutside(uses: readonly Use[], redundantChecks: readonly RedundantCheck[]): Use[] {
  return uses.filter(
    ({ reference: { file }, visit }) =>
      !redundantChecks.some(
        ({ reference, check, operand }) => reference.file === file && encloses(operand ?? check, visit.node),
      ),
  );
}
