// What the code shows of a value, in every run and on a plan from nothing.
import type { Document } from "../../hcl/syntax/document.ts";
import { lazy } from "../../core/lazy.ts";
import type { Span } from "../../core/source.ts";
import { type Amount, atom, exactly, isKnown, knownNumber, nameOfAmount, ONE, ZERO } from "./amount.ts";
import { ANY_ELEMENT, identify } from "./identity.ts";

/**
 * Tuples are lists and objects are maps. `error` comes of looking up a key, an index or an attribute that is not there.
 * Any other fault gives an unknown value, since a later version may accept it.
 */
export type Type = "string" | "number" | "bool" | "list" | "set" | "map" | "null" | "any" | "error";

export type Constant = string | number | boolean;

/** Bits that travel with a value. */
export const Mark = {
  /** Sensitive as a whole, so that its length is too. */
  sensitive: 1,
  /** It or some part of it is sensitive. */
  holdsSecret: 2,
  ephemeral: 4,
  /** It has an element for each instance of a resource. */
  followsInstances: 8,
  /** As the first two, where code that is not seen decides. */
  maybeSensitive: 16,
  mayHoldSecret: 32,
} as const;

export const SENSITIVE = Mark.sensitive | Mark.holdsSecret;
export const MAYBE_SENSITIVE = Mark.maybeSensitive | Mark.mayHoldSecret;

/** The marks that a collection takes from its elements. */
const INHERITED = Mark.holdsSecret | Mark.mayHoldSecret | Mark.ephemeral;

export interface SymbolicValue {
  /** Values with the same id are equal, up to Terraform's conversions. */
  readonly id: string;
  readonly type: Type;
  /** Whether a plan from nothing knows all of it. */
  readonly isKnown: boolean;
  readonly marks: number;
  /** The code fixes all of it. */
  readonly isLiteral?: boolean;
  readonly constant?: Constant;
  /** Where these four are absent, the functions of the same name make an atom. */
  readonly amount?: Amount;
  readonly truth?: Amount;
  readonly length?: Amount;
  readonly nullness?: Amount;
  /** The elements, where the code shows each one. Fields are sorted by key. */
  readonly items?: readonly SymbolicValue[];
  readonly fields?: ReadonlyMap<string, SymbolicValue>;
  /** What holds of every element, where it does not. */
  readonly element?: SymbolicValue;
  /** What it may be, where a condition or a key that the code leaves open picks one of several values. */
  readonly choices?: () => readonly SymbolicValue[] | undefined;
  /** No two elements are equal. */
  readonly isDistinct?: boolean;
  /** The attributes of a resource or the outputs of a module, worked out when asked for. */
  readonly member?: (name: string) => SymbolicValue;
  /** `member` speaks of any instance, and this is one of them. */
  readonly isOneOfMany?: boolean;
  /** Grows with the size of `items` and `fields`, and doubles with each level of nesting. */
  readonly weight?: number;
  /** The expression that first made the length unknown. */
  readonly obscuredAt?: Obstacle;
}

export interface Obstacle {
  readonly file: Document;
  readonly node: Span;
  /** It is a function, an argument or a type that the analysis does not know. */
  readonly isNotUnderstood?: boolean;
}

/** Heavier collections keep their length but not their elements, which bounds the work on any one value. */
const MAX_WEIGHT = 50_000;

/** Operations list no more elements than this, so that a long chain of them stays cheap. */
export const MAX_LISTED = 256;

export const NULL: SymbolicValue = {
  id: "null",
  type: "null",
  isKnown: true,
  isLiteral: true,
  marks: 0,
  length: ZERO,
  nullness: ONE,
};

export const FAILURE: SymbolicValue = { id: "error", type: "error", isKnown: false, marks: 0 };

export function opaque(id: string, known: boolean, type: Type = "any", marks = 0): SymbolicValue {
  return { id, type, isKnown: known, marks };
}

/** Stands for any one element of the collection named `whole`. */
export function opaqueElement(whole: string, known: boolean, type: Type = "any", marks = 0): SymbolicValue {
  return opaque(identify(ANY_ELEMENT, [whole]), known, type, marks);
}

/** Whether JavaScript holds all digits of a number, and spells it as Terraform does. */
export function isExact(number: number): boolean {
  return Number.isSafeInteger(number) || /^-?(?=.{3,16}$)\d+\.\d+$/.test(String(number));
}

export function constant(given: Constant): SymbolicValue {
  const value = typeof given === "string" ? given.normalize() : given;
  const type = typeof value === "string" ? "string" : typeof value === "number" ? "number" : "bool";
  const text = String(value);
  return {
    ...opaque(identify(type, [JSON.stringify(value)]), true, type),
    isLiteral: true,
    constant: value,
    nullness: ZERO,
    amount: /^-?\d+(?:\.\d+)?$/.test(text) ? exactly(Number(text)) : undefined,
    truth: text === "true" ? ONE : text === "false" ? ZERO : undefined,
  };
}

export function numberFrom(amount: Amount): SymbolicValue {
  const fixed = knownNumber(amount);
  if (fixed !== undefined) return constant(fixed);
  return { ...opaque(nameOfAmount(amount), isKnown(amount), "number"), amount, nullness: ZERO };
}

export function boolFrom(truth: Amount): SymbolicValue {
  const fixed = knownNumber(truth);
  if (fixed !== undefined) return constant(fixed !== 0);
  return { ...opaque(identify("bool", [nameOfAmount(truth)]), isKnown(truth), "bool"), truth, nullness: ZERO };
}

