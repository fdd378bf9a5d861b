// One migration for all the files of a jscodeshift run.
import type { ReportedFinding } from "../../lib/engine/result.ts";
import { writeMigration } from "../../lib/migration.ts";
import { type Options, planPaths } from "../plan.ts";
import { optionsOf } from "./flags.ts";
import { GivenFiles, realPath } from "./given-files.ts";
import type { Job, Outcomes } from "./job.ts";
import { OutcomeSheet } from "./outcomes.ts";

export async function migrateFiles(job: Job): Promise<Outcomes> {
  const given = new GivenFiles(job);
  const { migration, heldBack } = await planWholeModules(given, optionsOf(job));
  const allowDirty = job.options["allow-dirty"] === true;
  const refusals = job.options.dry ? [] : await writeMigration(migration, { allowDirty });

  const sheet = new OutcomeSheet(given);
  for (const error of migration.errors) sheet.addError(error);
  if (refusals.length > 0) sheet.addRefusals(migration, refusals);
  else sheet.addMigration(migration, heldBack, job.options.dry ?? false);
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
