// What the fleet report keeps of one repository. It stays small however large the repository is.
import type { Migration } from "../../engine/result.ts";
import { groupBy } from "../../core/memo.ts";
import type { Shape } from "./stored.ts";

export interface ReasonCount {
  readonly transform: string;
  readonly code: string;
  readonly sites: number;
  /** The first site, as `file:line`. */
  readonly at: string;
  readonly message: string;
  readonly help: string;
}

/** `unused`: the code never asked for it. `freed`: no longer, though its states may. `unknown`: the run failed. */
const PROVIDER_STANDINGS = ["unused", "freed", "needed", "unknown"] as const;

export interface Tally {
  readonly fixed: number;
  readonly skipped: number;
  readonly files: number;
  readonly templateProvider: (typeof PROVIDER_STANDINGS)[number];
  /** The first few places that still ask for the provider. */
  readonly templateProviderUses: readonly string[];
  /** Why sites were skipped, commonest first. */
  readonly reasons: readonly ReasonCount[];
}

export interface RepositoryOutcome extends Tally {
  readonly name: string;
  readonly status: "migrated" | "unchanged" | "failed";
  /** Something is left to migrate by hand. After a failure that is not known. */
  readonly needsPerson: boolean;
  /** Whether the plan is that of an earlier run. */
  readonly resumed: boolean;
  /** Where its patch and report are, from the work directory. */
  readonly folder: string;
  readonly branch?: string;
  readonly commit?: string;
  readonly pushed: boolean;
  readonly error?: string;
}

export const TALLY_FIELDS: Record<keyof Tally, Shape> = {
  fixed: "number",
  skipped: "number",
  files: "number",
  templateProvider: PROVIDER_STANDINGS,
  templateProviderUses: { each: "string" },
  reasons: {
    each: {
      fields: { transform: "string", code: "string", sites: "number", at: "string", message: "string", help: "string" },
    },
  },
};

export const OUTCOME_FIELDS: Record<keyof RepositoryOutcome, Shape> = {
  ...TALLY_FIELDS,
  name: "string",
  status: ["migrated", "unchanged", "failed"],
  needsPerson: "boolean",
  resumed: "boolean",
  folder: "string",
  branch: { optional: "string" },
  commit: { optional: "string" },
  pushed: "boolean",
  error: { optional: "string" },
};

const MOST_USES = 5;

export function tallyOf({ findings, changes }: Migration, uses: { before: number; after: readonly string[] }): Tally {
  const skipped = findings.filter(({ status }) => status === "skipped");
  const reasons = [...groupBy(skipped, reasonName).values()].flatMap((sites) =>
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

export function reasonName({ transform, code }: { transform: string; code: string }): string {
  return `${transform}/${code}`;
}

/** A site under an ignore comment has had its person already. */
export function needsPerson({ reasons, templateProvider }: Tally): boolean {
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
