// The calls on the plan, the state and the configuration in a method's request and response.
import type { GoModule } from "../../../lib/go/module.ts";
import { calleeName, callOf, type Call } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { follow, stringValue } from "../../../lib/go/follow.ts";
import { termOf } from "../../../lib/go/terms.ts";
import { bareType, isTypeParameter, structOf, typeOf } from "../../../lib/go/types.ts";
import { FRAMEWORK } from "../find/framework.ts";
import type { Variables } from "./variables.ts";
import type { PlanLoad, Trace } from "./trace.ts";
import {
  ELEMENTS,
  join,
  NOTHING,
  partOf,
  typeAt,
  withPart,
  type OriginKind,
  type Place,
  type TracedValue,
} from "./values.ts";

/**
 * The code can make a request, a response or a state of its own, as Create does to call Read. Such a handle starts with
 * `local`, and the plan or state in it has its value under this key.
 */
const RAW = ".Raw";

/** Such as `request.Plan`, if the value is the request, the response or a part of them. */
export function handleOf({ origins }: TracedValue): string | undefined {
  return origins.find(({ kind }) => kind === "handle")?.path.join("");
}

/** What a value is that is read from `Plan`, `Config`, `State` or `Result`. */
function kindOfStore(store: string): OriginKind {
  return store === "Plan" ? "plan" : store === "Config" ? "config" : "state";
}

/** The value of a variable or a literal that is given no fields. */
export function zeroValue(trace: Trace, node: GoNode, type: GoNode | undefined): TracedValue {
  const { package: from = "", name = "" } = trace.module.qualifiedName(type) ?? {};
  if (from === `${FRAMEWORK}/tfsdk` && /^(State|Plan|Config)$/.test(name))
    return localStore(trace, node, trace.value("blank", node));
  const isMessage = from.startsWith(FRAMEWORK) && /(Request|Response)$/.test(name);
  if (!isMessage) return trace.value("zero", node, type);
  return STORES.reduce(
    (message, key) => withPart(trace.module, message, [key], localStore(trace, node, trace.value("blank", node))),
    trace.value("handle", node, undefined, ["local"]),
  );
}

const STORES = [".Plan", ".Config", ".State", ".Result"];

function localStore(trace: Trace, node: GoNode, content: TracedValue): TracedValue {
  return withPart(trace.module, trace.value("handle", node, undefined, ["local", ".State"]), [RAW], content);
}

/** The model in a plan, a state or a configuration, or in its `Raw`. */
function contentOf(trace: Trace, node: GoNode, held: TracedValue): TracedValue {
  const value = trace.variables?.dereference(held) ?? held;
  const [side, store] = handleOf(value)?.split(".") ?? [];
  // The `Raw` of a local state is the model itself.
  if (!side) return value.origins.length > 0 ? value : trace.value("opaque", node);
  if (side === "local") return partOf(trace.module, value, RAW);
  if (side === "response" && store !== "Plan") return trace.variables?.read(trace.response) ?? NOTHING;
  return trace.value(store ? kindOfStore(store) : "opaque", node);
}

/** What a field of a local request, response or state holds once it is given `value`. */
export function storedValue(trace: Trace, node: GoNode, key: string, value: TracedValue): TracedValue {
  if (key === RAW) return contentOf(trace, node, value);
  return STORES.includes(key) ? localStore(trace, node, contentOf(trace, node, value)) : NOTHING;
}

/** Assigns to the method's own response, or to the state in it. Tells whether `target` is one of those. */
export function assignToResponse(trace: Trace, target: GoNode, old: TracedValue, value: TracedValue): boolean {
  const handle = handleOf(old) ?? "";
  if (target.type === "identifier" || !/^response($|\.State|\.Result)/.test(handle)) return false;
  const store = handle === "response" ? partOf(trace.module, value, ".State") : value;
  trace.variables?.write([trace.response], contentOf(trace, target, store));
  return true;
}

/** The methods that an unknown value in the plan makes no difference to. */
const HARMLESS = /\.(PathMatches|Raw\.(IsNull|IsKnown|Equal|Type|String))$/;

