import {
  accessChain,
  assignedTo,
  bodyOf,
  callOf,
  callTo,
  elementsOf,
  nameNodeOf,
  signatureOf,
  unparenthesized,
} from "../../../lib/go/syntax/query.ts";
import { isLocal, localNamed } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { stringValue } from "../../../lib/go/follow.ts";
import { termOf } from "../../../lib/go/terms.ts";
import type { GoModule } from "../../../lib/go/module.ts";
import { memoize, memoizePair } from "../../../lib/core/memo.ts";
import {
  elementType,
  fieldsOf,
  functionOf,
  isMapType,
  ownFields,
  selectedField,
  structOf,
  typeOf,
  underlying,
  type Field,
} from "../../../lib/go/types.ts";
import { boundReceiver, runCall } from "./calls.ts";
import { release } from "./escapes.ts";
import { assignToResponse, callHandle, handleOf, storedValue, zeroValue } from "./request-response.ts";
import { withFoundFlag } from "./returns.ts";
import { reachesEveryElement } from "./whole-loops.ts";
import type { Trace } from "./trace.ts";
import {
  elementKeys,
  ELEMENTS,
  join,
  keyOf,
  NOTHING,
  partOf,
  pointerTo,
  weakened,
  withPart,
  type Origin,
  type Place,
  type TracedValue,
} from "./values.ts";

export function evaluate(trace: Trace, expression: GoNode): TracedValue {
  const node = unparenthesized(expression);
  if (!trace.variables) return NOTHING;
  const closure = evaluateFunction(trace, node);
  if (closure) return closure;
  if (node.type === "identifier") return trace.variables.read(variableAt(trace, node));
  const results = prepareCall(trace, node)?.();
  if (results) return results[0] ?? NOTHING;
  if (bodyOf(node)) return evaluateLiteral(trace, node);
  const operand = node.field("operand");
  switch (node.type) {
    case "nil":
      return trace.value("nil", node);
    case "selector_expression":
    case "index_expression": {
      const places = placesOf(trace, node);
      return trace.variables?.readAll(places) ?? NOTHING;
    }
    case "unary_expression": {
      if (operand && node.operator === "&") return pointerTo(placesOf(trace, operand));
      const value = operand ? evaluate(trace, operand) : NOTHING;
      if (node.operator === "<-") trace.runBackground();
      // Where a nil pointer is followed the provider stops.
      const origins = value.origins.filter(({ kind, type }) => kind !== "nil" && type?.type !== "pointer_type");
      return (
        (node.operator === "*" && trace.variables?.dereference({ ...value, origins })) || trace.value("opaque", node)
      );
    }
    case "binary_expression": {
      const sides = node.children.map((side) => evaluate(trace, side));
      for (const { base } of sides.flatMap(({ origins }) => origins)) trace.observed.add(base);
      return trace.derive(node, sides);
    }
    case "slice_expression":
    case "type_assertion_expression":
    case "type_conversion_expression":
      if (operand) return evaluate(trace, operand);
  }
  return trace.value("opaque", node);
}

/** The values of the right side of an assignment to `count` targets, or of a `return`. */
export function evaluateAll(trace: Trace, nodes: readonly GoNode[], count = nodes.length): TracedValue[] {
  const only = nodes.length === 1 && nodes[0] ? unparenthesized(nodes[0]) : undefined;
  const results = only && prepareCall(trace, only)?.();
  if (results) return results;
  const values = nodes.map((node) => evaluate(trace, node));
  const [value = NOTHING] = values;
  if (!only || count !== 2 || !/^(index|type_assertion)_expression$/.test(only.type)) return values;
  const isOwn = ({ kind, node }: Origin) => kind === "absent" && node === only;
  const found = { ...value, origins: value.origins.filter((origin) => !isOwn(origin)) };
  return withFoundFlag(trace, only, found, trace.value("absent", only, typeOf(trace.module, only)));
}

/** The local variables of the functions round a function literal that it uses. */
const freeVariables = memoize((literal: GoNode): GoNode[] => {
  const declarations = literal.descendants("identifier").flatMap((name) => localNamed(name.text, name) ?? []);
  return [...new Set(declarations)].filter((declaration) => !literal.contains(declaration));
});

const functionNamedBy = memoizePair((module: GoModule, node: GoNode): GoNode | undefined => {
  if (!/^(func_literal|identifier|selector_expression)$/.test(node.type)) return undefined;
  const declaration = module.resolve(node);
  return (declaration ? isLocal(declaration) : selectedField(module, node)) ? undefined : functionOf(module, node);
});

/** The value of a function literal, or of the name of one of the module's functions or methods. */
function evaluateFunction(trace: Trace, node: GoNode): TracedValue | undefined {
  const fn = functionNamedBy(trace.module, node);
  const operand = fn?.type === "method_declaration" ? node.field("operand") : undefined;
  if (!fn || (fn.type === "method_declaration" && !operand)) return undefined;
  const names = fn.type === "func_literal" ? freeVariables(fn) : [];
  return trace.closure({
    fn,
    receiver: operand ? boundReceiver(trace, fn, placesOf(trace, operand)) : NOTHING,
    captured: new Map(names.map((name) => [name, variableAt(trace, name)])),
  });
}

