import { planPaths } from "../../lib/migration.ts";
import { defineCommand, EXIT } from "../command.ts";
import { migrationFlags, pathsArgument, settingsFrom } from "../migration-flags.ts";
import { emitErrors, emitReport, outputFlags } from "../output.ts";

export const check = defineCommand({
  usage: "check [paths..]",
  summary: "List the findings; exit 1 if a fix is pending",
  flags: (parser) => parser.positional("paths", pathsArgument).options({ ...migrationFlags, ...outputFlags }),

  async run(flags) {
    const migration = await planPaths(flags.paths, settingsFrom(flags));
    emitReport(migration, flags, false);
    emitErrors(migration);
    if (migration.errors.length > 0) return EXIT.failed;
    return migration.changes.length > 0 ? EXIT.found : EXIT.done;
  },
});
