// The functions whose result has a length that follows from their arguments.
import { ANY } from "../type-constraints.ts";
import { type Amount, amountVaries, exactly, hiddenBy, knownNumber, minus, ONE, sum, times } from "./amount.ts";
import { anyElement, anyEntry, anyOf, elementAt, partsOf } from "./elements.ts";
import { ANY_ELEMENT, identify } from "./identity.ts";
import { choose, operate } from "./operators.ts";
import { formatted } from "./text.ts";
import { convert, inTextOrder, toSet, withoutDuplicates } from "./types.ts";
import {
  amountOf,
  collection,
  constant,
  isCollection,
  lengthOf,
  listFrom,
  mapFrom,
  MAX_LISTED,
  numberFrom,
  opaque,
  opaqueElement,
  type SymbolicValue,
} from "./value.ts";

/** `result` is what is known of any function's result. Returning undefined settles for that. */
export type Rule = (
  args: readonly [SymbolicValue, ...SymbolicValue[]],
  result: SymbolicValue,
) => SymbolicValue | undefined;

export const collectionFunctions: Readonly<Record<string, Rule>> = {
  concat: concatenate,
  list: (items) => listFrom(items),
  tolist: ([list]) => convert(list, { type: "list", element: ANY }),
  tomap: ([map]) => convert(map, { type: "map", element: ANY }),
  toset: ([list]) => toSet(list),
  setunion: (lists, result) => toSet(concatenate(lists, result)),
  setsubtract: (sets) => narrowed(sets, false),
  setintersection: (sets) => narrowed(sets, true),
  flatten: ([list], result) => (isCollection(list) ? flatten(list, result.id) : undefined),
  reverse: ([list], { id }) => (list.items ? listFrom(list.items.toReversed()) : sameLength(id, list)),
  values: ([map], { id }) => (map.fields ? listFrom([...map.fields.values()]) : sameLength(id, map)),
  keys: ([map], { id }) =>
    map.fields
      ? listFrom([...map.fields.keys()].map(constant))
      : { ...collection(id, "list", lengthOf(map), anyEntry({ ...map, type: "map" }, id)[0]), isDistinct: true },

  sort([list], { id }) {
    if (list.items && list.isLiteral)
      return listFrom(inTextOrder(list.items.map((item) => convert(item, { type: "string" }))));
    const length = list.isKnown ? lengthOf(list) : hiddenBy(lengthOf(list), id);
    return collection(id, "list", length, opaqueElement(id, list.isKnown, "string"));
  },
  distinct: ([list]) => (list.items && list.isLiteral ? listFrom(withoutDuplicates(list.items)) : undefined),
  compact: ([list]) =>
    list.items && list.isLiteral ? listFrom(list.items.filter((item) => (item.constant ?? "") !== "")) : undefined,

  slice([list, from, to], { id }) {
    if (!from || !to) return undefined;
    const [start, end] = [knownNumber(amountOf(from)), knownNumber(amountOf(to))];
    if (Math.min(start ?? 0, end ?? 0) < 0 || (end ?? 0) > (knownNumber(lengthOf(list)) ?? Infinity)) return undefined;
    if (list.items && start !== undefined && end !== undefined) return listFrom(list.items.slice(start, end));
    return collection(id, "list", knownAfter(list, minus(amountOf(to), amountOf(from))), anyElement(list));
  },
  chunklist([list, chunk]) {
    const [items, size] = [itemsOf(list), chunk && knownNumber(amountOf(chunk))];
    if (!items || !size || size < 1) return undefined;
    const starts = upTo(Math.ceil(items.length / size)).map((index) => index * size);
    return listFrom(starts.map((start) => listFrom(items.slice(start, start + size))));
  },
  setproduct(lists, { id, isKnown }) {
    const areLists = lists.every(({ type }) => type === "list");
    if (!areLists && !isKnown) return undefined;
    const length = lists.map(lengthOf).reduce(times);
    if (!areLists && !lists.every(({ type }) => type === "set")) return undefined;
    return collection(id, areLists ? "list" : "set", length, listFrom(lists.map(anyElement)));
  },
  formatlist([format, ...args], { id, isKnown }) {
    if (!format.isKnown || args.some(({ type }) => type === "any" || (type === "set" && !isKnown))) return undefined;
    const lists = args.filter(isCollection);
    const rows = lists[0]?.items?.map((_, at) =>
      args.map((arg) => (isCollection(arg) ? elementAt(arg, constant(at)) : arg)),
    );
    const texts = rows?.map((row) => formatted([format, ...row]));
    if (texts?.every((text) => text !== undefined)) return listFrom(texts);
    const length = lists.reduce((known, list) => knownAfter(list, known), lists[0] ? lengthOf(lists[0]) : ONE);
    return collection(id, "list", length, opaqueElement(id, isKnown, "string"));
  },
  range(args, { id }) {
    const [from, to, step] = args.length === 1 ? [constant(0), ...args] : args;
    if (!to) return undefined;
    const span = minus(amountOf(to), amountOf(from));
    const [start, distance] = [knownNumber(amountOf(from)), knownNumber(span)];
    const stride = step ? knownNumber(amountOf(step)) : Math.sign(distance ?? 1) || 1;
    if (start !== undefined && distance !== undefined && stride && distance / stride <= MAX_RANGE) {
      return listFrom(upTo(Math.ceil(distance / stride)).map((index) => constant(start + index * stride)));
    }
    if (step || distance !== undefined) return undefined;
    return collection(id, "list", span, opaqueElement(id, true, "number"));
  },
  cidrsubnets: ([, ...sizes], { id, isKnown }) =>
    isKnown ? collection(id, "list", exactly(sizes.length), opaqueElement(id, true, "string")) : undefined,
  coalescelist: (lists) =>
    lists.reduceRight((rest, list) => choose(operate(">", numberFrom(lengthOf(list)), constant(0)), list, rest)),

  element([list, index]) {
    if (!index) return undefined;
    const [length, position] = [knownNumber(lengthOf(list)), knownNumber(amountOf(index))];
    if (length === 0) return undefined;
    // From Terraform 1.10 a negative index counts from the end. Before, it is an error.
    if (length !== undefined && position !== undefined)
      return elementAt(list, constant(((position % length) + length) % length));
    return elementAt(list, opaque(identify("wrapped", [index.id]), index.isKnown));
  },
  lookup([map, key, fallback]) {
    if (!map.fields || key?.constant === undefined) return undefined;
    const found = map.fields.get(String(key.constant)) ?? fallback;
    // With a default, Terraform answers only once it knows the whole map.
    return map.isKnown ? found : undefined;
  },
  zipmap([keys, values], { id }) {
    if (!values || !keys.isKnown) return undefined;
    const names = keys.isLiteral && knownNumber(lengthOf(values)) !== undefined ? keys.items : undefined;
    if (names) return mapFrom(names.map((name, at) => [String(name.constant), elementAt(values, constant(at))]));
    const length = lengthOf(keys.isDistinct ? keys : toSet(keys));
    return collection(id, "map", knownAfter(values, length), anyElement(values));
  },
  merge(maps) {
    const given = maps.filter(({ type }) => type !== "null");
    return given.every(({ fields }) => fields)
      ? mapFrom(given.flatMap(({ fields }) => [...(fields ?? [])]))
      : undefined;
  },
};