/** If `node` is a call, evaluates its operands. What is returned makes the call, which `defer` and `go` put off. */
export function prepareCall(trace: Trace, node: GoNode): (() => TracedValue[]) | undefined {
  const { module } = trace;
  const call = callOf(node);
  if (!call) return undefined;
  const { callee, args } = call;
  const isMethod =
    callee.type === "selector_expression" && !module.qualifiedName(callee) && !selectedField(module, callee);
  const operand = isMethod ? callee.field("operand") : undefined;
  const places = operand && placesOf(trace, operand);
  const held = places ? (trace.variables?.readAll(places) ?? NOTHING) : evaluate(trace, callee);
  const values = args.map((argument) => evaluate(trace, argument));
  const name = nameNodeOf(callee).text;

  // A method of the plan can also be passed on as a function.
  const handle = handleOf(trace.variables?.dereference(held) ?? NOTHING);
  if (handle) {
    const [method, stores] = places ? [`${handle}.${name}`, throughPointers(trace, places)] : [handle, []];
    return () => [callHandle(trace, node, call, method, stores, values)];
  }
  const valuesFor = (fn: GoNode | undefined) =>
    values.map((value, index) => {
      const parameter = fn && signatureOf(fn, "parameters")[index]?.name;
      return (fn ? aliasOf(trace, parameter, args[index]) : loadedPointer(trace, args[index])) ?? value;
    });
  return () => runCall(trace, { callee, args, node, name, places, held, values, valuesFor });
}

const declarationOf = memoize((name: GoNode) => localNamed(name.text, name) ?? name);

function variableAt(trace: Trace, name: GoNode): Place {
  return trace.declared.get(declarationOf(name)) ?? unknownPlace(trace, name);
}

function unknownPlace(trace: Trace, node: GoNode): Place {
  return { cell: { constant: trace.value("opaque", node) }, path: [] };
}

/** The places that an expression may name. A value that has none is given one. */
export function placesOf(trace: Trace, expression: GoNode): Place[] {
  const node = unparenthesized(expression);
  const { module } = trace;
  if (node.type === "identifier" || module.qualifiedName(node)) return [variableAt(trace, node)];
  const operand = node.field("operand");
  const isDereference = node.type === "unary_expression" && node.operator === "*";
  if (!operand || !(isDereference || /^(selector|index)_expression$/.test(node.type))) {
    const value = evaluate(trace, node);
    return trace.variables ? [trace.variables.allocate(value, node)] : [];
  }

  const type = typeOf(module, operand);
  const index = node.field("index");
  const outer = throughPointers(trace, placesOf(trace, operand), index !== undefined || type?.type === "pointer_type");
  if (isDereference) return outer;
  const within = (key: string, weak = false) =>
    outer.map((place) => ({ ...place, path: [...place.path, key], weak: weak || place.weak }));
  if (index) {
    evaluate(trace, index);
    const collection = trace.variables?.readAll(outer) ?? NOTHING;
    const name = stringValue(module, termOf(index));
    if (name !== undefined) return within(name);
    const mapType = isMapType(module, type) ? type : collection.origins.find(({ isMap }) => isMap)?.type;
    if (mapType) {
      const missing = { cell: { constant: trace.value("absent", node, elementType(module, mapType)) }, path: [] };
      return [...elementKeys(collection).flatMap((key) => within(key, true)), missing];
    }
    const loop = trace.loops.find((one) => one.index && one.index === module.resolve(index));
    const isSwept = loop !== undefined && reachesEveryElement(module, loop.node, operand, collection);
    if (isSwept) loop.swept.push(...within(ELEMENTS));
    return within(ELEMENTS, !isSwept);
  }
  const field = selectedField(module, node);
  if (field) return field.embedded ? outer : within(keyOf(field));
  const isHandle = handleOf(trace.variables?.readAll(outer) ?? NOTHING);
  return isHandle ? within(`.${nameNodeOf(node).text}`) : [unknownPlace(trace, node)];
}

/** Where the pointers in some places lead. A pointer that the framework or other code has made stands for its target. */
function throughPointers(trace: Trace, places: readonly Place[], isReference = false): Place[] {
  return places.flatMap((place) => {
    const { targets: pointees, origins } = trace.variables?.read(place) ?? NOTHING;
    const targets = place.weak ? weakened(pointees) : pointees;
    if (targets.length > 0 && origins.every(({ isNil }) => isNil)) return targets;
    return [...targets, isReference ? { ...place, shared: place.shared ?? place.path.length } : place];
  });
}

function isVariableOrField(node: GoNode | undefined): node is GoNode {
  return node?.type === "identifier" || node?.type === "selector_expression";
}

