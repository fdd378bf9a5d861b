// Workflow commands that GitHub Actions shows as annotations.
import type { Migration, ReportedFinding } from "../engine/result.ts";
import type { ReportContext } from "./context.ts";
import { forTerminal } from "./escape.ts";
import {
  fullMessage,
  headline,
  isFixed,
  isSettled,
  needsAttention,
  placeName,
  ruleOf,
  statusLabel,
  unsafeHint,
} from "./summary.ts";

export function renderGithub(migration: Migration, settings: ReportContext): string {
  const { errors, findings, nextSteps } = migration;
  const outcome = [headline(migration, settings.written), unsafeHint(migration) ?? [], nextSteps].flat().join("\n");
  const rank = (finding: ReportedFinding) => (needsAttention(finding) ? 0 : isFixed(finding) ? 1 : 2);
  const ordered = findings.toSorted((a, b) => rank(a) - rank(b));
  return [
    ...errors.map((error) => command("error", { title: "tfshift" }, error)),
    // GitHub shows ten annotations of each level for a step, so the totals and what fails the build go first.
    ...(findings.length > 0 ? [command("notice", { title: "tfshift" }, outcome)] : []),
    ...ordered.map((finding) => annotation(finding, settings)),
  ].join("");
}

function annotation(finding: ReportedFinding, { written, pathInCheckout = String }: ReportContext): string {
  const properties = {
    file: pathInCheckout(finding.file),
    line: String(finding.line),
    col: String(finding.column),
    title: `tfshift ${statusLabel(finding, written)} [${ruleOf(finding)}]`,
  };
  // The log shows the message alone, so it has to name the place too.
  const lines = [
    `${placeName(finding)}: ${fullMessage(finding)}`,
    ...finding.related.map((place) => `See ${placeName(place)}: ${place.message}`),
  ];
  return command(isSettled(finding, written) ? "notice" : "warning", properties, lines.join("\n"));
}

function command(name: string, properties: Readonly<Record<string, string>>, message: string): string {
  const pairs = Object.entries(properties).map(([key, value]) => `${key}=${escaped(value, /[%\r\n:,]/g)}`);
  return `::${name} ${pairs.join(",")}::${escaped(message, /[%\r\n]/g)}\n`;
}

function escaped(text: string, special: RegExp): string {
  return forTerminal(text.replace(special, encodeURIComponent));
}