export function listFrom(items: readonly SymbolicValue[], type: "list" | "set" = "list"): SymbolicValue {
  return listedCollection(items, identify(type, idsOf(items)), type, { items });
}

export function mapFrom(entries: Iterable<readonly [string, SymbolicValue]>): SymbolicValue {
  const fields = new Map([...new Map(entries)].toSorted(([a], [b]) => compareText(a, b)));
  const names = Array.from(fields, ([key, { id }]) => JSON.stringify(key) + id);
  return listedCollection([...fields.values()], identify("map", names), "map", { fields });
}

function listedCollection(
  parts: readonly SymbolicValue[],
  id: string,
  type: Type,
  contents: Pick<SymbolicValue, "items" | "fields">,
): SymbolicValue {
  const weight = 1 + 2 * parts.reduce((total, part) => total + (part.weight ?? 1), 0);
  const known = parts.every((part) => part.isKnown);
  const marks = marksOf(parts) & INHERITED;
  const whole = { ...opaque(id, known, type, marks), length: exactly(parts.length), nullness: ZERO };
  if (weight > MAX_WEIGHT) return { ...whole, element: opaqueElement(id, known, "any", spread(marks)) };
  return { ...whole, ...contents, weight, isLiteral: parts.every((part) => part.isLiteral) };
}

/** A collection whose elements cannot be listed. */
export function collection(id: string, type: Type, length: Amount, element: SymbolicValue): SymbolicValue {
  const marks = element.marks & INHERITED;
  const weight = 1 + 2 * (element.weight ?? 1);
  const whole = { ...opaque(id, element.isKnown && isKnown(length), type, marks), length, nullness: ZERO };
  return weight > MAX_WEIGHT ? whole : { ...whole, element, weight };
}

/** The result of an operation of which only the operands are known. */
export function resultOf(operation: string, operands: readonly SymbolicValue[], type: Type = "any"): SymbolicValue {
  const known = operands.every((operand) => operand.isKnown);
  return opaque(identify(operation, idsOf(operands)), known, type, spread(marksOf(operands)));
}

const MAX_CHOICES = 64;

/** All that a value may be: its choices, or else just itself. */
export function possibleValues(value: SymbolicValue): readonly SymbolicValue[] {
  return value.choices?.()?.map((choice) => marked(choice, outerMarks(value))) ?? [value];
}

/** `whole`, which is known to be one of `values`. */
export function choiceOf(whole: SymbolicValue, values: () => readonly SymbolicValue[] | undefined): SymbolicValue {
  const choices = () => {
    const all = values()?.flatMap(possibleValues);
    return all && all.length <= MAX_CHOICES ? all : undefined;
  };
  return { ...whole, choices: lazy(choices, undefined) };
}

/** Applies an operation, and keeps track of what it gives for each choice of its operands. */
export function overChoices(
  operands: readonly SymbolicValue[],
  operation: (operands: readonly SymbolicValue[]) => SymbolicValue,
): SymbolicValue {
  const result = operation(operands);
  if (!operands.some(({ choices }) => choices) || (result.constant ?? result.items ?? result.fields) !== undefined)
    return result;
  return choiceOf(result, () => {
    const possible = operands.map((operand) => possibleValues(operand).map((one) => ({ ...one, choices: undefined })));
    if (possible.reduce((total, { length }) => total * length, 1) > MAX_CHOICES) return undefined;
    return possible
      .reduce<SymbolicValue[][]>((rows, values) => rows.flatMap((row) => values.map((value) => [...row, value])), [[]])
      .map(operation);
  });
}

export function marked(value: SymbolicValue, marks: number): SymbolicValue {
  return (value.marks | marks) === value.marks ? value : { ...value, marks: value.marks | marks };
}

export function marksOf(values: readonly SymbolicValue[]): number {
  return values.reduce((marks, value) => marks | value.marks, 0);
}

/** Most functions make their whole result sensitive if any part of an argument is. */
export function spread(marks: number): number {
  return marks | (marks & Mark.holdsSecret && Mark.sensitive) | (marks & Mark.mayHoldSecret && Mark.maybeSensitive);
}

/** The marks that a part takes from the whole. */
export function outerMarks({ marks }: SymbolicValue): number {
  const inner =
    (marks & Mark.sensitive ? 0 : Mark.holdsSecret) | (marks & Mark.maybeSensitive ? 0 : Mark.mayHoldSecret);
  return marks & ~inner;
}

export function hasMark(value: SymbolicValue, mark: number): boolean {
  return (value.marks & mark) !== 0;
}

export function idsOf(values: readonly SymbolicValue[]): string[] {
  return values.map(({ id }) => id);
}

export function amountOf(value: SymbolicValue): Amount {
  return value.amount ?? atom("number", value.id, value.isKnown);
}

export function truthOf(value: SymbolicValue): Amount {
  return value.truth ?? atom("isTrue", value.id, value.isKnown);
}

export function lengthOf(value: SymbolicValue): Amount {
  return value.length ?? atom("length", value.id, value.isKnown);
}

export function nullnessOf(value: SymbolicValue): Amount {
  return value.nullness ?? atom("isNull", value.id, value.isKnown);
}

export function isCollection({ type }: SymbolicValue): boolean {
  return type === "list" || type === "set" || type === "map";
}

/** Terraform orders keys by their bytes. */
export function compareText(a: string, b: string): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}
