// Works out what can be said of an expression without running Terraform.
import type {
  Call,
  Expression,
  ForExpression,
  ObjectExpression,
  Step,
  Template,
  Traversal,
} from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { keyOf, soleInterpolation, unwrap } from "../../hcl/syntax/query.ts";
import { builtInOf } from "../functions.ts";
import { type Referent, referentOf } from "../references.ts";
import {
  type Amount,
  amountVaries,
  atom,
  hiddenBy,
  isKnown,
  knownNumber,
  minus,
  not,
  sum,
  times,
  ZERO,
} from "./amount.ts";
import { anyElement, anyEntry, anyOf, elementAt, entriesOf, type Entry } from "./elements.ts";
import { callFunction } from "./functions.ts";
import { identify } from "./identity.ts";
import { choose, operate } from "./operators.ts";
import {
  amountOf,
  boolFrom,
  collection,
  constant,
  FAILURE,
  idsOf,
  isCollection,
  isExact,
  lengthOf,
  listFrom,
  mapFrom,
  marked,
  marksOf,
  MAYBE_SENSITIVE,
  NULL,
  nullnessOf,
  numberFrom,
  opaque,
  outerMarks,
  overChoices,
  resultOf,
  spread,
  truthOf,
  type SymbolicValue,
} from "./value.ts";

export interface Context {
  readonly file: Document;
  /** Tells apart the places in which one expression is evaluated. */
  readonly id: string;
  /** The symbols of the enclosing `for` expressions, and `count` or `each`. */
  readonly symbols: ReadonlyMap<string, SymbolicValue>;
  /** How many times the enclosing `for` expressions evaluate this one. */
  readonly repeats?: number;
  resolve(address: string): SymbolicValue;
  /** Whether the code has to run on a version older than this one. */
  runsBelow(version: string): boolean;
}

/** Nested loops that would run more often are evaluated once, for any element. */
const MAX_REPEATS = 10_000;

export function evaluate(node: Expression, context: Context): SymbolicValue {
  const value = valueOf(node, context);
  const mayBeList = isCollection(value) || value.type === "any";
  if (value.obscuredAt || !mayBeList || isKnown(lengthOf(value))) return value;
  return { ...value, obscuredAt: { file: context.file, node } };
}

function valueOf(node: Expression, context: Context): SymbolicValue {
  const inner = (child: Expression) => evaluate(child, context);
  switch (node.kind) {
    case "literal":
      if (typeof node.value === "number" && !isExact(node.value)) return uniqueValue(node, context, true);
      return node.value === null ? NULL : constant(node.value);
    case "variable":
      return context.symbols.get(node.name) ?? uniqueValue(node, context);
    case "parentheses":
      return inner(node.inner);
    case "template":
      return templateValue(node, context);
    case "traversal":
      return traversalValue(node, context);
    case "call":
      return callValue(node, context);
    case "tuple":
      return listFrom(node.items.map(inner));
    case "object":
      return objectValue(node, context);
    case "for":
      return overChoices([inner(node.collection)], ([source = NULL]) => forValue(node, source, context));
    case "conditional":
      return choose(inner(node.condition), inner(node.whenTrue), inner(node.whenFalse));
    case "binary":
      return operate(node.operator, inner(node.left), inner(node.right));
    case "unary": {
      const operand = inner(node.operand);
      const result =
        node.operator === "!" ? boolFrom(not(truthOf(operand))) : numberFrom(minus(ZERO, amountOf(operand)));
      return marked(result, operand.marks);
    }
  }
}

/** A value that equals no other expression's. */
function uniqueValue(node: Expression, { id, file, symbols }: Context, known = false): SymbolicValue {
  return opaque(identify("here", [id, JSON.stringify(file.path), node.start, ...idsOf([...symbols.values()])]), known);
}

function templateValue(node: Template, context: Context): SymbolicValue {
  const sole = soleInterpolation(node);
  if (sole) return evaluate(sole, context);
  const parts = node.parts.map((part) => {
    if (part.kind === "text") return constant(part.value);
    return part.expression ? evaluate(part.expression, context) : NULL;
  });
  const isPlain =
    node.form !== "indented" &&
    node.parts.every(
      (part) => part.kind === "text" || (part.kind !== "directive" && !part.stripsBefore && !part.stripsAfter),
    );
  if (isPlain && parts.every((part) => part.constant !== undefined)) {
    return marked(constant(parts.map((part) => part.constant).join("")), marksOf(parts));
  }
  return { ...resultOf(isPlain ? "text" : uniqueValue(node, context).id, parts, "string"), nullness: ZERO };
}

function referentIn(node: Traversal, { symbols }: Context): Referent | undefined {
  return node.source.kind !== "variable" || symbols.has(node.source.name) ? undefined : referentOf(node);
}

