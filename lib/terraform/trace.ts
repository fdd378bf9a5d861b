// Searches upstream of a value for evidence of something, visiting each expression once however often it is asked.
import type { Expression } from "../hcl/ast.ts";
import { entry, mapPer } from "../memo.ts";
import type { Value } from "./flow.ts";
import type { Project } from "./project.ts";

/** What one value shows by itself: evidence in words, or the values to look at next. */
export type Inspect = (project: Project, value: Value) => string | readonly Value[];

const OPEN = Symbol("being searched");

type Verdicts = Map<string, string | undefined | typeof OPEN>;

/** Keeps its own stack, since a chain of locals can be longer than the call stack is deep. */
export function tracer(inspect: Inspect): (project: Project, value: Value) => string | undefined {
  const verdictsByNode = mapPer<Project, Expression, Verdicts>();
  return (project, start) => {
    const stack: { verdicts: Verdicts; key: string; pending: Value[] }[] = [];
    const cleared: typeof stack = [];
    let metCycle = false;
    let evidence: string | undefined;
    const enter = (value: Value) => {
      const verdicts = entry(verdictsByNode(project), value.node, (): Verdicts => new Map());
      const key = [value.module.directory, ...value.path].join("\0");
      const known = verdicts.get(key);
      if (known === OPEN) metCycle = true;
      else if (verdicts.has(key)) evidence = known;
      else {
        const found = inspect(project, value);
        if (typeof found === "string") evidence = found;
        verdicts.set(key, OPEN);
        stack.push({ verdicts, key, pending: typeof found === "string" ? [] : found.toReversed() });
      }
    };

    enter(start);
    for (let top = stack.at(-1); top && evidence === undefined; top = stack.at(-1)) {
      const next = top.pending.pop();
      if (next) enter(next);
      else {
        top.verdicts.set(top.key, undefined);
        cleared.push(...stack.splice(-1));
      }
    }
    for (const { verdicts, key } of stack) verdicts.set(key, evidence);
    // What was cleared while a cycle hid part of its inputs may lead to the evidence after all.
    if (metCycle && evidence !== undefined) for (const { verdicts, key } of cleared) verdicts.delete(key);
    return evidence;
  };
}
