// Plans both versions of a root module on one state, and judges the plans and each changed site.
import { textAt } from "../../../disk/text-file.ts";
import { isConfigFile, LOCK_FILE } from "../../../terraform/file-kinds.ts";
import { withoutTemplateData } from "../../state/edit.ts";
import { storedTemplates } from "../../state/entries.ts";
import { unstableBetween } from "../compare.ts";
import type { Change, Plan } from "../plan.ts";
import { Planner } from "./planner.ts";
import { compared, doubted, failed, isFailure, judgedAlone, unplannedMigration, type Verification } from "../result.ts";
import type { Sandbox } from "../sandbox.ts";
import { Changes } from "../sites/changes.ts";
import { Code } from "../sites/code.ts";
import { sitesInPlans } from "../sites/from-plans.ts";
import { ChangedSites, type Evidence } from "../sites/index.ts";
import { DEFAULT_WORKSPACE, type Snapshot } from "../snapshot.ts";
import type { Version, Versions } from "../versions.ts";

interface Subject {
  readonly sandbox: Sandbox;
  readonly versions: Versions;
  readonly snapshot: Snapshot;
  readonly secrets: Set<string>;
  readonly isOpenTofu: boolean;
  readonly onProgress: (step: string) => void;
}

const STATE_NAMES_PROVIDER =
  "The state still names the template provider. The plans ran on a copy without it; where that provider cannot be " +
  "installed, your own plan fails until you run the commands from `terraform state pull | tfshift state-steps`.";

const VARIABLE_FILE = /\.(?:tfvars|hcl)(?:\.json)?$/;

export async function planAndCompare(subject: Subject): Promise<Verification> {
  const { sandbox, versions, snapshot, onProgress } = subject;
  const { original, migrated, notes: versionNotes } = versions;
  const planner = new Planner(sandbox, snapshot, subject.secrets);
  onProgress("Planning the original");
  if (migrated === original) {
    const only = await planner.plan("original", original);
    if (isFailure(only)) return failed([only], versionNotes);
    const notes = [...versionNotes, ...(versions.doubts ?? []), ...stateNotes(snapshot, only)];
    return { ...compared(only, only, notes), verdict: "inconclusive", basis: "unchanged" };
  }
  const sites = await changedSites(subject);
  const before = await planner.plan("original", original, sites.probes.before);
  onProgress("Planning the migrated code");
  let after = await planner.plan("migrated", migrated, sites.probes.after);
  // Terraform needs the provider in order to forget an object. Where that cannot be installed, `state rm` is the way.
  if (isFailure(before) && isFailure(after) && planner.forget(sites.forgotten))
    after = await planner.plan("migrated", migrated, sites.probes.after);
  if (isFailure(after)) {
    if (!isFailure(before)) return unplannedMigration(before, after, versionNotes);
    if (before.message !== after.message) return failed([before, after], versionNotes);
    return failed([after], [...versionNotes, "The original fails in the same way."]);
  }

  const notes = [...versionNotes, ...stateNotes(snapshot, after, planner.forgotten)];
  const stored = storedTemplates(JSON.parse(snapshot.text || "{}")).map(([address, value]) => ({
    address,
    value,
    unknown: false,
    sensitive: false,
  }));
  const evidence = { before: isFailure(before) ? undefined : before, after, stored };
  const values = sites.values(evidence);
  const now = withValues(after, values.after);
  const judge = (verification: Verification) => withSites(verification, sites, evidence, subject);
  if (isFailure(before)) return judge(judgedAlone(now, before, notes, values.before));
  const old = withValues(before, values.before);
  const verification = compared(old, now, notes);
  if (!verification.differences.some(({ attributes }) => attributes.some(({ kind }) => kind === "value")))
    return judge(verification);

  onProgress("Planning the original again, to rule out values that change by themselves");
  const again = await planner.plan("original", original, sites.probes.before);
  if (isFailure(again)) return judge(verification);
  const repeated = withValues(again, sites.values({ ...evidence, before: again }).before);
  return judge(compared(old, now, notes, unstableBetween(old, repeated)));
}

async function changedSites({ sandbox, versions, isOpenTofu }: Subject): Promise<ChangedSites> {
  const files = versions.touched.filter((file) => !isConfigFile(file) && !file.endsWith(LOCK_FILE));
  const read = async (version: Version) => {
    await sandbox.load(version);
    const texts = files.filter((file) => VARIABLE_FILE.test(file)).map((file) => textAt(sandbox.mirror.pathOf(file)));
    return { code: new Code(sandbox.root, sandbox.mirror, isOpenTofu), text: texts.join("\n") };
  };
  const [before, after] = [await read(versions.original), await read(versions.migrated)];
  const variables = new Set(`${before.text}\n${after.text}`.match(/[\p{ID_Continue}-]+(?="?\s*[=:])/gu));
  return new ChangedSites(new Changes(before.code, after.code, { files, variables }));
}

/** A value takes the place of the data source that it came from. */
function withValues(plan: Plan, values: readonly Change[]): Plan {
  const addresses = new Set(values.map(({ address }) => address));
  return {
    ...plan,
    changes: [...plan.changes.filter(({ kind, address }) => kind === "resource" || !addresses.has(address)), ...values],
  };
}

function withSites(
  verification: Verification,
  sites: ChangedSites,
  evidence: Evidence,
  { versions, sandbox }: Subject,
): Verification {
  const { before, after } = evidence;
  const own = sites.judge(evidence, verification);
  // Those in modules that are fetched.
  const remote = before && sitesInPlans(before, after, sandbox.root.directory, (id) => sites.knows(id));
  const all = {
    changed: own.changed + (remote?.changed ?? 0),
    compared: own.compared + (remote?.compared ?? 0),
    uncompared: [...own.uncompared, ...(remote?.uncompared ?? [])],
  };
  const judged = doubted(verification, versions.doubts ?? [], all);
  const isUntouched = versions.touched.length === 0 && judged.verdict === "same";
  return isUntouched ? { ...judged, verdict: "inconclusive", basis: "unchanged" } : judged;
}

function stateNotes({ workspace, text }: Snapshot, after: Plan, forgotten: readonly string[] = []): string[] {
  return [
    ...(workspace === DEFAULT_WORKSPACE ? [] : [`The workspace is "${workspace}".`]),
    ...(!after.usesTemplateProvider && withoutTemplateData(text, forgotten) !== text ? [STATE_NAMES_PROVIDER] : []),
  ];
}
