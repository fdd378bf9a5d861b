// Counts that callers can leave out already.
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import { isNull, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { walk } from "../../../lib/hcl/syntax/walk.ts";
import { lazy } from "../../../lib/core/lazy.ts";
import { entry, mapPer } from "../../../lib/core/memo.ts";
import type { Definition, Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { ownerOf, type Reference, referencesTo } from "../../../lib/terraform/references.ts";
import { argumentsTo, localAt, numberAt, plainAddress, withWrappers } from "../../../lib/terraform/shapes.ts";
import { defaultOf } from "./syntax.ts";

const answers = mapPer<Project, Definition, () => boolean>();

/** Whether zero asks for a length instead, as in `var.n > 0 ? var.n * 2 : length(local.all)`, here or further in. */
export function zeroMeansLength(project: Project, module: Module, count: Definition): boolean {
  const isHandedToSuch = (reference: Reference) => {
    const callee = project.calleeOf(project.callAt(module, ownerOf(reference)));
    const inner = callee?.definitions.get(`var.${reference.attribute.name}`);
    const isWhole = plainAddress(reference.attribute.value) === count.address;
    return callee !== undefined && inner !== undefined && isWhole && zeroMeansLength(project, callee, inner);
  };
  const answer = () => {
    const uses = referencesTo(module, count.address).filter(({ blocks }) => blocks[0] !== count.parts[0].block);
    if (uses.some((use) => takesLength(module, branchForZero(use)))) return true;
    const fallback = defaultOf(count);
    const isLeftOut = fallback !== undefined && (isNull(fallback) || numberAt(fallback) === 0);
    return isLeftOut && uses.length > 0 && uses.every(isHandedToSuch);
  };
  return entry(answers(project), count, () => lazy(answer, false))();
}

/** By the operator, with the count on its left: the limit that it is compared with, and whether zero passes. */
const TESTS_FOR_ZERO = new Map([
  ["== 0", true],
  ["<= 0", true],
  ["< 1", true],
  ["!= 0", false],
  ["> 0", false],
  [">= 1", false],
]);

/** What a conditional gives for zero, if the reference is its test for that. */
function branchForZero({ visit }: Reference): Expression | undefined {
  const { node, parent } = withWrappers(visit);
  const [test, choice] = [parent?.node, parent && withWrappers(parent).parent?.node];
  if (test?.kind !== "binary" || choice?.kind !== "conditional" || unwrap(choice.condition) !== test) return undefined;
  const mirrored = test.operator.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));
  const passes = TESTS_FOR_ZERO.get(
    test.left === node ? `${test.operator} ${numberAt(test.right)}` : `${mirrored} ${numberAt(test.left)}`,
  );
  return passes === undefined ? undefined : passes ? choice.whenTrue : choice.whenFalse;
}

function takesLength(module: Module, branch: Expression | undefined): boolean {
  let isFound = false;
  if (branch)
    walk(branch, ({ node }) => {
      isFound ||= argumentsTo("length", localAt(module, node)?.attribute.value ?? node) !== undefined;
    });
  return isFound;
}
