// Has Terraform plan a root module before and after a migration, and compares the plans.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/errors.ts";
import { relative } from "../../disk/paths.ts";
import { filesUnder, readEvidence } from "../evidence.ts";
import type { MigrationSettings } from "../migration.ts";
import { withoutTemplateData } from "../state/edit.ts";
import { unstableBetween } from "./compare.ts";
import { type Plan, readPlanFile } from "./plan.ts";
import { Planner } from "./planner.ts";
import { findTerraform } from "./find-terraform.ts";
import { compared, failed, isFailure, judgedAlone, unplannedMigration, type Verification } from "./result.ts";
import { loadRootModule } from "./root-module.ts";
import { Sandbox, type Variables } from "./sandbox.ts";
import { withScratch } from "./scratch.ts";
import { DEFAULT_WORKSPACE, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { committedVersions, pendingVersions, type Versions } from "./versions.ts";

export interface VerifySettings {
  /** Shapes the pending fixes. Not used with `base`. */
  readonly migration: MigrationSettings;
  /** The commit with the original code. The work tree is then the migrated code. */
  readonly base?: string;
  readonly terraformBin?: string;
  readonly varFile?: readonly string[];
  readonly var?: readonly string[];
  readonly backendConfig?: readonly string[];
  readonly onProgress?: (step: string) => void;
}

const STATE_NAMES_PROVIDER =
  "The state still names the template provider. The plans ran on a copy without it; where that provider cannot be " +
  "installed, your own plan fails until you run the commands from `terraform state pull | tfshift state-steps`.";

export function verifyPlanFiles(before: string, after: string): Verification {
  const verification = compared(readPlanFile(before), readPlanFile(after), []);
  return path.resolve(before) === path.resolve(after) ? { ...verification, basis: "unchanged" } : verification;
}

export async function verifyRoot(given: string, settings: VerifySettings): Promise<Verification> {
  const { base, onProgress = () => {} } = settings;
  const root = loadRootModule(given);
  const binary = findTerraform(settings.terraformBin, root.isOpenTofu ? ["tofu", "terraform"] : ["terraform", "tofu"]);
  const variables = variablesOf(settings, root.directory);

  return withScratch(async (scratch, signal) => {
    const versions =
      base === undefined
        ? await pendingVersions(root, withEvidence(settings.migration, root.directory, variables))
        : await committedVersions(root, base, scratch, signal);
    const sandbox = new Sandbox(root, scratch, binary, variables, signal);
    onProgress("Reading the state");
    const snapshot = await takeSnapshot(sandbox, versions.migrated, settings.backendConfig ?? []);
    if (isFailure(snapshot)) return failed([snapshot], []);
    const planner = new Planner(sandbox, snapshot);
    const verification = await planAndCompare(planner, versions, snapshot, onProgress);
    return { ...verification, errors: verification.errors.map((failure) => planner.masked(failure)) };
  });
}

async function planAndCompare(
  planner: Planner,
  { original, migrated, notes: versionNotes }: Versions,
  snapshot: Snapshot,
  onProgress: (step: string) => void,
): Promise<Verification> {
  onProgress("Planning the original");
  const before = await planner.plan("original", original);
  if (migrated === original) {
    if (isFailure(before)) return failed([before], versionNotes);
    return { ...compared(before, before, [...versionNotes, ...stateNotes(snapshot, before)]), basis: "unchanged" };
  }
  onProgress("Planning the migrated code");
  const after = await planner.plan("migrated", migrated);
  if (isFailure(after)) {
    if (!isFailure(before)) return unplannedMigration(before, after, versionNotes);
    if (before.message !== after.message) return failed([before, after], versionNotes);
    return failed([after], [...versionNotes, "The original fails in the same way."]);
  }

  const notes = [...versionNotes, ...stateNotes(snapshot, after)];
  if (isFailure(before)) return judgedAlone(after, before, notes);
  const verification = compared(before, after, notes);
  if (!verification.differences.some(({ attributes }) => attributes.some(({ kind }) => kind === "value")))
    return verification;

  onProgress("Planning the original again, to rule out values that change by themselves");
  const again = await planner.plan("original", original);
  return isFailure(again) ? verification : compared(before, after, notes, unstableBetween(before, again));
}

function stateNotes({ workspace, text }: Snapshot, after: Plan): string[] {
  return [
    ...(workspace === DEFAULT_WORKSPACE ? [] : [`The workspace is "${workspace}".`]),
    ...(!after.usesTemplateProvider && withoutTemplateData(text) !== text ? [STATE_NAMES_PROVIDER] : []),
  ];
}

/** Evidence is about the root that is verified unless it names another, and the variable files are one state of it. */
function withEvidence(migration: MigrationSettings, directory: string, { files }: Variables): MigrationSettings {
  const source = filesUnder(migration.cwd ?? ".");
  const given = { transforms: migration.transforms, varFile: files.map((file) => relative(process.cwd(), file)) };
  const parts = readEvidence(given, filesUnder("."), directory).get("varFile") ?? [];
  const evidence = readEvidence(migration, source, directory);
  return {
    ...migration,
    evidence: evidence.set(
      "varFile",
      parts.map((part) => ({ ...part, isPartial: true })),
    ),
  };
}

function variablesOf({ varFile: varFiles = [], var: vars = [] }: VerifySettings, rootDirectory: string): Variables {
  // The value may be a secret, so the error does not repeat it.
  if (!vars.every((assignment) => /^[^=]+=/.test(assignment))) throw new UsageError("--var takes NAME=VALUE.");
  const files = varFiles.map((given) => {
    const file = [path.resolve(given), path.resolve(rootDirectory, given)].find((place) => fs.existsSync(place));
    if (file === undefined) throw new UsageError(`--var-file ${given}: There is no such file.`);
    if (!fs.statSync(file).isFile()) throw new UsageError(`--var-file ${given}: This is not a regular file.`);
    // The name tells Terraform the syntax, so a link keeps its own.
    return path.join(fs.realpathSync.native(path.dirname(file)), path.basename(file));
  });
  return { files, values: vars };
}
