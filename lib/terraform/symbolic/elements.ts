// Taking values out of collections.
import { lazy } from "../../core/lazy.ts";
import { entry } from "../../core/memo.ts";
import { type Amount, amountVaries, atom, type AtomKind, isKnown, knownNumber, ZERO } from "./amount.ts";
import { ANY_ELEMENT, identify, varies } from "./identity.ts";
import {
  choiceOf,
  constant,
  FAILURE,
  idsOf,
  lengthOf,
  listFrom,
  mapFrom,
  Mark,
  marked,
  marksOf,
  nullnessOf,
  opaque,
  opaqueElement,
  outerMarks,
  overChoices,
  spread,
  type SymbolicValue,
} from "./value.ts";

export type Entry = readonly [key: SymbolicValue, value: SymbolicValue];

/** What a `for` walks over, if the code shows each element. */
export function entriesOf({ type, items, fields }: SymbolicValue): Entry[] | undefined {
  if (fields) return Array.from(fields, ([key, value]) => [constant(key), value]);
  return items?.map((item, index) => [type === "set" ? item : constant(index), item]);
}

/** Stands for any one entry. `binder` tells apart two loops over the same collection. */
export function anyEntry(whole: SymbolicValue, binder: string): Entry {
  const id = identify(ANY_ELEMENT, [binder, whole.id]);
  const value = oneOf(anyElement(whole), id);
  if (whole.type === "set") return [value, value];
  const type = whole.type === "list" ? "number" : whole.type === "map" ? "string" : "any";
  const known = type === "any" ? whole.isKnown : isKnown(lengthOf(whole));
  return [{ ...opaque(identify("key", [id]), known, type), nullness: ZERO }, value];
}

export function partsOf({ items, fields }: SymbolicValue): readonly SymbolicValue[] | undefined {
  return items ?? (fields && [...fields.values()]);
}

export function anyElement(whole: SymbolicValue): SymbolicValue {
  const parts = partsOf(whole);
  if (parts) return anyOf(parts);
  const marks = spread(whole.marks & ~Mark.followsInstances);
  return whole.element ?? opaqueElement(whole.id, whole.isKnown, "any", marks);
}

/** What holds of each of the values. */
export function anyOf(values: readonly SymbolicValue[]): SymbolicValue {
  const [first = opaque(ANY_ELEMENT, true)] = values;
  if (values.every(({ id }) => id === first.id)) return marked(first, marksOf(values));
  const id = identify(ANY_ELEMENT, idsOf(values));
  const known = values.every((value) => value.isKnown);
  const type = values.every((value) => value.type === first.type) ? first.type : "any";
  const shared = (measure: (value: SymbolicValue) => Amount) =>
    new Set(values.map((value) => knownNumber(measure(value)))).size === 1 && knownNumber(measure(first)) !== undefined
      ? measure(first)
      : undefined;
  const common = {
    ...opaque(id, known, type, marksOf(values)),
    length: shared(lengthOf),
    nullness: shared(nullnessOf),
  };
  const members = values.flatMap(({ member }) => member ?? []);
  if (members.length === values.length) {
    // Choices between choices would ask for one attribute exponentially often.
    const asked = new Map<string, () => SymbolicValue>();
    const ask = (name: string) =>
      lazy(() => anyOf(members.map((member) => member(name))), opaque(partId(id, constant(name)), false));
    return { ...common, isOneOfMany: true, member: (name) => entry(asked, name, () => ask(name))() };
  }
  return common;
}

/** One particular value, named `id`, of those that `any` stands for. */
function oneOf(any: SymbolicValue, id: string): SymbolicValue {
  if (!varies(any.id)) return any;
  const part = (value: SymbolicValue, key: string | number) => oneOf(value, partId(id, constant(key)));
  const own = (kind: AtomKind, amount: Amount | undefined) =>
    amount && amountVaries(amount) ? atom(kind, id, isKnown(amount)) : amount;
  return {
    ...any,
    ...(any.items && listFrom(any.items.map(part))),
    ...(any.fields && mapFrom(Array.from(any.fields, ([key, value]) => [key, part(value, key)]))),
    id,
    type: any.type,
    marks: any.marks,
    amount: own("number", any.amount),
    truth: own("isTrue", any.truth),
    length: own("length", any.length),
    nullness: own("isNull", any.nullness),
    isOneOfMany: true,
  };
}

function partId(whole: string, key: SymbolicValue): string {
  return identify("at", [whole, key.constant === undefined ? key.id : JSON.stringify(String(key.constant))]);
}

/** `whole[key]` and `whole.key`. */
export function elementAt(whole: SymbolicValue, key: SymbolicValue): SymbolicValue {
  if (whole.type === "null" || whole.type === "error") return FAILURE;
  const marks = (outerMarks(whole) | key.marks) & ~Mark.followsInstances;
  const picked = overChoices([whole, key], ([one = whole, at = key]) =>
    one.type === "null" || one.type === "error"
      ? FAILURE
      : marked(unmarkedElementAt(one, at), outerMarks(one) & ~Mark.followsInstances),
  );
  const element = marked(picked, marks);
  return whole.obscuredAt?.isNotUnderstood ? { ...element, obscuredAt: whole.obscuredAt } : element;
}

function unmarkedElementAt(whole: SymbolicValue, key: SymbolicValue): SymbolicValue {
  const id = partId(whole.id, key);
  if (key.constant !== undefined) {
    const name = String(key.constant);
    if (whole.member) return whole.isOneOfMany ? oneOf(whole.member(name), id) : whole.member(name);
    if (whole.fields) return whole.fields.get(name) ?? FAILURE;
    if (whole.items) {
      const isIndex = whole.type === "list" && /^\d+$/.test(name);
      return isIndex ? (whole.items[Number(name)] ?? FAILURE) : opaque(id, false, "any", spread(whole.marks));
    }
  }
  const any = anyElement(whole);
  if (!key.isKnown || !isKnown(lengthOf(whole))) return opaque(id, false, any.type, any.marks);
  return (whole.items ?? whole.fields) ? choiceOf(oneOf(any, id), () => partsOf(whole)) : oneOf(any, id);
}
