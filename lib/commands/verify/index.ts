// Has Terraform plan a root module before and after a migration, and compares the plans.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/errors.ts";
import type { Migration } from "../../engine/result.ts";
import { findVarFile, withStateEvidence } from "../evidence.ts";
import type { MigrationSettings } from "../migration.ts";
import { findTerraform, findTerragrunt } from "./find-terraform.ts";
import { givenSecrets, withoutSecrets } from "./messages.ts";
import { planAndCompare } from "./planning/index.ts";
import { type Plan, readPlanFile, withoutInstanceKeys } from "./plan.ts";
import { compared, doubted, failed, type Failure, isFailure, type Verification } from "./result.ts";
import { directoryAt, loadRootModule, type RootModule } from "./root-module.ts";
import { Sandbox, type Variables } from "./sandbox.ts";
import { withScratch } from "./scratch.ts";
import { doubtsOfPlans, sitesInPlans } from "./sites/from-plans.ts";
import { openStates, type Snapshot, type States } from "./snapshot.ts";
import { TERRAGRUNT_ENVIRONMENT, unitAt } from "./terragrunt.ts";
import { committedVersions, pendingFixes, pendingVersions, type Versions } from "./versions.ts";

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

const PLANS_ALONE = "Plans show no ordering. `tfshift verify --base COMMIT` compares that too.";

const ONE_PLAN = "Both files hold the same plan. Make one before the migration and one after it.";

export function verifyPlanFiles(beforeFile: string, afterFile: string): Verification {
  const [before, after] = [readPlanFile(beforeFile), readPlanFile(afterFile)];
  if (!haveOneRoot(before, after))
    throw new UsageError(
      `${afterFile}: This is a plan of another root module: it has no resource in common with ${beforeFile}.`,
    );
  const isCopy = before.timestamp !== undefined && fs.readFileSync(beforeFile).equals(fs.readFileSync(afterFile));
  if (isCopy || path.resolve(beforeFile) === path.resolve(afterFile))
    return { ...doubted(compared(before, after, []), [ONE_PLAN]), basis: "unchanged" };
  const sites = sitesInPlans(before, after, beforeFile);
  const verification = compared(before, after, sites.changed > 0 ? [PLANS_ALONE] : []);
  return doubted(verification, doubtsOfPlans(before, verification), sites);
}

/** A plan tells of every object in its state, also of one whose block is gone. */
function haveOneRoot(before: Plan, after: Plan): boolean {
  const idsIn = ({ changes, omitted }: Plan) =>
    changes
      .filter(({ kind }) => kind === "resource")
      .flatMap(({ address, movedFrom }) => [address, movedFrom ?? address])
      .concat(omitted)
      .map(withoutInstanceKeys);
  const [old, now] = [new Set(idsIn(before)), idsIn(after)];
  return old.size === 0 || now.length === 0 || now.some((id) => old.has(id));
}

export async function verifyRoot(given: string, settings: VerifySettings): Promise<Verification> {
  const root = loadRootModule(given, await unitAt(directoryAt(given)));
  return withScratch(async (scratch, signal) => {
    const run = new RootRun(root, settings, scratch, signal);
    const versions = await run.versions(() =>
      pendingFixes([root], withStateEvidence(settings.migration, [root.directory], settings.varFile)),
    );
    settings.onProgress?.("Reading the state");
    const states = await run.states(versions);
    const snapshot = isFailure(states) ? states : await states.read(states.selected);
    return isFailure(snapshot) ? run.masked(failed([snapshot], [])) : run.verify(versions, snapshot);
  });
}

/** The steps of verifying one root module, in a directory of their own. */
export class RootRun {
  private readonly sandbox: Sandbox;
  private readonly secrets: Set<string>;
  private readonly isOpenTofu: boolean;

  constructor(
    private readonly root: RootModule,
    private readonly settings: VerifySettings,
    private readonly scratch: string,
    private readonly signal: AbortSignal,
  ) {
    const { terraformBin, backendConfig = [] } = settings;
    // Terragrunt itself prefers OpenTofu.
    const names = root.isOpenTofu || root.isUnit ? ["tofu", "terraform"] : ["terraform", "tofu"];
    const terragrunt = root.isUnit ? findTerragrunt() : undefined;
    const binary = findTerraform(terraformBin, names);
    const env = root.isUnit ? { ...TERRAGRUNT_ENVIRONMENT, ...(terraformBin && { TG_TF_PATH: binary }) } : {};
    const variables = variablesOf(settings, root.directory);
    this.isOpenTofu = path.basename(binary).includes("tofu");
    this.sandbox = new Sandbox(root, scratch, terragrunt ?? binary, variables, signal, env);
    this.secrets = new Set(givenSecrets(root, variables, backendConfig));
  }

  async versions(pending: () => Promise<Migration>): Promise<Versions> {
    const {
      root,
      scratch,
      signal,
      settings: { base },
    } = this;
    return base === undefined ? pendingVersions(root, await pending()) : committedVersions(root, base, scratch, signal);
  }

  states({ migrated }: Versions): Promise<States | Failure> {
    return openStates(this.sandbox, migrated, this.settings.backendConfig ?? []);
  }

  async verify(versions: Versions, snapshot: Snapshot): Promise<Verification> {
    const {
      sandbox,
      secrets,
      isOpenTofu,
      settings: { onProgress = () => {} },
    } = this;
    return this.masked(await planAndCompare({ sandbox, versions, snapshot, secrets, isOpenTofu, onProgress }));
  }

  masked(verification: Verification): Verification {
    const errors = verification.errors.map((one) => ({
      ...one,
      message: withoutSecrets(one.message, [...this.secrets]),
    }));
    return { ...verification, errors };
  }
}

function variablesOf({ varFile: varFiles = [], var: vars = [] }: VerifySettings, rootDirectory: string): Variables {
  // The value may be a secret, so the error does not repeat it.
  if (!vars.every((assignment) => /^[^=]+=/.test(assignment))) throw new UsageError("--var takes NAME=VALUE.");
  const files = varFiles.map((given) => {
    const file = findVarFile(given, rootDirectory);
    if (file === undefined) throw new UsageError(`--var-file ${given}: There is no such file.`);
    if (!fs.statSync(file).isFile()) throw new UsageError(`--var-file ${given}: This is not a regular file.`);
    // The name tells Terraform the syntax, so a link keeps its own.
    return path.join(fs.realpathSync.native(path.dirname(file)), path.basename(file));
  });
  return { files, values: vars };
}
