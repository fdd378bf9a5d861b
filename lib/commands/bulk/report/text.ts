// The fleet report for a person at a terminal.
import path from "node:path";
import { singleLine } from "../../../report/escape.ts";
import { type Palette, paletteOf } from "../../../report/terminal/palette.ts";
import { plural } from "../../../core/wording.ts";
import type { Fleet } from "../fleet.ts";
import type { RepositoryOutcome } from "../outcome.ts";
import {
  deliveryOf,
  EXPLAIN_COMMAND,
  groupsOf,
  MOST_REASONS,
  providerWord,
  repositoryCount,
  statusWord,
  summarySentences,
  tasksOf,
  verdictOf,
} from "./wording.ts";
import { ruleOf } from "../../../report/summary.ts";

/** The summary comes last, where a terminal leaves the eye. */
export function renderFleetText(fleet: Fleet, color: boolean, workdir = ""): string {
  const paint = paletteOf(color);
  const { free, forPerson, failed } = groupsOf(fleet);
  const section = <Item>(heading: string, items: readonly Item[], linesOf: (item: Item) => string | string[]) =>
    items.length === 0 ? "" : [paint.bold(heading), ...items.flatMap(linesOf)].join("\n  ");
  const details = (lines: readonly string[]) => lines.map((line) => `  ${singleLine(line)}`);

  const reasons = fleet.reasons.slice(0, MOST_REASONS);
  const width = Math.max(...reasons.map((reason) => ruleOf(reason).length));
  const sections = [
    section(free.heading, free.members, (one) => {
      return `${paint.green(singleLine(one.name))} ${paint.dim(`(${providerWord(one, fleet.dryRun)})`)}`;
    }),
    section(forPerson.heading, forPerson.members, (one) => [
      paint.yellow(singleLine(one.name)),
      ...details([
        ...tasksOf(one),
        `See ${path.join(workdir, one.folder, "report.json")}${one.verification ? " and verification.json" : ""}`,
      ]),
    ]),
    section(failed.heading, failed.members, ({ name, error = "" }) => [
      paint.red(singleLine(name)),
      ...details(error.split("\n")),
    ]),
    section(`Commonest reasons (${EXPLAIN_COMMAND})`, reasons, (reason) => {
      const rule = singleLine(ruleOf(reason)).padEnd(width);
      return `${rule}  ${plural(reason.sites, "site")} in ${repositoryCount(reason.repositories)}`;
    }),
    paint.bold(summarySentences(fleet).join("\n")),
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

export function outcomeLine(outcome: RepositoryOutcome, dryRun: boolean, paint: Palette): string {
  const { name, status, error, fixed, skipped, resumed } = outcome;
  const tint = { migrated: paint.green, unchanged: paint.dim, failed: paint.red }[status];
  const details = [
    error?.split("\n")[0],
    fixed > 0 && `${fixed} fixed`,
    skipped > 0 && `${skipped} skipped`,
    outcome.verification && `verified ${verdictOf(outcome)}`,
    deliveryOf(outcome),
    resumed && "resumed",
  ].filter(Boolean);
  return `${tint(statusWord(outcome, dryRun))} ${singleLine(name + (details.length > 0 ? `: ${details.join(", ")}` : ""))}`;
}
