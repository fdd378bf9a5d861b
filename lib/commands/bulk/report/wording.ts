// What the formats of the fleet report say alike, as plain text.
import { listOf, plural } from "../../../core/wording.ts";
import { EVIDENCE, offlineSummary } from "../../verify/offline/wording.ts";
import { type Fleet, isFree, missingShards } from "../fleet.ts";
import type { RepositoryOutcome } from "../outcome.ts";
import { ruleOf } from "../../../report/summary.ts";

export const MOST_REASONS = 10;
export const EXPLAIN_COMMAND = "tfshift explain CODE";

export function repositoryCount(count: number): string {
  return plural(count, "repository", "repositories");
}

export function titleOf({ dryRun }: Fleet): string {
  return `tfshift fleet report${dryRun ? " (dry run)" : ""}`;
}

export function statusWord({ status }: RepositoryOutcome, dryRun: boolean): string {
  return status === "migrated" && dryRun ? "would migrate" : status;
}

export function providerWord({ templateProvider }: RepositoryOutcome, dryRun: boolean): string {
  const freed = dryRun ? "would be freed" : "freed";
  return { unused: "not used", freed, needed: "still needed", unknown: "unknown" }[templateProvider];
}

export function deliveryOf({ branch, pushed }: RepositoryOutcome): string {
  return branch === undefined ? "" : `${pushed ? "pushed to" : "committed on"} ${branch}`;
}

export function verdictOf({ verification }: RepositoryOutcome): string {
  return verification ? `${verification.verdict} (${verification.compared} of ${verification.changed})` : "";
}

/** What the verification leaves for a person, a line each. */
export function doubtsOf({ verification }: RepositoryOutcome): string[] {
  return verification && verification.verdict !== "same"
    ? [offlineSummary(verification), ...verification.problems]
    : [];
}

export function summarySentences(fleet: Fleet): string[] {
  const { dryRun, summary, shards } = fleet;
  const { verification } = summary;
  const missing = missingShards(fleet).map(String);
  const sentences = [
    `${repositoryCount(summary.repositories)}: ${summary.migrated} ${dryRun ? "would be " : ""}migrated, ${summary.unchanged} unchanged, ${summary.failed} failed.`,
    `${dryRun ? "Would fix" : "Fixed"} ${plural(summary.fixed, "site")} in ${plural(summary.files, "file")}, ${summary.skipped} skipped.`,
    verification !== undefined &&
      `Verified offline: ${verification.same} same, ${verification.different} different, ${verification.inconclusive} inconclusive. Compared ${verification.compared} of ${plural(verification.changed, "changed site")}. ${EVIDENCE}`,
    summary.pushed > 0 && `Pushed ${plural(summary.pushed, "branch", "branches")}.`,
    summary.resumed > 0 && `${repositoryCount(summary.resumed)} went on from an earlier run; --restart plans anew.`,
    missing.length > 0 && `Of ${shards?.count} shards, this report lacks ${listOf(missing)}.`,
  ];
  return sentences.filter((sentence) => sentence !== false);
}

export interface Group {
  readonly heading: string;
  readonly members: readonly RepositoryOutcome[];
}

/** A repository can be in two: free of the provider, and with other sites that were skipped. */
export function groupsOf({ repositories, dryRun }: Fleet): { free: Group; forPerson: Group; failed: Group } {
  const group = (heading: string, test: (outcome: RepositoryOutcome) => boolean) => {
    const members = repositories.filter(test);
    return { heading: `${heading} (${members.length})`, members };
  };
  return {
    free: group(`${dryRun ? "Would be free" : "Free"} of the template provider`, isFree),
    forPerson: group("Need a person", ({ needsPerson }) => needsPerson),
    failed: group("Failed", ({ status }) => status === "failed"),
  };
}

/** What a person has to look at, a line each. */
export function tasksOf(outcome: RepositoryOutcome): string[] {
  const { reasons, templateProviderUses } = outcome;
  const skipped = reasons.map(
    (reason) => `${ruleOf(reason)}, ${plural(reason.sites, "site")}: ${reason.at}: ${reason.message}`,
  );
  return [
    ...doubtsOf(outcome),
    ...skipped,
    ...templateProviderUses.slice(0, 1).map((use) => `Still asks for the template provider: ${use}`),
  ];
}
