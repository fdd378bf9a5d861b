// Proves that a count is the length of one of its lists, in every instance of its module.
import { locate } from "../../../lib/core/source.ts";
import type { Explanation } from "../../../lib/core/transform.ts";
import { isNull } from "../../../lib/hcl/syntax/query.ts";
import { type Definition, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { referencesInTests } from "../../../lib/terraform/refactor/live-references.ts";
import { TerraformFix } from "../../../lib/terraform/refactor/terraform-fix.ts";
import { ownerOf, referencesTo } from "../../../lib/terraform/references.ts";
import { haveKeys } from "../../../lib/terraform/symbolic/keys.ts";
import { dependenciesOf, leadsTo, reachesResource, vertexAt } from "../../../lib/terraform/symbolic/graph.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { isCountIndex, numberAt, plainAddress } from "../../../lib/terraform/shapes.ts";
import type { Candidate, Pair } from "../find/candidates.ts";
import { type RedundantCheck, redundantChecksIn, usesOutside } from "../find/checks.ts";
import { effectsAt } from "../find/effects.ts";
import { defaultOf } from "../find/syntax.ts";
import { type Use, usesOf } from "../find/uses.ts";
import type { Code } from "../reasons.ts";
import {
  callerOf,
  type Inputs,
  inputsOf,
  mostTelling,
  needsNullGuard,
  placesOf,
  sensitivityChange,
  stricterValidation,
  whyNotLength,
  whyNotUnderstood,
} from "./inputs.ts";

export interface Proof {
  readonly pair: Pair;
  readonly instances: readonly Instance[];
  readonly calls: readonly Inputs[];
  /** The uses that stay. */
  readonly uses: readonly Use[];
  /** Those of them that have to stay strings. */
  readonly stringUses: ReadonlySet<Use>;
  readonly redundantChecks: readonly RedundantCheck[];
  /** The list may be null. */
  readonly isNullable: boolean;
  /** Nothing reads the count, and it need not be the length. */
  readonly isUnread?: boolean;
}

/** These leave no doubt about the count, so that a list that is merely indexed in step may take the named one's place. */
const FAULTS_OF_THE_LIST = new Set(["length-unknown", "length-sensitive", "list-ephemeral"]);

/** The first list that passes, one with keys if `for_each` is wanted. If none does, refuses for the likeliest one. */
export function proveLength(
  fix: TerraformFix<Code>,
  { module, count, lists, parallel }: Candidate,
  instances: readonly Instance[],
): Proof | undefined {
  const { project, at } = fix;
  const wantsKeys = project.workspace.options.countStyle === "for-each";
  let first: Explanation<Code> | undefined;
  let keyless: Proof | undefined;
  for (const list of [...lists, ...parallel]) {
    const isSubstitute = lists.length > 0 && !lists.includes(list);
    if (isSubstitute && (keyless || (first && !FAULTS_OF_THE_LIST.has(first.code)))) break;
    const attempt = new TerraformFix<Code>(project, at);
    const proof = provePair(attempt, { module, count, list }, instances);
    if (proof && (!wantsKeys || haveKeys(proof.calls.map((inputs) => inputs.list)))) return proof;
    first ??= attempt.refusal;
    keyless ??= proof;
  }
  return (
    keyless ?? (lists[0] && proveUnread(project, { module, count, list: lists[0] }, instances)) ?? fix.refuseWith(first)
  );
}

/** The list whose length the count is in every call, if the calls take both from one setting. */
export function listByDerivation(
  project: Project,
  candidate: Candidate,
  instances: readonly Instance[],
): Definition | undefined {
  const proof = proveInCalls(project, candidate, instances);
  return proof?.calls.every((inputs) => isDerived(proof.pair, inputs)) ? proof.pair.list : undefined;
}

/** One number that equals a length is chance. Several calls in step, beside an index that cannot wrap, are worth a word. */
export function checkUnnamed(fix: TerraformFix<Code>, candidate: Candidate, instances: readonly Instance[]): void {
  const proof = proveInCalls(fix.project, candidate, instances);
  if (!proof) return;
  const { pair, calls } = proof;
  const { module, count, list } = pair;
  const isKeptInStep =
    fix.project.callsTo(module).length > 1 &&
    referencesTo(module, list.address).some(({ rest }) => isCountIndex(rest[0]));
  if (!isKeptInStep && !calls.every((inputs) => isDerived(pair, inputs))) return;
  const message = `${nameOf(count)} is the length of ${nameOf(list)} in every call, but nothing says that it is meant to be.`;
  fix.refuse("count-unnamed", message);
}

function proveInCalls(project: Project, candidate: Candidate, instances: readonly Instance[]): Proof | undefined {
  const { file, block } = candidate.count.parts[0];
  const called = instances.filter(({ origin }) => origin.kind === "call");
  return called.length > 0 ? proveLength(new TerraformFix(project, locate(file, block)), candidate, called) : undefined;
}

/** The two agree whatever some setting is, or the count names a number that the list is built from. */
function isDerived(pair: Pair, { instance, count }: Inputs): boolean {
  if (!count.isLiteral) return true;
  const setting = plainAddress(instance.argumentFor(nameOf(pair.count))?.attribute.value);
  if (setting === undefined || instance.origin.kind !== "call") return false;
  return leadsTo(vertexAt(instance, pair.list.address), vertexAt(instance.origin.parent, setting), dependenciesOf);
}

/** A count that nothing reads may have any value, unless a `depends_on` may wait for a resource through it. */
function proveUnread(project: Project, pair: Pair, instances: readonly Instance[]): Proof | undefined {
  const { module, count } = pair;
  const isRead =
    [...referencesTo(module, count.address), ...referencesInTests(project, module, count.address)].length > 0;
  if (isRead || whyNotUnderstood(project, pair)) return undefined;
  const isInert = (instance: Instance) =>
    !instance.valueAt(count.address).obscuredAt?.isNotUnderstood &&
    dependenciesOf(vertexAt(instance, count.address)).every(
      (next) => next.instance === instance || !reachesResource(next)(),
    );
  if (!instances.every(isInert)) return undefined;
  const nothing = { calls: [], uses: [], stringUses: new Set<Use>(), redundantChecks: [], isNullable: false };
  return { pair, instances, ...nothing, isUnread: true };
}

function provePair(fix: TerraformFix<Code>, pair: Pair, instances: readonly Instance[]): Proof | undefined {
  const obstacle = whyNotUnderstood(fix.project, pair);
  if (obstacle) return fix.refuseWith(obstacle);
  const all = usesOf(pair);
  const redundantChecks = redundantChecksIn(pair, all);
  const uses = usesOutside(all, redundantChecks);
  const calls = inputsOf(pair, uses.length > 0 ? uses : all, instances);
  const faults = calls.flatMap((inputs) => whyNotLength(pair, inputs) ?? stricterValidation(pair, uses, inputs) ?? []);
  if (faults.length > 0) return fix.refuseWith(mostTelling(faults));

  const effects = uses.map((use) => ({ use, ...effectsAt(fix.project, pair.module, use.reference, use.visit) }));
  const isVisible = effects.some((effect) => effect.isVisible);
  if (uses.length > 0) for (const inputs of calls) fix.refuseWith(sensitivityChange(pair, inputs, isVisible));

  const typed = effects.filter(({ showsType }) => showsType).map(({ use }) => use);
  const type = calls[0]?.count.type;
  const odd = calls.find(({ count }) => count.type !== type || (type !== "string" && type !== "number"));
  if (odd && typed[0]) {
    const message = `${nameOf(pair.count)} is not sure to be of one type in ${callerOf(odd.instance)} and every other call, and ${ownerOf(typed[0].reference)} would show the difference.`;
    fix.refuse("count-type-varies", message, { related: placesOf(pair, odd.instance) });
  }
  if (fix.refusal) return undefined;
  const isNullable = mayOmitBoth(pair) || calls.some(needsNullGuard);
  const stringUses = new Set(type === "string" ? typed : []);
  return { pair, instances, calls, uses, stringUses, redundantChecks, isNullable };
}

/** The next caller may rely on a null list beside a count of zero, even if none does yet. */
function mayOmitBoth({ count, list }: Pair): boolean {
  const [size, entries] = [count, list].map(defaultOf);
  return size !== undefined && entries !== undefined && numberAt(size) === 0 && isNull(entries);
}
