// One migration for all the files of a jscodeshift run.
import type { ReportedFinding } from "../../lib/engine/result.ts";
import { groupBy } from "../../lib/core/memo.ts";
import { writeMigration } from "../../lib/commands/migration.ts";
import { listOf } from "../../lib/core/wording.ts";
import { type Options, planPaths } from "../plan.ts";
import { optionsOf } from "./flags.ts";
import { GivenFiles, realPath } from "./given-files.ts";
import type { Job, Outcomes } from "./job.ts";
import { OutcomeSheet } from "./outcomes.ts";

export async function migrateFiles(job: Job): Promise<Outcomes> {
  const given = new GivenFiles(job);
  const allowDirty = job.options["allow-dirty"] === true;
  const { migration, heldBack } = await planWholeModules(given, { ...optionsOf(job), allowDirty });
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
    const missing = migration.changes.map(({ file }) => file).filter((file) => !given.includes(realPath(file)));
    if (missing.length === 0) return { migration, heldBack };
    const findings = groupBy(migration.findings, ({ file }) => given.moduleOf(realPath(file)));
    for (const [module, files] of groupBy(missing, (file) => given.moduleOf(realPath(file)))) {
      if (module === undefined || !modules.delete(module)) {
        throw new Error(`The migration would write ${listOf(files)}, which jscodeshift was not given.`);
      }
      for (const finding of findings.get(module) ?? []) heldBack.push(withheld(finding, files));
    }
  }
}

function withheld(finding: ReportedFinding, missing: readonly string[]): ReportedFinding {
  if (finding.status === "skipped") return finding;
  return {
    ...finding,
    status: "skipped",
    code: "not-writable",
    message: `Migrating this module has to edit ${listOf(missing)}, which jscodeshift was not given.`,
    help: "Pass the module's whole directory, with none of its files ignored.",
    notes: [],
  };
}
