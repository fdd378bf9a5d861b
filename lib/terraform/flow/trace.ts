// Searches upstream of a value for evidence of something, following each reference once however often it is asked.
import type { Expression } from "../../hcl/syntax/ast.ts";
import { entry, mapPer } from "../../core/memo.ts";
import { partKey, type FlowValue } from "./value.ts";
import type { Project } from "../project.ts";

/** What one value shows by itself: evidence in words, or the values to look at next. */
export type Inspect = (project: Project, value: FlowValue) => string | readonly FlowValue[];

const OPEN = Symbol("being searched");

type Verdicts = Map<Expression, string | undefined | typeof OPEN>;

const noVerdicts = (): Verdicts => new Map();

interface Frame {
  readonly node: Expression;
  /** Where the verdict on the node is kept, if it is. */
  readonly verdicts: Verdicts | undefined;
  readonly inputs: readonly FlowValue[];
  done: number;
  /** Only a reference or a loop leads to what may be reached again, so only those verdicts are worth keeping. */
  readonly sharesInputs: boolean;
}

/** Keeps its own stack, since a chain of locals can be longer than the call stack is deep. */
export function tracer(inspect: Inspect): (project: Project, value: FlowValue) => string | undefined {
  const verdictsByPart = mapPer<Project, string, Verdicts>();
  return (project, start) => {
    const byPart = verdictsByPart(project);
    const stack: Frame[] = [];
    const cleared: Frame[] = [];
    let metCycle = false;
    let evidence: string | undefined;
    const enter = (value: FlowValue, mayRecur: boolean) => {
      const { node } = value;
      const verdicts = mayRecur ? entry(byPart, partKey(value), noVerdicts) : undefined;
      const known = verdicts?.get(node);
      if (known === OPEN) metCycle = true;
      else if (verdicts?.has(node)) evidence = known;
      else {
        const found = inspect(project, value);
        if (typeof found === "string") evidence = found;
        verdicts?.set(node, OPEN);
        const inputs = typeof found === "string" ? [] : found;
        stack.push({ node, verdicts, inputs, done: 0, sharesInputs: node.kind === "traversal" || node.kind === "for" });
      }
    };

    enter(start, true);
    for (let top = stack.at(-1); top && evidence === undefined; top = stack.at(-1)) {
      if (top.done < top.inputs.length) {
        enter(top.inputs[top.done++] as FlowValue, top.sharesInputs);
        continue;
      }
      stack.pop();
      if (!top.verdicts) continue;
      top.verdicts.set(top.node, undefined);
      cleared.push(top);
    }
    for (const { verdicts, node } of stack) verdicts?.set(node, evidence);
    // What was cleared while a cycle hid part of its inputs may lead to the evidence after all.
    if (metCycle && evidence !== undefined) for (const { verdicts, node } of cleared) verdicts?.delete(node);
    return evidence;
  };
}
