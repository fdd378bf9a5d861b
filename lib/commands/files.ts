// Steps on the file system that the commands share.
import fs from "node:fs";
import { causeOf, UsageError } from "../core/errors.ts";

/** A failure of the step is the user's to mend, and is told as `lead` and the system's own words. */
export function orUsageError<Result>(lead: string, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw new UsageError(`${lead}: ${causeOf(error)}.`);
  }
}

export function mayAccess(file: string, mode: number): boolean {
  try {
    fs.accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}

/** Follows no link. */
export function removeTree(target: string): void {
  fs.rmSync(target, { recursive: true, force: true, maxRetries: 3 });
}
