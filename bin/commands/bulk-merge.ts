import { UsageError } from "../../lib/core/errors.ts";
import { listOf } from "../../lib/core/wording.ts";
import { defineCommand, EXIT } from "../command.ts";
import { emitFleet, exitCodeOf, fleetOutputFlags, readInput } from "../fleet-output.ts";

export const bulkMerge = defineCommand({
  usage: "bulk-merge <reports..>",
  summary: "Merge the JSON reports of bulk runs into one fleet report",
  flags: (parser) =>
    parser
      .positional("reports", {
        type: "string",
        array: true,
        demandOption: true,
        describe: "One JSON report for each shard",
      })
      .options(fleetOutputFlags),

  async run(flags) {
    // yargs drops a lone dash.
    if (flags.reports.length === 0) throw new UsageError("Name the report files: standard input is not read.");
    const { mergeFleets, missingShards, parseFleet } = await import("../../lib/commands/bulk/fleet.ts");
    const reports = [];
    for (const file of flags.reports) reports.push({ file, fleet: parseFleet(String(await readInput(file)), file) });
    const fleet = mergeFleets(reports);
    await emitFleet(fleet, flags);
    const missing = missingShards(fleet).map((index) => `${index}/${fleet.shards?.count}`);
    if (missing.length > 0) process.stderr.write(`tfshift: No report covers shard ${listOf(missing)}.\n`);
    const code = exitCodeOf(fleet, fleet.summary.verification !== undefined);
    return code === EXIT.done && missing.length > 0 ? EXIT.failed : code;
  },
});
