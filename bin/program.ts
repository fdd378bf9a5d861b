// Sets the process up for one short run of the command.
import { main } from "./cli.ts";
import type { ExitCode } from "./command.ts";
import { handleStreamErrors } from "./output.ts";
import { tuneV8 } from "./tuning.ts";

export function run(args: readonly string[]): Promise<ExitCode> {
  handleStreamErrors();
  // Left to itself, Node would first take the heap apart.
  process.once("beforeExit", () => process.exitCode !== undefined && process.exit());
  // After the streams are made: once a flag has changed, Node compiles its own modules from source.
  tuneV8();
  return main(args);
}
