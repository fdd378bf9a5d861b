// The calls on the plan, the state and the configuration in a method's request and response.
import type { GoModule } from "../../../lib/go/module.ts";
import { calleeName, callOf, type Call } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { follow, stringValue } from "../../../lib/go/follow.ts";
import { termOf } from "../../../lib/go/terms.ts";
import { bareType, isTypeParameter, structOf, typeOf } from "../../../lib/go/types.ts";
import type { Variables } from "./variables.ts";
import type { PlanLoad, Trace } from "./trace.ts";
import { ELEMENTS, join, NOTHING, typeAt, type OriginKind, type TracedValue } from "./values.ts";

/** Such as `request.Plan`, if the value is the request, the response or a part of them. */
export function handleOf({ origins }: TracedValue): string | undefined {
  return origins.find(({ kind }) => kind === "handle")?.path.join("");
}

/** What a value is that is read from `Plan`, `Config`, `State` or `Result`. */
export function kindOfStore(store: string): OriginKind {
  return store === "Plan" ? "plan" : store === "Config" ? "config" : "state";
}

/** `method` is such as `request.Plan.Get`. */
export function callHandle(trace: Trace, node: GoNode, call: Call, method: string, args: readonly TracedValue[]): void {
  const { module, variables } = trace;
  const [, side, store, verb, ofAttribute] = /^(\w+)\.(\w+)\.(Get|Set|RemoveResource)(Attribute)?$/.exec(method) ?? [];
  const [target, value = NOTHING] = [call.args.at(-1), args.at(-1)];
  if (!variables || !store || !target) return;
  const path = ofAttribute ? attributePath(module, call.args[1]) : [];
  const isResult = side === "response" && store !== "Plan";
  if (ofAttribute && path) trace.attributeCalls.set(node, path);

  if (verb === "Get") {
    if (store === "Plan" && path) trace.planLoads.push(planLoad(trace, node, path, target, value));
    const loaded = trace.value(path ? kindOfStore(store) : "opaque", node, undefined, path);
    variables.write(value.targets, isResult && path ? variables.read({ ...trace.response, path }) : loaded);
  } else if (!isResult) {
    if (side === "response" && path) trace.planWrites.push({ call: node, path, value: variables.snapshot(value) });
  } else if (verb === "RemoveResource") variables.write([trace.response], NOTHING);
  else if (!path) trace.markOpaque([trace.response], node);
  else if (ofAttribute) variables.write([{ ...trace.response, path }], variables.snapshot(value));
  else saveModel(trace, variables, node, value);
}

function saveModel(trace: Trace, variables: Variables, call: GoNode, value: TracedValue): void {
  const model = variables.snapshot(value);
  trace.saves.set(call, join(trace.module, trace.saves.get(call) ?? NOTHING, model));
  const origins = [...model.origins.filter(({ kind }) => kind !== "saved"), ...trace.value("saved", call).origins];
  variables.write([trace.response], { ...model, origins });
}

/** `call` reads the part of the plan at `path` through `pointer`, whose value is `value`. */
export function planLoad(
  trace: Trace,
  call: GoNode,
  path: readonly string[],
  pointer: GoNode,
  value: TracedValue,
): PlanLoad {
  const type = trace.concrete(pointeeType(trace.module, pointer, value));
  if (isTypeParameter(trace.module, type && bareType(type))) trace.escape = call;
  return { call, path, type };
}

/** A helper may take the pointer as `any`, and then only the variable that it points to has the type. */
function pointeeType(module: GoModule, pointer: GoNode, { targets: [place] }: TracedValue): GoNode | undefined {
  const written = typeOf(module, pointer);
  const source = place?.cell.source;
  if (!source || structOf(module, written)) return written;
  return typeAt(module, typeOf(module, source), place.path) ?? written;
}

/** The keys of `path.Root("a").AtListIndex(i).AtName("b")`. */
function attributePath(module: GoModule, expression: GoNode | undefined): string[] | undefined {
  const node = expression && follow(module, termOf(expression)).node;
  const { callee, args } = callOf(node) ?? {};
  const step = calleeName(node) ?? "";
  const key = /^At(ListIndex|SetValue)$/.test(step) ? ELEMENTS : args?.[0] && stringValue(module, termOf(args[0]));
  const outer =
    step === "Root" ? [] : step.startsWith("At") ? attributePath(module, callee?.field("operand")) : undefined;
  return outer && key !== undefined ? [...outer, key] : undefined;
}
