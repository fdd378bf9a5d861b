// `count = length(X)` is a loop over X, if X has the indexes and the order that `count.index` went through.
import type { Splice } from "../../../core/source.ts";
import type { Expression, Step } from "../../../hcl/syntax/ast.ts";
import { stepName, unwrap } from "../../../hcl/syntax/query.ts";
import { binderOf, moveSpans, type Visit, visitsIn } from "../../../hcl/syntax/walk.ts";
import { sensitiveSource } from "../../flow/sensitivity.ts";
import { type FlowValue, inputsOf, outputsAt, partOf, readingsOf, sourcesOf, targetOf } from "../../flow/value.ts";
import { builtInOf } from "../../functions.ts";
import { argumentOf } from "../../module.ts";
import type { Project } from "../../project.ts";
import { referentOf } from "../../references.ts";
import { argumentsTo, isCountIndex, plainAddress } from "../../shapes.ts";
import { type Constraint, constraintOf, partsOfConstraint } from "../../type-constraints.ts";
import { type DataBlock, valueAt } from "./data-block.ts";

/** Ends a cycle of locals, and their doubling. */
const MAX_STEPS = 200;

/** These give a tuple for tuples. Every other function that gives a list always does. */
const KEEPS_TUPLES = new Set(["concat", "coalescelist", "reverse", "slice"]);

/** The X of `count = length(X)`, where a loop can go over it. */
export function countedList(block: DataBlock<never>): Expression | undefined {
  const { count } = block.args;
  const [list, other] = argumentsTo("length", count?.node) ?? [];
  // A loop takes the mark of its collection off the elements, and puts it on the result.
  if (!count || !list || other || sensitiveSource(block.project, valueAt(block, count.node))) return undefined;
  return sequenceOf(block.project, valueAt(block, list), { left: MAX_STEPS }) && unwrap(list);
}

type Sequence = "list" | "tuple" | undefined;

/** A tuple that may be unknown as a whole does not count: its `length` is known even so, and that of a loop is not. */
function sequenceOf(project: Project, value: FlowValue, steps: { left: number }): Sequence {
  if (steps.left-- <= 0) return undefined;
  const node = unwrap(value.node);
  const of = (next: Expression) => sequenceOf(project, partOf(value, next), steps);
  const ofEach = (values: readonly FlowValue[]) => agreed(values.map((next) => sequenceOf(project, next, steps)));
  if (value.path.length > 0) return node.kind === "object" ? ofEach(inputsOf(project, { ...value, node })) : undefined;
  switch (node.kind) {
    case "tuple":
      return "tuple";
    case "for":
      return node.key ? undefined : "tuple";
    case "conditional": {
      const branches = [node.whenTrue, node.whenFalse];
      const found = branches.map(of);
      const differ = found.includes("list") || branches.some((one) => one.kind === "tuple" && one.items.length === 0);
      return differ ? agreed(found) : undefined;
    }
    case "call": {
      if (builtInOf(node)?.gives !== "list" || node.name === "values") return undefined;
      if (!KEEPS_TUPLES.has(node.name)) return node.name === "keys" || node.name === "flatten" ? "tuple" : "list";
      return node.expands ? undefined : agreed(node.args.slice(0, node.name === "slice" ? 1 : undefined).map(of));
    }
    case "traversal": {
      const { address = "", rest = [] } = referentOf(node) ?? {};
      // A splat is a sequence like the one that it goes over.
      const splat = rest.findIndex(({ kind }) => kind === "splat");
      const path = splat < 0 ? rest : rest.slice(0, splat);
      if (rest.slice(path.length + 1).some(({ kind }) => kind !== "attribute")) return undefined;
      const whole = partOf(value, {
        ...node,
        steps: node.steps.slice(0, node.steps.length - rest.length + path.length),
      });
      const target = targetOf(whole);
      if (!target) return undefined;
      const readings = readingsOf(value.module, target.definition);
      if (address.startsWith("var."))
        return agreed(readings.map((one) => (isDeclaredList(constraintOf(one), path) ? "list" : undefined)));
      if (path.length === 0 && readings.length > 0)
        return readings.every((one) => argumentOf(one, "count")) ? "tuple" : undefined;
      const outputs = address.startsWith("module.") ? outputsAt(project, value.module, target) : undefined;
      // An output's type converts its value.
      const isFollowed = address.startsWith("local.") || outputs?.every(({ owner }) => !argumentOf(owner, "type"));
      return isFollowed && path.every(stepName) ? ofEach(sourcesOf(project, whole)) : undefined;
    }
    default:
      return undefined;
  }
}

