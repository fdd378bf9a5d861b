// Searches upstream of a value for evidence of something, following each reference once however often it is asked.
import type { Expression } from "../hcl/ast.ts";
import { entry, mapPer } from "../memo.ts";
import type { Value } from "./flow.ts";
import type { Project } from "./project.ts";

/** What one value shows by itself: evidence in words, or the values to look at next. */
export type Inspect = (project: Project, value: Value) => string | readonly Value[];

const OPEN = Symbol("being searched");

type Verdicts = Map<string, string | undefined | typeof OPEN>;

/** Where the verdict on one value is kept. */
interface Slot {
  readonly verdicts: Verdicts;
  readonly key: string;
}

interface Frame {
  readonly slot: Slot | undefined;
  readonly inputs: readonly Value[];
  done: number;
  /** Only a reference or a loop leads to what may be reached again, so only those verdicts are worth keeping. */
  readonly sharesInputs: boolean;
}

/** Keeps its own stack, since a chain of locals can be longer than the call stack is deep. */
export function tracer(inspect: Inspect): (project: Project, value: Value) => string | undefined {
  const verdictsByNode = mapPer<Project, Expression, Verdicts>();
  return (project, start) => {
    const stack: Frame[] = [];
    const cleared: Slot[] = [];
    let metCycle = false;
    let evidence: string | undefined;
    const slotOf = ({ node, module, path }: Value): Slot => ({
      verdicts: entry(verdictsByNode(project), node, (): Verdicts => new Map()),
      key: path.length === 0 ? module.directory : `${module.directory}\0${path.join("\0")}`,
    });
    const enter = (value: Value, mayRecur: boolean) => {
      const slot = mayRecur ? slotOf(value) : undefined;
      const known = slot?.verdicts.get(slot.key);
      if (known === OPEN) metCycle = true;
      else if (slot?.verdicts.has(slot.key)) evidence = known;
      else {
        const found = inspect(project, value);
        if (typeof found === "string") evidence = found;
        slot?.verdicts.set(slot.key, OPEN);
        const { kind } = value.node;
        const inputs = typeof found === "string" ? [] : found;
        stack.push({ slot, inputs, done: 0, sharesInputs: kind === "traversal" || kind === "for" });
      }
    };

    enter(start, true);
    for (let top = stack.at(-1); top && evidence === undefined; top = stack.at(-1)) {
      if (top.done < top.inputs.length) {
        enter(top.inputs[top.done++] as Value, top.sharesInputs);
        continue;
      }
      stack.pop();
      if (!top.slot) continue;
      top.slot.verdicts.set(top.slot.key, undefined);
      cleared.push(top.slot);
    }
    for (const { slot } of stack) slot?.verdicts.set(slot.key, evidence);
    // What was cleared while a cycle hid part of its inputs may lead to the evidence after all.
    if (metCycle && evidence !== undefined) for (const { verdicts, key } of cleared) verdicts.delete(key);
    return evidence;
  };
}
