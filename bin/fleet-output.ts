// What `bulk` and `bulk-merge` share: reading what they are given, and the fleet report with its flags.
import fs from "node:fs";
import { buffer } from "node:stream/consumers";
import type { InferredOptionTypes, Options } from "yargs";
import type { Fleet } from "../lib/commands/bulk/fleet.ts";
import type { FleetFormat } from "../lib/commands/bulk/report/index.ts";
import { causeOf, UsageError } from "../lib/core/errors.ts";
import { emit, outputFlags, outputAppearance } from "./output.ts";
import { EXIT, type ExitCode, lastGiven } from "./command.ts";

export const fleetOutputFlags = {
  format: {
    choices: ["text", "json", "markdown", "html"],
    default: "text",
    coerce: lastGiven<FleetFormat>,
    describe: "The fleet report's format",
  },
  output: { ...outputFlags.output, describe: "Write the fleet report to this file" },
  color: outputFlags.color,
} as const satisfies Record<string, Options>;

export async function emitFleet(
  fleet: Fleet,
  flags: InferredOptionTypes<typeof fleetOutputFlags>,
  workdir?: string,
): Promise<void> {
  const { renderFleet } = await import("../lib/commands/bulk/report/index.ts");
  const { color } = outputAppearance(flags);
  await emit(renderFleet(fleet, flags.format ?? "text", color, workdir), flags);
}

/** A file, or standard input for `-`. */
export async function readInput(file: string): Promise<Buffer> {
  try {
    return file === "-" ? await buffer(process.stdin) : fs.readFileSync(file);
  } catch (error) {
    const { redact } = await import("../lib/commands/bulk/credentials.ts");
    throw new UsageError(`${redact(file)} cannot be read: ${causeOf(error)}.`);
  }
}

/** A verified fleet passes only if something was compared, and all that was changed is the same. */
export function exitCodeOf({ summary: { failed, verification } }: Fleet, isVerified: boolean): ExitCode {
  if (isVerified && verification && verification.different > 0) return EXIT.found;
  return failed > 0 || (isVerified && (!verification || verification.inconclusive > 0)) ? EXIT.failed : EXIT.done;
}
