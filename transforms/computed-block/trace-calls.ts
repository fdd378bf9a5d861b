import type { GoModule } from "../../lib/go/module.ts";
import { calleeName, callOf, nameNodeOf, signatureOf, type Call } from "../../lib/go/nodes.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { follow, stringValue, termOf } from "../../lib/go/terms.ts";
import { bareType, elementType, fieldsOf, functionOf, structOf } from "../../lib/go/types.ts";
import { typesName } from "./framework.ts";
import { Memory } from "./memory.ts";
import { evaluate, obscure, placesOf } from "./trace-expressions.ts";
import { invoke } from "./trace-statements.ts";
import type { Trace } from "./trace.ts";
import { ELEMENTS, join, NOTHING, partOf, withPart, type Value } from "./values.ts";

const MAX_CALL_DEPTH = 12;
/** Methods that an unknown value answers without harm. */
const SHALLOW_METHODS = /^(IsNull|IsUnknown|ElementType|AttributeTypes|Type|String)$/;
const LOGGING = /^(fmt|log|log\/slog|.*\/tflog)$/;

/** Such as `request.Plan`, if the value is the request, the response or a part of them. */
export function handleOf({ origins }: Value): string | undefined {
  return origins.find(({ kind }) => kind === "handle")?.path.join("");
}

/** The results, if `node` is a call. */
export function evaluateCall(trace: Trace, node: GoNode): Value[] | undefined {
  const call = callOf(node);
  if (!call) return undefined;
  const { module } = trace;
  const library = module.qualifiedName(call.callee);
  const operand = call.callee.type === "selector_expression" && !library ? call.callee.field("operand") : undefined;
  const places = operand ? placesOf(trace, operand) : [];
  const args = call.args.map((argument) => evaluate(trace, argument));
  runCallbacks(trace, call);
  const { memory } = trace;
  if (!memory) return [];
  const receiver = memory.readAll(places);
  const name = nameNodeOf(call.callee).text;

  const handle = handleOf(memory.dereference(receiver));
  if (handle) return [useHandle(trace, node, call, handle, args)];
  const known = evaluateBuiltIn(trace, node, call, args) ?? evaluateConstructor(trace, node, call, args);
  if (known) return [known];
  const opaque = trace.value("opaque", node);
  if (LOGGING.test(library?.package ?? "")) return [opaque];

  const fn = functionOf(module, call.callee);
  if (isReflective(name, fn, /flatten/i) && args.some(({ targets }) => targets.length > 0)) {
    memory.write(args.findLast(({ targets }) => targets.length > 0)?.targets ?? [], trace.value("reflected", node));
    return [opaque];
  }
  if (isReflective(name, fn, /expand|^Diff$/i) || (fn && !concernsModels(module, fn))) return [opaque];
  if (fn && !trace.stack.includes(fn) && trace.stack.length < MAX_CALL_DEPTH) {
    const wantsPointer = signatureOf(fn, "receiver")[0]?.type?.type === "pointer_type";
    const pointer = receiver.targets.length > 0 ? receiver : { ...NOTHING, targets: places };
    return invoke(trace, fn, wantsPointer ? pointer : memory.dereference(receiver), args);
  }

  if (SHALLOW_METHODS.test(name)) {
    for (const { base } of receiver.origins) trace.observed.add(base);
    return [opaque];
  }
  for (const origin of [receiver, ...args].flatMap((value) => memory.dereference(value).origins)) {
    if (origin.kind === "plan" && origin.shown !== "present") trace.planReads.set(origin, node);
    trace.observed.add(origin.base);
  }
  if (name === "ElementsAs" || name === "As") memory.write(args[1]?.targets ?? [], receiver);
  else for (const value of [receiver, ...args]) loseSightOf(trace, value, node);
  return [opaque];
}

/** A function literal that is passed on may run, or not. */
function runCallbacks(trace: Trace, { args }: Call): void {
  for (const callback of args.filter(
    (argument) => argument.type === "func_literal" && !trace.stack.includes(argument),
  )) {
    const without = trace.memory?.copy();
    invoke(trace, callback, NOTHING, []);
    trace.memory = Memory.merge([without, trace.memory]);
  }
}

function loseSightOf(trace: Trace, value: Value, call: GoNode): void {
  const handle = handleOf(trace.memory?.dereference(value) ?? value);
  if (!handle) return obscure(trace, value.targets, call);
  if (/^request(\.Plan)?$/.test(handle)) trace.escape = call;
  if (/^response(\.State|\.Result)?$/.test(handle)) obscure(trace, [trace.response], call);
}

/** AutoFlex and its kind take models as `any` and walk them by reflection. */
function isReflective(name: string, fn: GoNode | undefined, pattern: RegExp): boolean {
  const takesAny = () =>
    !fn || signatureOf(fn, "parameters").some(({ type }) => /^(any|interface\{\})$/.test(type?.text ?? ""));
  return pattern.test(name) && takesAny();
}

