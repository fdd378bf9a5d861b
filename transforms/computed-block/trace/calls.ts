import type { GoModule } from "../../../lib/go/module.ts";
import { signatureOf, typeParametersOf, type Call } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import {
  bareType,
  elementType,
  fieldsOf,
  functionOf,
  isTypeParameter,
  structOf,
  typeArgumentFor,
} from "../../../lib/go/types.ts";
import { memoizePair } from "../../../lib/core/memo.ts";
import { FRAMEWORK, typesName } from "../find/framework.ts";
import { Variables } from "./variables.ts";
import { evaluateBuiltIn, evaluateConstructor } from "./builtins.ts";
import { handleOf, planLoad } from "./request-response.ts";
import type { Trace } from "./trace.ts";
import { NOTHING, pointerTo, type Place, type TracedValue } from "./values.ts";

const MAX_CALL_DEPTH = 12;
/** How deep in their files the running calls may stand, taken together: the trace recurses through all of that. */
const MAX_NESTING = 400;
/** Methods that an unknown value answers without harm. */
const SHALLOW_METHODS = /^(IsNull|IsUnknown|ElementType|AttributeTypes|Type|String)$/;
const MODEL_PACKAGES = /(^|\/)(types|basetypes|attr|tfsdk|resource|datasource|ephemeral)$/;
const MODEL_TYPES = /List|Set|Object|^attr\.Value|Plan|State|Config|Result|Request|Response/;
const LOGGING = /^(fmt|log|log\/slog|.*\/tflog)$/;

/** A call whose receiver and arguments have been evaluated. */
interface Invocation extends Call {
  readonly node: GoNode;
  readonly name: string;
  /** Where the receiver is. Undefined if the callee is no method. */
  readonly places: readonly Place[] | undefined;
  readonly receiver: TracedValue;
  readonly values: readonly TracedValue[];
  /** The values as the parameters of a function of the module take them. */
  readonly valuesFor: (fn: GoNode) => TracedValue[];
}

/** Makes a call and gives its results. */
export function runCall(trace: Trace, variables: Variables, call: Invocation): TracedValue[] {
  const { module } = trace;
  const { node, name, places, receiver, values } = call;
  const library = module.qualifiedName(call.callee);
  const known = evaluateBuiltIn(trace, node, call, values) ?? evaluateConstructor(trace, node, call, values);
  if (known) return [known];
  // What a client's method answers need not depend on its arguments.
  const opaque = trace.derive(node, places ? [receiver] : values);
  if (LOGGING.test(library?.package ?? "")) return [opaque];

  const fn = functionOf(module, call.callee);
  const destination = values.findLast(({ targets }) => targets.length > 0)?.targets;
  if (destination && /flatten/i.test(name) && isReflective(module, fn))
    variables.write(destination, trace.value("reflected", node));
  else if (destination && library?.package === `${FRAMEWORK}/tfsdk` && name === "ValueFrom") {
    variables.write(destination, variables.snapshot(values[1] ?? NOTHING));
  } else if ((/expand|^Diff$/i.test(name) && isReflective(module, fn)) || (fn && !concernsModels(module, fn)))
    return [opaque];
  else if (fn && canEnter(trace, fn, node)) {
    const wantsPointer = signatureOf(fn, "receiver")[0]?.type?.type === "pointer_type";
    const pointer = receiver.targets.length > 0 ? receiver : pointerTo(places ?? []);
    return enter(trace, fn, wantsPointer ? pointer : variables.dereference(receiver), call);
  } else callExternal(trace, variables, call);
  return [opaque];
}

function canEnter({ stack, nesting }: Trace, fn: GoNode, call: GoNode): boolean {
  return !stack.includes(fn) && stack.length < MAX_CALL_DEPTH && nesting + call.depth < MAX_NESTING;
}

