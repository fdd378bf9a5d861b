import { planPaths, writeMigration } from "../../lib/migration.ts";
import { renderPatch } from "../../lib/report/patch.ts";
import { renderText } from "../../lib/report/text.ts";
import { defineCommand, EXIT } from "../command.ts";
import { migrationFlags, pathsArgument, settingsFrom } from "../migration-flags.ts";
import { emit, emitErrors, emitReport, outputFlags, usesColor } from "../output.ts";

export const migrate = defineCommand({
  usage: "migrate [paths..]",
  summary: "Rewrite the old patterns in place",
  flags: (parser) =>
    parser.positional("paths", pathsArgument).options({
      "dry-run": { type: "boolean", describe: "Write nothing, and print a patch" },
      "allow-dirty": { type: "boolean", describe: "Write even to files that have uncommitted changes" },
      ...migrationFlags,
      ...outputFlags,
    }),

  async run(flags) {
    let migration = await planPaths(flags.paths, settingsFrom(flags));
    if (flags.dryRun && flags.format === undefined) {
      emit(renderPatch(migration.changes), flags);
      process.stderr.write(renderText(migration, { color: usesColor(flags, process.stderr), written: false }));
    } else {
      const refusals = flags.dryRun ? [] : await writeMigration(migration, flags);
      if (refusals.length > 0)
        migration = { findings: [], changes: [], nextSteps: [], errors: [...migration.errors, ...refusals] };
      if (refusals.length === 0 || flags.format === "json") emitReport(migration, flags, !flags.dryRun);
    }
    emitErrors(migration);
    return migration.errors.length > 0 ? EXIT.failed : EXIT.done;
  },
});
