// One migration for all the files of a jscodeshift run, and what to tell jscodeshift about each.
import path from "node:path";
import type { Migration, ReportedFinding } from "../../lib/engine/result.ts";
import { entry } from "../../lib/memo.ts";
import { writeMigration } from "../../lib/migration.ts";
import { toJsonReport } from "../../lib/report/json.ts";
import { type Options, planPaths } from "../plan.ts";
import { optionsOf } from "./flags.ts";
import { GivenFiles, realPath } from "./given-files.ts";
import type { Job, Outcome, Outcomes } from "./job.ts";

export async function migrateFiles(job: Job): Promise<Outcomes> {
  const given = new GivenFiles(job);
  const { migration, heldBack } = await planWholeModules(given, optionsOf(job));
  const allowDirty = job.options["allow-dirty"] === true;
  const refusals = job.options.dry ? [] : await writeMigration(migration, { allowDirty });

  const sheet = new OutcomeSheet(given);
  for (const file of given.unreached) sheet.of(file).isSkipped = true;
  for (const error of migration.errors) sheet.addError(error);
  if (refusals.length > 0) sheet.addRefusals(migration, refusals);
  else sheet.addMigration(migration, heldBack, job.options.dry ? "would also rewrite" : "also rewrote");
  return Object.fromEntries(sheet.byFile);
}

/**
 * The plan of `tfshift migrate` for the modules that the files stand for. A module in which it would write a file that
 * was not given is left out altogether, and the rest is planned again.
 */
async function planWholeModules(given: GivenFiles, options: Options) {
  const modules = new Map(given.modules);
  const heldBack: ReportedFinding[] = [];
  for (;;) {
    const migration = await planPaths(
      Array.from(modules.values(), ([file]) => file),
      options,
    );
    const missing = migration.changes.filter(({ file }) => !given.includes(realPath(file)));
    if (missing.length === 0) return { migration, heldBack };
    const count = modules.size;
    for (const { file } of missing) {
      const module = given.moduleOf(realPath(file));
      if (module === undefined || !modules.delete(module)) continue;
      const inModule = migration.findings.filter((finding) => given.moduleOf(realPath(finding.file)) === module);
      heldBack.push(...inModule.map((finding) => (finding.status === "fixed" ? withheld(finding, file) : finding)));
    }
    if (modules.size === count) throw new Error(`The migration would write ${missing[0]?.file}, which was not given.`);
  }
}

function withheld(finding: ReportedFinding, missing: string): ReportedFinding {
  return {
    ...finding,
    status: "skipped",
    code: "not-writable",
    message: `Migrating this module has to edit ${missing}, which jscodeshift was not given.`,
    help: "Pass the module's whole directory, with none of its files ignored.",
    notes: [],
  };
}

type OpenOutcome = { -readonly [Key in keyof Outcome]: Outcome[Key] } & { reports: string[]; stats: string[] };

/** jscodeshift can speak only of files that it handed over, so news of any other goes to the first file of its module. */
class OutcomeSheet {
  readonly byFile = new Map<string, OpenOutcome>();

  constructor(private readonly given: GivenFiles) {}

  of(spelling: string): OpenOutcome {
    return entry(this.byFile, spelling, () => ({ reports: [], stats: [], isSkipped: false }));
  }

  addMigration(migration: Migration, heldBack: readonly ReportedFinding[], alsoRewrote: string): void {
    const { findings } = toJsonReport({ ...migration, findings: [...migration.findings, ...heldBack] });
    for (const { status, transform, code, file, line, column, message, help } of findings) {
      const [outcome, kind] = [this.nearest(file), `${status} [${transform}/${code}]`];
      outcome.reports.push(`${kind} ${file}:${line}:${column} ${message} ${help}`.trimEnd());
      outcome.stats.push(kind);
      outcome.isSkipped ||= status === "skipped";
    }
    for (const { file, after } of migration.changes) {
      const spellings = this.given.spellingsOf(realPath(file));
      for (const spelling of spellings) this.of(spelling).after = after;
      if (spellings.length === 0) this.nearest(file).reports.push(`${alsoRewrote} ${file}`);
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

  private nearest(file: string | undefined): OpenOutcome {
    const { given } = this;
    const real = file === undefined ? "" : path.resolve(realPath("."), file);
    const [firstModule] = given.modules.values();
    const [spelling = ""] = [
      ...given.spellingsOf(real),
      ...(given.modules.get(given.moduleOf(real) ?? "") ?? firstModule ?? []),
    ];
    return this.of(spelling);
  }
}
