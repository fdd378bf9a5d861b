// The outcome of a verification. It is the JSON report as it stands: fields may be added, never changed.
import { listOf } from "../../core/wording.ts";
import { type Comparison, comparePlans, type Difference, idlePlan, type Unstable } from "./compare.ts";
import { type Change, NO_CHANGE, type Plan, withoutInstanceKeys } from "./plan.ts";

export interface Verification extends Comparison {
  readonly version: 1;
  /** `inconclusive` if no difference was found, but not all that the migration changed could be compared. */
  readonly verdict: "same" | "different" | "inconclusive" | "failed";
  /** Which versions could be planned; `unchanged` if there is only one. */
  readonly basis: "both" | "unchanged" | "migrated-only" | "original-only" | "none";
  readonly sites: Sites;
  /** What the reader has to know in order to weigh the verdict. */
  readonly notes: readonly string[];
  /** Terraform's own messages. */
  readonly errors: readonly Failure[];
}

/** The blocks that the migration changed. */
export interface Sites {
  readonly changed: number;
  readonly compared: number;
  readonly uncompared: readonly UncomparedSite[];
}

export interface UncomparedSite {
  /** In the original code. The path is relative to the current directory. */
  readonly file: string;
  readonly line: number;
  /** Within its module, such as `data.template_file.boot`. */
  readonly address: string;
  /** One or more sentences. */
  readonly cause: string;
}

export const NO_SITES: Sites = { changed: 0, compared: 0, uncompared: [] };

export interface Failure {
  /** `setup` if tfshift itself refused. */
  readonly side: "original" | "migrated" | "state" | "setup";
  readonly command: string;
  readonly message: string;
}

const NO_STATE =
  "There is no state, so the plans show only what both versions would create from nothing. Check that the backend " +
  "and the workspace are the ones you meant.";

const NOTHING_TO_JUDGE_BY =
  "There is no state either, so this shows only that the migrated code plans. It proves nothing about its values. " +
  "Verify where the state is, or run `tfshift verify --offline`.";

const MAY_BE_DRIFT =
  "With no plan of the original, a change that was pending anyway cannot be told from one that the migration " +
  "causes. Plan both versions where the original runs, and compare them with --plans.";

const TWO_STATES =
  "An object that neither plan changes has another value in each, so they start from two states. Make both plans " +
  "from the same one, with no apply in between.";

const STOPPED_AT_OUTPUTS = "Terraform refuses these outputs, so nothing else was compared. Mend them and verify again.";

/** The snippet of code that follows names the output, in either syntax. */
const SENSITIVE_OUTPUT = /^Output refers to sensitive values\s[^]*?(?:\d: \s*output\s+"?|, in output\.)([^\s"{:]+)/;

export function isFailure<Other extends object>(outcome: Other | Failure): outcome is Failure {
  return "side" in outcome;
}

export function compared(before: Plan, after: Plan, notes: readonly string[], unstable?: Unstable): Verification {
  const comparison = comparePlans(before, after, unstable);
  const hasTwoStates = comparison.differences.some((one) => one.before === NO_CHANGE && one.after === NO_CHANGE);
  const own = [...(before.isStateless ? [NO_STATE] : []), ...(hasTwoStates ? [TWO_STATES] : [])];
  return doubted(judged("both", comparison, [...notes, ...own], []), unknownKindsIn(before, after));
}

/** `stored` has the old values, from the state, of those that are compared by themselves. */
export function judgedAlone(
  after: Plan,
  failure: Failure,
  notes: readonly string[],
  stored: readonly Change[] = [],
): Verification {
  if (after.isStateless)
    return doubted(judged("migrated-only", emptyComparison(), notes, [failure]), [NOTHING_TO_JUDGE_BY]);
  const idle = idlePlan(after);
  const comparison = comparePlans({ ...idle, changes: [...idle.changes, ...stored] }, after);
  const all = comparison.differences.length > 0 ? [...notes, MAY_BE_DRIFT] : notes;
  return doubted(judged("migrated-only", comparison, all, [failure]), unknownKindsIn(after));
}

/** A pass stands only if there is nothing to doubt it for. The doubts are added to the notes. */
export function doubted(
  verification: Verification,
  doubts: readonly string[],
  sites = verification.sites,
): Verification {
  const isOpen = verification.verdict === "same" && doubts.length + sites.uncompared.length > 0;
  return {
    ...verification,
    verdict: isOpen ? "inconclusive" : verification.verdict,
    sites,
    notes: [...verification.notes, ...doubts],
  };
}

/** Of several: a difference comes first, and a pass needs all to pass, and at least one. */
export function overallVerdict(verdicts: readonly Verification["verdict"][]): Verification["verdict"] {
  const gravest = (["different", "failed", "inconclusive", "same"] as const).find((one) => verdicts.includes(one));
  return gravest ?? "inconclusive";
}

function unknownKindsIn(...plans: readonly Plan[]): string[] {
  const kinds = [...new Set(plans.flatMap(({ unknownKinds }) => unknownKinds))];
  return kinds.length > 0
    ? [`tfshift cannot judge ${listOf(kinds)} of a plan. Read that with \`terraform show\`.`]
    : [];
}

function judged(basis: Verification["basis"], comparison: Comparison, notes: readonly string[], errors: Failure[]) {
  const verdict = comparison.differences.length > 0 ? "different" : "same";
  const all = [...notes, ...missingMoves(comparison)];
  return { version: 1, verdict, basis, ...comparison, sites: NO_SITES, notes: all, errors } as const;
}

/**
 * Most failures may be the machine's, such as a provider that does not download, and give no verdict. A root output
 * that has turned sensitive is the migration's doing: a difference, which Terraform reports as an error.
 */
export function unplannedMigration(before: Plan, failure: Failure, notes: readonly string[]): Verification {
  const errors = failure.message.split(/^[\u2502 ]*Error: /m).slice(1);
  const differences = errors.flatMap((error): Difference[] => {
    const output = before.changes.find(
      ({ address }) => address === `output.${SENSITIVE_OUTPUT.exec(error)?.[1] ?? ""}`,
    );
    const hidden = { hidden: "sensitive" } as const;
    const attributes = [{ path: "", kind: "now-sensitive", before: hidden, after: hidden } as const];
    return output ? [{ address: output.address, before: output.action, after: "error", attributes }] : [];
  });
  const verification = { ...failed([failure], notes), basis: "original-only" } as const;
  if (differences.length === 0 || differences.length < errors.length) return verification;
  return { ...verification, verdict: "different", differences, notes: [...notes, STOPPED_AT_OUTPUTS] };
}

/** For an error that tfshift itself threw. */
export function refused(error: unknown): Verification {
  const message = error instanceof Error ? error.message : String(error);
  return failed([{ side: "setup", command: "tfshift verify", message }], []);
}

export function failed(errors: readonly Failure[], notes: readonly string[]): Verification {
  return { version: 1, verdict: "failed", basis: "none", ...emptyComparison(), sites: NO_SITES, notes, errors };
}

function emptyComparison(): Comparison {
  return { differences: [], moves: [], forgotten: [], drift: [], uncompared: [] };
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
