// What code that is not followed may do with the values that it is given.
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { handleOf } from "./request-response.ts";
import type { Trace } from "./trace.ts";
import { ELEMENTS, type TracedValue } from "./values.ts";

/** The values, their parts and the targets of their pointers, at any depth. */
export function reachableFrom({ variables }: Trace, values: readonly TracedValue[]): TracedValue[] {
  const found = new Set(values);
  for (const { parts, targets } of found) {
    for (const part of parts.values()) found.add(part);
    for (const target of targets) if (variables) found.add(variables.read(target));
  }
  return [...found];
}

/** The code at `cause` may look into the values. Unless it only `reads`, it may also write through them and call them. */
export function escape(trace: Trace, cause: GoNode, values: readonly TracedValue[], access?: "reads"): void {
  const reached = reachableFrom(trace, values);
  for (const value of reached) {
    const handle = handleOf(value) ?? "";
    if (/\.Plan(\.Get\w*|\.Raw)?$/.test(handle)) trace.escapes.set(cause, "plan");
    else if (handle === "request" && !trace.escapes.has(cause)) trace.escapes.set(cause, "request");
    for (const { kind, shown, path, base } of value.origins) {
      if (kind === "plan" && shown !== "present") trace.planReads.push({ call: cause, path, value });
      trace.observed.add(base);
    }
  }
  if (access === "reads") return;
  for (const value of reached) {
    if (/^response(\.(State|Result)(\.Set\w*|\.Raw)?)?$/.test(handleOf(value) ?? ""))
      trace.markOpaque([trace.response], cause);
    trace.markOpaque(value.targets, cause);
    if (value.parts.get(ELEMENTS)?.origins.some(({ type }) => type?.type === "struct_type"))
      trace.markOpaque([{ cell: { constant: value }, path: [ELEMENTS], shared: 0 }], cause);
    for (const { base } of value.origins) {
      const closure = trace.closures.get(base);
      if (!closure || trace.stack.includes(closure.fn)) continue;
      // The second run sees what the first has left behind.
      for (let run = 0; run < 2; run++)
        trace.maybe(() => escape(trace, cause, trace.invokeClosure(closure, []), "reads"));
    }
  }
}

/** For a value that is sent, or stored outside the method: other code can get at it from now on. */
export function release(trace: Trace, cause: GoNode, value: TracedValue): void {
  trace.background.set(cause, () => escape(trace, cause, [value]));
  trace.runBackground();
}
