// The outcome of a verification. It is the JSON report as it stands: fields may be added, never changed.
import { listOf } from "../wording.ts";
import { type Comparison, comparePlans, idlePlan, type Unstable } from "./compare.ts";
import { isNew } from "./pairs.ts";
import { type Plan, withoutInstanceKeys } from "./plan.ts";

export interface Verification extends Comparison {
  readonly version: 1;
  readonly verdict: "same" | "different" | "failed";
  /** `migrated-only` if the original could not be planned. */
  readonly basis: "both" | "migrated-only" | "none";
  /** What the reader has to know in order to weigh the verdict. */
  readonly notes: readonly string[];
  /** Terraform's own messages. */
  readonly errors: readonly Failure[];
}

export interface Failure {
  readonly side: "original" | "migrated" | "state";
  readonly command: string;
  readonly message: string;
}

const NO_STATE =
  "There is no state, so this shows only that both versions would create the same from nothing. It says nothing " +
  "of existing objects: a missing `moved` block, or a change in a value that is unknown until apply, goes unseen. " +
  "Check that the backend and the workspace are the ones you meant.";

const NOTHING_TO_JUDGE_BY =
  "There is no state either, so this shows only that the migrated code plans. It proves nothing about its values.";

const MAY_BE_DRIFT =
  "With no plan of the original, a change that was pending anyway cannot be told from one that the migration " +
  "causes. Plan both versions where the original runs, and compare them with --plans.";

export function isFailure<Other extends object>(outcome: Other | Failure): outcome is Failure {
  return "side" in outcome;
}

export function compared(before: Plan, after: Plan, notes: readonly string[], unstable?: Unstable): Verification {
  const comparison = comparePlans(before, after, unstable);
  const own = [...(isStateless(before) ? [NO_STATE] : []), ...missingMoves(comparison)];
  return {
    version: 1,
    verdict: verdictOf(comparison),
    basis: "both",
    ...comparison,
    notes: [...notes, ...own],
    errors: [],
  };
}

export function judgedAlone(after: Plan, failure: Failure, notes: readonly string[]): Verification {
  const comparison = isStateless(after) ? emptyComparison() : comparePlans(idlePlan(after), after);
  const verdict = verdictOf(comparison);
  const own = [
    ...(isStateless(after) ? [NOTHING_TO_JUDGE_BY] : []),
    ...(verdict === "different" ? [MAY_BE_DRIFT] : []),
    ...missingMoves(comparison),
  ];
  return { version: 1, verdict, basis: "migrated-only", ...comparison, notes: [...notes, ...own], errors: [failure] };
}

export function failed(errors: readonly Failure[], notes: readonly string[]): Verification {
  return { version: 1, verdict: "failed", basis: "none", ...emptyComparison(), notes, errors };
}

function emptyComparison(): Comparison {
  return { differences: [], moves: [], drift: [], uncompared: [] };
}

function verdictOf({ differences }: Comparison): Verification["verdict"] {
  return differences.length > 0 ? "different" : "same";
}

function isStateless({ changes }: Plan): boolean {
  return changes.length > 0 && changes.every((change) => change.kind === "data" || isNew(change));
}

function missingMoves({ differences }: Comparison): string[] {
  const typeOf = (address: string) => /([^.]+)\.[^.]+$/.exec(withoutInstanceKeys(address))?.[1];
  const doing = (action: string) =>
    differences
      .filter(({ after, address }) => after === action && !address.startsWith("output."))
      .map(({ address }) => address);
  const created = new Set(doing("create").map(typeOf));
  const lost = doing("destroy").filter((address) => created.has(typeOf(address)));
  return lost.length > 0 ? [`A \`moved\` block may be missing for ${listOf(lost)}.`] : [];
}
