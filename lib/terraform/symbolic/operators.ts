// Operators and the conditional expression.
import type { BinaryOperator } from "../../hcl/syntax/ast.ts";
import {
  type Amount,
  either,
  hiddenBy,
  isKnown,
  isPositive,
  knownNumber,
  minus,
  nameOfAmount,
  not,
  plus,
  times,
} from "./amount.ts";
import { anyElement, anyOf } from "./elements.ts";
import { identify } from "./identity.ts";
import {
  amountOf,
  boolFrom,
  choiceOf,
  collection,
  constant,
  isCollection,
  lengthOf,
  marked,
  marksOf,
  nullnessOf,
  numberFrom,
  opaque,
  outerMarks,
  resultOf,
  spread,
  truthOf,
  type SymbolicValue,
} from "./value.ts";

export function operate(operator: BinaryOperator, left: SymbolicValue, right: SymbolicValue): SymbolicValue {
  const result = marked(unmarkedResult(operator, left, right), spread(marksOf([left, right])));
  // Terraform keeps more digits of a fraction, so its text is not known.
  const isFraction = typeof result.constant === "number" && !Number.isInteger(result.constant);
  return isFraction ? { ...result, constant: undefined, isLiteral: undefined } : result;
}

function unmarkedResult(operator: BinaryOperator, left: SymbolicValue, right: SymbolicValue): SymbolicValue {
  switch (operator) {
    case "&&":
      return boolFrom(times(truthOf(left), truthOf(right)));
    case "||":
      return boolFrom(not(times(not(truthOf(left)), not(truthOf(right)))));
    case "==":
      return boolFrom(equality(left, right));
    case "!=":
      return boolFrom(not(equality(left, right)));
    case ">":
      return boolFrom(excess(left, right));
    case "<":
      return boolFrom(excess(right, left));
    case ">=":
      return boolFrom(not(excess(right, left)));
    case "<=":
      return boolFrom(not(excess(left, right)));
    case "+":
      return numberFrom(plus(amountOf(left), amountOf(right)));
    case "-":
      return numberFrom(minus(amountOf(left), amountOf(right)));
    case "*":
      return numberFrom(times(amountOf(left), amountOf(right)));
    default: {
      const [a, b] = [knownNumber(amountOf(left)), knownNumber(amountOf(right))];
      if (a === undefined || !b) return resultOf(operator, [left, right], "number");
      return constant(operator === "/" ? a / b : a % b);
    }
  }
}

function excess(left: SymbolicValue, right: SymbolicValue): Amount {
  const difference = minus(amountOf(left), amountOf(right));
  const name = identify("isPositive", [nameOfAmount(difference)]);
  return isPositive(difference) ?? truthOf(opaque(name, isKnown(difference)));
}

function equality(left: SymbolicValue, right: SymbolicValue): Amount {
  if (left.type === "null" || right.type === "null") return truthOf(isNullIn(left.type === "null" ? right : left));
  if (left.constant !== undefined && right.constant !== undefined) {
    return truthOf(constant(left.constant === right.constant));
  }
  const isFilled = left.type === "number" && right.constant === 0 ? isPositive(amountOf(left)) : undefined;
  return isFilled ? not(isFilled) : truthOf(resultOf(`${left.type}==${right.type}`, [left, right]));
}

/** `value == null`. A collection answers as soon as its length is known, anything else once all of it is. */
export function isNullIn(value: SymbolicValue): SymbolicValue {
  const nullness = nullnessOf(value);
  const canTell = value.isKnown || !isKnown(nullness) || (isCollection(value) && isKnown(lengthOf(value)));
  return boolFrom(canTell ? nullness : hiddenBy(nullness, value.id));
}

/** `condition ? whenTrue : whenFalse`. */
export function choose(condition: SymbolicValue, whenTrue: SymbolicValue, whenFalse: SymbolicValue): SymbolicValue {
  const marks = outerMarks(condition) | outerMarks(whenTrue) | outerMarks(whenFalse);
  if (mayBecomeSet(whenTrue, whenFalse) || mayBecomeSet(whenFalse, whenTrue))
    return marked({ ...resultOf("if", [condition, whenTrue, whenFalse]), marks }, marksOf([whenTrue, whenFalse]));
  const truth = truthOf(condition);
  const fixed = knownNumber(truth);
  if (fixed === undefined) {
    const value = marked(eitherValue(truth, whenTrue, whenFalse), marks);
    return isKnown(truth) ? choiceOf(value, () => [whenTrue, whenFalse]) : value;
  }
  const [taken, other] = fixed ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  if (taken.type !== "number" || other.type === "number" || other.type === "null") return marked(taken, marks);
  // The two results are given one type, even though only one is used.
  const unified = other.type === "string" && taken.constant !== undefined ? constant(String(taken.constant)) : taken;
  return marked({ ...unified, type: other.type === "string" ? "string" : "any" }, marks);
}

/** A tuple beside a set is converted to one, and loses its duplicates and its order. */
function mayBecomeSet(value: SymbolicValue, other: SymbolicValue): boolean {
  return value.type === "list" && other.type === "set" && (knownNumber(lengthOf(value)) ?? Infinity) > 1;
}

function eitherValue(truth: Amount, a: SymbolicValue, b: SymbolicValue): SymbolicValue {
  const id = identify("if", [nameOfAmount(truth), a.id, b.id]);
  const blend = (measure: (value: SymbolicValue) => Amount) => either(truth, measure(a), measure(b));
  const types = new Set([a.type, b.type].filter((type) => type !== "null"));
  const [type = "null"] = types.size < 2 ? types : [types.has("string") ? ("string" as const) : ("any" as const)];
  const whole = opaque(id, isKnown(truth) && a.isKnown && b.isKnown, type, marksOf([a, b]));
  const nullness = blend(nullnessOf);
  if (type === "bool") return { ...whole, nullness, truth: blend(truthOf) };
  if (type === "number" || type === "string") return { ...whole, nullness, amount: blend(amountOf) };
  if (!isCollection(whole)) return { ...whole, nullness, amount: blend(amountOf), length: blend(lengthOf) };
  const filled = [a, b].filter((value) => knownNumber(lengthOf(value)) !== 0);
  const merged = collection(id, type, blend(lengthOf), anyOf(filled.map(anyElement)));
  return { ...merged, ...whole, nullness, obscuredAt: a.obscuredAt ?? b.obscuredAt };
}