function agreed(found: readonly Sequence[]): Sequence {
  return found.length === 0 || found.includes(undefined) ? undefined : found.includes("tuple") ? "tuple" : "list";
}

function isDeclaredList(constraint: Constraint, [step, ...rest]: readonly Step[]): boolean {
  if (!step) return constraint.type === "list";
  const parts = partsOfConstraint(constraint, stepName(step));
  return parts.length > 0 && parts.every((part) => isDeclaredList(part, rest));
}

/** For the loop's variable: the singular of the list's name, where that is plain to see. */
export function elementNames(list: Expression): string[] {
  const isNamed = list.kind === "traversal" && list.steps.every(({ kind }) => kind === "attribute");
  const name = isNamed ? stepName(list.steps.at(-1)) : list.kind === "call" && list.name === "keys" ? "keys" : "";
  const [, word] =
    /(?:^|[_-])((?:[a-z]+[_-])?(?:id|ip|arn)(?=s)|[a-z]{2,}[^\W\d_finsu]|[a-z]{2,}[aeiou][fn])s$/.exec(name ?? "") ??
    [];
  const singular = word?.replace(/(?<=.{2})ie$/, "y").replace(/(?<=ss|x|[cs]h)e$/, "");
  return singular && !/^(?:for|null|true|false)$/.test(singular) ? [singular, "item"] : ["item"];
}

const shapeOf = (node: Expression) => JSON.stringify(moveSpans(unwrap(node), () => 0));

/** Puts `element` in the place of a visit that is `X[count.index]`, `element(X, count.index)`, or the same of a splat of X. */
export function elementSplice(list: Expression, { node, scope }: Visit, element: string): Splice | undefined {
  const [first, key] = node.kind === "call" ? (argumentsTo("element", node) ?? []) : [];
  const at = node.kind === "traversal" ? node.steps.findIndex(isCountIndex) : -1;
  let [indexed, end] = [first && plainAddress(key) === "count.index" ? unwrap(first) : undefined, node.end];
  if (node.kind === "traversal" && at >= 0) {
    const steps = node.steps.slice(0, at);
    // After `[*]`, an index applies to each element.
    if (steps.some((step) => step.kind === "splat" && !step.dotted)) return undefined;
    [indexed, end] = [at === 0 ? node.source : { ...node, steps }, node.steps[at]?.end ?? end];
  }
  const isCaptured = (name: Expression) => name.kind === "variable" && binderOf(name.name, scope) !== undefined;
  if (!indexed || binderOf("count", scope) || visitsIn(indexed).some((one) => isCaptured(one.node))) return undefined;
  if (shapeOf(indexed) === shapeOf(list)) return { start: node.start, end, text: element };

  if (indexed.kind !== "traversal") return undefined;
  const splat = indexed.steps.findLastIndex(({ kind }) => kind !== "attribute");
  const [before, after] = [indexed.steps.slice(0, splat), indexed.steps.slice(splat + 1)];
  const source = splat === 0 ? indexed.source : { ...indexed, steps: before };
  const isOfList = indexed.steps[splat]?.kind === "splat" && before.every(({ kind }) => kind !== "splat");
  const text = element + after.map((step) => `.${stepName(step)}`).join("");
  return isOfList && shapeOf(source) === shapeOf(list) ? { start: node.start, end, text } : undefined;
}
