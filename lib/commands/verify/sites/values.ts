// Values that are compared by themselves, as changes that are added to both plans.
import { entry, groupBy, memoize } from "../../../core/memo.ts";
import { childOf, keysOf } from "../../../core/json.ts";
import { type Change, type MarkedValue, type Plan, type Reading, withoutInstanceKeys } from "../plan.ts";
import { descend, hasMark } from "../values.ts";
import type { Probe } from "./probes.ts";

const readingsById = memoize((readings: readonly Reading[]) =>
  groupBy(readings, ({ address }) => withoutInstanceKeys(address)),
);

/** All instances of a data source. */
export function readingsOf(readings: readonly Reading[], id: string): readonly Reading[] {
  return readingsById(readings).get(id) ?? [];
}

/** The rendered text of each, under the address that `rename` gives it. */
export function renderedIn(readings: readonly Reading[], rename = (address: string) => address): Change[] {
  return readings.map(({ address, ...whole }) =>
    valueChange(rename(address), descend(whole, "rendered"), hasMark(whole.sensitive)),
  );
}

/** What a probe holds in each of its instances, under the address of that instance of `owner`. */
export function probedIn({ readings }: Plan, prefix: string, probe: Probe, owner: string): Reading[] {
  return readingsOf(readings, prefix + probe.address).map(({ address, ...whole }) => ({
    ...descend(descend(whole, "defaults"), "value"),
    address: address.replace(probe.address, () => owner),
  }));
}

/**
 * A local holds the texts of all instances of its template: in a tuple after `count`, in an object after `for_each`.
 * After a count that is a switch, it holds the one text, or something else when there is none.
 */
export function textsOfLocal({ address, ...whole }: Reading, old: ReadonlySet<string>, isCounted: boolean): Change[] {
  const keys = keysOf(whole.value);
  const isCollection = typeof whole.value === "object" && whole.value !== null && !old.has(address);
  if (!isCollection && isCounted && !old.has(`${address}[1]`))
    return old.has(`${address}[0]`) ? [valueChange(`${address}[0]`, whole, false)] : [];
  if (!isCollection) return [valueChange(address, whole, false)];
  const all = new Set([...keys, ...keysOf(whole.unknown)]);
  return Array.from(all, (key) => valueChange(`${address}[${JSON.stringify(key)}]`, descend(whole, key), false));
}

/** Whether a mark changes is judged where the value is used, so here it only masks. */
export function valueChange(address: string, { value, unknown, sensitive }: MarkedValue, isSecret: boolean): Change {
  return {
    kind: "value",
    address,
    action: "read",
    prior: { value: undefined, unknown: false, sensitive: isSecret || hasMark(sensitive) },
    planned: { value: asConverted(value), unknown, sensitive: false },
  };
}

/** An argument takes `1` for `"1"` and `true` for `"true"`. */
function asConverted(value: unknown): unknown {
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  if (Array.isArray(value)) return value.map(asConverted);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(keysOf(value).map((key) => [key, asConverted(childOf(value, key))]));
}

/** By the address without its keys. */
export const changesById = memoize(({ changes }: Plan) => {
  const byId = new Map<string, Change[]>();
  for (const change of changes) entry(byId, withoutInstanceKeys(change.address), () => []).push(change);
  return byId;
});

/** Whether a tree of marks has one on the way to, or below, what `names` lead to in any of the repeated blocks. */
export function isMarkedAt(marks: unknown, names: readonly string[]): boolean {
  const [name, ...rest] = names;
  if (marks === true || name === undefined) return hasMark(marks);
  if (Array.isArray(marks)) return marks.some((item) => isMarkedAt(item, names));
  return isMarkedAt(childOf(marks, name), rest);
}
