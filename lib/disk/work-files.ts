// The hidden files that a run keeps beside those that it is replacing. Any that are found in a tree are untrusted.
import { constants } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
import { causeOf } from "../core/errors.ts";
import { relative } from "./paths.ts";

const VERSION = 1;
const WORK_FILE = /^\.tfshift-([0-9a-z]+(?:-[0-9a-z]+){5})\.(?:lock|journal|draft|\d+)$/;

/**
 * - `lock`: in each directory that the run writes to. It names the anchor, which is the run's first file.
 * - `journal`: beside the anchor, from just before the first file is replaced until the last one is.
 * - `draft`: anything that is not yet complete, and is renamed when it is.
 * - a number: the new text of that file of the journal, until it takes the file's place.
 */
export type WorkKind = "lock" | "journal" | "draft" | number;

export interface Replacement {
  /** Real and absolute. On disk it is relative, so that a tree can be moved. */
  readonly file: string;
  readonly before: string;
  readonly after: string;
}

export class UnusableWorkFile extends Error {}

export function workFile(directory: string, run: string, kind: WorkKind): string {
  return path.join(directory, `.tfshift-${run}.${kind}`);
}

/** The run that a file of this name belongs to, if it is a work file. */
export function runOf(name: string): string | undefined {
  return WORK_FILE.exec(name)?.[1];
}

export function lockText(directory: string, anchor: string): string {
  return JSON.stringify({ version: VERSION, anchor: relative(directory, anchor) });
}

export function journalText(directory: string, replacements: readonly Replacement[]): string {
  const files = replacements.map(({ file, before, after }) => ({ file: relative(directory, file), before, after }));
  return JSON.stringify({ version: VERSION, files });
}

/** Undefined if the lock is absent or was cut short, which a lock with a journal never is. */
export function readAnchor(directory: string, run: string): string | undefined {
  const anchor = readRecord(workFile(directory, run, "lock"))?.["anchor"];
  return isPath(anchor) ? path.resolve(directory, anchor) : undefined;
}

export function readJournal(directory: string, run: string): Replacement[] | undefined {
  const journal = workFile(directory, run, "journal");
  if (!fs.existsSync(journal)) return undefined;
  const files = readRecord(journal)?.["files"];
  if (!Array.isArray(files) || files.length === 0 || !files.every(isReplacement))
    throw new UnusableWorkFile("its journal is damaged");
  return files.map(({ file, before, after }) => ({ file: path.resolve(directory, file), before, after }));
}

function readRecord(file: string): Record<string, unknown> | undefined {
  let record: unknown;
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > constants.MAX_STRING_LENGTH) return undefined;
    record = JSON.parse(fs.readFileSync(file, "utf8"));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw new UnusableWorkFile(`its records cannot be read: ${causeOf(error)}`);
  }
  if (!isRecord(record)) return undefined;
  if (record["version"] !== VERSION) throw new UnusableWorkFile("it was made by another version of tfshift");
  return record;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function isPath(value: unknown): value is string {
  return typeof value === "string" && !value.includes("\0");
}

function isReplacement(value: unknown): value is Replacement {
  return (
    isRecord(value) &&
    isPath(value["file"]) &&
    typeof value["before"] === "string" &&
    typeof value["after"] === "string"
  );
}