/** A pointer in what the framework has loaded, as a pointer to the place where the trace keeps its target. */
function loadedPointer(trace: Trace, source: GoNode | undefined): TracedValue | undefined {
  if (!isVariableOrField(source) || typeOf(trace.module, source)?.type !== "pointer_type") return undefined;
  const places = placesOf(trace, source);
  const { origins, targets } = trace.variables?.readAll(places) ?? NOTHING;
  return targets.length === 0 && origins.some(({ kind }) => /plan|config|state/.test(kind))
    ? pointerTo(places)
    : undefined;
}

/** A variable that writes through the slice or the pointer that it is given stands for that one. */
export function aliasOf(
  trace: Trace,
  variable: GoNode | undefined,
  source: GoNode | undefined,
): TracedValue | undefined {
  const { module } = trace;
  if (!variable || !isVariableOrField(source) || variable.parent?.type.startsWith("variadic")) return undefined;
  const type = typeOf(module, variable);
  const isSlice = type !== undefined && underlying(module, type).type === "slice_type";
  const alias = isSlice
    ? pointerTo(throughPointers(trace, placesOf(trace, source), true))
    : loadedPointer(trace, source);
  if (!alias) return undefined;
  const uses = module.references(variable);
  const writesPart = (use: GoNode) => {
    const part = accessChain(use);
    return part !== use && (assignedTo(part) ?? callTo(part) ?? part.parent?.operator === "&");
  };
  return uses.some(writesPart) && !uses.some(assignedTo) ? alias : undefined;
}

export function assign(trace: Trace, target: GoNode, value: TracedValue): void {
  if (target.text === "_") return;
  const { module } = trace;
  const places = placesOf(trace, target);
  const old = trace.variables?.readAll(places) ?? NOTHING;
  if (assignToResponse(trace, target, old, value)) return;
  const operand =
    target.type === "selector_expression" && !module.qualifiedName(target) ? target.field("operand") : undefined;
  const field = operand && selectedField(module, target);
  if (operand && !field) return assignForeignField(trace, target, placesOf(trace, operand), value);
  if (places.every(({ cell }) => !("id" in cell))) release(trace, target, value);
  trace.variables?.write(places, field?.embedded ? withEmbedded(trace, old, field, value) : value);
}

/** A field of a struct that the module does not declare. Its value goes wherever the struct does. */
function assignForeignField(trace: Trace, target: GoNode, holders: readonly Place[], value: TracedValue): void {
  const places = throughPointers(trace, holders);
  const key = `.${nameNodeOf(target).text}`;
  const handle = handleOf(trace.variables?.readAll(places) ?? NOTHING);
  if (handle && !handle.startsWith("local")) return;
  if (!handle) trace.markOpaque(places, target);
  const fields = places.map((place) => ({ cell: place.cell, path: [...place.path, key], weak: place.weak }));
  trace.variables?.write(fields, handle ? storedValue(trace, target, key, value) : value);
}

/** The fields of an embedded model count as the outer model's own. A custom value type is the value that it embeds. */
function withEmbedded(trace: Trace, outer: TracedValue, field: Field, embedded: TracedValue): TracedValue {
  const { module } = trace;
  const source = trace.variables?.dereference(embedded) ?? embedded;
  const keys = fieldsOf(module, field.type)
    .filter((one) => !one.embedded)
    .map(keyOf);
  return keys.length === 0
    ? embedded
    : keys.reduce((value, key) => withPart(module, value, [key], partOf(module, source, key)), outer);
}

function evaluateLiteral(trace: Trace, literal: GoNode): TracedValue {
  const { module } = trace;
  const type = typeOf(module, literal);
  const struct = structOf(module, type);
  const isCollection = type && /^(slice|array|implicit_length_array|map)_type$/.test(underlying(module, type).type);
  const isMap = isMapType(module, type);
  const zero =
    module.qualifiedName(type) && !struct ? zeroValue(trace, literal.field("type") ?? literal, type) : undefined;
  const isHandle = zero !== undefined && handleOf(zero) !== undefined;
  const kind = struct ? "zero" : isCollection ? "made" : "opaque";
  let value = isHandle
    ? zero
    : isCollection && !isMap
      ? trace.slice(literal)
      : trace.value(kind, literal, isMap ? type : struct);
  const fields = struct ? ownFields(struct) : [];
  for (const [index, element] of elementsOf(literal).entries()) {
    const item = evaluate(trace, element.value);
    const field = element.key ? fields.find(({ name }) => name === element.key?.text) : fields[index];
    if (field)
      value = field.embedded ? withEmbedded(trace, value, field, item) : withPart(module, value, [keyOf(field)], item);
    else if (isCollection) {
      const key = (element.key && stringValue(module, termOf(element.key))) ?? ELEMENTS;
      value = withPart(module, value, [key], join(module, value.parts.get(key) ?? NOTHING, item));
    } else {
      const key = `.${element.key?.text ?? index}`;
      value = withPart(module, value, [key], isHandle ? storedValue(trace, element.node, key, item) : item);
    }
  }
  return isMap ? trace.reference(value, literal) : value;
}
