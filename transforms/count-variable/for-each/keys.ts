// Finds the keys that `for_each` would give the instances, where every call fixes them.
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { MoveCode } from "../../../lib/terraform/refactor/moved.ts";
import type { TerraformFix } from "../../../lib/terraform/refactor/terraform-fix.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { hasMark, Mark, type SymbolicValue } from "../../../lib/terraform/symbolic/value.ts";
import type { Pair } from "../find/candidates.ts";
import { callerOf, type Inputs } from "../prove/inputs.ts";

/** A refusal leaves the count to `length()`, and its message completes the note "for_each is not used, because". */
export type ForEachFix = TerraformFix<"count-to-for-each" | "no-keys" | "needs-count" | MoveCode>;

export interface Keys {
  /** The attribute of each element that is its key. Undefined if the element itself is. */
  readonly field: string | undefined;
  /** The keys in the order of the old indices. */
  readonly byInstance: ReadonlyMap<Instance, readonly string[]>;
}

/** The attributes that are likeliest to name an element for good come first. */
const LIKELY_KEYS = [/^name$/, /^(?:key|id)$/, /_name$/, /_(?:key|id)$/, /./];

/** Attributes that get tuned. As a key, each change would replace the instance. */
const MEASURES = /(?:^|_)(?:ttl|weight|size|timeout|count|version|description|comment|days|seconds|[gm]b)$/;

export function keysOf(fix: ForEachFix, pair: Pair, calls: readonly Inputs[]): Keys | undefined {
  const refuse = (message: string) => fix.refuse("no-keys", message);
  const listName = nameOf(pair.list);
  const given = calls.filter(({ list }) => list.type !== "null");
  if (new Set(given.map(({ list }) => list.type)).size > 1)
    return refuse(`the calls pass different kinds of collection as ${listName}`);
  const secret = given.find(({ list }) => hasMark(list, Mark.sensitive));
  if (secret) return refuse(`${listName} is sensitive in ${callerOf(secret.instance)}`);
  const open = given.find(({ list }) => !list.items && !list.fields);
  if (open) return refuse(`the entries of ${listName} in ${callerOf(open.instance)} are not written in the tree`);
  if (given.every(({ list }) => !list.items?.length && !list.fields?.size))
    return refuse(`no call gives ${listName} an entry that would show its keys`);

  const sample = given.find(({ list }) => list.items?.length)?.list.items?.[0];
  const names = [...(sample?.fields?.keys() ?? [])].filter((name) => isName(name) && !MEASURES.test(name));
  const fields = sample?.fields
    ? new Set(LIKELY_KEYS.flatMap((likely) => names.filter((name) => likely.test(name))))
    : [undefined];
  let firstFault: string | undefined;
  for (const field of fields) {
    const byInstance = new Map<Instance, readonly string[]>();
    const areKeys = calls.every(({ instance, list }) => {
      const keys = keysIn(list, field);
      if (typeof keys !== "string") return byInstance.set(instance, keys);
      firstFault ??= `${field ?? "an entry"} of ${listName} in ${callerOf(instance)} ${keys}`;
      return false;
    });
    if (areKeys) return { field, byInstance };
  }
  if (!firstFault) return refuse(`nothing names the entries of ${listName}`);
  return refuse(sample?.fields ? `${firstFault}, and no other attribute is a key` : firstFault);
}

/** The keys, or what is wrong with one. */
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
