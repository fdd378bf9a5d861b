import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/errors.ts";
import { mayAccess } from "../files.ts";

/** The absolute path of the given program or else of the first of `names` on the PATH. */
export function findTerraform(given: string | undefined, names: readonly string[], flag = "--terraform-bin"): string {
  const found = findProgram(given === undefined ? names : [given]);
  if (found !== undefined) return found;
  throw new UsageError(
    given === undefined
      ? "Neither terraform nor tofu is on the PATH. Name one with --terraform-bin, or compare plans made elsewhere with --plans."
      : `${flag} ${given}: There is no such program.`,
  );
}

export function findTerragrunt(): string {
  const found = findProgram(["terragrunt"]);
  if (found !== undefined) return found;
  throw new UsageError(
    "This is a Terragrunt unit, and terragrunt is not on the PATH. Install it, or compare plans made elsewhere with --plans.",
  );
}

export function findProgram(names: readonly string[]): string | undefined {
  return names.flatMap(placesOf).find(isExecutable);
}

function isExecutable(file: string): boolean {
  return mayAccess(file, fs.constants.X_OK) && fs.statSync(file).isFile();
}

function placesOf(name: string): string[] {
  const directories =
    path.basename(name) === name ? (process.env["PATH"] ?? "").split(path.delimiter).filter(Boolean) : ["."];
  const suffixes = process.platform === "win32" ? [".exe", ""] : [""];
  return directories.flatMap((directory) => suffixes.map((suffix) => path.resolve(directory, name + suffix)));
}
