// Proves that a count is the length of one of its lists, in every instance of its module.
import type { Explanation } from "../../../lib/core/transform.ts";
import { isNull } from "../../../lib/hcl/syntax/query.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import { TerraformFix } from "../../../lib/terraform/refactor/terraform-fix.ts";
import { ownerOf } from "../../../lib/terraform/references.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import type { Candidate, Pair } from "../find/candidates.ts";
import { type RedundantCheck, redundantChecksIn, usesOutside } from "../find/checks.ts";
import { effectsAt } from "../find/effects.ts";
import { defaultOf } from "../find/syntax.ts";
import { numberAt, type Use, usesOf } from "../find/uses.ts";
import { keysOf } from "../for-each/keys.ts";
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
    if (proof && (!wantsKeys || keysOf(new TerraformFix(project, at), proof.pair, proof.calls))) return proof;
    first ??= attempt.refusal;
    keyless ??= proof;
  }
  return keyless ?? fix.refuseWith(first);
}

/** With nothing to show intent, only a count that follows a list for every value of some setting is worth a word. */
export function checkUnnamed(fix: TerraformFix<Code>, candidate: Candidate, instances: readonly Instance[]): void {
  const called = instances.filter(({ origin }) => origin.kind === "call");
  const proof = called.length > 0 && proveLength(new TerraformFix(fix.project, fix.at), candidate, called);
  if (!proof || proof.calls.some(({ count }) => count.isLiteral)) return;
  const { count, list } = proof.pair;
  const message = `${nameOf(count)} is the length of ${nameOf(list)} in every call, but nothing says that it is meant to be.`;
  fix.refuse("count-unnamed", message);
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
