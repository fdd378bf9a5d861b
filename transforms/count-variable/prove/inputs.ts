// Whether, in every instance of a module, the count is the length of the list and a plan from nothing knows it.
import { unwrap, soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { locate, type Location, textOf } from "../../../lib/core/source.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import {
  type Amount,
  areEqual,
  isKnownWith,
  not,
  numberIn,
  times,
  whereDefined,
  ZERO,
} from "../../../lib/terraform/symbolic/amount.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { obstacleIn } from "../../../lib/terraform/symbolic/understood.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import {
  amountOf,
  hasMark,
  lengthOf,
  Mark,
  nullnessOf,
  type Obstacle,
  type SymbolicValue,
} from "../../../lib/terraform/symbolic/value.ts";
import type { Explanation, Related } from "../../../lib/core/transform.ts";
import { plural } from "../../../lib/core/wording.ts";
import type { Pair } from "../find/candidates.ts";
import { effectsOf, obstacleInCount } from "../find/effects.ts";
import type { Code } from "../reasons.ts";
import { isOwnValidation, type Use } from "../find/uses.ts";

/** The two values in one instance. */
export interface Inputs {
  readonly instance: Instance;
  /** What a use gives, which differs from the variable inside a fallback. */
  readonly count: SymbolicValue;
  readonly list: SymbolicValue;
}

export function inputsOf(pair: Pair, uses: readonly Use[], instances: readonly Instance[]): Inputs[] {
  const fallbacks = uses.filter(({ isFallback }) => isFallback);
  // A validation of the variable itself may well look at the null that a fallback replaces.
  const isUsedBare = fallbacks.length === 0 || uses.some((use) => !use.isFallback && !isOwnValidation(pair, use));
  return instances.flatMap((instance) => {
    const list = instance.valueAt(pair.list.address);
    const counts = fallbacks.map(({ reference, visit }) => instance.evaluate(reference.file, visit.node));
    if (isUsedBare) counts.push(instance.valueAt(pair.count.address));
    return counts.map((count) => ({ instance, count, list }));
  });
}

/** The length that the rewrite gives, which is zero for a null list. */
function newLength({ count, list }: Inputs): Amount {
  return whereDefined(times(not(nullnessOf(list)), lengthOf(list)), amountOf(count));
}

/** Not if the count fails on that null already. */
export function needsNullGuard({ count, list }: Inputs): boolean {
  return !areEqual(whereDefined(nullnessOf(list), amountOf(count)), ZERO);
}

/** Why the length of the list cannot stand for the count in this instance. */
export function whyNotLength(pair: Pair, inputs: Inputs): Explanation<Code> | undefined {
  const { instance, count, list } = inputs;
  const [given, length] = [amountOf(count), newLength(inputs)];
  // The text "02" counts two instances, but is not what `length` prints.
  const isOddText = typeof count.constant === "string" && count.constant !== String(Number(count.constant));
  const isEqual = areEqual(given, length) && count.type !== "null" && list.type !== "string" && !isOddText;
  const wrapped = wrappedList(pair, instance);
  if (isEqual && isKnownWith(length, given) && !wrapped?.isLegacy) return undefined;

  const [countName, listName] = [nameOf(pair.count), nameOf(pair.list)];
  const [caller, related] = [callerOf(instance), placesOf(pair, instance)];
  if (wrapped) {
    const message = `${caller} puts the list ${wrapped.text} in brackets, which Terraform 0.11 ignored and later versions count as one entry.`;
    return { code: "list-in-brackets", message, related };
  }
  const [number, entries] = [count.type === "null" ? "null" : numberIn(given), numberIn(length)];
  if (number !== undefined && entries !== undefined && number !== entries) {
    const setting = instance.argumentFor(countName) ? `sets ${countName} to` : `leaves ${countName} at`;
    const message = `${caller} ${setting} ${number}, but ${listName} has ${plural(entries, "entry", "entries")}.`;
    return { code: "count-mismatch", message, related };
  }
  const obstacle = [list.obscuredAt, count.obscuredAt].find((one) => one?.isNotUnderstood);
  if (obstacle) return notUnderstood(pair, obstacle);
  const { obscuredAt } = list;
  if (!isKnownWith(lengthOf(list), given) && list.type !== "string") {
    const cause = obscuredAt ? excerpt(textOf(obscuredAt.file, obscuredAt.node)) : written(instance, listName);
    const at = obscuredAt
      ? [{ at: locate(obscuredAt.file, obscuredAt.node), message: "The length is lost here." }]
      : [];
    const message = `${caller} takes ${listName} from ${cause}, whose length may be unknown until apply.`;
    return { code: "length-unknown", message, related: [...related, ...at] };
  }
  const message = `${caller} has ${written(instance, countName)} for ${countName} and ${written(instance, listName)} for ${listName}, and nothing shows that they always agree.`;
  return { code: "count-unproved", message, related };
}

function notUnderstood({ count, list }: Pair, { file, node }: Obstacle): Explanation<Code> {
  const message = `Whether length(${list.address}) can stand for ${nameOf(count)} depends on ${excerpt(textOf(file, node))}, which tfshift cannot judge.`;
  return { code: "count-not-understood", message, related: [{ at: locate(file, node), message: "It is here." }] };
}

/** Something in the two declarations, or in the places that the count reaches, that no proof covers. */
export function whyNotUnderstood(project: Project, pair: Pair): Explanation<Code> | undefined {
  const { module, count, list } = pair;
  const obstacle = obstacleInCount(count) ?? obstacleIn(list) ?? effectsOf(project, module, count.address).obstacle;
  return obstacle && notUnderstood(pair, obstacle);
}

