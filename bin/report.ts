// Puts a migration's report, patch and errors on the right streams.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../lib/core/errors.ts";
import type { Migration } from "../lib/engine/result.ts";
import { forTerminal } from "../lib/report/escape.ts";
import { renderReport } from "../lib/report/formats.ts";
import { renderPatch } from "../lib/report/patch.ts";
import { headline } from "../lib/report/summary.ts";
import { renderTerminalDiff } from "../lib/report/terminal/diff.ts";
import { renderText } from "../lib/report/terminal/index.ts";
import manifest from "../package.json" with { type: "json" };
import { transforms } from "../transforms/index.ts";
import type { ExitCode } from "./command.ts";
import { appearanceOn, checkOutput, emit, outputAppearance, OutputError, type OutputFlags } from "./output.ts";

/** Runs a command so that a program which reads its report gets one even if the command fails. */
export async function reporting(flags: OutputFlags, command: () => Promise<ExitCode>): Promise<ExitCode> {
  if (flags.verbose && flags.quiet) throw new UsageError("Pass --verbose or --quiet, not both.");
  checkOutput(flags);
  try {
    return await command();
  } catch (error) {
    if (error instanceof OutputError) throw error;
    await emitFailureReport([error instanceof Error ? error.message : String(error)], flags);
    throw error;
  }
}

export async function emitReport(migration: Migration, flags: OutputFlags, written: boolean): Promise<void> {
  // Said first: should the file fail after all, the user still learns what became of the sources.
  if (flags.output !== undefined && !flags.quiet) process.stderr.write(`${headline(migration, written)}\n`);
  const isAskedFor = flags.output !== undefined || (flags.format ?? "text") !== "text";
  if (isAskedFor || !flags.quiet) await emit(await render(migration, flags, written), flags);
  emitErrors(migration.errors);
}

/** The patch is the output, so the findings go to standard error. */
export async function emitPatch(migration: Migration, flags: OutputFlags): Promise<void> {
  const appearance = outputAppearance(flags);
  const isForPerson = appearance.color || (flags.output === undefined && process.stdout.isTTY);
  await emit(isForPerson ? renderTerminalDiff(migration.changes, appearance) : renderPatch(migration.changes), flags);
  if (!flags.quiet) {
    const style = { ...appearanceOn(process.stderr, flags), written: false, verbose: flags.verbose, followsDiff: true };
    const findings = renderText(migration, style);
    process.stderr.write(isForPerson && migration.changes.length > 0 ? `\n${findings}` : findings);
  }
  emitErrors(migration.errors);
}

/** For a run that wrote nothing because of these errors. */
export async function emitRefusal(errors: readonly string[], flags: OutputFlags): Promise<void> {
  await emitFailureReport(errors, flags);
  emitErrors(errors);
}

async function emitFailureReport(errors: readonly string[], flags: OutputFlags): Promise<void> {
  if ((flags.format ?? "text") === "text") return;
  await emit(await render({ findings: [], changes: [], nextSteps: [], errors }, flags, false), flags);
}

function emitErrors(errors: readonly string[]): void {
  for (const error of errors) process.stderr.write(`tfshift: ${forTerminal(error)}\n`);
}

function render(migration: Migration, flags: OutputFlags, written: boolean): Promise<string> {
  const settings = { ...outputAppearance(flags), written, transforms, version: manifest.version, pathInCheckout };
  return renderReport(flags.format ?? "text", migration, { ...settings, verbose: flags.verbose });
}

function pathInCheckout(file: string): string {
  const checkout = process.env["GITHUB_WORKSPACE"];
  if (!checkout || !fs.existsSync(checkout)) return file;
  const segments = path.relative(fs.realpathSync(checkout), file).split(path.sep);
  return segments[0] === ".." ? file : segments.join("/");
}
