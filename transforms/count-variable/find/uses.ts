// The uses of a count variable.
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import { replaceCode } from "../../../lib/hcl/edit/layout.ts";
import { isNull, unwrap } from "../../../lib/hcl/syntax/query.ts";
import type { Visit } from "../../../lib/hcl/syntax/walk.ts";
import type { Edit } from "../../../lib/core/source.ts";
import type { Definition, Module } from "../../../lib/terraform/module.ts";
import { ownerOf, type Reference, referencesTo, referentsIn } from "../../../lib/terraform/references.ts";
import { argumentsTo, localAt, numberAt, plainAddress, withWrappers } from "../../../lib/terraform/shapes.ts";
import type { Pair } from "./candidates.ts";
import { isInCount, measuredAddress } from "./syntax.ts";

export interface Use {
  readonly reference: Reference;
  /** What stands for the length: the reference, or a fallback round it such as `coalesce(var.n, length(var.list))`. */
  readonly visit: Visit;
  readonly isFallback: boolean;
}

export function usesOf(
  pair: Pair,
  references: readonly Reference[] = referencesTo(pair.module, pair.count.address),
): Use[] {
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

export function isFallback(pair: Pair, node: Expression): boolean {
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
export function isListLength({ module, list }: Pair, written: Expression): boolean {
  const node = unwrap(localAt(module, written)?.attribute.value ?? written);
  if (node.kind !== "conditional") return measuredAddress(node) === list.address;
  const test = unwrap(node.condition);
  if (test.kind !== "binary" || plainAddress(test.left) !== list.address || !isNull(test.right)) return false;
  const [ifNull, otherwise] =
    test.operator === "==" ? [node.whenTrue, node.whenFalse] : [node.whenFalse, node.whenTrue];
  return numberAt(ifNull) === 0 && measuredAddress(otherwise) === list.address;
}

/**
 * Whether the code takes the count or the length, as in `min(var.n, length(var.list))` and
 * `length(var.list) > 0 ? length(var.list) : var.n`. It then expects the two to differ.
 */
export function isAlternativeToLength(pair: Pair): boolean {
  return usesOf(pair).some(({ visit, isFallback: fallsBack }) => {
    const outer = fallsBack ? undefined : withWrappers(visit).parent?.node;
    if (outer?.kind !== "conditional") return argumentsTo("min", outer)?.some((arg) => isListLength(pair, arg));
    const asksList = referentsIn(outer.condition).some(({ address }) => address === pair.list.address);
    return asksList && [outer.whenTrue, outer.whenFalse].some((choice) => isListLength(pair, choice));
  });
}

/** Whether a module does nothing with a variable but pass it to others, perhaps through locals. */
export function isOnlyHandedOn(module: Module, { address, parts }: Definition): boolean {
  const reached = new Set([address]);
  for (const one of reached) {
    for (const reference of referencesTo(module, one)) {
      const [top] = reference.blocks;
      if (top?.type === "locals") reached.add(ownerOf(reference));
      else if (top !== parts[0].block && (top?.type !== "module" || isInCount(reference))) return false;
    }
  }
  return true;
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

export function lengthText({ list }: Pair, isNullable: boolean): string {
  const length = `length(${list.address})`;
  return isNullable ? `${list.address} == null ? 0 : ${length}` : length;
}

export function isOwnValidation({ count }: Pair, { reference }: Pick<Use, "reference">): boolean {
  return count.parts.some(({ block }) => block === reference.blocks[0]);
}