function traversalValue(node: Traversal, context: Context): SymbolicValue {
  const referent = referentIn(node, context);
  if (referent) return follow(context.resolve(referent.address), referent.rest, context);
  return follow(evaluate(node.source, context), node.steps, context);
}

/** The steps that a splat applies to each element, given the steps after it. */
export function splatSteps(isDotted: boolean, after: readonly Step[]): readonly Step[] {
  const end = isDotted
    ? after.findIndex((step) => step.kind !== "attribute" && !(step.kind === "index" && step.dotted))
    : -1;
  return end < 0 ? after : after.slice(0, end);
}

function follow(start: SymbolicValue, steps: readonly Step[], context: Context): SymbolicValue {
  let value = start;
  for (const [index, step] of steps.entries()) {
    if (step.kind === "splat") {
      const each = splatSteps(step.dotted, steps.slice(index + 1));
      const list = splat(value, (element) => follow(element, each, context));
      return follow(list, steps.slice(index + 1 + each.length), context);
    }
    value = elementAt(value, step.kind === "attribute" ? constant(step.name) : evaluate(step.key, context));
  }
  return value;
}

function splat(source: SymbolicValue, pick: (element: SymbolicValue) => SymbolicValue): SymbolicValue {
  if (source.type === "null") return listFrom([]);
  if (source.items) return marked(listFrom(source.items.map(pick)), outerMarks(source));
  if (source.member && knownNumber(nullnessOf(source)) !== 0) {
    const only = pick(source);
    const id = identify("splat", [source.id, only.id]);
    return marked(collection(id, "list", not(nullnessOf(source)), only), outerMarks(source));
  }
  if (source.member || source.isLiteral) return listFrom([pick(source)]);
  const element = pick(anyElement(source));
  const id = identify("splat", [source.id, element.id]);
  // Anything but a list gives one element or none, depending on whether it is null.
  const isList = source.type === "list" || source.type === "set";
  const list = collection(id, "list", isList ? lengthOf(source) : atom("length", id, source.isKnown), element);
  return { ...marked(list, outerMarks(source)), obscuredAt: source.obscuredAt };
}

/** Their results depend on marks, which the id of a value leaves out. */
const READS_MARKS = new Set(["issensitive", "ephemeralasnull"]);

function callValue(written: Call, context: Context): SymbolicValue {
  const node = { ...written, name: written.name.replace(/^core::/, "") };
  const builtIn = builtInOf(node);
  const args = node.args.map((arg) => evaluate(arg, context));
  const unique = () => marked(uniqueValue(node, context), spread(marksOf(args)));
  if (!builtIn)
    return { ...marked(unique(), MAYBE_SENSITIVE), obscuredAt: { file: context.file, node, isNotUnderstood: true } };
  if (builtIn.impure) return { ...unique(), type: "string" };
  if (READS_MARKS.has(node.name) || (node.name === "try" && node.expands)) return unique();
  if (node.name === "try") return tryValue(node, args, context);
  if (args.some(({ type }) => type === "error") && node.name !== "can") return FAILURE;
  // Terraform 0.12 merges nothing until it knows every value.
  if (node.name === "merge" && args.some((arg) => !arg.isKnown) && context.runsBelow("0.13"))
    return resultOf("merge", args, "map");
  const last = args.at(-1);
  if (node.expands && !last?.items) return resultOf(`${node.name}...`, args);
  const expanded = node.expands && last?.items?.map((item) => marked(item, outerMarks(last)));
  const result = overChoices(expanded ? [...args.slice(0, -1), ...expanded] : args, (given) =>
    callFunction(node, given),
  );
  const obscured = isKnown(lengthOf(result)) ? undefined : args.find((arg) => isCollection(arg) && arg.obscuredAt);
  return obscured ? { ...result, obscuredAt: obscured.obscuredAt } : result;
}

/** The result of `try` is unknown until the plan knows all of the first argument that works. */
function tryValue(node: Call, args: readonly SymbolicValue[], context: Context): SymbolicValue {
  const index = args.findIndex(({ type }) => type !== "error");
  const [value, written] = [args[index], node.args[index]];
  if (!value || !written) return FAILURE;
  const isTaken = value.isKnown && (index === args.length - 1 || cannotFail(written, context));
  return isTaken ? value : { ...resultOf("try", args.slice(index)), obscuredAt: value.obscuredAt };
}

