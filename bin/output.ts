// The flags that shape a report, and where it goes.
import fs from "node:fs";
import type { InferredOptionTypes, Options } from "yargs";
import type { Migration } from "../lib/engine/result.ts";
import { renderJson } from "../lib/report/json.ts";
import { renderText } from "../lib/report/text.ts";

export const outputFlags = {
  format: { choices: ["text", "json"], describe: "The report's format" },
  output: { type: "string", requiresArg: true, describe: "Write the report or the patch to this file" },
  color: { choices: ["auto", "always", "never"], default: "auto", describe: "When to use colour" },
} as const satisfies Record<string, Options>;

export type OutputFlags = InferredOptionTypes<typeof outputFlags>;

export function usesColor({ color }: Pick<OutputFlags, "color">, stream: NodeJS.WriteStream): boolean {
  return color === "auto" ? stream.isTTY && !process.env["NO_COLOR"] : color === "always";
}

export function emit(text: string, { output }: Pick<OutputFlags, "output">): void {
  if (output === undefined) process.stdout.write(text);
  else fs.writeFileSync(output, text);
}

export function emitReport(migration: Migration, flags: OutputFlags, written: boolean): void {
  const color = usesColor(flags, process.stdout) && flags.output === undefined;
  emit(flags.format === "json" ? renderJson(migration) : renderText(migration, { color, written }), flags);
}

export function emitErrors({ errors }: Migration): void {
  for (const error of errors) process.stderr.write(`tfshift: ${error}\n`);
}