/** Whether a model, a part of one, the request or the response can go in or come out. */
function concernsModels(module: GoModule, fn: GoNode): boolean {
  const carriesModel = (type: GoNode): boolean => {
    if (
      /^(types|basetypes|attr|tfsdk|resource|datasource|ephemeral)$/.test(
        module.qualifiedName(bareType(type))?.package.split("/").at(-1) ?? "",
      )
    ) {
      return /List|Set|Object|^attr\.Value|Plan|State|Config|Result|Request|Response/.test(bareType(type).text);
    }
    if (
      /\bany\b|^interface/.test(type.text) ||
      module.resolve(bareType(type))?.parent?.type.startsWith("type_parameter")
    )
      return true;
    const element = elementType(module, type);
    if (element)
      return !structOf(module, element) && element.type === "type_identifier"
        ? element.text.length <= 2
        : carriesModel(element);
    return fieldsOf(module, type).some((field) => field.tag.includes("tfsdk:") || typesName(module, field.type));
  };
  const types = (["receiver", "parameters", "result"] as const).flatMap((part) => signatureOf(fn, part));
  return fn.type === "func_literal" || types.some(({ type }) => type && carriesModel(type));
}

function useHandle(trace: Trace, node: GoNode, call: Call, handle: string, args: readonly Value[]): Value {
  const { module, memory } = trace;
  const [, side, store] = /^(\w+)\.(\w+)$/.exec(handle) ?? [];
  const [, verb, ofAttribute] = /^(Get|Set|RemoveResource)(Attribute)?$/.exec(nameNodeOf(call.callee).text) ?? [];
  const [target, value = NOTHING] = [call.args.at(-1), args.at(-1)];
  const path = ofAttribute ? attributePath(module, call.args[1]) : [];
  const isResponse = side === "response" && store !== "Plan";
  if (!memory || !verb || !target) return NOTHING;

  if (verb === "Get") {
    if (store === "Plan" && path) trace.planLoads.push({ call: node, path, target });
    const kind = !path ? "opaque" : store === "Plan" ? "plan" : store === "Config" ? "config" : "state";
    memory.write(
      value.targets,
      isResponse && path ? memory.read({ ...trace.response, path }) : trace.value(kind, node, undefined, path),
    );
  } else if (isResponse && verb === "RemoveResource") memory.write([trace.response], NOTHING);
  else if (isResponse && !path) obscure(trace, [trace.response], node);
  else if (isResponse && path) {
    const saved = memory.snapshot(value);
    if (!ofAttribute) trace.saves.set(node, join(module, trace.saves.get(node) ?? NOTHING, saved));
    const origins = [
      ...saved.origins.filter(({ kind }) => kind !== "saved"),
      ...(ofAttribute ? [] : trace.value("saved", node).origins),
    ];
    memory.write([{ ...trace.response, path }], { ...saved, origins });
  }
  return NOTHING;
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

function evaluateBuiltIn(
  trace: Trace,
  node: GoNode,
  { callee, args: nodes }: Call,
  args: readonly Value[],
): Value | undefined {
  const { module } = trace;
  const [first = NOTHING, ...rest] = args;
  const declaration = module.resolve(callee);
  if (declaration) return declaration.parent?.type === "type_spec" ? first : undefined;
  switch (callee.text) {
    case "len":
    case "cap":
      return NOTHING;
    case "new": {
      const isType = nodes[0]?.type.endsWith("_type") || structOf(module, nodes[0]);
      const value = isType ? trace.value("zero", node, nodes[0]) : first;
      return { ...NOTHING, targets: trace.memory ? [trace.memory.allocate(value)] : [] };
    }
    case "make": {
      const isEmpty = nodes[0]?.type === "map_type" || (nodes[1]?.text ?? "0") === "0";
      const elements = isEmpty ? NOTHING : trace.value("zero", node, elementType(module, nodes[0]));
      return withPart(module, trace.value("made", node), [ELEMENTS], elements);
    }
    case "append": {
      const isSpread = nodes.at(-1)?.type === "variadic_argument";
      const added = isSpread ? rest.map((slice) => partOf(module, slice, ELEMENTS)) : rest;
      const elements = added.reduce((a, b) => join(module, a, b), partOf(module, first, ELEMENTS));
      // Appending no element to nil leaves nil.
      const made = trace.value("made", node);
      return withPart(module, isSpread ? join(module, first, made) : made, [ELEMENTS], elements);
    }
  }
  return undefined;
}

/** The functions of `types` and `basetypes` that make a list, a set or an object. */
function evaluateConstructor(trace: Trace, node: GoNode, { callee }: Call, args: readonly Value[]): Value | undefined {
  const form = /^(?:New)?(?:List|Set|Object)(Null|Value|ValueMust|ValueFrom)$/.exec(
    typesName(trace.module, callee) ?? "",
  )?.[1];
  if (!form) return undefined;
  if (form === "Null") return trace.value("nil", node);
  const content = trace.memory?.snapshot(args.at(-1) ?? NOTHING) ?? NOTHING;
  if (form === "ValueFrom") return content;
  const origins = content.origins
    .filter(({ kind }) => kind !== "nil" && kind !== "zero")
    .map((origin) => origin.narrowed("present"));
  return { ...content, origins: [...trace.value("made", node).origins, ...origins] };
}
