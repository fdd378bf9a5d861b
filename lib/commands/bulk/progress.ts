// progress.json: the plan for one repository and how far it has got. It is saved before anything is written.
// Later releases have to open it: fields may be added, and any other change needs a new version.
import fs from "node:fs";
import type { Folder } from "./folder.ts";
import { TALLY_FIELDS, type Tally } from "./outcome.ts";
import { DamagedError, type Format, parseStored, toJson, writeWhole } from "./stored.ts";

export interface StoredChange {
  /** From the listed directory. */
  readonly file: string;
  /** Digests of its texts. */
  readonly before: string;
  readonly after: string;
}

export interface Progress {
  readonly version: 1;
  readonly name: string;
  /** The release of tfshift that made the plan. */
  readonly release: string;
  /** The flags that the plan depends on, as text to compare. */
  readonly settings: string;
  readonly dryRun: boolean;
  readonly tally: Tally;
  /** Empty in a dry run. */
  readonly changes: readonly StoredChange[];
  /** `written` lasts until the commit and the push that were asked for are made. */
  readonly stage: "planned" | "written" | "done";
  /** The files as tfshift last saw them, to tell whether someone has been at them since. */
  readonly snapshot: string;
  readonly commit?: { readonly branch: string; readonly id: string; readonly pushed: boolean };
}

const FORMAT: Format = {
  name: "a progress file of tfshift bulk",
  version: 1,
  shape: {
    fields: {
      version: "number",
      name: "string",
      release: "string",
      settings: "string",
      dryRun: "boolean",
      tally: { fields: TALLY_FIELDS },
      changes: { each: { fields: { file: "string", before: "string", after: "string" } } },
      stage: ["planned", "written", "done"],
      snapshot: "string",
      commit: { optional: { fields: { branch: "string", id: "string", pushed: "boolean" } } },
    },
  },
};

/** With `restart`, a damaged file counts as none. One that a newer release wrote is always refused. */
export function loadProgress({ progress }: Pick<Folder, "progress">, { restart = false } = {}): Progress | undefined {
  if (!fs.existsSync(progress)) return undefined;
  try {
    return parseStored(fs.readFileSync(progress, "utf8"), progress, FORMAT);
  } catch (error) {
    if (!(error instanceof DamagedError)) throw error;
    if (restart) return undefined;
    throw new DamagedError(`${error.message} Pass --restart to plan anew.`);
  }
}

export function saveProgress(folder: Folder, progress: Progress): Progress {
  writeWhole(folder.progress, toJson(progress));
  return progress;
}
