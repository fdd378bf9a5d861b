// The texts that a plan calls sensitive anywhere. A template drops the mark, so they also turn up unmarked.
import { entriesOf, isObject, itemsOf, member } from "../state/input.ts";

/** Shorter texts occur by chance in nearly every value. */
const MIN_SECRET_LENGTH = 4;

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
  return [...new Set([...variables, ...changes, ...stored])].filter(({ length }) => length >= MIN_SECRET_LENGTH);
}

/** Every string and number within a value, as text. */
export function leavesOf(value: unknown): string[] {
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
