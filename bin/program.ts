// Sets the process up for one short run of the command.
import v8 from "node:v8";
import { main } from "./cli.ts";
import type { ExitCode } from "./command.ts";

/** A run is too short to repay V8's eager optimising. */
const FLAGS = ["--no-turbo-inlining", "--liftoff-only"];

/** Later versions complain of flags that they lack. */
const FLAGS_OF_NODE_20 = [
  "--interrupt-budget=600000",
  "--no-reset-ticks-on-ic-update",
  "--no-reset-interrupt-on-ic-update",
  "--no-turbo-loop-peeling",
  "--no-turbo-inline-array-builtins",
  "--no-allocation-site-pretenuring",
  "--no-regexp-tier-up",
  // What a plan keeps for long it keeps to the end, so a full collection frees little.
  "--heap-growing-percent=1500",
];

export function run(args: readonly string[]): Promise<ExitCode> {
  for (const flag of process.version.startsWith("v20.") ? [...FLAGS, ...FLAGS_OF_NODE_20] : FLAGS)
    v8.setFlagsFromString(flag);

  // A reader such as `head` may close the pipe early, which is no failure of ours.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
  return main(args);
}
