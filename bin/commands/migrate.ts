import type { Migration } from "../../lib/engine/result.ts";
import { type MigrationSettings, planPaths, refusalsOf, writeMigration } from "../../lib/commands/migration.ts";
import { plural } from "../../lib/core/wording.ts";
import { defineCommand, EXIT } from "../command.ts";
import { migrationFlags, pathsArgument, settingsFrom } from "../migration-flags.ts";
import { type Appearance, appearanceOn, outputFlags } from "../output.ts";
import { Progress } from "../progress.ts";
import { emitPatch, emitRefusal, emitReport, reporting } from "../report.ts";

export const migrate = defineCommand({
  usage: "migrate [paths..]",
  summary: "Rewrite the old patterns in place",
  flags: (parser) =>
    parser.positional("paths", pathsArgument).options({
      "dry-run": { type: "boolean", describe: "Write nothing, and print a patch" },
      interactive: { type: "boolean", alias: "i", describe: "Ask before each fix" },
      "allow-dirty": { type: "boolean", describe: "Write even to files that have uncommitted changes" },
      ...migrationFlags,
      ...outputFlags,
    }),

  run: (flags) =>
    reporting(flags, async () => {
      const progress = new Progress(flags);
      const settings = { ...settingsFrom(flags), allowDirty: flags.allowDirty };
      const refuse = async (migration: Migration, refusals: readonly string[]) => {
        await emitRefusal([...migration.errors, ...refusals], flags);
        return EXIT.failed;
      };

      let migration = await progress.during("Finding files", () =>
        planPaths(flags.paths, { ...settings, onProgress: progress.onTransform }),
      );
      if (flags.interactive && migration.changes.length > 0) {
        // Nobody should answer fifty questions only to be refused.
        const refusals = flags.dryRun ? [] : await refusalsOf(migration, flags);
        if (refusals.length > 0) return refuse(migration, refusals);
        migration = await planByAsking(flags.paths, settings, migration, appearanceOn(process.stderr, flags));
      }
      if (!flags.dryRun) {
        const status = `Checking and writing ${plural(migration.changes.length, "file")}`;
        const refusals = await progress.during(status, () => writeMigration(migration, flags));
        if (refusals.length > 0) return refuse(migration, refusals);
      }

      if (flags.dryRun && flags.format === undefined) await emitPatch(migration, flags);
      else await emitReport(migration, flags, !flags.dryRun);
      return migration.errors.length > 0 ? EXIT.failed : EXIT.done;
    }),
});

async function planByAsking(
  paths: readonly string[],
  settings: MigrationSettings,
  preview: Migration,
  appearance: Appearance,
): Promise<Migration> {
  const { Questions } = await import("../interactive.ts");
  const questions = new Questions(preview, appearance);
  try {
    return await planPaths(paths, { ...settings, review: (proposal) => questions.review(proposal) });
  } finally {
    questions.close();
  }
}
