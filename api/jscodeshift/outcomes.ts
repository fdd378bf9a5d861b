// What to tell jscodeshift about each file.
import type { Migration, ReportedFinding } from "../../lib/engine/result.ts";
import { entry } from "../../lib/core/memo.ts";
import { forTerminal } from "../../lib/report/escape.ts";
import { toJsonReport } from "../../lib/report/json.ts";
import { type GivenFiles, realPath } from "./given-files.ts";
import type { FileOutcome } from "./job.ts";

/** jscodeshift can speak only of files that it handed over, so news of any other goes to the first file of its module. */
export class OutcomeSheet {
  readonly byFile = new Map<string, FileOutcome>();

  constructor(private readonly given: GivenFiles) {
    for (const [barrier, files] of given.unreached) {
      for (const file of files) this.of(file).isSkipped = true;
      this.of(files[0] ?? "").reports.push(`skipped ${barrier}: tfshift enters no link, and no downloaded code.`);
    }
  }

  private of(spelling: string): FileOutcome {
    return entry(this.byFile, spelling, () => ({ reports: [], stats: [], isSkipped: false }));
  }

  addMigration(migration: Migration, heldBack: readonly ReportedFinding[], isDry: boolean): void {
    const { findings } = toJsonReport({ ...migration, findings: [...migration.findings, ...heldBack] });
    for (const { status, transform, code, file, line, column, message, help } of findings) {
      const [outcome, kind] = [this.nearest(file), `${status} [${transform}/${code}]`];
      outcome.reports.push(forTerminal(`${kind} ${file}:${line}:${column} ${message} ${help}`.trimEnd()));
      if (isDry) outcome.stats.push(kind);
      outcome.isSkipped ||= status === "skipped";
    }
    for (const { file, after } of migration.changes) {
      const spellings = this.given.spellingsOf(realPath(file));
      for (const spelling of spellings) this.of(spelling).after = after;
      if (spellings.length === 0)
        this.nearest(file).reports.push(`${isDry ? "would also rewrite" : "also rewrote"} ${file}`);
    }
    for (const step of migration.nextSteps) this.nearest(migration.changes[0]?.file).reports.push(`next step: ${step}`);
  }

  /** The first file carries the reasons, so that they are printed once. */
  addRefusals({ changes }: Migration, refusals: readonly string[]): void {
    for (const { file } of changes.slice(1)) this.nearest(file).error ??= "Nothing was written.";
    this.nearest(changes[0]?.file).error = `Nothing was written. ${refusals.join(" ")}`;
  }

  addError(error: string): void {
    const outcome = this.nearest(undefined);
    outcome.error = `${outcome.error ?? ""} ${error}`.trimStart();
  }

  private nearest(file: string | undefined): FileOutcome {
    const { given } = this;
    const real = file === undefined ? "" : realPath(file);
    const [firstModule] = given.modules.values();
    const [spelling = ""] = [
      ...given.spellingsOf(real),
      ...(given.modules.get(given.moduleOf(real) ?? "") ?? firstModule ?? []),
    ];
    return this.of(spelling);
  }
}
