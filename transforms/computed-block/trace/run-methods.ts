// Runs Create, Read, Update or Open on abstract values, through every branch and into the module's own functions,
// to learn what it saves on the paths that do not end in an error. A trace is the same for every block of a schema.
import { memoizePair } from "../../../lib/core/memo.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { methodOf } from "../../../lib/go/types.ts";
import { runFunction } from "./statements.ts";
import { Trace } from "./trace.ts";
import { NOTHING } from "./values.ts";

/** The traces of a type's methods, by name. */
export function tracesOf(module: GoModule, owner: GoNode | undefined, ...names: string[]): (Trace | undefined)[] {
  return names.map((name) => methodOf(module, owner, name)).map((method) => method && runMethod(module, method));
}

/** Also for a plan modifier, which has the same three parameters. */
export const runMethod = memoizePair((module: GoModule, method: GoNode): Trace => {
  const trace: Trace = new Trace(module, method, (...call) => runFunction(trace, ...call));
  const handle = (name: string) => trace.value("handle", method, undefined, [name]);
  const opaque = trace.value("opaque", method);
  trace.invoke(method, opaque, [NOTHING, handle("request"), handle("response")]);
  const isWhole = trace.spend();
  if (!isWhole && trace.escapes.size === 0) trace.giveUp(method);
  trace.saved = isWhole ? (trace.variables?.read(trace.response) ?? NOTHING) : opaque;
  return trace;
});
