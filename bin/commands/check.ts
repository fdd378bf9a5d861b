import { planPaths } from "../../lib/commands/migration.ts";
import { isFixed } from "../../lib/report/summary.ts";
import { defineCommand, EXIT } from "../command.ts";
import { migrationFlags, pathsArgument, settingsFrom } from "../migration-flags.ts";
import { outputFlags } from "../output.ts";
import { Progress } from "../progress.ts";
import { emitReport, reporting } from "../report.ts";

export const check = defineCommand({
  usage: "check [paths..]",
  summary: "List the findings; exit 1 if a fix is pending",
  flags: (parser) => parser.positional("paths", pathsArgument).options({ ...migrationFlags, ...outputFlags }),

  run: (flags) =>
    reporting(flags, async () => {
      const progress = new Progress(flags);
      const settings = { ...settingsFrom(flags), onProgress: progress.onTransform };
      const migration = await progress.during("Finding files", () => planPaths(flags.paths, settings));
      await emitReport(migration, flags, false);
      if (migration.errors.length > 0) return EXIT.failed;
      return migration.findings.some(isFixed) ? EXIT.found : EXIT.done;
    }),
});
