// Planning a migration of paths or of texts, and writing it.
import fs from "node:fs";
import { DiskTree } from "./engine/disk/disk-tree.ts";
import { uncommitted } from "./engine/disk/git.ts";
import { scopesOf } from "./engine/disk/scopes.ts";
import { writeChanges } from "./engine/disk/write.ts";
import { memoryTree } from "./engine/memory-tree.ts";
import { plan, type PlanSettings } from "./engine/plan.ts";
import type { Migration } from "./engine/result.ts";
import { secondOpinion } from "./engine/second-opinion.ts";
import { UsageError } from "./errors.ts";
import { isBelow, isVersion } from "./terraform/constraints.ts";
import type { TransformOptions } from "./transform.ts";

export interface MigrationSettings extends Partial<TransformOptions>, Omit<PlanSettings, "options"> {
  /** Globs of files that are read but never rewritten. */
  readonly exclude?: readonly string[];
  /** What relative paths start from, in the arguments and in the result. */
  readonly cwd?: string;
}

export interface WriteSettings {
  /** Write even over changes that are not committed in git. */
  readonly allowDirty?: boolean;
}

function planSettings(settings: MigrationSettings): PlanSettings {
  const {
    target,
    protocol,
    countStyle = "length",
    outsideCallers = true,
    setAsList = false,
    unsafe = false,
  } = settings;
  if (target !== undefined && (!isVersion(target) || isBelow(target, "0.12"))) {
    throw new UsageError(`The target has to be a Terraform version from 0.12 on, such as 1.9, not "${target}".`);
  }
  return { ...settings, options: { target, protocol, countStyle, outsideCallers, setAsList, unsafe } };
}

/** Writes nothing. */
export async function planPaths(paths: readonly string[], settings: MigrationSettings): Promise<Migration> {
  const cwd = fs.realpathSync.native(settings.cwd ?? process.cwd());
  const forEngine = planSettings(settings);
  const parts: Migration[] = [];
  for (const scope of scopesOf(paths, cwd))
    parts.push(await plan(new DiskTree(scope, cwd, settings.exclude ?? []), forEngine));
  return {
    findings: parts.flatMap(({ findings }) => findings),
    changes: parts.flatMap(({ changes }) => changes),
    nextSteps: [...new Set(parts.flatMap(({ nextSteps }) => nextSteps))],
    errors: parts.flatMap(({ errors }) => errors),
  };
}

/** The same for texts in memory, keyed by relative path. */
export async function planTexts(
  texts: Readonly<Record<string, string>>,
  settings: MigrationSettings,
): Promise<Migration> {
  return plan(memoryTree(texts, settings.exclude), planSettings(settings));
}

/** Writes all of the changes or none. Returns the errors that kept it from writing. */
export async function writeMigration({ changes }: Migration, { allowDirty }: WriteSettings = {}): Promise<string[]> {
  const dirty = new Set(allowDirty ? [] : await uncommitted(changes.flatMap(({ absolutePath }) => absolutePath ?? [])));
  if (dirty.size > 0) {
    return changes
      .filter(({ absolutePath }) => dirty.has(absolutePath ?? ""))
      .map(({ file }) => `${file} has uncommitted changes. Commit or stash them, or pass --allow-dirty.`);
  }
  const objections = await secondOpinion(changes);
  return objections.length > 0 ? objections : writeChanges(changes);
}