/** `method` is such as `request.Plan.Get`, and `places` is where its receiver is. */
export function callHandle(
  trace: Trace,
  node: GoNode,
  call: Call,
  method: string,
  places: readonly Place[],
  args: readonly TracedValue[],
): TracedValue {
  const { module, variables } = trace;
  const [, side, store, verb, ofAttribute] = /^(\w+)\.(\w+)\.(Get|Set|RemoveResource)(Attribute)?$/.exec(method) ?? [];
  const [target, value = NOTHING] = [call.args.at(-1), args.at(-1)];
  if (method.endsWith(".Raw.Copy")) return variables?.readAll(places) ?? NOTHING;
  if (!variables || !store || !target) {
    if (method.includes(".Plan.") && !HARMLESS.test(method)) trace.escapes.set(node, "plan");
    return trace.value("opaque", node);
  }
  const path = ofAttribute ? attributePath(module, call.args[1]) : [];
  if (ofAttribute && path) trace.attributeCalls.set(node, path);
  const isResult = side === "response" && store !== "Plan";
  const wholes = isResult
    ? [trace.response]
    : side === "local"
      ? places.map((place) => below(place, [RAW]))
      : undefined;
  const parts = path && wholes?.map((whole) => below(whole, path));
  if (wholes?.length === 0) trace.giveUp(node);

  if (verb === "Get") {
    const isPlan = wholes ? variables.readAll(wholes).origins.some(({ kind }) => kind === "plan") : store === "Plan";
    const load = isPlan ? planLoad(trace, node, path ?? [], target, value) : undefined;
    if (load && path) trace.planLoads.push(load);
    else if (load) trace.unplacedLoads.push({ ...load, name: lastName(module, call.args[1]) });
    const loaded = trace.value(path ? kindOfStore(store) : "opaque", node, undefined, path);
    variables.write(value.targets, parts ? withoutMarks(variables.readAll(parts)) : loaded);
  } else if (!wholes) {
    if (side === "response" && path) trace.planWrites.push({ call: node, path, value: variables.snapshot(value) });
  } else if (verb === "RemoveResource") variables.write(wholes, NOTHING);
  else if (!parts) trace.markOpaque(wholes, node);
  else variables.write(parts, ofAttribute ? variables.snapshot(value) : savedModel(trace, variables, node, value));
  return NOTHING;
}

function below(place: Place, path: readonly string[]): Place {
  return { ...place, path: [...place.path, ...path] };
}

function withoutMarks(model: TracedValue): TracedValue {
  return { ...model, origins: model.origins.filter(({ kind }) => kind !== "saved") };
}

function savedModel(trace: Trace, variables: Variables, call: GoNode, value: TracedValue): TracedValue {
  const model = variables.snapshot(value);
  trace.saves.set(call, join(trace.module, trace.saves.get(call) ?? NOTHING, model));
  return { ...model, origins: [...withoutMarks(model).origins, ...trace.value("saved", call).origins] };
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
  if (!isConcrete(trace.module, type) && calleeName(call) === "Get") trace.escapes.set(call, "plan");
  return { call, path, type };
}

function isConcrete(module: GoModule, type: GoNode | undefined): boolean {
  const bare = type && bareType(type);
  return (
    bare !== undefined && !isTypeParameter(module, bare) && (bare.type !== "type_identifier" || !!module.resolve(bare))
  );
}

/** A helper may take the pointer as `any`, and then only the variable that it points to has the type. */
function pointeeType(module: GoModule, pointer: GoNode, { targets: [place] }: TracedValue): GoNode | undefined {
  const written = typeOf(module, pointer);
  const source = place?.cell.source;
  if (!source || structOf(module, written)) return written;
  return typeAt(module, typeOf(module, source), place.path) ?? written;
}

/** `b` of `p.AtName("b")`. */
function lastName(module: GoModule, expression: GoNode | undefined): string | undefined {
  const node = expression && follow(module, termOf(expression)).node;
  const name = calleeName(node) === "AtName" ? callOf(node)?.args[0] : undefined;
  return name && stringValue(module, termOf(name));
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
