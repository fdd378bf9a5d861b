// Sets the process up for one short run of the command.
import v8 from "node:v8";
import { main } from "./cli.ts";
import type { ExitCode } from "./command.ts";

export function run(args: readonly string[]): Promise<ExitCode> {
  // A run is too short to repay V8's eager optimising. Later versions complain of flags that they lack.
  const forNode20 = ["--interrupt-budget=600000", "--no-allocation-site-pretenuring"];
  for (const flag of [
    "--no-turbo-inlining",
    "--liftoff-only",
    ...(process.version.startsWith("v20.") ? forNode20 : []),
  ])
    v8.setFlagsFromString(flag);

  // A reader such as `head` may close the pipe early, which is no failure of ours.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") throw error;
    });
  }
  return main(args);
}
