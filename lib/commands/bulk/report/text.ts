// The fleet report for a person at a terminal.
import path from "node:path";
import { singleLine } from "../../../report/escape.ts";
import { type Palette, paletteOf } from "../../../report/terminal/palette.ts";
import { plural } from "../../../core/wording.ts";
import type { Fleet } from "../fleet.ts";
import { type RepositoryOutcome, reasonName } from "../outcome.ts";
import {
  deliveryOf,
  EXPLAIN_COMMAND,
  type Group,
  groupsOf,
  MOST_REASONS,
  providerWord,
  repositoryCount,
  statusWord,
  summarySentences,
  tasksOf,
} from "./wording.ts";

/** The summary comes last, where a terminal leaves the eye. */
export function renderFleetText(fleet: Fleet, color: boolean, workdir = ""): string {
  const paint = paletteOf(color);
  const { free, forPerson, failed } = groupsOf(fleet);
  const section = (heading: string, lines: readonly string[]) =>
    lines.length === 0 ? [] : [[paint.bold(heading), ...lines.map((line) => `  ${line}`)].join("\n")];
  const detailed = (
    { heading, members }: Group,
    tint: Palette["red"],
    detailsOf: (outcome: RepositoryOutcome) => string[],
  ) =>
    section(
      heading,
      members.flatMap((outcome) => [
        tint(singleLine(outcome.name)),
        ...detailsOf(outcome).map((line) => `  ${singleLine(line)}`),
      ]),
    );

  const reasons = fleet.reasons.slice(0, MOST_REASONS);
  const width = Math.max(...reasons.map((reason) => reasonName(reason).length));
  const sections = [
    ...section(
      free.heading,
      free.members.map(
        (outcome) =>
          `${paint.green(singleLine(outcome.name))} ${paint.dim(`(${providerWord(outcome, fleet.dryRun)})`)}`,
      ),
    ),
    ...detailed(forPerson, paint.yellow, (outcome) => [
      ...tasksOf(outcome),
      `See ${path.join(workdir, outcome.folder, "report.json")}`,
    ]),
    ...detailed(failed, paint.red, ({ error = "" }) => error.split("\n")),
    ...section(
      `Commonest reasons (${EXPLAIN_COMMAND})`,
      reasons.map(
        (reason) =>
          `${singleLine(reasonName(reason)).padEnd(width)}  ${plural(reason.sites, "site")} in ${repositoryCount(reason.repositories)}`,
      ),
    ),
    paint.bold(summarySentences(fleet).join("\n")),
  ];
  return `${sections.join("\n\n")}\n`;
}

export function outcomeLine(outcome: RepositoryOutcome, dryRun: boolean, paint: Palette): string {
  const { name, status, error, fixed, skipped, resumed } = outcome;
  const tint = { migrated: paint.green, unchanged: paint.dim, failed: paint.red }[status];
  const details = [
    error?.split("\n")[0],
    fixed > 0 && `${fixed} fixed`,
    skipped > 0 && `${skipped} skipped`,
    deliveryOf(outcome),
    resumed && "resumed",
  ].filter(Boolean);
  return `${tint(statusWord(outcome, dryRun))} ${singleLine(name + (details.length > 0 ? `: ${details.join(", ")}` : ""))}`;
}
