// What the fleet report keeps of one repository. It stays small however large the repository is.
import type { Migration } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import type { ShapedFields } from "./stored.ts";
import { isSkipped, ruleOf } from "../../report/summary.ts";

const VERIFIED_FIELDS = {
  verdict: ["same", "different", "inconclusive", "failed"],
  /** Counts of sites. */
  changed: "number",
  compared: "number",
  /** The first few that differ or were not compared. */
  problems: { each: "string" },
} as const;

export const TALLY_FIELDS = {
  fixed: "number",
  skipped: "number",
  files: "number",
  /** `unused`: the code never asked for it. `freed`: no longer, though its states may. `unknown`: the run failed. */
  templateProvider: ["unused", "freed", "needed", "unknown"],
  /** The first few places that still ask for the provider. */
  templateProviderUses: { each: "string" },
  /** Why sites were skipped, commonest first. `at` is the first site, as `file:line`. */
  reasons: {
    each: {
      fields: { transform: "string", code: "string", sites: "number", at: "string", message: "string", help: "string" },
    },
  },
  /** With `--verify`, if there was anything to change. */
  verification: { optional: { fields: VERIFIED_FIELDS } },
} as const;

export const OUTCOME_FIELDS = {
  ...TALLY_FIELDS,
  name: "string",
  status: ["migrated", "unchanged", "failed"],
  /** Something is left to migrate by hand. After a failure that is not known. */
  needsPerson: "boolean",
  /** Whether the plan is that of an earlier run. */
  resumed: "boolean",
  /** Where its patch and report are, from the work directory. */
  folder: "string",
  branch: { optional: "string" },
  commit: { optional: "string" },
  pushed: "boolean",
  error: { optional: "string" },
} as const;

export type Verified = ShapedFields<typeof VERIFIED_FIELDS>;
export type Tally = ShapedFields<typeof TALLY_FIELDS>;
export type RepositoryOutcome = ShapedFields<typeof OUTCOME_FIELDS>;

const MOST_USES = 5;

export function tallyOf({ findings, changes }: Migration, uses: { before: number; after: readonly string[] }): Tally {
  const skipped = findings.filter(isSkipped);
  const reasons = [...groupBy(skipped, ruleOf).values()].flatMap((sites) =>
    sites.slice(0, 1).map(({ transform, code, file, line, message, help }) => {
      return { transform, code, sites: sites.length, at: `${file}:${line}`, message, help };
    }),
  );
  return {
    fixed: findings.length - skipped.length,
    skipped: skipped.length,
    files: changes.length,
    templateProvider: uses.after.length > 0 ? "needed" : uses.before > 0 ? "freed" : "unused",
    templateProviderUses: uses.after.slice(0, MOST_USES),
    reasons: reasons.toSorted((a, b) => b.sites - a.sites),
  };
}

/** A site under an ignore comment has had its person already. */
export function needsPerson({ reasons, templateProvider, verification }: Tally): boolean {
  if (verification && verification.verdict !== "same") return true;
  return templateProvider === "needed" || reasons.some(({ code }) => code !== "ignored");
}

export function failure(name: string, folder: string, error: string): RepositoryOutcome {
  return {
    name,
    status: "failed",
    needsPerson: false,
    error,
    fixed: 0,
    skipped: 0,
    files: 0,
    templateProvider: "unknown",
    templateProviderUses: [],
    reasons: [],
    pushed: false,
    resumed: false,
    folder,
  };
}
