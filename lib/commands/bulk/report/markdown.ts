// The fleet report for a tracking issue or the summary of a CI job.
import { escapeMarkdown, markdownCode } from "../../../report/escape.ts";
import type { Fleet } from "../fleet.ts";
import {
  deliveryOf,
  EXPLAIN_COMMAND,
  type Group,
  groupsOf,
  MOST_REASONS,
  providerWord,
  summarySentences,
  tasksOf,
  titleOf,
  verdictOf,
} from "./wording.ts";
import { ruleOf } from "../../../report/summary.ts";
import type { RepositoryOutcome } from "../outcome.ts";

export function renderFleetMarkdown(fleet: Fleet): string {
  const { free, forPerson, failed } = groupsOf(fleet);
  const lines = (texts: readonly string[]) => texts.map(escapeMarkdown).join("<br>");
  const sections = [
    `# ${titleOf(fleet)}`,
    summarySentences(fleet).map(escapeMarkdown).join("\n"),
    table(
      failed.heading,
      ["Repository", "Cause"],
      failed.members.map(({ name, error = "" }) => [markdownCode(name), lines(error.split("\n"))]),
    ),
    resultsTable(forPerson, "What is left", (one) => lines(tasksOf(one))),
    table(
      "Commonest reasons",
      [`Reason (${markdownCode(EXPLAIN_COMMAND)})`, "Repositories", "Sites"],
      fleet.reasons
        .slice(0, MOST_REASONS)
        .map((reason) => [markdownCode(ruleOf(reason)), reason.repositories, reason.sites]),
    ),
    resultsTable(free, "Template provider", (one) => providerWord(one, fleet.dryRun)),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function resultsTable({ heading, members }: Group, lastColumn: string, lastCell: (one: RepositoryOutcome) => string) {
  const rows = members.map((one) => {
    return [
      markdownCode(one.name),
      one.fixed,
      one.skipped,
      verdictOf(one),
      escapeMarkdown(deliveryOf(one)),
      lastCell(one),
    ];
  });
  return table(heading, ["Repository", "Fixed", "Skipped", "Verified", "Branch", lastColumn], rows);
}

/** Without the columns that are empty throughout. */
function table(heading: string, columns: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  if (rows.length === 0) return "";
  const isUsed = columns.map((_, column) => rows.some((cells) => cells[column] !== ""));
  const lines = [columns, columns.map(() => "---"), ...rows].map(
    (cells) => `| ${cells.filter((_, column) => isUsed[column]).join(" | ")} |`,
  );
  return `## ${heading}\n\n${lines.join("\n")}`;
}
