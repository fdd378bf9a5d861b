import { directoryOf, type GoModule } from "../../../lib/go/module.ts";
import { FUNCTIONS, signatureOf, typeParametersOf, type Call } from "../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import {
  bareType,
  elementType,
  fieldsOf,
  functionOf,
  isTypeParameter,
  methodOf,
  structOf,
  typeArgumentFor,
  typeOf,
} from "../../../lib/go/types.ts";
import { memoizePair } from "../../../lib/core/memo.ts";
import { FRAMEWORK, typesName } from "../find/framework.ts";
import { Variables } from "./variables.ts";
import { evaluateBuiltIn, evaluateConstructor } from "./builtins.ts";
import { escape, reachableFrom } from "./escapes.ts";
import { planLoad } from "./request-response.ts";
import { addsError, dropsDiagnostics, LOGGING } from "./diagnostics.ts";
import type { Closure, Trace } from "./trace.ts";
import {
  ELEMENTS,
  join,
  NOTHING,
  pointerTo,
  typeAt,
  weakened,
  withPart,
  type Place,
  type TracedValue,
} from "./values.ts";

const MAX_CALL_DEPTH = 12;
/** How deep in their files the running calls may stand, taken together: the trace recurses through all of that. */
const MAX_NESTING = 400;
/** Methods that an unknown value answers without harm. */
const SHALLOW_METHODS = /^(IsNull|IsUnknown|ElementType|AttributeTypes|Type|String|Error|HasError)$/;
const MODEL_PACKAGES = /(^|\/)(types|basetypes|attr|tfsdk|resource|datasource|ephemeral)$/;
const MODEL_TYPES = /List|Set|Object|^attr\.Value|Plan|State|Config|Result|Request|Response/;
/** Functions that change nothing in what they are given but its order. */
const READ_ONLY =
  /^(sort\.|strings\.|strconv\.|errors\.|maps\.(Keys|Values|All|Clone)$|slices\.(Sort|Reverse|Contains|Index|Equal)|encoding\/json\.Marshal|reflect\.DeepEqual$|.*-framework\/(types|diag|path)[./])/;

/** A call whose receiver and arguments have been evaluated. */
interface Invocation extends Call {
  readonly node: GoNode;
  readonly name: string;
  /** Where the receiver is. Undefined if the callee is no method. */
  readonly places: readonly Place[] | undefined;
  /** The receiver of a method, or else the value of the callee. */
  readonly held: TracedValue;
  readonly values: readonly TracedValue[];
  /** The values as the parameters of a function of the module take them, or as other code does. */
  readonly valuesFor: (fn: GoNode | undefined) => TracedValue[];
}

/** Makes a call and gives its results. */
export function runCall(trace: Trace, call: Invocation): TracedValue[] {
  const { module, variables } = trace;
  const { node, callee, places, held, values } = call;
  if (!variables) return [];
  const known = evaluateBuiltIn(trace, node, call, values) ?? evaluateConstructor(trace, node, call, values);
  if (known) return [known];
  // What a client's method answers need not depend on its arguments.
  const opaque = trace.derive(node, places ? [held] : values);
  const library = module.qualifiedName(callee);
  if (LOGGING.test(library?.package ?? "")) return [opaque];
  if (callee.text === "recover" && !failsOnPanic(module, node)) trace.giveUp(node);
  const destination = () => call.valuesFor(undefined).findLast(({ targets }) => targets.length > 0)?.targets ?? [];
  if (library?.package === `${FRAMEWORK}/tfsdk` && call.name === "ValueFrom") {
    variables.write(destination(), variables.snapshot(values[1] ?? NOTHING));
    return [opaque];
  }
  if (isAutoFlex(module, call)) {
    // Flatten sets only the fields that the API's answer has too.
    if (call.name === "Flatten") variables.write(weakened(destination()), trace.value("reflected", node));
    return [opaque];
  }

  const ends = calleesOf(trace, call).map((closure, _, all) => {
    if (all.length > 1) trace.variables = variables.copy();
    if (!closure) callExternal(trace, call, opaque);
    const results = closure ? callOwn(trace, closure, call) : [];
    return { results, variables: trace.variables };
  });
  trace.variables = Variables.merge(ends.map((end) => end.variables));
  const count = Math.max(1, ...ends.map(({ results }) => results.length));
  const results = Array.from({ length: count }, (_, index) =>
    ends.reduce((value, end) => join(module, value, end.results[index] ?? opaque), NOTHING),
  );
  trace.answers.set(node, results[0] ?? NOTHING);
  return results;
}

/** Whether the function that recovers turns the panic into an error. Otherwise a method can end at any point. */
function failsOnPanic(module: GoModule, recover: GoNode): boolean {
  const statements = recover.closest(...FUNCTIONS)?.descendants("expression_statement") ?? [];
  return statements.some((one) => addsError(module, one) || one.text.startsWith("panic("));
}

/** The functions that a call may run. Undefined stands for one that is not the module's, or not known. */
function calleesOf(trace: Trace, { callee, name, places, held }: Invocation): (Closure | undefined)[] {
  if (!places) {
    const closures = held.origins.filter(({ isNil }) => !isNil).map((origin) => trace.closures.get(origin.base));
    return closures.length > 0 ? [...new Set(closures)] : [undefined];
  }
  const { module } = trace;
  const bound = (fn: GoNode | undefined, receiver: readonly Place[]) =>
    fn && { fn, receiver: boundReceiver(trace, fn, receiver), captured: new Map() };
  const declared = functionOf(module, callee);
  if (declared || held.targets.length === 0 || held.origins.some(({ isNil }) => !isNil))
    return [bound(declared, places)];
  // An interface that holds a pointer to one of the method's own variables.
  return held.targets.map((target) => bound(methodOf(module, typeOfPlace(module, target), name), [target]));
}