/** A value says what an expression gives if it works, so even a literal one does not show that it does. */
function cannotFail(written: Expression, context: Context): boolean {
  const node = unwrap(written);
  const all = (nodes: readonly Expression[]) => nodes.every((child) => cannotFail(child, context));
  switch (node.kind) {
    case "literal":
      return true;
    case "unary":
      return node.operator === "-" && node.operand.kind === "literal" && typeof node.operand.value === "number";
    case "variable":
      return context.symbols.has(node.name);
    case "template":
      return node.parts.every(({ kind }) => kind === "text");
    case "tuple":
      return all(node.items);
    case "object":
      return node.items.every(({ key, value }) => keyOf({ key }) !== undefined && cannotFail(value, context));
    case "traversal": {
      const referent = referentIn(node, context);
      if (!referent && !cannotFail(node.source, context)) return false;
      let value = referent ? context.resolve(referent.address) : evaluate(node.source, context);
      return (referent?.rest ?? node.steps).every((step) => {
        if (step.kind === "splat" || (step.kind === "index" && !cannotFail(step.key, context))) return false;
        const key = step.kind === "attribute" ? constant(step.name) : evaluate(step.key, context);
        const isListed = (value.fields ?? value.items ?? value.member) && knownNumber(nullnessOf(value)) === 0;
        value = elementAt(value, key);
        return isListed && key.constant !== undefined && value.type !== "error";
      });
    }
    case "call": {
      if ((node.name !== "length" && node.name !== "element") || node.expands || !all(node.args)) return false;
      const [list, index] = node.args.map((arg) => evaluate(arg, context));
      if (!list || !isCollection(list) || knownNumber(nullnessOf(list)) !== 0) return false;
      const position = index?.constant;
      const isIndex = Number.isInteger(position) && (Number(position) >= 0 || !context.runsBelow("1.10"));
      return node.name === "length" || (isIndex && list.type === "list" && Boolean(list.items?.length));
    }
    default:
      return false;
  }
}

function objectValue(node: ObjectExpression, context: Context): SymbolicValue {
  const entries = node.items.map(({ key, value }): Entry => [
    key.kind === "variable" ? constant(key.name) : evaluate(key, context),
    evaluate(value, context),
  ]);
  return mapOfEntries(entries) ?? resultOf("object", entries.flat(), "map");
}

function mapOfEntries(entries: readonly Entry[]): SymbolicValue | undefined {
  if (entries.some(([key]) => key.constant === undefined)) return undefined;
  const map = mapFrom(entries.map(([key, value]) => [String(key.constant), value]));
  return marked(map, spread(marksOf(entries.map(([key]) => key))));
}

interface Iteration {
  readonly key: SymbolicValue;
  readonly value: SymbolicValue;
  readonly condition: SymbolicValue;
}

function forValue(node: ForExpression, source: SymbolicValue, context: Context): SymbolicValue {
  const listed = entriesOf(source);
  const repeats = (context.repeats ?? 1) * (listed?.length ?? 1);
  const entries = repeats <= MAX_REPEATS ? listed : undefined;
  const iterationFor = (entry: Entry): Iteration => {
    const bound = node.symbols.map(({ name }, index): [string, SymbolicValue] => [
      name,
      entry.at(index - node.symbols.length) ?? NULL,
    ]);
    const inner = {
      ...context,
      symbols: new Map([...context.symbols, ...bound]),
      repeats: entries ? repeats : context.repeats,
    };
    const optional = (child: Expression | undefined) => (child ? evaluate(child, inner) : constant(true));
    return { key: optional(node.key), value: evaluate(node.value, inner), condition: optional(node.condition) };
  };
  const iterations = (entries ?? [anyEntry(source, String(context.symbols.size))]).map(iterationFor);
  const marks = outerMarks(source) | spread(marksOf(iterations.flatMap(({ key, condition }) => [key, condition])));
  const kept = iterations.filter(({ condition }) => knownNumber(truthOf(condition)) !== 0);
  const result = (entries && listedResult(node, kept)) ?? unlistedResult(node, source, kept, entries !== undefined);
  return { ...marked(result, marks), obscuredAt: source.obscuredAt };
}

function listedResult(node: ForExpression, iterations: readonly Iteration[]): SymbolicValue | undefined {
  if (node.grouped || iterations.some(({ condition }) => knownNumber(truthOf(condition)) !== 1)) return undefined;
  return node.key
    ? mapOfEntries(iterations.map(({ key, value }) => [key, value]))
    : listFrom(iterations.map(({ value }) => value));
}

function unlistedResult(
  node: ForExpression,
  source: SymbolicValue,
  iterations: readonly Iteration[],
  isListed: boolean,
): SymbolicValue {
  const operands = iterations.flatMap(({ key, value, condition }) => [key, value, condition]);
  const whole = resultOf(node.grouped ? "groups" : "for", [source, ...operands], node.key ? "map" : "list");
  if (node.grouped) return whole;
  const passing = sum(iterations.map(({ condition }) => truthOf(condition)));
  const filtered = (): Amount => {
    const id = identify("filter", idsOf([source, ...iterations.map(({ condition }) => condition)]));
    return atom("length", id, isKnown(passing) && isKnown(lengthOf(source)));
  };
  const length = isListed ? passing : amountVaries(passing) ? filtered() : times(lengthOf(source), passing);
  const shown = iterations.every(({ key }) => key.isKnown) ? length : hiddenBy(length, whole.id);
  return collection(whole.id, whole.type, shown, anyOf(iterations.map(({ value }) => value)));
}