/** Terraform's own limit. */
const MAX_RANGE = 1024;

function upTo(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** The elements of a short list of fixed length, also where only what they have in common is known. */
function itemsOf(list: SymbolicValue): readonly SymbolicValue[] | undefined {
  const length = knownNumber(lengthOf(list)) ?? Infinity;
  if (list.items || list.type !== "list" || length > MAX_LISTED) return list.items;
  return upTo(length).map((index) => elementAt(list, constant(index)));
}

/** The first of some literal sets of strings, with only what all the others hold, or what none does. */
function narrowed(sets: readonly SymbolicValue[], keepsShared: boolean): SymbolicValue | undefined {
  const isPlain = ({ items, isLiteral }: SymbolicValue) => isLiteral && items?.every(({ type }) => type === "string");
  if (!sets.every(isPlain)) return undefined;
  const [first = [], ...others] = sets.map(({ items = [] }) => items.map((item) => String(item.constant)));
  const kept = first.filter((text) => others.every((other) => other.includes(text) === keepsShared));
  return toSet(listFrom(kept.map(constant)));
}

function sameLength(id: string, source: SymbolicValue): SymbolicValue {
  return collection(id, "list", lengthOf(source), anyElement(source));
}

/** `length`, which no plan knows before it knows that of `source`. */
function knownAfter(source: SymbolicValue, length: Amount): Amount {
  return [...lengthOf(source).waitsFor].reduce(hiddenBy, length);
}

function concatenate(lists: readonly SymbolicValue[], { id }: Pick<SymbolicValue, "id">): SymbolicValue {
  const length = sum(lists.map(lengthOf));
  const isListed = lists.every(({ items }) => items) && (knownNumber(length) ?? Infinity) <= MAX_LISTED;
  if (isListed) return listFrom(lists.flatMap(({ items }) => items ?? []));
  const filled = lists.filter((list) => knownNumber(lengthOf(list)) !== 0);
  return collection(id, "list", length, anyOf(filled.map(anyElement)));
}

/** Undefined if some leaf may turn out to be a list. */
function flatten(value: SymbolicValue, id: string): SymbolicValue | undefined {
  if (value.type === "any" || value.type === "error") return undefined;
  if (value.type !== "list" && value.type !== "set") return listFrom([value]);
  const parts = partsOf(value)?.map((part, index) => flatten(part, identify(id, [index])));
  if (parts) return parts.every((part) => part !== undefined) ? concatenate(parts, { id }) : undefined;
  const inner = value.element && flatten(value.element, identify(ANY_ELEMENT, [id]));
  if (!inner || amountVaries(lengthOf(inner))) return undefined;
  return collection(id, "list", times(lengthOf(value), lengthOf(inner)), anyElement(inner));
}
