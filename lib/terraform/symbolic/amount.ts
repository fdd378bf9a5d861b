// Symbolic numbers: polynomials over what the code does not fix. A condition is an amount that is 0 or 1.
import { identify, varies } from "./identity.ts";

export interface Amount {
  /** The coefficient of each product of atoms. The empty product is the constant term. */
  readonly terms: ReadonlyMap<string, number>;
  /** The atoms that a plan from nothing may not know. They stay here even if their terms cancel. */
  readonly waitsFor: ReadonlySet<string>;
}

/** What an atom says of a value. The kinds that start with `is` are conditions. */
export type AtomKind = "number" | "length" | "isTrue" | "isNull" | "isFilled";

const TIMES = "\n";
const MAX_TERMS = 64;
const NOTHING: ReadonlySet<string> = new Set();

export function exactly(value: number): Amount {
  return { terms: new Map(value === 0 ? [] : [["", value]]), waitsFor: NOTHING };
}

export const ZERO = exactly(0);
export const ONE = exactly(1);

export function atom(kind: AtomKind, subject: string, isKnown: boolean): Amount {
  const name = `${kind}:${subject}`;
  return { terms: new Map([[name, 1]]), waitsFor: isKnown ? NOTHING : new Set([name]) };
}

/** The same amount, but hidden from a plan for as long as `subject` is. */
export function hiddenBy(amount: Amount, subject: string): Amount {
  return { ...amount, waitsFor: new Set([...amount.waitsFor, subject]) };
}

export function isKnown({ waitsFor }: Amount): boolean {
  return waitsFor.size === 0;
}

/** The number, if it is the same in every run, whether or not a plan can tell. */
export function numberIn({ terms }: Amount): number | undefined {
  return terms.size === 0 ? 0 : terms.size === 1 ? terms.get("") : undefined;
}

/** The number, if every plan knows it. */
export function knownNumber(amount: Amount): number | undefined {
  return isKnown(amount) ? numberIn(amount) : undefined;
}

export function plus(a: Amount, b: Amount): Amount {
  return collect([...a.terms, ...b.terms], a, b);
}

export function minus(a: Amount, b: Amount): Amount {
  return plus(a, times(exactly(-1), b));
}

export function times(a: Amount, b: Amount): Amount {
  const products = [...a.terms].flatMap(([left, m]) =>
    [...b.terms].map(([right, n]): [string, number] => [productOf(left, right), m * n]),
  );
  return collect(products, a, b);
}

export function sum(amounts: readonly Amount[]): Amount {
  return amounts.reduce(plus, ZERO);
}

export function not(condition: Amount): Amount {
  return minus(ONE, condition);
}

export function either(condition: Amount, whenTrue: Amount, whenFalse: Amount): Amount {
  return plus(times(condition, whenTrue), times(not(condition), whenFalse));
}

/** The condition that an amount is above zero, where that is simple to state. */
export function isPositive(amount: Amount): Amount | undefined {
  const fixed = knownNumber(amount);
  if (fixed !== undefined) return fixed > 0 ? ONE : ZERO;
  const [only = ""] = atomsOf(amount);
  const isOneLength = amount.terms.size === 1 && amount.terms.get(only) === 1 && only.startsWith("length:");
  return isOneLength && isKnown(amount) ? atom("isFilled", subjectOf(only), true) : undefined;
}

export function areEqual(a: Amount, b: Amount): boolean {
  return a.terms.size === b.terms.size && [...a.terms].every(([product, n]) => b.terms.get(product) === n);
}

/** Whether every plan that knows `other` also knows `amount`. */
export function isKnownWith(amount: Amount, other: Amount): boolean {
  const atoms = atomsOf(other);
  return [...amount.waitsFor].every((name) => atoms.includes(name));
}

/** `amount` in the runs in which `other` can be worked out: nothing is null whose length `other` takes unguarded. */
export function whereDefined(amount: Amount, other: Amount): Amount {
  const atoms = atomsOf(other);
  const isRuledOut = (name: string) =>
    name.startsWith("isNull:") && atoms.includes(`length:${subjectOf(name)}`) && !atoms.includes(name);
  return {
    terms: new Map([...amount.terms].filter(([product]) => !factorsOf(product).some(isRuledOut))),
    waitsFor: new Set([...amount.waitsFor].filter((name) => !isRuledOut(name))),
  };
}

export function nameOfAmount({ terms }: Amount): string {
  return identify("sum", Array.from(terms, ([product, n]) => identify(`${n}`, factorsOf(product))).toSorted());
}

export function amountVaries(amount: Amount): boolean {
  return [...amount.terms.keys(), ...amount.waitsFor].some(varies);
}

function atomsOf({ terms }: Amount): string[] {
  return [...terms.keys()].flatMap(factorsOf);
}

function factorsOf(product: string): string[] {
  return product === "" ? [] : product.split(TIMES);
}

function subjectOf(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** A condition times itself is itself, and a length is already zero where its list is not filled. */
function productOf(left: string, right: string): string {
  const factors = [...factorsOf(left), ...factorsOf(right)].toSorted();
  const isRedundant = (name: string, index: number) =>
    (name.startsWith("is") && name === factors[index - 1]) ||
    (name.startsWith("isFilled:") && factors.includes(`length:${subjectOf(name)}`));
  return factors.filter((name, index) => !isRedundant(name, index)).join(TIMES);
}

function collect(products: readonly (readonly [string, number])[], a: Amount, b: Amount): Amount {
  const terms = new Map<string, number>();
  for (const [product, n] of products) {
    const total = (terms.get(product) ?? 0) + n;
    if (total === 0) terms.delete(product);
    else terms.set(product, total);
  }
  const waitsFor = isKnown(a) ? b.waitsFor : new Set([...a.waitsFor, ...b.waitsFor]);
  const amount = { terms, waitsFor };
  if (atomsOf(amount).length + waitsFor.size <= MAX_TERMS) return amount;
  return atom("number", identify(nameOfAmount(amount), [...waitsFor].toSorted()), isKnown(amount));
}
