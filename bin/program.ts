// Sets the process up for one short run of the command.
import v8 from "node:v8";
import { main } from "./cli.ts";
import type { ExitCode } from "./command.ts";

export function run(args: readonly string[]): Promise<ExitCode> {
  // A run is too short to repay V8's eager optimising. Later versions lack the budget flag, and would complain of it.
  v8.setFlagsFromString("--no-turbo-inlining");
  v8.setFlagsFromString("--liftoff-only");
  if (process.versions.node.startsWith("20.")) v8.setFlagsFromString("--no-allocation-site-pretenuring");
  if (process.versions.node.startsWith("20.")) v8.setFlagsFromString("--interrupt-budget=600000");

  // A reader such as `head` may close the pipe early, which is no failure of ours.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
  return main(args);
}
