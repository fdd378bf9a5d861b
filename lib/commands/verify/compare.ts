// Sorts what two plans do into differences, moves, drift and what cannot be compared.
import { isName } from "../../hcl/syntax/scanner.ts";
import { isObject as isJsonObject, valueAt } from "../../core/json.ts";
import { type Pair, pairUp } from "./pairs.ts";
import { type Change, isNew, type MarkedValue, NO_CHANGE, type Plan } from "./plan.ts";
import { isManagedTemplate, isNullMove } from "./retired.ts";
import { diffValues, hasMark, isUnknown, type Path, type Shown, type ValueDifference } from "./values.ts";

export interface AttributeDifference {
  /** Such as `triggers.user_data`; empty for the whole of an output. */
  readonly path: string;
  readonly kind: "value" | "type" | "now-sensitive" | "no-longer-sensitive";
  readonly before: Shown;
  readonly after: Shown;
}

export interface Difference {
  readonly address: string;
  /** The actions; null where a plan does not have the object. */
  readonly before: string | null;
  readonly after: string | null;
  readonly attributes: readonly AttributeDifference[];
}

export interface Comparison {
  readonly differences: Difference[];
  readonly moves: { from: string; to: string }[];
  /** Template resources that leave the state. They stand for no real object. */
  readonly forgotten: string[];
  /** Changes that the original plans as well. */
  readonly drift: { address: string; action: string }[];
  readonly uncompared: { address: string; path: string; reason: "unknown" | "unstable" | "omitted" }[];
}

/** What differs between two plans of the same code, with the whole value in the second. */
type Instability = Difference & { readonly value: unknown };

/** By address. */
export type Unstable = ReadonlyMap<string, Instability>;

/** Knowing a value sooner can only take an action down this list. */
const ACTIONS_BY_WEIGHT = [/^replace/, /^update$/, /^no change$/];

export function comparePlans(before: Plan, after: Plan, unstable: Unstable = new Map()): Comparison {
  const result: Comparison = { differences: [], moves: [], forgotten: [], drift: [], uncompared: [] };
  const secrets = [...new Set([...before.secrets, ...after.secrets])];
  const areEquivalent = (a: string, b: string) =>
    before.timestamp !== undefined && a.replaceAll(before.timestamp, after.timestamp ?? "") === b;

  for (const pair of pairUp(before.changes, after.changes)) {
    if (isRetired(pair)) {
      if (pair.after) result.forgotten.push(pair.after.address);
      continue;
    }
    if (!pair.before || !pair.after) {
      if (pair.after?.movedFrom !== undefined)
        result.moves.push({ from: pair.after.movedFrom, to: pair.after.address });
      result.differences.push(...oneSided(pair));
      continue;
    }
    const [old, now] = [asMoved(pair.before, pair.after), pair.after];
    if (old.address !== now.address && (isObject(now) || now.kind === "data"))
      result.moves.push({ from: old.address, to: now.address });
    const isIdle = old.action === NO_CHANGE && now.action === NO_CHANGE;
    if (isIdle && !(isAsStored(old, before) && isAsStored(now, after))) continue;
    const rules = { secrets, areEquivalent, marks: [old.prior.sensitive, now.prior.sensitive] };
    const values = hasValue(old) && hasValue(now) ? diffValues(old.planned, now.planned, rules) : [];
    // An object that both plans leave alone differs only if they start from two states, as after an apply.
    const told = isIdle ? values.filter(({ kind, path }) => kind === "value" && !isComputed(now, path)) : values;
    if (!isIdle || told.length > 0) judge(old, now, told, unstable.get(old.address), result);
  }
  result.uncompared.push(...after.omitted.map((address) => ({ address, path: "", reason: "omitted" as const })));
  return result;
}

/** What a second plan of the original does differently: the time, a token, or someone else's work. */
export function unstableBetween(first: Plan, second: Plan): Unstable {
  const values = new Map(second.changes.map(({ address, planned }) => [address, planned.value]));
  const { differences } = comparePlans(first, second);
  return new Map(differences.map((one) => [one.address, { ...one, value: values.get(one.address) }]));
}

/** A plan that leaves the state as it is, to stand in for an original that cannot be planned. */
export function idlePlan(plan: Plan): Plan {
  const changes = plan.changes
    .filter((change) => isObject(change) && !isNew(change))
    .map((change) => ({
      ...change,
      address: change.movedFrom ?? change.address,
      movedFrom: undefined,
      action: NO_CHANGE,
      planned: change.prior,
    }));
  return { ...plan, changes };
}

/** Like a data source, a template resource that is forgotten or was never made matters only through what uses it. */
function isRetired({ before, after }: Pair): boolean {
  const { kind, address } = before ?? after;
  return kind === "resource" && isManagedTemplate(address) && (after?.action ?? "forget") === "forget";
}

