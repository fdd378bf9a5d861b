// Follows an expression through constants, variables, fields and helper functions to the literal that it stands for.
import { changesTo } from "./changes.ts";
import type { GoModule } from "./module.ts";
import {
  assignedTo,
  bodyOf,
  callOf,
  elementNamed,
  elementsOf,
  pointee,
  resultsOf,
  returnsOf,
  signatureOf,
  stringOf,
} from "./syntax/query.ts";
import type { GoNode } from "./syntax/node.ts";
import { frameFor, termOf, type Change, type Frame, type Term } from "./terms.ts";
import { functionOf } from "./types.ts";

const MAX_STEPS = 60;

export function follow(module: GoModule, term: Term, steps = 0): Term {
  if (term.state) return term;
  const node = pointee(term.node);
  if (node.type === "nil") return { ...term, node, state: "zero" };
  if (steps > MAX_STEPS) return { ...term, node, state: "unknown" };
  const inner = followOnce(module, node, term.frame, steps + 1);
  if (!inner) return node === term.node ? term : { ...term, node };
  return { ...inner, hops: [...term.hops, ...inner.hops], changes: [...inner.changes, ...term.changes] };
}

function followOnce(module: GoModule, node: GoNode, frame: Frame, steps: number): Term | undefined {
  const call = callOf(node);
  if (call) {
    const fn = functionOf(module, call.callee);
    const [only, ...others] = fn ? returnsOf(fn) : [];
    const result = fn && only && others.length === 0 && (resultsOf(only)[0] ?? signatureOf(fn, "result")[0]?.name);
    if (!result) return undefined;
    const name = fn.field("name") ?? module.resolve(call.callee);
    const hops = name ? [{ holder: name, reference: call.callee, partial: false }] : [];
    return follow(module, { ...termOf(result, frameFor(fn, call.args, frame)), hops }, steps);
  }
  const holder = module.resolve(node);
  if (holder) return followVariable(module, holder, node, frame, steps);
  const [operand, field] = node.type === "selector_expression" && !module.qualifiedName(node) ? node.children : [];
  if (operand && field) return fieldOf(module, follow(module, termOf(operand, frame), steps), field.text, steps);
  return undefined;
}

function followVariable(module: GoModule, holder: GoNode, reference: GoNode, frame: Frame, steps: number): Term {
  const assigned = assignedTo(holder);
  const isZero = !assigned && (holder.parent?.type === "var_spec" || holder.parent?.parent?.role === "result");
  const initial: Term =
    frame.get(holder) ??
    (assigned?.result === 0
      ? termOf(assigned.value, frame)
      : { ...termOf(holder), state: isZero ? "zero" : "unknown" });
  const changes = holder.parent?.type === "const_spec" ? [] : changesTo(module, holder, reference, frame);
  const value = settle(module, initial, changes, steps);
  return { ...value, hops: [{ holder, reference, partial: false }, ...value.hops] };
}

/** The value that remains once those changes that replace it as a whole have run. */
function settle(module: GoModule, initial: Term, changes: readonly Change[], steps: number): Term {
  if (changes.length === 0 && initial.changes.length === 0) return follow(module, initial, steps);
  const index = changes.findLastIndex(({ kind, path }) => kind === "assign" && path.length === 0);
  const last = changes[index];
  if (last && !last.certain) return { ...initial, state: "unknown", changes };
  return follow(module, { ...(last?.value ?? initial), changes: changes.slice(index + 1) }, steps);
}

/** A field of a struct that has been followed. */
export function fieldOf(module: GoModule, struct: Term, name: string, steps = 0): Term {
  const isKeyed = !struct.state && bodyOf(struct.node) && elementsOf(struct.node).every(({ key }) => key);
  const element = isKeyed ? elementNamed(struct.node, name) : undefined;
  const initial: Term = element
    ? termOf(element.value, struct.frame)
    : { ...termOf(struct.node), state: isKeyed || struct.state === "zero" ? "zero" : "unknown" };
  const changes = struct.changes
    .filter(({ path }) => path[0] === name)
    .map((change) => ({ ...change, path: change.path.slice(1) }));
  const value = settle(module, initial, changes, steps);
  if (struct.hops.length === 0) return value;
  return { ...value, hops: [...struct.hops.map((hop) => ({ ...hop, partial: true })), ...value.hops] };
}

export function booleanValue(module: GoModule, term: Term): boolean | undefined {
  const { node, frame, state } = follow(module, term);
  if (state) return state === "zero" ? false : undefined;
  const negated = node.type === "unary_expression" && node.operator === "!" ? node.field("operand") : undefined;
  if (!negated) return node.type === "true" || node.type === "false" ? node.type === "true" : undefined;
  const inner = follow(module, termOf(negated, frame));
  const value = inner.node.type === "unary_expression" ? undefined : booleanValue(module, inner);
  return value === undefined ? undefined : !value;
}

export function stringValue(module: GoModule, term: Term, steps = 0): string | undefined {
  const { node, frame, state } = follow(module, term, steps);
  if (state) return undefined;
  const isCast = callOf(node)?.callee.text === "string";
  const operands = isCast ? callOf(node)?.args : node.type === "binary_expression" ? node.children : undefined;
  if (!operands) return stringOf(node);
  let text = "";
  for (const operand of operands) {
    const part = stringValue(module, termOf(operand, frame), steps + 1);
    if (part === undefined) return undefined;
    text += part;
  }
  return text;
}

/** The items of a slice literal that has been followed. */
export function itemsOf(module: GoModule, slice: Term): Term[] | undefined {
  if (slice.changes.length > 0 || slice.state)
    return slice.state === "zero" && slice.changes.length === 0 ? [] : undefined;
  return bodyOf(slice.node) && elementsOf(slice.node).map(({ value }) => follow(module, termOf(value, slice.frame)));
}
