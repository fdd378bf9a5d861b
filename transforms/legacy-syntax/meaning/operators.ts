// The operators of 0.11, which chose a type by their operands and converted to it.
import type { BinaryOperator } from "../../../lib/hcl/syntax/ast.ts";
import { quote } from "../../../lib/hcl/edit/layout.ts";
import { asOperand, convert, convertExactly, type Differences, type Term, type Want } from "./convert.ts";
import {
  BOOL,
  computed,
  has,
  isCollection,
  isOnly,
  mayBeZero,
  originOf,
  type Sort,
  unified,
  union,
  type LegacyValue,
} from "./value.ts";

/** Writes the operation with its operands as they have to be now. */
type Write = (value: LegacyValue, operands: readonly Term[]) => Term;

const COMPARED = "0.11 converted the right side of a comparison to the type of the left.";
const NUMERAL = /^-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?$/;

export function binary(
  operator: BinaryOperator,
  left: Term,
  right: Term,
  want: Want,
  write: Write,
  found: Differences,
): Term {
  if (operator === "==" || operator === "!=") return equality(operator === "==", left, right, write, found);
  const isLogical = operator === "&&" || operator === "||";
  const [a, b] = [
    convert(left, isLogical ? "bool" : "number", found),
    convert(right, isLogical ? "bool" : "number", found),
  ];
  if (isLogical) return write(BOOL, [a, b]);
  if (/[<>]/.test(operator)) return write(BOOL, [checkedPrecision(a, found), checkedPrecision(b, found)]);

  const isFloat = a.type === "float" || b.type === "float";
  const mayBeNegative = operator === "-" || a.mayBeNegative || b.mayBeNegative;
  const precision = isFloat ? precisionOf(operator, a, b) : undefined;
  const flipsZero = (zero: LegacyValue, other: LegacyValue) => mayBeZero(zero) && other.mayBeNegative;
  const hasSignedZero =
    a.hasSignedZero ||
    (/[*/]/.test(operator) &&
      (b.hasSignedZero || (operator === "/" ? b.mayBeNegative : flipsZero(a, b) || flipsZero(b, a))));
  const result = write(
    { ...computed(isFloat ? "float" : "int", "number"), mayBeNegative, precision, hasSignedZero, ...originOf([a, b]) },
    [a, b],
  );
  if (isFloat || operator !== "/") return result;
  if (a.isLiteral && b.isLiteral && Number(a.samples[0]) % Number(b.samples[0]) === 0) return result;
  const why = "0.11 divided whole numbers without a remainder.";
  if (!mayBeNegative && (want === "natural" || !result.isFromOutside))
    return found.rewrite(result, why, `floor(${result.code})`);
  // It rounded towards zero, which `floor` does not.
  const [dividend, divisor] = [asOperand(a), asOperand(b)];
  return found.rewrite(result, why, `(${dividend} - ${dividend} % ${divisor}) / ${divisor}`, "number", "as-operator");
}

/** 0.11 printed a float of seven digits with an exponent. */
export function isLarge({ samples }: LegacyValue): boolean {
  return samples.some((sample) => Math.abs(Number(sample)) >= 1e6);
}

function precisionOf(operator: BinaryOperator, a: LegacyValue, b: LegacyValue): LegacyValue["precision"] {
  const isExact = (operand: LegacyValue) =>
    (operand.precision ?? "exact") === "exact" &&
    operand.samples.every((text) => Number.isInteger(Number(text) * 1024));
  if (!isExact(a) || !isExact(b)) return "rounded";
  const largest = ({ samples }: LegacyValue) => Math.max(1, ...samples.map((text) => Math.abs(Number(text))));
  if (isLarge(a) || isLarge(b) || (operator === "*" && largest(a) * largest(b) >= 1e6)) return "quotient";
  const halves = !b.isComputed && b.samples.every((text) => Number.isInteger(Math.log2(Math.abs(Number(text)))));
  return operator !== "/" || halves ? "exact" : "quotient";
}

/** For a use in which the last digit can decide. */
export function checkedPrecision(term: Term, found: Differences): Term {
  return term.precision === "rounded" ? found.doubt(term, "0.11 rounded fractions to fewer digits") : term;
}

/** Where 0.11 wanted an int, it cut a float's fraction off. */
export function truncated(term: Term, found: Differences): Term {
  if (term.type !== "float" || !mayHaveFraction(term)) return term;
  const why = "0.11 cut the fraction off where it wanted a whole number.";
  const operand = asOperand(checkedPrecision(term, found));
  const code = term.mayBeNegative ? `(${operand} - ${operand} % 1)` : `floor(${term.code})`;
  return { ...found.rewrite(term, why, code), precision: undefined, isLiteral: false };
}