/** A `null_resource` with the attributes of the `terraform_data` that it becomes. */
function asMoved(before: Change, after: Change): Change {
  if (before.kind !== "resource" || !isNullMove(before.address, after.address)) return before;
  const renamed = (tree: unknown) => {
    if (!isJsonObject(tree)) return tree;
    const { triggers, ...rest } = tree;
    return { ...rest, triggers_replace: triggers };
  };
  const moved = ({ value, unknown, sensitive }: MarkedValue) => ({
    value: renamed(value),
    unknown: renamed(unknown),
    sensitive: renamed(sensitive),
  });
  return { ...before, prior: moved(before.prior), planned: moved(before.planned) };
}

function oneSided({ before, after }: Pair): Difference[] {
  const { kind, action, address } = before ?? after;
  // A data source matters only through what uses it, and that is compared.
  if (kind === "data" || (action === NO_CHANGE && !before)) return [];
  return [{ address, before: before?.action ?? null, after: after?.action ?? null, attributes: [] }];
}

function judge(
  before: Change,
  after: Change,
  values: readonly ValueDifference[],
  unstable: Instability | undefined,
  result: Comparison,
): void {
  const { address } = after;
  const attributes: AttributeDifference[] = [];
  let isActionExcused = after.action === before.action || after.action === unstable?.after;
  for (const { kind, ...difference } of values) {
    const path = renderPath(difference.path);
    // What the provider computes turns unknown with the action, which says it better.
    const isUnknownByAction = kind === "unknown" || (isUnknown(difference.after) && before.action !== after.action);
    if (isUnknownByAction && isComputed(after, difference.path)) continue;
    const versions = [before.planned.value, unstable?.value, after.planned.value];
    if (kind === "unknown") {
      result.uncompared.push({ address, path, reason: "unknown" });
      isActionExcused ||= !isUnknown(difference.after) && isMilder(after.action, before.action);
    } else if (
      unstable?.attributes.some((attribute) => attribute.path === path) &&
      !changesSteadyLine(versions.map((value) => valueAt(value, difference.path)))
    ) {
      result.uncompared.push({ address, path, reason: "unstable" });
    } else attributes.push({ ...difference, path, kind });
  }
  if (values.length === 0) attributes.push(...typeDifference(before, after));

  if (attributes.length > 0 || !isActionExcused)
    result.differences.push({ address, before: before.action, after: after.action, attributes });
  else if (after.action !== NO_CHANGE && after.kind !== "data" && after.kind !== "value")
    result.drift.push({ address, action: after.action });
}

/** Whether the state has a place for it. */
function isObject({ kind }: Change): boolean {
  return kind === "resource" || kind === "output";
}

/** Whether the plan shows an idle object's value as the state has it. A move to another type converts it. */
function isAsStored({ address, movedFrom, planned }: Change, { refreshed }: Plan): boolean {
  return planned.value !== undefined && movedFrom === undefined && !refreshed.has(address);
}

function isComputed({ configured }: Change, [name]: Path): boolean {
  return configured?.has(String(name)) === false;
}

/** A token in one line of a script does not excuse the other lines. Takes the original twice, then the migrated. */
function changesSteadyLine(versions: readonly unknown[]): boolean {
  const [first, again, migrated] = versions.map((value) => (typeof value === "string" ? value.split("\n") : undefined));
  if (!first || !migrated || first.length !== again?.length) return false;
  return first.length !== migrated.length || first.some((line, at) => line === again[at] && line !== migrated[at]);
}

/** A tuple and a list are the same in JSON, but not to Terraform. */
function typeDifference(before: Change, after: Change): AttributeDifference[] {
  if (before.type === undefined || after.type === undefined || before.type === after.type) return [];
  const isSecret = hasMark(before.planned.sensitive) || hasMark(after.planned.sensitive);
  const show = (type: string): Shown => (isSecret ? { hidden: "sensitive" } : { value: JSON.parse(type) });
  return [{ path: "", kind: "type", before: show(before.type), after: show(after.type) }];
}

function hasValue({ action }: Change): boolean {
  return action !== "destroy" && action !== "forget";
}

function isMilder(action: string, than: string): boolean {
  const rank = (words: string) => ACTIONS_BY_WEIGHT.findIndex((pattern) => pattern.test(words));
  return rank(than) >= 0 && rank(action) > rank(than);
}

function renderPath(path: Path): string {
  const steps = path.map((key) => (typeof key === "string" && isName(key) ? `.${key}` : `[${JSON.stringify(key)}]`));
  return steps.join("").replace(/^\./, "");
}
