// Planning a migration of paths or of texts, and writing it.
import fs from "node:fs";
import { DiskTree, type Restrictions } from "../disk/disk-tree.ts";
import { withRecoveries } from "../disk/recovery-report.ts";
import { scopesOf } from "../disk/scopes.ts";
import type { Replacement } from "../disk/work-files.ts";
import type { Basis } from "../disk/write.ts";
import { memoryTree } from "../engine/memory-tree.ts";
import { plan, type PlanSettings } from "../engine/plan.ts";
import type { FileChange, Migration } from "../engine/result.ts";
import { secondOpinion } from "../engine/second-opinion.ts";
import { UsageError } from "../core/errors.ts";
import { isBelow, isVersion } from "../terraform/constraints.ts";
import { declaredOptions, type TransformOptions, withDefaults } from "../core/options.ts";
import type { Workspace } from "../core/transform.ts";
import { evidenceFor, filesUnder, readEvidence } from "./evidence.ts";

export interface MigrationSettings extends Partial<TransformOptions>, Omit<PlanSettings, "options">, Restrictions {
  /** In place of the files that the options name. Its directories start from `cwd`. */
  readonly evidence?: Workspace["evidence"];
  /** What relative paths start from, in the arguments and in the result. */
  readonly cwd?: string;
}

export interface WriteSettings {
  /** Write even over changes that are not committed in git. */
  readonly allowDirty?: boolean;
}

export function planSettings(settings: MigrationSettings): PlanSettings {
  const {
    transforms,
    idle,
    review,
    onProgress,
    evidence: _evidence,
    exclude: _exclude,
    allowDirty: _allowDirty,
    cwd: _cwd,
    ...given
  } = settings;
  const { target } = given;
  if (target !== undefined && (!isVersion(target) || isBelow(target, "0.12"))) {
    throw new UsageError(`The target has to be a Terraform version from 0.12 on, such as 1.9, not "${target}".`);
  }
  return { transforms, idle, review, onProgress, options: withDefaults(declaredOptions(transforms), given) };
}

/** Writes nothing. If an earlier write is unfinished, the plan is for the tree as recovery will leave it. */
export async function planPaths(paths: readonly string[], settings: MigrationSettings): Promise<Migration> {
  const cwd = fs.realpathSync.native(settings.cwd ?? process.cwd());
  const forEngine = planSettings(settings);
  const evidence = settings.evidence ?? readEvidence(settings, filesUnder(cwd));
  const scopes = scopesOf(paths, cwd);
  const inputs = [];
  for (const scope of scopes) {
    const tree = await DiskTree.open(scope, cwd, settings);
    inputs.push({ tree, evidence: evidenceFor(scope, scopes, evidence, cwd) });
  }
  const trees = inputs.map(({ tree }) => tree);

  const { recoveries, errors: obstacles } = trees.some((tree) => tree.workFiles().length > 0)
    ? (await import("../disk/recovery.ts")).planRecoveries(trees, cwd)
    : { recoveries: [], errors: [] };
  if (obstacles.length > 0) return { findings: [], changes: [], nextSteps: [], errors: obstacles };
  for (const { file, after } of recoveries.flatMap(({ repairs }) => repairs)) {
    for (const tree of trees) tree.assume(file, after);
  }

  const migration = {
    ...(await plan(inputs, forEngine)),
    basis: { cwd, reads: trees.map((tree) => tree.reads()), recoveries },
  };
  return withRecoveries(migration, recoveries, cwd);
}

/** The same for texts in memory, keyed by relative path. */
export async function planTexts(
  texts: Readonly<Record<string, string>>,
  settings: MigrationSettings,
): Promise<Migration> {
  const forEngine = planSettings(settings);
  const exists = (path: string) => Object.hasOwn(texts, path);
  const read = (path: string) => {
    if (!exists(path)) throw new Error("it is not among the texts");
    return texts[path] ?? "";
  };
  const evidence = settings.evidence ?? readEvidence(settings, { exists, read });
  return plan([{ tree: memoryTree(texts, settings.exclude), evidence }], forEngine);
}

/** What would stop a write, found without writing: uncommitted changes, and files that cannot be replaced. */
export async function refusalsOf(migration: Migration, { allowDirty }: WriteSettings = {}): Promise<string[]> {
  const basis = basisOf(migration);
  const [{ unreplaceable }, { guard }] = await Promise.all([import("../disk/write.ts"), import("../disk/guard.ts")]);
  // What a stopped run left is mended before the write, and so stands in nobody's way.
  const ownWork = new Set(basis.recoveries.flatMap((recovery) => recovery.ownWork));
  const replacements = migration.changes.map(replacementOf).filter(({ file }) => !ownWork.has(file));
  const guarded = allowDirty ? [] : replacements.map(({ file }) => file);
  return [...(await guard(guarded, basis.cwd)), ...(await unreplaceable(replacements, basis))];
}

/** Recovers any unfinished write, and then writes all of the changes or none. Returns the errors. */
export async function writeMigration(migration: Migration, settings: WriteSettings = {}): Promise<string[]> {
  const { changes } = migration;
  const inMemory = changes.filter(({ absolutePath }) => absolutePath === undefined);
  if (inMemory.length > 0) return inMemory.map(({ file }) => `${file}: It is not on disk. Nothing was written.`);
  const basis = basisOf(migration);
  const { recover, writeFiles } = await import("../disk/write.ts");
  const unrecovered = await recover(basis);
  if (unrecovered.length > 0) return unrecovered;
  const refusals = await refusalsOf(migration, settings);
  if (refusals.length > 0) return refusals;

  const repaired = new Map(basis.recoveries.flatMap(({ repairs }) => repairs).map(({ file, after }) => [file, after]));
  const pending = changes.filter(({ absolutePath = "", after }) => repaired.get(absolutePath) !== after);
  const objections = await secondOpinion(pending);
  return objections.length > 0 ? objections : writeFiles(pending.map(replacementOf), basis);
}

/** What `planPaths` read, which has to hold still when the changes are written. */
function basisOf({ basis }: Migration & { readonly basis?: Basis }): Basis {
  return basis ?? { cwd: process.cwd(), reads: [], recoveries: [] };
}

function replacementOf({ absolutePath: file = "", before, after }: FileChange): Replacement {
  return { file, before, after };
}