/** A call to a function of the module. */
function enter(trace: Trace, fn: GoNode, receiver: TracedValue, { node, valuesFor }: Invocation): TracedValue[] {
  const passed = valuesFor(fn);
  for (const parameter of typeParametersOf(fn)) {
    trace.typeArguments.set(parameter, trace.concrete(typeArgumentFor(trace.module, parameter, fn, node)));
  }
  trace.nesting += node.depth;
  const results = trace.invoke(fn, receiver, passed);
  trace.nesting -= node.depth;
  trace.answers.set(node, results[0] ?? NOTHING);
  return results;
}

/** A call to code outside the module, which may look into what it is given and write through any pointer. */
function callExternal(trace: Trace, variables: Variables, { node, name, args, receiver, values }: Invocation): void {
  if (SHALLOW_METHODS.test(name)) {
    for (const { base } of receiver.origins) trace.observed.add(base);
    return;
  }
  for (const origin of [receiver, ...values].flatMap((value) => variables.dereference(value).origins)) {
    if (origin.kind === "plan" && origin.shown !== "present") trace.planReads.set(origin, node);
    trace.observed.add(origin.base);
  }
  const [target, pointer] = [args[1], values[1]];
  if ((name === "ElementsAs" || name === "As") && target && pointer) {
    for (const { kind, path } of receiver.origins)
      if (kind === "plan") trace.planUnpacks.push(planLoad(trace, node, path, target, pointer));
    variables.write(pointer.targets, receiver);
  } else for (const value of [receiver, ...values]) markEscaped(trace, value, node);
}

/** A function literal that is passed on may run, or not. */
export function runCallbacks(trace: Trace, { args }: Call): void {
  for (const callback of args) {
    if (callback.type !== "func_literal" || trace.stack.includes(callback)) continue;
    const without = trace.variables?.copy();
    trace.invoke(callback, NOTHING, []);
    trace.variables = Variables.merge([without, trace.variables]);
  }
}

function markEscaped(trace: Trace, value: TracedValue, call: GoNode): void {
  const handle = handleOf(trace.variables?.dereference(value) ?? value);
  if (!handle) return trace.markOpaque(value.targets, call);
  if (/^request(\.Plan(\.Get\w*)?)?$/.test(handle)) trace.escape = call;
  if (/^response(\.State|\.Result)?$/.test(handle)) trace.markOpaque([trace.response], call);
}

/** AutoFlex and its kind take models as `any` and walk them by reflection. One that names a model's type does not. */
function isReflective(module: GoModule, fn: GoNode | undefined): boolean {
  if (!fn) return true;
  const types = [...signatureOf(fn, "receiver"), ...signatureOf(fn, "parameters")].map(({ type }) => type);
  const isModel = (type?: GoNode) => fieldsOf(module, type).some(({ tag }) => tag.includes("tfsdk:"));
  return types.some((type) => /^(any|interface\{\})$/.test(type?.text ?? "")) && !types.some(isModel);
}

/** Whether a model, a part of one, the request or the response can go in or come out. */
const concernsModels = memoizePair((module: GoModule, fn: GoNode): boolean => {
  const types = (["receiver", "parameters", "result"] as const).flatMap((part) => signatureOf(fn, part));
  return fn.type === "func_literal" || types.some(({ type }) => type && carriesModel(module, type));
});

function carriesModel(module: GoModule, type: GoNode): boolean {
  const bare = bareType(type);
  if (MODEL_PACKAGES.test(module.qualifiedName(bare)?.package ?? "")) return MODEL_TYPES.test(bare.text);
  if (isTypeParameter(module, bare) || /\bany\b|^interface/.test(type.text)) return true;
  const element = elementType(module, type);
  // A short name that is no struct is taken for a type parameter of the receiver.
  if (element?.type === "type_identifier" && !structOf(module, element)) return element.text.length <= 2;
  if (element) return carriesModel(module, element);
  return fieldsOf(module, type).some((field) => field.tag.includes("tfsdk:") || typesName(module, field.type));
}
