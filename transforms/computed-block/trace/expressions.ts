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
import { localNamed } from "../../../lib/go/syntax/scope.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { stringValue } from "../../../lib/go/follow.ts";
import { termOf } from "../../../lib/go/terms.ts";
import { fieldsOf, ownFields, selectedField, structOf, typeOf, underlying, type Field } from "../../../lib/go/types.ts";
import { runCall, runCallbacks } from "./calls.ts";
import { callHandle, handleOf, kindOfStore } from "./request-response.ts";
import type { Trace } from "./trace.ts";
import { ELEMENTS, join, keyOf, NOTHING, partOf, pointerTo, withPart, type Place, type TracedValue } from "./values.ts";

export function evaluate(trace: Trace, expression: GoNode): TracedValue {
  const node = unparenthesized(expression);
  if (!trace.variables) return NOTHING;
  if (node.type === "identifier") return trace.variables.read(variableAt(trace, node));
  const results = evaluateCall(trace, node);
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

/** The results, if `node` is a call. */
export function evaluateCall(trace: Trace, node: GoNode): TracedValue[] | undefined {
  const call = callOf(node);
  if (!call) return undefined;
  const { callee, args } = call;
  const isMethod = callee.type === "selector_expression" && !trace.module.qualifiedName(callee);
  const operand = isMethod ? callee.field("operand") : undefined;
  const places = operand && placesOf(trace, operand);
  const values = args.map((argument) => evaluate(trace, argument));
  runCallbacks(trace, call);
  const { variables } = trace;
  if (!variables) return [];
  const receiver = variables.readAll(places ?? []);
  const name = nameNodeOf(callee).text;

  // A method of the plan can also be passed on as a function.
  const handle = handleOf(callee.type === "identifier" ? evaluate(trace, callee) : variables.dereference(receiver));
  if (handle) {
    callHandle(trace, node, call, operand ? `${handle}.${name}` : handle, values);
    return [NOTHING];
  }
  const valuesFor = (fn: GoNode) =>
    values.map((value, index) => sharedSlice(trace, signatureOf(fn, "parameters")[index]?.name, args[index]) ?? value);
  return runCall(trace, variables, { callee, args, node, name, places, receiver, values, valuesFor });
}

function variableAt(trace: Trace, name: GoNode): Place {
  return trace.declared.get(localNamed(name.text, name) ?? name) ?? unknownPlace(trace, name);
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

  const outer = placesOf(trace, operand).flatMap((place) => {
    const targets = trace.variables?.read(place).targets ?? [];
    return targets.length > 0 ? targets : [place];
  });
  if (isDereference) return outer;
  const within = (key: string, weak = false) =>
    outer.map((place) => ({ cell: place.cell, path: [...place.path, key], weak: weak || place.weak }));
  const index = node.field("index");
  if (index) {
    const name = stringValue(module, termOf(index));
    if (name !== undefined) return within(name);
    const loop = trace.loops.find((one) => one.index && one.index === module.resolve(index));
    loop?.swept.push(...within(ELEMENTS));
    return within(ELEMENTS, !loop);
  }
  const field = selectedField(module, node);
  if (field) return field.embedded ? outer : within(keyOf(field));
  const isHandle = handleOf(trace.variables?.readAll(outer) ?? NOTHING);
  return isHandle ? within(`.${nameNodeOf(node).text}`) : [unknownPlace(trace, node)];
}

/** A slice shares its elements with the one that it is given. A variable that writes to them acts as a pointer. */
export function sharedSlice(
  trace: Trace,
  variable: GoNode | undefined,
  source: GoNode | undefined,
): TracedValue | undefined {
  const { module } = trace;
  if (!variable || !source || !/^(identifier|selector_expression)$/.test(source.type)) return undefined;
  const type = typeOf(module, variable);
  if (!type || underlying(module, type).type !== "slice_type") return undefined;
  const uses = module.references(variable);
  const writesElement = (use: GoNode) =>
    use.parent?.type === "index_expression" &&
    (assignedTo(accessChain(use)) ?? callTo(accessChain(use)) ?? accessChain(use).parent?.operator === "&");
  return uses.some(writesElement) && !uses.some(assignedTo) ? pointerTo(placesOf(trace, source)) : undefined;
}

export function assign(trace: Trace, target: GoNode, value: TracedValue): void {
  if (target.text === "_") return;
  const { module } = trace;
  const places = placesOf(trace, target);
  const old = trace.variables?.readAll(places) ?? NOTHING;
  const operand = target.type === "selector_expression" ? target.field("operand") : undefined;
  const field = operand && selectedField(module, target);
  if (operand && /^response\.(State|Result)/.test(handleOf(old) ?? "")) {
    const source = /^request\.(Plan|Config|State)/.exec(handleOf(value) ?? "")?.[1];
    return trace.variables?.write([trace.response], trace.value(source ? kindOfStore(source) : "opaque", target));
  }
  if (operand && !field && !handleOf(trace.variables?.readAll(placesOf(trace, operand)) ?? NOTHING)) {
    return trace.markOpaque(placesOf(trace, operand), target);
  }
  trace.variables?.write(places, field?.embedded ? withEmbedded(trace, old, field, value) : value);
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
  let value = trace.value(struct ? "zero" : isCollection ? "made" : "opaque", literal, struct);
  const fields = struct ? ownFields(struct) : [];
  for (const [index, element] of elementsOf(literal).entries()) {
    const item = evaluate(trace, element.value);
    const field = element.key ? fields.find(({ name }) => name === element.key?.text) : fields[index];
    if (field)
      value = field.embedded ? withEmbedded(trace, value, field, item) : withPart(module, value, [keyOf(field)], item);
    else if (isCollection) {
      const key = (element.key && stringValue(module, termOf(element.key))) ?? ELEMENTS;
      value = withPart(module, value, [key], join(module, partOf(module, value, key), item));
    }
  }
  return value;
}
