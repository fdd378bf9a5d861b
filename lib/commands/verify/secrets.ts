// The texts that a plan calls sensitive anywhere. A template drops the mark, so they also turn up unmarked.
import querystring from "node:querystring";
import { groupBy, memoize } from "../../core/memo.ts";
import { isTemplateType } from "../state/entries.ts";
import { childOf, childrenOf, entriesOf, keysOf, valueAt, itemsOf, member, stringIn } from "../../core/json.ts";
import { priorResources } from "../../terraform/plans/format.ts";

/** Shorter texts occur by chance in nearly every value. */
const MIN_SECRET_LENGTH = 4;

/** How compressed user data starts. What it holds cannot be seen, and its difference could not be read anyway. */
const GZIP_IN_BASE64 = "H4sI";

export const MASK = "(sensitive value)";

const BASE64_RUN = /[\w+/-]{6,}/g;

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
  const stored = priorResources(plan).flatMap((resource) => {
    const values = member(resource, "values");
    return secretsOfInstance(resource, values, markedLeaves(values, member(resource, "sensitive_values")));
  });
  const actions = itemsOf(member(plan, "action_invocations")).flatMap((action) =>
    markedLeaves(member(action, "config_values"), member(action, "config_sensitive")),
  );
  return [...linesOf([...variables, ...changes, ...actions]), ...stored];
}

/** Where the original cannot be planned, only its state still tells what went into a template. */
export function secretsOfState(state: unknown): string[] {
  return itemsOf(member(state, "resources")).flatMap((resource) =>
    itemsOf(member(resource, "instances")).flatMap((instance) => {
      const values = member(instance, "attributes");
      const marked = itemsOf(member(instance, "sensitive_attributes")).flatMap((steps) =>
        leavesOf(valueAt(values, itemsOf(steps).map(keyOfStep))),
      );
      return secretsOfInstance(resource, values, marked);
    }),
  );
}

/** Looks in keys too, and through the encodings that user data comes in. */
export function holdsSecret(value: unknown, secrets: readonly string[]): boolean {
  if (secrets.length === 0) return false;
  if (typeof value !== "string" && typeof value !== "number")
    return [...entriesOf(value).map(([key]) => key), ...childrenOf(value)].some((part) => holdsSecret(part, secrets));
  const text = String(value);
  if (text.startsWith(GZIP_IN_BASE64)) return true;
  const decoded = [text, ...(text.match(BASE64_RUN) ?? [])].map((run) => Buffer.from(run, "base64").toString());
  const readings = [text, ...decoded].flatMap((plain) => [plain, withoutJsonEscapes(plain), withoutUrlEscapes(plain)]);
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

function withoutUrlEscapes(text: string): string {
  return querystring.unescape(text.replaceAll("+", " "));
}

/** Every string and number within a value, as text. */
function leavesOf(value: unknown): string[] {
  return typeof value === "string" || typeof value === "number" ? [String(value)] : childrenOf(value).flatMap(leavesOf);
}

function markedLeaves(value: unknown, marks: unknown): string[] {
  if (marks === true) return leavesOf(value);
  return keysOf(marks).flatMap((key) => markedLeaves(childOf(value, key), childOf(marks, key)));
}

/** A template may cut up or encode what it is given, so all that it renders from a secret is one too. */
function secretsOfInstance(resource: unknown, values: unknown, marked: readonly string[]): string[] {
  const isTemplate = isTemplateType(stringIn(resource, "type"));
  const rendered = marked.length > 0 && isTemplate ? leavesOf(member(values, "rendered")) : [];
  return [...linesOf(marked), ...rendered.map((text) => text.trim()).filter(isTelling)];
}

/** A secret of several lines, such as a key, is often indented on its way into a template. */
export function linesOf(secrets: readonly string[]): string[] {
  return [...new Set(secrets.flatMap((secret) => secret.split("\n").map((line) => line.trim())))].filter(isTelling);
}

function isTelling({ length }: string): boolean {
  return length >= MIN_SECRET_LENGTH;
}

/** In a state's paths, the step to an attribute holds its name, and the step to an item a value with its type. */
function keyOfStep(step: unknown): string | number {
  const key = member(step, "value", "value") ?? member(step, "value");
  return typeof key === "number" ? key : String(key);
}
