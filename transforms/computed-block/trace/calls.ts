import type { GoModule } from "../../../lib/go/module.ts";
import { callOf, nameNodeOf, signatureOf, typeParametersOf, type Call } from "../../../lib/go/syntax/query.ts";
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
import { entry, mapPer } from "../../../lib/core/memo.ts";
import { FRAMEWORK, typesName } from "../find/framework.ts";
import { Memory } from "./variables.ts";
import { evaluateBuiltIn, evaluateConstructor } from "./builtins.ts";
import { evaluate, obscure, placesOf, sharedSlice } from "./expressions.ts";
import { callHandle, handleOf, planLoad } from "./request-response.ts";
import { invoke } from "./statements.ts";
import type { Trace } from "./trace.ts";
import { NOTHING, pointerTo, type Value } from "./values.ts";

const MAX_CALL_DEPTH = 12;
/** How deep in their files the running calls may stand, taken together: the trace recurses through all of that. */
const MAX_NESTING = 400;
/** Methods that an unknown value answers without harm. */
const SHALLOW_METHODS = /^(IsNull|IsUnknown|ElementType|AttributeTypes|Type|String)$/;
const MODEL_PACKAGES = /(^|\/)(types|basetypes|attr|tfsdk|resource|datasource|ephemeral)$/;
const MODEL_TYPES = /List|Set|Object|^attr\.Value|Plan|State|Config|Result|Request|Response/;
const LOGGING = /^(fmt|log|log\/slog|.*\/tflog)$/;

/** A call whose receiver and arguments have been evaluated. */
interface Invocation {
  readonly node: GoNode;
  readonly name: string;
  readonly args: readonly GoNode[];
  readonly receiver: Value;
  readonly values: readonly Value[];
}

/** The results, if `node` is a call. */
export function evaluateCall(trace: Trace, node: GoNode): Value[] | undefined {
  const call = callOf(node);
  if (!call) return undefined;
  const { module } = trace;
  const library = module.qualifiedName(call.callee);
  const operand = call.callee.type === "selector_expression" && !library ? call.callee.field("operand") : undefined;
  const places = operand ? placesOf(trace, operand) : [];
  const values = call.args.map((argument) => evaluate(trace, argument));
  runCallbacks(trace, call);
  const { memory } = trace;
  if (!memory) return [];
  const receiver = memory.readAll(places);
  const name = nameNodeOf(call.callee).text;

  // A method of the plan can also be passed on as a function.
  const handle = handleOf(
    call.callee.type === "identifier" ? evaluate(trace, call.callee) : memory.dereference(receiver),
  );
  if (handle) {
    callHandle(trace, node, call, operand ? `${handle}.${name}` : handle, values);
    return [NOTHING];
  }
  const known = evaluateBuiltIn(trace, node, call, values) ?? evaluateConstructor(trace, node, call, values);
  if (known) return [known];
  // What a client's method answers need not depend on its arguments.
  const opaque = trace.derive(node, operand ? [receiver] : values);
  if (LOGGING.test(library?.package ?? "")) return [opaque];

  const fn = functionOf(module, call.callee);
  const destination = values.findLast(({ targets }) => targets.length > 0)?.targets;
  if (destination && /flatten/i.test(name) && isReflective(module, fn))
    memory.write(destination, trace.value("reflected", node));
  else if (destination && library?.package === `${FRAMEWORK}/tfsdk` && name === "ValueFrom") {
    memory.write(destination, memory.snapshot(values[1] ?? NOTHING));
  } else if ((/expand|^Diff$/i.test(name) && isReflective(module, fn)) || (fn && !concernsModels(module, fn)))
    return [opaque];
  else if (fn && canEnter(trace, fn, node)) {
    const wantsPointer = signatureOf(fn, "receiver")[0]?.type?.type === "pointer_type";
    const pointer = receiver.targets.length > 0 ? receiver : pointerTo(places);
    const passed = wantsPointer ? pointer : memory.dereference(receiver);
    return enter(trace, fn, { node, name, args: call.args, receiver: passed, values });
  } else callUnseen(trace, memory, { node, name, args: call.args, receiver, values });
  return [opaque];
}

