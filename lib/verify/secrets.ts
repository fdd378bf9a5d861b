// The texts that a plan calls sensitive anywhere. A template drops the mark, so they also turn up unmarked.
import { groupBy, memoize } from "../memo.ts";
import { entriesOf, isObject, itemsOf, member } from "../state/input.ts";

/** Shorter texts occur by chance in nearly every value. */
const MIN_SECRET_LENGTH = 4;

/** How compressed user data starts. What it holds cannot be seen, and its difference could not be read anyway. */
const GZIP_IN_BASE64 = "H4sI";

const byBeginning = memoize((secrets: readonly string[]) =>
  groupBy(secrets, (secret) => secret.slice(0, MIN_SECRET_LENGTH)),
);

export function secretsOf(plan: unknown): string[] {
  const variables = entriesOf(member(plan, "configuration", "root_module", "variables"))
    .filter(([, variable]) => member(variable, "sensitive") === true)
    .flatMap(([name]) => leavesOf(member(plan, "variables", name, "value")));
  const changes = [
    ...itemsOf(member(plan, "resource_changes")).map((resource) => member(resource, "change")),
    ...childrenOf(member(plan, "output_changes")),
  ].flatMap((change) =>
    ["before", "after"].flatMap((side) => markedLeaves(member(change, side), member(change, `${side}_sensitive`))),
  );
  const stored = storedSecrets(member(plan, "prior_state", "values", "root_module"));
  // A secret of several lines, such as a key, is often indented on its way into a template.
  const lines = [...variables, ...changes, ...stored].flatMap((secret) =>
    secret.split("\n").map((line) => line.trim()),
  );
  return [...new Set(lines)].filter(({ length }) => length >= MIN_SECRET_LENGTH);
}

/** Looks in keys too, and through the encodings that user data comes in. */
export function holdsSecret(value: unknown, secrets: readonly string[]): boolean {
  if (secrets.length === 0) return false;
  if (typeof value !== "string" && typeof value !== "number")
    return [...entriesOf(value).map(([key]) => key), ...childrenOf(value)].some((part) => holdsSecret(part, secrets));
  const text = String(value);
  if (text.startsWith(GZIP_IN_BASE64)) return true;
  const readings = [text, Buffer.from(text, "base64").toString()].flatMap((plain) => [
    plain,
    withoutJsonEscapes(plain),
  ]);
  return [...new Set(readings)].some((reading) => includesAny(reading, secrets));
}

/** One pass over the text, however many secrets there are. */
function includesAny(text: string, secrets: readonly string[]): boolean {
  const index = byBeginning(secrets);
  for (let at = 0; at < text.length; at++) {
    if (index.get(text.slice(at, at + MIN_SECRET_LENGTH))?.some((secret) => text.startsWith(secret, at))) return true;
  }
  return false;
}

function withoutJsonEscapes(text: string): string {
  return text.replace(/\\(?:u[\da-f]{4}|["\\nrt])/g, (escape) => JSON.parse(`"${escape}"`) as string);
}

/** Every string and number within a value, as text. */
function leavesOf(value: unknown): string[] {
  return typeof value === "string" || typeof value === "number" ? [String(value)] : childrenOf(value).flatMap(leavesOf);
}

/** The item or the attribute of a value, or of the tree of marks over it. */
export function childOf(value: unknown, key: string | number): unknown {
  return typeof key === "number" ? itemsOf(value)[key] : member(value, key);
}

export function childrenOf(value: unknown): readonly unknown[] {
  return isObject(value) ? Object.values(value) : itemsOf(value);
}

export function keysOf(value: unknown): (string | number)[] {
  return isObject(value) ? Object.keys(value) : [...itemsOf(value).keys()];
}

function markedLeaves(value: unknown, marks: unknown): string[] {
  if (marks === true) return leavesOf(value);
  return keysOf(marks).flatMap((key) => markedLeaves(childOf(value, key), childOf(marks, key)));
}

/** Data sources that were read during the plan are listed only here. */
function storedSecrets(module: unknown): string[] {
  return [
    ...itemsOf(member(module, "resources")).flatMap((resource) =>
      markedLeaves(member(resource, "values"), member(resource, "sensitive_values")),
    ),
    ...itemsOf(member(module, "child_modules")).flatMap(storedSecrets),
  ];
}
