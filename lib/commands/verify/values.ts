// Where two planned values differ. Whatever is secret is masked here, so no report can show it.
import { isDeepStrictEqual } from "node:util";
import { childOf, childrenOf, isObject, keysOf } from "../../core/json.ts";
import type { MarkedValue } from "./plan.ts";
import { holdsSecret } from "./secrets.ts";

export type Shown = { readonly value: unknown } | { readonly hidden: "sensitive" | "unknown" };

export type Path = readonly (string | number)[];

export interface ValueDifference {
  readonly path: Path;
  /** `unknown`: the first value is not known until apply, so there is nothing to compare with. */
  readonly kind: "value" | "unknown" | "now-sensitive" | "no-longer-sensitive";
  readonly before: Shown;
  readonly after: Shown;
}

export interface ValueRules {
  readonly secrets: readonly string[];
  /** Further trees of marks to mask by: those of the values in the state. */
  readonly marks: readonly unknown[];
  /** Whether two texts that differ mean the same. */
  readonly areEquivalent: (before: string, after: string) => boolean;
}

export function diffValues(
  before: MarkedValue,
  after: MarkedValue,
  rules: ValueRules,
  path: Path = [],
): ValueDifference[] {
  const marks = [before.sensitive, after.sensitive, ...rules.marks];
  const found = (kind: ValueDifference["kind"]) => {
    const isSecret = marks.some(hasMark) || holdsSecret([before.value, after.value], rules.secrets);
    return [{ path, kind, before: show(before, isSecret), after: show(after, isSecret) }];
  };
  const remarked = hasMark(before.sensitive) === hasMark(after.sensitive) ? undefined : markChange(after);

  if (before.unknown === true)
    return found(remarked && (after.unknown === true || after.sensitive === true) ? remarked : "unknown");
  if (after.unknown === true) return found("value");
  if (!haveOneShape(before.value, after.value)) {
    if (!areEqual(before.value, after.value, rules)) return found("value");
    return remarked ? found(remarked) : [];
  }

  const keys = [...new Set([before.value, after.value, before.unknown, after.unknown].flatMap(keysOf))];
  const inner = keys.flatMap((key) => {
    const innerRules = { ...rules, marks: rules.marks.map((tree) => markAt(tree, key)) };
    return diffValues(descend(before, key), descend(after, key), innerRules, [...path, key]);
  });
  // The keys of a secret are secret too, so what differs within it is told of the whole.
  const isOpaque = () => marks.includes(true) || holdsSecret(keys, rules.secrets);
  return inner.length > 0 && isOpaque() ? found(gravest(inner)) : inner;
}

function show({ value, unknown }: MarkedValue, isSecret: boolean): Shown {
  if (unknown === true) return { hidden: "unknown" };
  return isSecret ? { hidden: "sensitive" } : { value: value ?? null };
}

export function isUnknown(shown: Shown): boolean {
  return "hidden" in shown && shown.hidden === "unknown";
}

function gravest(differences: readonly ValueDifference[]): ValueDifference["kind"] {
  const kinds = differences.map(({ kind }) => kind);
  return kinds.includes("value") ? "value" : (kinds.find((kind) => kind !== "unknown") ?? "unknown");
}

function markChange(after: MarkedValue): ValueDifference["kind"] {
  return hasMark(after.sensitive) ? "now-sensitive" : "no-longer-sensitive";
}

function haveOneShape(a: unknown, b: unknown): boolean {
  return (isObject(a) && isObject(b)) || (Array.isArray(a) && Array.isArray(b) && a.length === b.length);
}

function areEqual(a: unknown, b: unknown, { areEquivalent }: ValueRules): boolean {
  return (
    isDeepStrictEqual(a ?? null, b ?? null) || (typeof a === "string" && typeof b === "string" && areEquivalent(a, b))
  );
}

export function descend({ value, unknown, sensitive }: MarkedValue, key: string | number): MarkedValue {
  return { value: childOf(value, key), unknown: markAt(unknown, key), sensitive: markAt(sensitive, key) };
}

function markAt(marks: unknown, key: string | number): unknown {
  return marks === true || childOf(marks, key);
}

export function hasMark(marks: unknown): boolean {
  return marks === true || childrenOf(marks).some(hasMark);
}