function canEnter({ stack, nesting }: Trace, fn: GoNode, call: GoNode): boolean {
  return !stack.includes(fn) && stack.length < MAX_CALL_DEPTH && nesting + call.depth < MAX_NESTING;
}

/** A call to a function of the module. */
function enter(trace: Trace, fn: GoNode, { node, args, receiver, values }: Invocation): Value[] {
  const parameters = signatureOf(fn, "parameters");
  const passed = values.map((value, index) => sharedSlice(trace, parameters[index]?.name, args[index]) ?? value);
  for (const parameter of typeParametersOf(fn)) {
    trace.typeArguments.set(parameter, trace.concrete(typeArgumentFor(trace.module, parameter, fn, node)));
  }
  trace.nesting += node.depth;
  const results = invoke(trace, fn, receiver, passed);
  trace.nesting -= node.depth;
  trace.answers.set(node, results[0] ?? NOTHING);
  return results;
}

/** A call to code outside the module, which may look into what it is given and write through any pointer. */
function callUnseen(trace: Trace, memory: Memory, { node, name, args, receiver, values }: Invocation): void {
  if (SHALLOW_METHODS.test(name)) {
    for (const { base } of receiver.origins) trace.observed.add(base);
    return;
  }
  for (const origin of [receiver, ...values].flatMap((value) => memory.dereference(value).origins)) {
    if (origin.kind === "plan" && origin.shown !== "present") trace.planReads.set(origin, node);
    trace.observed.add(origin.base);
  }
  const [target, pointer] = [args[1], values[1]];
  if ((name === "ElementsAs" || name === "As") && target && pointer) {
    for (const { kind, path } of receiver.origins)
      if (kind === "plan") trace.planUnpacks.push(planLoad(trace, node, path, target, pointer));
    memory.write(pointer.targets, receiver);
  } else for (const value of [receiver, ...values]) loseSightOf(trace, value, node);
}

/** A function literal that is passed on may run, or not. */
function runCallbacks(trace: Trace, { args }: Call): void {
  for (const callback of args) {
    if (callback.type !== "func_literal" || trace.stack.includes(callback)) continue;
    const without = trace.memory?.copy();
    invoke(trace, callback, NOTHING, []);
    trace.memory = Memory.merge([without, trace.memory]);
  }
}

function loseSightOf(trace: Trace, value: Value, call: GoNode): void {
  const handle = handleOf(trace.memory?.dereference(value) ?? value);
  if (!handle) return obscure(trace, value.targets, call);
  if (/^request(\.Plan(\.Get\w*)?)?$/.test(handle)) trace.escape = call;
  if (/^response(\.State|\.Result)?$/.test(handle)) obscure(trace, [trace.response], call);
}

/** AutoFlex and its kind take models as `any` and walk them by reflection. One that names a model's type does not. */
function isReflective(module: GoModule, fn: GoNode | undefined): boolean {
  if (!fn) return true;
  const types = [...signatureOf(fn, "receiver"), ...signatureOf(fn, "parameters")].map(({ type }) => type);
  const isModel = (type?: GoNode) => fieldsOf(module, type).some(({ tag }) => tag.includes("tfsdk:"));
  return types.some((type) => /^(any|interface\{\})$/.test(type?.text ?? "")) && !types.some(isModel);
}

const knownConcerns = mapPer<GoModule, GoNode, boolean>();

/** Whether a model, a part of one, the request or the response can go in or come out. */
function concernsModels(module: GoModule, fn: GoNode): boolean {
  return entry(knownConcerns(module), fn, () => {
    const types = (["receiver", "parameters", "result"] as const).flatMap((part) => signatureOf(fn, part));
    return fn.type === "func_literal" || types.some(({ type }) => type && carriesModel(module, type));
  });
}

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
