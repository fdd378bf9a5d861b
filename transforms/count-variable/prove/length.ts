// Judges one count variable: which list it can give way to, or why it stays.
import { isNull } from "../../../lib/hcl/syntax/query.ts";
import { argumentOf, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { ownerOf } from "../../../lib/terraform/references.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { effectsAt } from "../find/effects.ts";
import { keysOf } from "../for-each/keys.ts";
import type { Spelling } from "../fix/remove-variable.ts";
import type { Candidate, Pair } from "../find/candidates.ts";
import {
  callerOf,
  disproof,
  leak,
  needsNullGuard,
  placesOf,
  type Reading,
  readingsOf,
  stricterValidation,
} from "./instance-values.ts";
import type { Refusal } from "../reasons.ts";
import { numberAt, realUses, type Truism, truismsIn, type Use, usesOf } from "../find/uses.ts";

/** A count that is the length of its list in every instance. */
export interface Proved {
  readonly pair: Pair;
  readonly instances: readonly Instance[];
  readonly readings: readonly Reading[];
  /** The uses that stay. */
  readonly uses: readonly Use[];
  readonly truisms: readonly Truism[];
  readonly spelling: Spelling;
}

/** The refusals that leave no doubt about the count, so that a list that is merely walked in step may stand in. */
const FAULTS_OF_THE_LIST = new Set(["length-unknown", "length-sensitive", "list-ephemeral"]);

/** The first list that passes, one with keys if `for_each` is wanted. If none passes, the likeliest one's refusal. */
export function judge(
  project: Project,
  candidate: Candidate,
  instances: readonly Instance[],
): Proved | Refusal | undefined {
  const { module, count, lists, parallel } = candidate;
  const wantsKeys = project.workspace.options.countStyle === "for-each";
  let first: Refusal | undefined;
  let keyless: Proved | undefined;
  for (const list of [...lists, ...parallel]) {
    const isStandIn = lists.length > 0 && !lists.includes(list);
    if (isStandIn && (keyless || (first && !FAULTS_OF_THE_LIST.has(first.code)))) break;
    const verdict = prove(project, { module, count, list }, instances);
    if (!("pair" in verdict)) first ??= verdict;
    else if (wantsKeys && typeof keysOf(verdict.pair, verdict.readings) === "string") keyless ??= verdict;
    else return verdict;
  }
  return keyless ?? first;
}

function prove(project: Project, pair: Pair, instances: readonly Instance[]): Proved | Refusal {
  const all = usesOf(pair);
  const truisms = truismsIn(pair, all);
  const uses = realUses(all, truisms);
  const readings = readingsOf(pair, uses.length > 0 ? uses : all, instances);
  const failure = mostTelling(
    readings.flatMap((reading) => disproof(pair, reading) ?? stricterValidation(pair, uses, reading) ?? []),
  );
  if (failure) return failure;

  const effects = uses.map((use) => ({ use, ...effectsAt(project, pair.module, use.reference, use.visit) }));
  const isVisible = effects.some((effect) => effect.isVisible);
  const leaked = uses.length > 0 && mostTelling(readings.flatMap((reading) => leak(pair, reading, isVisible) ?? []));
  if (leaked) return leaked;

  const typed = effects.filter(({ showsType }) => showsType).map(({ use }) => use);
  const type = readings[0]?.count.type;
  const odd = readings.find(({ count }) => count.type !== type || (type !== "string" && type !== "number"));
  if (odd && typed[0]) {
    const message = `${nameOf(pair.count)} is not sure to be of one type in ${callerOf(odd.instance)} and every other call, and ${ownerOf(typed[0].reference)} would show the difference.`;
    return { code: "count-type-varies", message, related: placesOf(pair, odd.instance) };
  }
  const isNullable = mayOmitBoth(pair) || readings.some(needsNullGuard);
  const spelling = { isNullable, strings: new Set(type === "string" ? typed : []) };
  return { pair, instances, readings, uses, truisms, spelling };
}

/** The next caller may rely on a null list beside a count of zero, even if none does yet. */
function mayOmitBoth({ count, list }: Pair): boolean {
  const [size, entries] = [count, list].map((variable) => argumentOf(variable, "default")?.attribute.value);
  return size !== undefined && entries !== undefined && numberAt(size) === 0 && isNull(entries);
}

const MOST_RELATED = 10;

/** Mismatches come first, and all of them are told, since each may be a live bug. */
export function mostTelling(refusals: readonly Refusal[]): Refusal | undefined {
  const mismatches = new Map(refusals.filter(({ code }) => code === "count-mismatch").map((one) => [one.message, one]));
  const [first = refusals[0], ...more] = mismatches.values();
  if (!first || more.length === 0) return first;
  const places = more
    .slice(0, MOST_RELATED)
    .flatMap(({ related = [], message }) => related.slice(0, 1).map(({ at }) => ({ at, message })));
  const message = `${first.message} ${more.length === 1 ? "One more call is" : `${more.length} more calls are`} out of step.`;
  return { ...first, message, related: [...(first.related ?? []), ...places] };
}
