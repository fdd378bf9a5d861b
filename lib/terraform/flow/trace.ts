// Searches upstream of a value for evidence of something, following each reference once however often it is asked.
import type { Expression } from "../../hcl/syntax/ast.ts";
import { entry, mapPer } from "../../core/memo.ts";
import { partKey, type FlowValue } from "./value.ts";
import type { Project } from "../project.ts";

/** What one value shows by itself: evidence in words, or the values to look at next. */
export type Inspect = (project: Project, value: FlowValue) => string | readonly FlowValue[];

const OPEN = Symbol("being searched");

type Results = Map<Expression, string | undefined | typeof OPEN>;

interface Frame {
  readonly node: Expression;
  readonly results: Results;
  readonly inputs: Iterator<FlowValue, undefined>;
}

/** Keeps its own stack, since a chain of locals can be longer than the call stack is deep. */
export function tracer(inspect: Inspect): (project: Project, value: FlowValue) => string | undefined {
  const resultsByPart = mapPer<Project, string, Results>();
  return (project, start) => {
    const stack: Frame[] = [];
    const cleared: Frame[] = [];
    let metCycle = false;
    const enter = (value: FlowValue): string | undefined => {
      const { node } = value;
      const results = entry(resultsByPart(project), partKey(value), (): Results => new Map());
      const known = results.get(node);
      metCycle ||= known === OPEN;
      if (results.has(node)) return known === OPEN ? undefined : known;
      const found = inspect(project, value);
      if (typeof found === "string") return found;
      stack.push({ node, results: results.set(node, OPEN), inputs: found.values() });
      return undefined;
    };

    let evidence = enter(start);
    for (let top = stack.at(-1); top && evidence === undefined; top = stack.at(-1)) {
      const next = top.inputs.next().value;
      if (next) evidence = enter(next);
      else {
        stack.pop();
        top.results.set(top.node, undefined);
        cleared.push(top);
      }
    }
    for (const { results, node } of stack) results.set(node, evidence);
    // What was cleared while a cycle hid part of its inputs may lead to the evidence after all.
    if (metCycle && evidence !== undefined) for (const { results, node } of cleared) results.delete(node);
    return evidence;
  };
}