function typeOfPlace(module: GoModule, { cell, path }: Place): GoNode | undefined {
  return typeAt(module, typeOf(module, cell.source), path);
}

/** The receiver that a method gets when it is selected from what is in some places. */
export function boundReceiver({ variables }: Trace, method: GoNode, places: readonly Place[]): TracedValue {
  const value = variables?.readAll(places) ?? NOTHING;
  if (signatureOf(method, "receiver")[0]?.type?.type !== "pointer_type")
    return variables?.dereference(value) ?? NOTHING;
  return value.targets.length > 0 ? value : pointerTo(places);
}

/** A call to a function of the module. It gives no results if it is not followed. */
function callOwn(trace: Trace, closure: Closure, call: Invocation): TracedValue[] {
  const { module } = trace;
  const { fn, receiver, captured } = closure;
  const { node } = call;
  if (!concernsModels(module, fn) && !leadsToModel(trace, [receiver, ...call.values])) {
    trace.runBackground();
    return [];
  }
  const args = call.valuesFor(fn);
  if (!canEnter(trace, fn, node)) {
    escape(trace, node, [receiver, ...args, pointerTo([...captured.values()])]);
    return [];
  }

  for (const parameter of typeParametersOf(fn)) {
    trace.typeArguments.set(parameter, trace.concrete(typeArgumentFor(module, parameter, fn, node)));
  }
  if (dropsDiagnostics(module, fn, node)) trace.unchecked.add(fn);
  trace.nesting += node.depth;
  const results = trace.invokeClosure(closure, withVariadicSlice(trace, fn, call, args));
  trace.nesting -= node.depth;
  trace.unchecked.delete(fn);
  return results;
}

function withVariadicSlice(trace: Trace, fn: GoNode, call: Invocation, args: TracedValue[]): TracedValue[] {
  const { module } = trace;
  const isVariadic = fn.field("parameters")?.children.at(-1)?.type === "variadic_parameter_declaration";
  if (!isVariadic || call.args.at(-1)?.type === "variadic_argument") return args;
  const fixed = signatureOf(fn, "parameters").length - 1;
  const elements = args.slice(fixed).reduce((a, b) => join(module, a, b), NOTHING);
  const slice = withPart(module, trace.value(args.length > fixed ? "made" : "absent", call.node), [ELEMENTS], elements);
  return [...args.slice(0, fixed), slice];
}

function canEnter({ stack, nesting }: Trace, fn: GoNode, call: GoNode): boolean {
  return !stack.includes(fn) && stack.length < MAX_CALL_DEPTH && nesting + call.depth < MAX_NESTING;
}

/** A call to code that is not followed, which may look into what it is given and write through any pointer. */
function callExternal(trace: Trace, call: Invocation, result: TracedValue): void {
  const { module, variables } = trace;
  const { node, name, args, places, held, values } = call;
  if (places && SHALLOW_METHODS.test(name)) return held.origins.forEach(({ base }) => trace.observed.add(base));
  const [target, pointer] = [args[1], values[1]];
  if ((name === "ElementsAs" || name === "As") && places && target && pointer) {
    const source = variables?.dereference(held) ?? held;
    escape(trace, node, [{ ...NOTHING, origins: source.origins }], "reads");
    for (const { kind, path } of source.origins)
      if (kind === "plan") trace.planUnpacks.push(planLoad(trace, node, path, target, pointer));
    return variables?.write(pointer.targets, source);
  }
  const library = module.qualifiedName(call.callee);
  if (READ_ONLY.test(`${library?.package}.${library?.name}`)) return escape(trace, node, values, "reads");

  // As in `group.Go(f)` and `group.Wait()`, or `v := reflect.ValueOf(&data)` and `v.Elem()`.
  const given = call.valuesFor(undefined);
  const kept = new Set([
    ...held.origins.flatMap(({ base }) => trace.retained.get(base) ?? []),
    ...given.filter((value) => leadsToModel(trace, [value])),
  ]);
  escape(trace, node, [held, ...given, ...kept]);
  for (const { base } of kept.size > 0 ? [...(places ? held.origins : []), ...result.origins] : [])
    trace.retained.set(base, [...kept]);
  trace.runBackground();
}

/** The functions of terraform-provider-aws that walk a model by reflection, and can take an unknown value. */
function isAutoFlex(module: GoModule, { callee, name }: Invocation): boolean {
  if (!/^(Flatten|Expand|Diff)$/.test(name)) return false;
  const fn = functionOf(module, callee);
  return (fn ? directoryOf(fn) : (module.qualifiedName(callee)?.package ?? "")).endsWith("flex");
}

/** Whether some values, whatever their types say, hold the request, the response, a function or a pointer into a model. */
function leadsToModel(trace: Trace, values: readonly TracedValue[]): boolean {
  const { module } = trace;
  const isInModel = (place: Place) => {
    const type = typeOfPlace(module, place);
    return type !== undefined && type.type !== "map_type" && carriesModel(module, type);
  };
  return reachableFrom(trace, values).some(
    ({ origins, targets }) =>
      origins.some(
        ({ kind, path }) => kind === "handle" || kind === "function" || (kind === "plan" && path.length === 0),
      ) || targets.some(isInModel),
  );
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