/** A validation that a caller escapes by leaving an optional count out would apply to its list. */
export function stricterValidation(
  pair: Pair,
  uses: readonly Use[],
  { instance, count }: Inputs,
): Explanation<Code> | undefined {
  const own = instance.valueAt(pair.count.address);
  if (own.type !== "null" && areEqual(amountOf(own), amountOf(count))) return undefined;
  const assumed = new Map([[pair.count.address, count]]);
  const mayFail = ({ reference: { file, attribute } }: Use) =>
    attribute.name === "condition" && instance.evaluate(file, attribute.value, undefined, assumed).constant !== true;
  if (!uses.some((use) => isOwnValidation(pair, use) && mayFail(use))) return undefined;
  const message = `${callerOf(instance)} does not set ${nameOf(pair.count)}, and its list may not pass that variable's validation.`;
  return { code: "count-unproved", message, related: placesOf(pair, instance) };
}

/** An item of the list's argument that is itself a list, where that looks like the habit of 0.11. */
function wrappedList({ list }: Pair, instance: Instance): { text: string; isLegacy: boolean } | undefined {
  const argument = instance.argumentFor(nameOf(list));
  const tuple = argument?.attribute.value;
  if (!argument || tuple?.kind !== "tuple") return undefined;
  const values = instance.valueAt(list.address).items;
  const index = values?.findIndex(({ type }) => type === "list") ?? -1;
  const item = tuple.items[index];
  if (!item || unwrap(item).kind === "tuple") return undefined;
  const isLegacy = argument.file.syntax === "native" && soleInterpolation(item) !== undefined;
  return isLegacy || tuple.items.length === 1
    ? { text: excerpt(textOf(argument.file, unwrap(item))), isLegacy }
    : undefined;
}

/** What the rewrite would do to sensitive and ephemeral values. `isVisible` is as in `Effects`. */
export function sensitivityChange(
  pair: Pair,
  { instance, count, list }: Inputs,
  isVisible: boolean,
): Explanation<Code> | undefined {
  const [countName, listName] = [nameOf(pair.count), nameOf(pair.list)];
  const refuse = (code: Code, message: string) => ({ code, message, related: placesOf(pair, instance) });
  if (hasMark(list, Mark.ephemeral) && !hasMark(count, Mark.ephemeral)) {
    return refuse("list-ephemeral", `${listName} is ephemeral in ${callerOf(instance)}, and so its length would be.`);
  }
  if (isVisible && hasMark(list, Mark.maybeSensitive) && !hasMark(count, Mark.maybeSensitive | Mark.sensitive)) {
    const message = `${callerOf(instance)} takes ${listName} from ${written(instance, listName)}, which code outside the tree may make sensitive, and ${countName} is used outside count.`;
    return refuse("length-sensitive", message);
  }
  if (!isVisible || hasMark(list, Mark.sensitive) === hasMark(count, Mark.sensitive)) return undefined;
  const [secret, plain] = hasMark(list, Mark.sensitive) ? [listName, countName] : [countName, listName];
  return refuse(
    "length-sensitive",
    `${secret} is sensitive in ${callerOf(instance)} while ${plain} is not, and ${countName} is used outside count.`,
  );
}

/** The call that made the instance, for a message. */
export function callerOf({ origin, module }: Instance): string {
  if (origin.kind === "test") return `run.${origin.name}`;
  if (origin.kind !== "call") return `the module in ${module.directory}`;
  const key = origin.repetition.key?.constant;
  const own = `module.${origin.call.name}${key === undefined ? "" : `[${JSON.stringify(key)}]`}`;
  const above = origin.parent.origin;
  return above.kind === "call" ? `${origin.parent.depth > 1 ? "…" : ""}module.${above.call.name}.${own}` : own;
}

function written(instance: Instance, name: string): string {
  const argument = instance.argumentFor(name);
  return argument ? excerpt(textOf(argument.file, argument.attribute.value)) : "the default";
}

function excerpt(code: string): string {
  const line = code.replace(/\s+/g, " ");
  return `\`${line.length > 80 ? `${line.slice(0, 79)}…` : line}\``;
}

export function placesOf({ count, list }: Pair, instance: Instance): Related[] {
  const places = [count, list].map(nameOf).flatMap((name): [Location, string][] => {
    const argument = instance.argumentFor(name);
    return argument ? [[locate(argument.file, argument.attribute), `${name} is set here.`]] : [];
  });
  if (places.length === 0 && instance.origin.kind === "call") {
    const { file, block } = instance.origin.call.definition.parts[0];
    places.push([locate(file, block), "The call is here."]);
  }
  return places.map(([at, message]) => ({ at, message }));
}

export const MOST_RELATED = 10;

/** Mismatches come first, and all of them are told, since each may be a live bug. */
export function mostTelling(refusals: readonly Explanation<Code>[]): Explanation<Code> | undefined {
  const mismatches = new Map(refusals.filter(({ code }) => code === "count-mismatch").map((one) => [one.message, one]));
  const [first = refusals[0], ...more] = mismatches.values();
  if (!first || more.length === 0) return first;
  const places = more
    .slice(0, MOST_RELATED)
    .flatMap(({ related = [], message }) => related.slice(0, 1).map(({ at }) => ({ at, message })));
  const message = `${first.message} ${more.length === 1 ? "One more call is" : `${more.length} more calls are`} out of step.`;
  return { ...first, message, related: [...(first.related ?? []), ...places] };
}
