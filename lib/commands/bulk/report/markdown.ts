// The fleet report for a tracking issue or the summary of a CI job.
import { escapeMarkdown, markdownCode } from "../../../report/escape.ts";
import type { Fleet } from "../fleet.ts";
import { reasonName } from "../outcome.ts";
import {
  deliveryOf,
  EXPLAIN_COMMAND,
  groupsOf,
  MOST_REASONS,
  providerWord,
  summarySentences,
  tasksOf,
  titleOf,
} from "./wording.ts";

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
    table(
      forPerson.heading,
      ["Repository", "Fixed", "Skipped", "Branch", "What is left"],
      forPerson.members.map((one) => [
        markdownCode(one.name),
        one.fixed,
        one.skipped,
        escapeMarkdown(deliveryOf(one)),
        lines(tasksOf(one)),
      ]),
    ),
    table(
      "Commonest reasons",
      [`Reason (${markdownCode(EXPLAIN_COMMAND)})`, "Repositories", "Sites"],
      fleet.reasons
        .slice(0, MOST_REASONS)
        .map((reason) => [markdownCode(reasonName(reason)), reason.repositories, reason.sites]),
    ),
    table(
      free.heading,
      ["Repository", "Fixed", "Skipped", "Branch", "Template provider"],
      free.members.map((one) => [
        markdownCode(one.name),
        one.fixed,
        one.skipped,
        escapeMarkdown(deliveryOf(one)),
        providerWord(one, fleet.dryRun),
      ]),
    ),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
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
