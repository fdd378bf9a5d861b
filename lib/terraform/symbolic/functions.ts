// Evaluates calls. A function of the table without a rule is known if its arguments are, and equal for equal arguments.
import type { Call } from "../../hcl/syntax/ast.ts";
import { builtInOf } from "../functions.ts";
import { knownNumber, ZERO } from "./amount.ts";
import { collectionFunctions, type Rule } from "./collection-functions.ts";
import { partsOf } from "./elements.ts";
import { choose, isNullIn, operate } from "./operators.ts";
import { constantsIn, formatted, subnetOf } from "./text.ts";
import { convert } from "./types.ts";
import {
  amountOf,
  type Constant,
  constant,
  lengthOf,
  listFrom,
  Mark,
  marked,
  numberFrom,
  outerMarks,
  resultOf,
  SENSITIVE,
  type SymbolicValue,
} from "./value.ts";

const scalarFunctions: Readonly<Record<string, Rule>> = {
  length: ([value]) => (value.type === "null" ? undefined : numberFrom(lengthOf(value))),
  tostring: ([value]) => convert(value, { type: "string" }),
  tonumber: ([value]) => convert(value, { type: "number" }),
  tobool: ([value]) => convert(value, { type: "bool" }),
  sensitive: ([value]) => marked(value, SENSITIVE),
  coalesce: (values) => values.reduceRight((rest, value) => choose(isBlank(value), rest, value)),

  min: ofNumbers(Math.min),
  max: ofNumbers(Math.max),
  abs: ofNumbers(Math.abs),
  ceil: ofNumbers(Math.ceil),
  floor: ofNumbers(Math.floor),
  lower: ofPlainText((text) => text.toLowerCase()),
  upper: ofPlainText((text) => text.toUpperCase()),
  trimspace: ofPlainText((text) => text.trim()),
  trimprefix: ofPlainText((text, start) => (text.startsWith(start) ? text.slice(start.length) : text)),
  trimsuffix: ofPlainText((text, end) => (text.endsWith(end) ? text.slice(0, text.length - end.length) : text)),
  cidrsubnet: subnetOf,
  startswith: ofPlainText((text, start) => text.startsWith(start)),
  endswith: ofPlainText((text, end) => text.endsWith(end)),
  strcontains: ofPlainText((text, part) => text.includes(part)),
  replace: ofPlainText((text, old, substitute) =>
    old === "" || old.startsWith("/") ? undefined : text.split(old).join(substitute),
  ),
  split([separator, text]) {
    if (!separator.constant || text?.constant === undefined) return undefined;
    return listFrom(String(text.constant).split(String(separator.constant)).map(constant));
  },
  join([separator, list, more]) {
    const parts = list?.items && constantsIn(list.items);
    return parts && !more && separator.isLiteral ? constant(parts.join(String(separator.constant))) : undefined;
  },
  contains([list, wanted]) {
    const parts = list.items && constantsIn(list.items);
    const isComparable =
      wanted?.constant !== undefined && parts?.every((part) => typeof part === typeof wanted.constant);
    return isComparable ? constant(parts?.includes(wanted.constant) ?? false) : undefined;
  },
  format: formatted,
};

const rules = new Map(Object.entries({ ...collectionFunctions, ...scalarFunctions }));

export function callFunction(call: Call, args: readonly SymbolicValue[]): SymbolicValue {
  const { name } = call;
  const [first, ...rest] = args;
  if (name === "nonsensitive" && first) {
    const wasWhole = first.marks & Mark.sensitive;
    return { ...first, marks: first.marks & ~(wasWhole && !holdsMarkedParts(first) ? SENSITIVE : Mark.sensitive) };
  }
  const { gives = "any", marks } = builtInOf(call) ?? {};
  const type = gives === "collection" ? "any" : gives;
  const result = { ...resultOf(name, args, type), nullness: type === "any" ? undefined : ZERO };
  // A template may call `timestamp` or `uuid`.
  if (name === "templatefile" || name === "templatestring") return { ...result, isKnown: false };
  const exact = first && rules.get(name)?.([first, ...rest], result);
  if (!exact) return result;
  return marked(exact, marks === "outer" ? args.reduce((all, arg) => all | outerMarks(arg), 0) : result.marks);
}

function holdsMarkedParts(whole: SymbolicValue): boolean {
  return [...(partsOf(whole) ?? []), whole.element].some((part) => part && part.marks & Mark.holdsSecret);
}

/** What `coalesce` passes over. */
function isBlank(value: SymbolicValue): SymbolicValue {
  const mayBeText = value.type === "string" && !value.amount;
  return mayBeText ? operate("||", isNullIn(value), operate("==", value, constant(""))) : isNullIn(value);
}

function ofNumbers(compute: (...numbers: number[]) => number): Rule {
  return (args) => {
    const numbers = args.map((arg) => knownNumber(amountOf(arg)));
    return numbers.every((number) => number !== undefined) ? constant(compute(...numbers)) : undefined;
  };
}

/** Go and JavaScript agree on ASCII. */
function ofPlainText(compute: (...texts: string[]) => Constant | undefined): Rule {
  return (args) => {
    const texts = args.map((arg) => arg.constant);
    const arePlain = texts.every((text): text is string => typeof text === "string" && /^[ -~]*$/.test(text));
    const result = arePlain && texts.length === compute.length ? compute(...texts) : undefined;
    return result === undefined ? undefined : constant(result);
  };
}
