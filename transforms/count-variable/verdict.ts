// Judges one count variable: which list it can give way to, or why it stays.
import { nameOf } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { ownerOf } from "../../lib/terraform/references.ts";
import type { Instance } from "../../lib/terraform/values/instance.ts";
import { effectsAt } from "./effects.ts";
import type { Spelling } from "./length-fix.ts";
import type { Candidate, Pair } from "./pairs.ts";
import {
  callerOf,
  disproof,
  leak,
  needsNullGuard,
  placesOf,
  type Reading,
  readingsOf,
  stricterValidation,
} from "./proof.ts";
import type { Refusal } from "./reasons.ts";
import { realUses, type Truism, truismsIn, type Use, usesOf } from "./uses.ts";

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

/** The first list that passes or, if none does, the likeliest one's refusal. */
export function judge(
  project: Project,
  candidate: Candidate,
  instances: readonly Instance[],
): Proved | Refusal | undefined {
  const { module, count, lists, parallel } = candidate;
  let first: Refusal | undefined;
  for (const list of [...lists, ...parallel]) {
    // A list that is merely walked in step may stand in for one whose length is unknown, but not settle a doubt.
    if (first && first.code !== "length-unknown" && lists.length > 0 && !lists.includes(list)) break;
    const verdict = prove(project, { module, count, list }, instances);
    if ("pair" in verdict) return verdict;
    first ??= verdict;
  }
  return first;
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
  const spelling = { isNullable: readings.some(needsNullGuard), strings: new Set(type === "string" ? typed : []) };
  return { pair, instances, readings, uses, truisms, spelling };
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
