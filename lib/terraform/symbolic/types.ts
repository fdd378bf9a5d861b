// What converting a value to a type constraint does.
import type { Expression } from "../../hcl/syntax/ast.ts";
import type { Constraint } from "../type-constraints.ts";
import { exactly, knownNumber } from "./amount.ts";
import { anyElement, anyOf, elementAt } from "./elements.ts";
import { choose, isNullIn } from "./operators.ts";
import {
  amountOf,
  collection,
  compareText,
  constant,
  lengthOf,
  listFrom,
  mapFrom,
  marked,
  NULL,
  overChoices,
  resultOf,
  spread,
  truthOf,
  type SymbolicValue,
} from "./value.ts";

/** `evaluate` gives the defaults of optional attributes. */
export function convert(
  value: SymbolicValue,
  to: Constraint,
  evaluate: (node: Expression) => SymbolicValue = () => NULL,
): SymbolicValue {
  return to.type === "any" ? value : overChoices([value], ([one = value]) => convertOne(one, to, evaluate));
}

function convertOne(
  value: SymbolicValue,
  to: Constraint,
  evaluate: (node: Expression) => SymbolicValue,
): SymbolicValue {
  if (value.type === "null" || value.type === "error") return value;
  // The parts of a structure that is unknown as a whole cannot be walked over.
  const isHidden = !value.isKnown && !value.items && !value.fields && !value.member;
  if (isHidden && (to.type === "object" || to.type === "tuple")) return value;
  const keepingIdentity = (converted: SymbolicValue): SymbolicValue => ({
    ...marked(converted, value.marks),
    id: value.id,
    isKnown: value.isKnown,
    nullness: value.nullness,
    obscuredAt: value.obscuredAt,
  });
  switch (to.type) {
    case "any":
      return value;
    case "string":
    case "number":
    case "bool":
      return toPrimitive(value, to.type);
    case "tuple":
      return keepingIdentity({
        ...listFrom(to.elements.map((element, index) => convert(elementAt(value, constant(index)), element, evaluate))),
        length: value.length,
      });
    case "object":
      return keepingIdentity(
        mapFrom(
          Array.from(to.attributes, ([name, { constraint, fallback }]) => {
            const found = elementAt(value, constant(name));
            const given = found.type === "error" ? NULL : found;
            const filled = fallback ? choose(isNullIn(given), evaluate(fallback), given) : given;
            return [name, convert(filled, constraint, evaluate)];
          }),
        ),
      );
    case "list":
    case "set":
    case "map": {
      const type = to.type === "set" && value.type !== "set" ? "list" : to.type;
      const converted = keepingIdentity(mapElements(value, type, (part) => convert(part, to.element, evaluate)));
      return to.type === "set" ? { ...toSet(converted), nullness: value.nullness } : converted;
    }
  }
}

function mapElements(
  value: SymbolicValue,
  type: "list" | "set" | "map",
  change: (part: SymbolicValue) => SymbolicValue,
): SymbolicValue {
  if (value.items && type !== "map") return listFrom(value.items.map(change), type);
  if (value.fields && type === "map") return mapFrom(Array.from(value.fields, ([key, part]) => [key, change(part)]));
  return collection(value.id, type, lengthOf(value), change(anyElement(value)));
}

function toPrimitive(value: SymbolicValue, type: "string" | "number" | "bool"): SymbolicValue {
  if (value.type === type) return value;
  if (value.constant === undefined) return { ...value, type };
  if (type === "string") return marked(constant(String(value.constant)), value.marks);
  const number = knownNumber(type === "number" ? amountOf(value) : truthOf(value));
  if (number === undefined) return resultOf(type, [value], type);
  return marked(constant(type === "number" ? number : number !== 0), value.marks);
}

/** A set drops duplicates, so its length is unknown for as long as two elements might turn out equal. */
export function toSet(value: SymbolicValue): SymbolicValue {
  if (value.type === "set" || value.type === "null") return value;
  const marks = spread(value.marks);
  const set = resultOf("toset", [value], "set");
  if (value.items && value.items.length < 2) return marked(listFrom(value.items, "set"), marks);
  if (!value.items || !value.isLiteral) {
    return marked(collection(set.id, "set", lengthOf(set), anyElement(value)), marks);
  }
  const items = withoutDuplicates(value.items);
  if (items.every(({ type }) => type === "string")) return marked(listFrom(inTextOrder(items), "set"), marks);
  if (items.every(({ type }) => type === "number")) {
    const ascending = items.toSorted((a, b) => Number(a.constant) - Number(b.constant));
    return marked(listFrom(ascending, "set"), marks);
  }
  return marked(collection(set.id, "set", exactly(items.length), anyOf(items)), marks);
}

/** For literals. Terraform first gives the elements one type, so `1` and `"1"` are the same. */
export function withoutDuplicates(items: readonly SymbolicValue[]): SymbolicValue[] {
  const keyOfItem = (item: SymbolicValue) => (item.constant === undefined ? contentsOf(item) : `=${item.constant}`);
  return [...new Map(items.map((item) => [keyOfItem(item), item])).values()];
}

/** Unlike the id, this follows conversions, which may drop attributes. */
function contentsOf({ constant: fixed, items, fields }: SymbolicValue): string {
  const parts = items?.map(contentsOf) ?? (fields && Array.from(fields, ([key, part]) => [key, contentsOf(part)]));
  return parts ? `[${parts.join()}]` : JSON.stringify(fixed === undefined ? null : String(fixed));
}

export function inTextOrder(items: readonly SymbolicValue[]): SymbolicValue[] {
  return items.toSorted((a, b) => compareText(String(a.constant), String(b.constant)));
}
