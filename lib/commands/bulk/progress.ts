// progress.json: the plan for one repository and how far it has got. It is saved before anything is written.
// Later releases have to open it: fields may be added, and any other change needs a new version.
import fs from "node:fs";
import type { Folder } from "./folder.ts";
import { TALLY_FIELDS } from "./outcome.ts";
import { DamagedError, parseStored, type ShapedFields, writeWhole } from "./stored.ts";
import { toJson } from "../../report/json.ts";

const FIELDS = {
  name: "string",
  /** The release of tfshift that made the plan. */
  release: "string",
  /** The flags that the plan depends on, as text to compare. */
  settings: "string",
  dryRun: "boolean",
  tally: { fields: TALLY_FIELDS },
  /** Each file from the listed directory, with digests of its texts. Empty in a dry run. */
  changes: { each: { fields: { file: "string", before: "string", after: "string" } } },
  /** `written` lasts until the commit and the push that were asked for are made. */
  stage: ["planned", "written", "done"],
  /** The files as tfshift last saw them, to tell whether someone has been at them since. */
  snapshot: "string",
  commit: { optional: { fields: { branch: "string", id: "string", pushed: "boolean" } } },
} as const;

export type Progress = ShapedFields<typeof FIELDS>;
export type StoredChange = Progress["changes"][number];

/** With `restart`, a damaged file counts as none. One that a newer release wrote is always refused. */
export function loadProgress({ progress }: Pick<Folder, "progress">, { restart = false } = {}): Progress | undefined {
  if (!fs.existsSync(progress)) return undefined;
  try {
    return parseStored(fs.readFileSync(progress, "utf8"), progress, "a progress file of tfshift bulk", FIELDS);
  } catch (error) {
    if (!(error instanceof DamagedError)) throw error;
    if (restart) return undefined;
    throw new DamagedError(`${error.message} Pass --restart to plan anew.`);
  }
}

export function saveProgress(folder: Folder, progress: Progress): Progress {
  writeWhole(folder.progress, toJson({ version: 1, ...progress }));
  return progress;
}
