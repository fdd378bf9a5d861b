// The totals and the words that all reports share.
import type { Migration, Place, ReportedFinding } from "../engine/result.ts";
import { groupBy } from "../core/memo.ts";
import { plural } from "../core/wording.ts";

export interface Totals {
  readonly fixed: number;
  readonly skipped: number;
}

export function isFixed({ status }: ReportedFinding): boolean {
  return status === "fixed";
}

export function isSkipped({ status }: ReportedFinding): boolean {
  return status === "skipped";
}

/** A fix whose diff does not tell the reviewer everything. */
export function needsAttention(finding: ReportedFinding): boolean {
  return isFixed(finding) && (finding.unsafe || finding.notes.length > 0);
}

/** A fix of which there is nothing to know but its diff. */
export function isPlainFix(finding: ReportedFinding): boolean {
  return isFixed(finding) && !needsAttention(finding) && finding.help === "";
}

/** Whether nobody has to act: the fix is on disk, or the user chose to keep the site. */
export function isSettled(finding: ReportedFinding, written: boolean): boolean {
  return isFixed(finding) ? written : finding.code === "ignored" || finding.code === "declined";
}

export function totalsOf(findings: readonly ReportedFinding[]): Totals {
  const fixed = findings.filter(isFixed).length;
  return { fixed, skipped: findings.length - fixed };
}

export function totalsByTransform(findings: readonly ReportedFinding[]): (Totals & { transform: string })[] {
  return [...groupBy(findings, ({ transform }) => transform)]
    .map(([transform, own]) => ({ transform, ...totalsOf(own) }))
    .toSorted((a, b) => (a.transform < b.transform ? -1 : 1));
}

export function headline({ findings, changes, errors }: Migration, written: boolean): string {
  if (findings.length === 0) return errors.length > 0 ? "Nothing was migrated." : "Nothing to migrate.";
  const sites = findings.filter(({ code }) => code !== "unfinished-write");
  const { fixed, skipped } = totalsOf(sites);
  const verb = written ? "Fixed" : "Would fix";
  if (fixed > 0) return `${verb} ${plural(fixed, "site")} in ${plural(changes.length, "file")}, ${skipped} skipped.`;
  if (sites.length === findings.length) return `${verb} nothing, ${plural(skipped, "site")} skipped.`;
  return `${written ? "Tidied" : "Would tidy"} up after a stopped run, ${skipped} skipped.`;
}

/** What `--unsafe` would add to this run, if anything. */
export function unsafeHint({ findings }: Migration): string | undefined {
  const count = findings.filter((finding) => isSkipped(finding) && finding.unsafe).length;
  if (count === 0) return undefined;
  return `\`--unsafe\` would fix ${plural(count, "more site")}, in a way that is probably right but not proved.`;
}

export function statusLabel({ status, unsafe }: ReportedFinding, written: boolean): string {
  if (status === "skipped") return unsafe ? "skipped (needs --unsafe)" : "skipped";
  return `${written ? "fixed" : "would fix"}${unsafe ? " (unsafe)" : ""}`;
}

/** As `tfshift explain` takes it. */
export function ruleOf({ transform, code }: { transform: string; code: string }): string {
  return `${transform}/${code}`;
}

export function placeName({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`;
}

/** The distinct line numbers. */
export function linesOf(places: readonly Place[]): string[] {
  return [...new Set(places.map(({ line }) => String(line)))];
}

/** The message with its notes and help, one to a line, for formats that have a single field for them. */
export function fullMessage({ message, notes, help }: ReportedFinding): string {
  return [message, ...notes, help].filter(Boolean).join("\n");
}
