// The fleet report. Users store its JSON and scripts read it: fields may be added, never changed.
import { UsageError } from "../../core/errors.ts";
import { groupBy } from "../../core/memo.ts";
import { type RepositoryOutcome, OUTCOME_FIELDS, type Verified } from "./outcome.ts";
import { parseStored, type ShapedFields } from "./stored.ts";
import { ruleOf } from "../../report/summary.ts";

const FIELDS = {
  repositories: { each: { fields: OUTCOME_FIELDS } },
  dryRun: "boolean",
  /** `list` is the same for every shard of one list. `included` are those that this report covers, from 1. */
  shards: { optional: { fields: { list: "string", count: "number", included: { each: "number" } } } },
} as const;

export type Fleet = ReturnType<typeof fleetOf>;

export function fleetOf({ dryRun, shards, repositories }: ShapedFields<typeof FIELDS>) {
  const [summary, reasons] = [summaryOf(repositories), reasonsOf(repositories)];
  return { version: 1, dryRun, shards, summary, reasons, repositories };
}

export function isFree({ templateProvider }: RepositoryOutcome): boolean {
  return templateProvider === "freed" || templateProvider === "unused";
}

function summaryOf(outcomes: readonly RepositoryOutcome[]) {
  const count = (test: (outcome: RepositoryOutcome) => boolean) => outcomes.filter(test).length;
  const verified = outcomes.flatMap(({ verification }) => verification ?? []);
  const countOf = (wanted: Verified["verdict"]) => verified.filter(({ verdict }) => verdict === wanted).length;
  return {
    repositories: outcomes.length,
    migrated: count(({ status }) => status === "migrated"),
    unchanged: count(({ status }) => status === "unchanged"),
    failed: count(({ status }) => status === "failed"),
    needPerson: count(({ needsPerson }) => needsPerson),
    freeOfTemplateProvider: count(isFree),
    pushed: count(({ pushed }) => pushed),
    resumed: count(({ resumed }) => resumed),
    fixed: sum(outcomes.map(({ fixed }) => fixed)),
    skipped: sum(outcomes.map(({ skipped }) => skipped)),
    files: sum(outcomes.map(({ files }) => files)),
    ...(verified.length > 0 && {
      verification: {
        same: countOf("same"),
        different: countOf("different"),
        inconclusive: countOf("inconclusive") + countOf("failed"),
        changed: sum(verified.map(({ changed }) => changed)),
        compared: sum(verified.map(({ compared }) => compared)),
      },
    }),
  };
}

/** Why sites were skipped: first the reasons that most repositories have. */
function reasonsOf(outcomes: readonly RepositoryOutcome[]) {
  const all = outcomes.flatMap(({ reasons }) => reasons);
  return [...groupBy(all, ruleOf).values()]
    .flatMap((group) =>
      group.slice(0, 1).map(({ transform, code }) => {
        return { transform, code, repositories: group.length, sites: sum(group.map(({ sites }) => sites)) };
      }),
    )
    .toSorted((a, b) => b.repositories - a.repositories || b.sites - a.sites || (ruleOf(a) < ruleOf(b) ? -1 : 1));
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

export function parseFleet(text: string, file: string): Fleet {
  return fleetOf(parseStored(text, file, "a JSON report of tfshift bulk", FIELDS));
}

/** Sorted by name. Of a repository that is in several reports, the last counts. */
export function mergeFleets(reports: readonly { file: string; fleet: Fleet }[]): Fleet {
  const disagreement = (among: typeof reports, valueOf: (fleet: Fleet) => unknown, what: string) => {
    const [one, other] = [...groupBy(among, ({ fleet }) => valueOf(fleet)).values()].map(([first]) => first?.file);
    if (other !== undefined) throw new UsageError(`${one} and ${other} cannot be merged: ${what}.`);
  };
  const sharded = reports.filter(({ fleet }) => fleet.shards);
  disagreement(reports, ({ dryRun }) => dryRun, "only one of them is of a dry run");
  disagreement(sharded, ({ shards }) => shards?.list, "they are shards of different lists");
  disagreement(sharded, ({ shards }) => shards?.count, "they split the list into different numbers of shards");

  const fleets = reports.map(({ fleet }) => fleet);
  const shards = sharded[0]?.fleet.shards;
  const included = [...new Set(fleets.flatMap((fleet) => fleet.shards?.included ?? []))].toSorted((a, b) => a - b);
  const byName = new Map(fleets.flatMap(({ repositories }) => repositories).map((outcome) => [outcome.name, outcome]));
  return fleetOf({
    dryRun: fleets.some(({ dryRun }) => dryRun),
    shards: shards && { ...shards, included },
    repositories: [...byName.values()].toSorted((a, b) => (a.name < b.name ? -1 : 1)),
  });
}

export function missingShards({ shards }: Fleet): number[] {
  const all = Array.from({ length: shards?.count ?? 0 }, (_, index) => index + 1);
  return all.filter((index) => !shards?.included.includes(index));
}