export function mayHaveFraction({ precision, samples }: LegacyValue): boolean {
  return precision !== undefined || samples.some((text) => text.includes("."));
}

function equality(isEqual: boolean, left: Term, right: Term, write: Write, found: Differences): Term {
  if (isCollection(left) || isCollection(right)) return write(BOOL, [left, right]);
  if (left.type !== "string") {
    const sort = left.type === "bool" ? "bool" : "number";
    const other = left.type === "int" ? truncated(right, found) : right;
    return write(
      BOOL,
      [left, other].map((side) => convertExactly(checkedPrecision(side, found), sort, found)),
    );
  }
  const [subject, literal] = left.isLiteral && !right.isLiteral ? [right, left] : [left, right];
  const [text = ""] = literal.samples;
  if (!literal.isLiteral) {
    const isAlike = (["number", "bool", "bit"] as const).some((sort) => isOnly(left, sort) && isOnly(right, sort));
    // What the code does not show is a string, unless the other side suggests more.
    const isText = [left, right].every((side) => isOnly(side, "string", "open", "unknown"));
    const sides = [left, right].map((side) => checkedPrecision(side, found));
    return write(BOOL, isAlike || isText ? sides : sides.map((side) => convert(side, "string", found)));
  }

  const ordered = (a: Term, b: Term) => write(BOOL, subject === left ? [a, b] : [b, a]);
  const literalAs = (sort: Sort) =>
    isOnly(literal, sort) ? literal : found.rewrite(literal, COMPARED, sort === "string" ? quote(text) : text, sort);
  const isBit = text === "0" || text === "1";
  const isWord = text === "true" || text === "false";
  if (isBit && has(subject, "bit") && isOnly(subject, "bit", "open")) {
    // From outside may come any text, and "true" was not equal to 1.
    const code = subject.isFromOutside
      ? `${isEqual ? "" : "!"}contains([${text === "1"}, ${text}, "${text}"], ${subject.code})`
      : (text === "1") === isEqual
        ? `tobool(${subject.code})`
        : `!${asOperand(subject)}`;
    return found.rewrite(ordered(subject, literal), COMPARED, code);
  }
  // The sorts whose values may have had this text, or have it now.
  const rivals: Sort[] = [
    ...(NUMERAL.test(text) ? (["number", "open", "unknown"] as const) : []),
    ...(isWord ? (["bool", "bitText", "unknown"] as const) : []),
    ...(isBit ? (["bit", "bitText"] as const) : []),
  ];
  if (!has(subject, ...rivals)) return ordered(subject, literalAs("string"));
  const sort = isWord ? "bool" : "number";
  if (isOnly(subject, sort)) return ordered(checkedPrecision(subject, found), literalAs(sort));
  return ordered(convert(subject, "string", found), literalAs("string"));
}

/** Both branches took the type of the first, or of the second if the first was a string. */
export function branches(
  first: Term,
  second: Term,
  want: Want,
  found: Differences,
): { value: LegacyValue; terms: Term[] } {
  const type = first.type === "string" ? second.type : first.type;
  let terms = [first, type === "int" ? truncated(second, found) : second];
  const each = (change: (term: Term) => Term) => void (terms = terms.map(change));
  if (type === "bool")
    each((term) => (want === "bool" ? convert(term, want, found) : convertExactly(term, "bool", found)));
  else if (type === "int" || type === "float") each((term) => convert(term, "number", found));
  if (type === "string" || terms.every(({ isLiteral }) => isLiteral)) each((term) => convert(term, want, found));

  // A bool and a number have no common type, and a bare `true` beside a string becomes "true".
  const some = (...sorts: Sort[]) => terms.some((term) => has(term, ...sorts));
  const differ = !terms.every((term) => isOnly(term, "bit", "open"));
  if (type === "string" && some("bit") && differ && want !== "bool") each((term) => convert(term, "text", found));
  if (some("bool") && some("number")) each((term) => (has(term, "bool") ? convert(term, "string", found) : term));
  const value = union(terms);
  const isString = terms.some((term) => !isCollection(term) && isOnly(term, "string"));
  return {
    value: { ...(isString && !some("bit", "bitText") ? { ...value, sorts: ["string"] } : unified(value)), type },
    terms,
  };
}
