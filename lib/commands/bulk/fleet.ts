// The fleet report. Users store its JSON and scripts read it: fields may be added, never changed.
import { UsageError } from "../../core/errors.ts";
import { groupBy } from "../../core/memo.ts";
import { type RepositoryOutcome, OUTCOME_FIELDS, reasonName } from "./outcome.ts";
import { type Format, parseStored } from "./stored.ts";

export interface Shards {
  /** The same for every shard of one list. */
  readonly list: string;
  readonly count: number;
  /** Those that this report covers, from 1. */
  readonly included: readonly number[];
}

export interface FleetReason {
  readonly transform: string;
  readonly code: string;
  readonly repositories: number;
  readonly sites: number;
}

interface FleetFacts {
  readonly dryRun: boolean;
  readonly shards?: Shards;
  readonly repositories: readonly RepositoryOutcome[];
}

export interface Fleet extends FleetFacts {
  readonly version: 1;
  readonly summary: ReturnType<typeof summaryOf>;
  /** Why sites were skipped: first the reasons that most repositories have. */
  readonly reasons: readonly FleetReason[];
}

export function fleetOf({ dryRun, shards, repositories }: FleetFacts): Fleet {
  return {
    version: 1,
    dryRun,
    shards,
    summary: summaryOf(repositories),
    reasons: reasonsOf(repositories),
    repositories,
  };
}

export function isFree({ templateProvider }: RepositoryOutcome): boolean {
  return templateProvider === "freed" || templateProvider === "unused";
}

function summaryOf(outcomes: readonly RepositoryOutcome[]) {
  const count = (test: (outcome: RepositoryOutcome) => boolean) => outcomes.filter(test).length;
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
  };
}

function reasonsOf(outcomes: readonly RepositoryOutcome[]): FleetReason[] {
  const groups = groupBy(
    outcomes.flatMap(({ reasons }) => reasons),
    reasonName,
  );
  return [...groups.values()]
    .flatMap((group) =>
      group.slice(0, 1).map(({ transform, code }) => {
        return { transform, code, repositories: group.length, sites: sum(group.map(({ sites }) => sites)) };
      }),
    )
    .toSorted(
      (a, b) => b.repositories - a.repositories || b.sites - a.sites || (reasonName(a) < reasonName(b) ? -1 : 1),
    );
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

const FORMAT: Format = {
  name: "a JSON report of tfshift bulk",
  version: 1,
  shape: {
    fields: {
      version: "number",
      repositories: { each: { fields: OUTCOME_FIELDS } },
      dryRun: "boolean",
      shards: { optional: { fields: { list: "string", count: "number", included: { each: "number" } } } },
    },
  },
};

export function parseFleet(text: string, file: string): Fleet {
  return fleetOf(parseStored(text, file, FORMAT));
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
