// The keys that `for_each` would give the entries of a collection.
import { isName } from "../../hcl/syntax/scanner.ts";
import { hasMark, Mark, possibleValues, type SymbolicValue } from "./value.ts";

export interface KeyFault {
  /** `unseen`: a plan knows it, but the code does not show it. `unknown`: a plan from nothing may not know it. */
  readonly kind: "unseen" | "unknown" | "sensitive" | "invalid";
  /** What it is about: the attribute of an entry, an entry, or the collection. */
  readonly subject: string;
  /** Completes the subject. */
  readonly cause: string;
  /** The value that occurs twice. */
  readonly repeated?: string;
}

/** The attributes that are likeliest to name an element for good come first. */
const LIKELY_KEYS = [/^name$/, /^(?:key|id)$/, /_name$/, /_(?:key|id)$/, /./];

/** Attributes that get tuned. As a key, each change would replace the instance. */
const MEASURES = /(?:^|_)(?:ttl|weight|size|timeout|count|version|description|comment|days|seconds|[gm]b)$/;

/** A key is written into the code, also where nothing marks it as sensitive. */
const SECRETS = /passw|passphrase|(?:^|_)(?:secret|token|credentials?|pass|pwd|(?:private|api|access|secret)_key)$/;

export const SECRET_MARKS = Mark.sensitive | Mark.maybeSensitive | Mark.ephemeral;

/** The attributes to try as the key, best first. Undefined stands for the entry itself. */
export function keyFieldsOf(lists: readonly SymbolicValue[]): (string | undefined)[] {
  const sample = lists.flatMap(possibleValues).find(({ items }) => items?.length)?.items?.[0];
  if (!sample?.fields) return [undefined];
  const names = [...sample.fields]
    .filter(([name, { type }]) => type !== "bool" && isName(name) && !MEASURES.test(name) && !SECRETS.test(name))
    .map(([name]) => name);
  return [...new Set(LIKELY_KEYS.flatMap((likely) => names.filter((name) => likely.test(name))))];
}

/** In the order of the entries. A map has its own keys, and null has none. */
export function keysIn(list: SymbolicValue, field: string | undefined): string[] | KeyFault {
  const whole = hiddenFault(list, "the list", list.type === "null" || Boolean(list.items ?? list.fields));
  if (whole) return whole;
  if (list.fields) return [...list.fields.keys()];
  const subject = field === undefined ? "an entry" : `${field} of an entry`;
  const invalid = (cause: string): KeyFault => ({ kind: "invalid", subject, cause });
  const keys = new Set<string>();
  for (const item of list.items ?? []) {
    const hidden = hiddenFault(
      item,
      "an entry",
      item.isLiteral === true || Boolean(item.fields ?? item.items ?? item.member),
    );
    const key = field === undefined ? item : item.fields?.get(field);
    if (hidden) return hidden;
    if (!key || key.type === "null") return invalid("is null");
    if (key.fields ?? key.items ?? key.member) return invalid("is not a string or a number");
    const fault = hiddenFault(key, subject, key.constant !== undefined);
    if (fault) return fault;
    const text = String(key.constant);
    // An attribute that is left blank names nothing, and the next entry would have it blank too.
    if (field !== undefined && text === "") return invalid("is empty");
    if (keys.has(text)) return { ...invalid("is repeated"), repeated: JSON.stringify(key.constant) };
    keys.add(text);
  }
  return [...keys];
}

function hiddenFault(value: SymbolicValue, subject: string, isShown: boolean): KeyFault | undefined {
  if (hasMark(value, Mark.sensitive)) return { kind: "sensitive", subject, cause: "is sensitive" };
  if (hasMark(value, Mark.ephemeral)) return { kind: "sensitive", subject, cause: "is ephemeral" };
  if (!isShown && !value.isKnown) return { kind: "unknown", subject, cause: "may be unknown until apply" };
  if (hasMark(value, Mark.maybeSensitive)) return { kind: "sensitive", subject, cause: "may be sensitive" };
  return isShown ? undefined : { kind: "unseen", subject, cause: "is not written in the tree" };
}

/** Whether the code gives all of the lists keys, by one attribute. */
export function haveKeys(lists: readonly SymbolicValue[]): boolean {
  return keyFieldsOf(lists).some((field) => lists.every((list) => Array.isArray(keysIn(list, field))));
}
