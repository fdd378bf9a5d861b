// Finds the keys that `for_each` would give the instances, where every call fixes them.
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import { hasMark, Mark, type SymbolicValue } from "../../../lib/terraform/symbolic/value.ts";
import type { Pair } from "../find/candidates.ts";
import { callerOf, type Reading } from "../prove/instance-values.ts";

export interface Keys {
  /** The attribute of each element that is its key. Undefined if the element itself is. */
  readonly field: string | undefined;
  /** For each reading, the keys in the order of the old indices. */
  readonly byReading: ReadonlyMap<Reading, readonly string[]>;
}

/** The attributes that are likeliest to name an element for good come first. */
const LIKELY_KEYS = [/^name$/, /^(?:key|id)$/, /_name$/, /_(?:key|id)$/, /./];

/** Attributes that get tuned. As a key, each change would replace the instance. */
const MEASURES = /(?:^|_)(?:ttl|weight|size|timeout|count|version|description|comment|days|seconds|[gm]b)$/;

/** The keys, or why there are none. */
export function keysOf(pair: Pair, readings: readonly Reading[]): Keys | string {
  const listName = nameOf(pair.list);
  const given = readings.filter(({ list }) => list.type !== "null");
  if (new Set(given.map(({ list }) => list.type)).size > 1)
    return `the calls pass different kinds of collection as ${listName}`;
  const secret = given.find(({ list }) => hasMark(list, Mark.sensitive));
  if (secret) return `${listName} is sensitive in ${callerOf(secret.instance)}`;
  const open = given.find(({ list }) => !list.items && !list.fields);
  if (open) return `the entries of ${listName} in ${callerOf(open.instance)} are not written in the tree`;

  const sample = given.find(({ list }) => list.items?.length)?.list.items?.[0];
  if (given.every(({ list }) => !list.items?.length && !list.fields?.size))
    return `no call gives ${listName} an entry that would show its keys`;
  const names = [...(sample?.fields?.keys() ?? [])].filter((name) => isName(name) && !MEASURES.test(name));
  const fields = sample?.fields
    ? new Set(LIKELY_KEYS.flatMap((likely) => names.filter((name) => likely.test(name))))
    : [undefined];
  let firstFault: string | undefined;
  for (const field of fields) {
    const byReading = new Map<Reading, readonly string[]>();
    for (const reading of readings) {
      const keys = keysIn(reading.list, field);
      if (typeof keys !== "string") byReading.set(reading, keys);
      else firstFault ??= `${field ?? "an entry"} of ${listName} in ${callerOf(reading.instance)} ${keys}`;
    }
    if (byReading.size === readings.length) return { field, byReading };
  }
  return `${firstFault ?? `nothing names the entries of ${listName}`}${firstFault && sample?.fields ? ", and no other attribute is a key" : ""}`;
}

function keysIn({ items = [], fields }: SymbolicValue, field: string | undefined): string[] | string {
  if (fields) return [...fields.keys()];
  const keys = new Set<string>();
  for (const item of items) {
    const key = field === undefined ? item : item.fields?.get(field);
    if (!key || key.type === "null") return "is null";
    if (hasMark(item, Mark.sensitive) || hasMark(key, Mark.sensitive)) return "is sensitive";
    if (!key.isKnown) return "is unknown until apply";
    if (typeof key.constant !== "string" && !Number.isSafeInteger(key.constant))
      return "is not a string or a whole number written in the tree";
    if (keys.has(String(key.constant))) return `is ${JSON.stringify(key.constant)} twice`;
    keys.add(String(key.constant));
  }
  return [...keys];
}
