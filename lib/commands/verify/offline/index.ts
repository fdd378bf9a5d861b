// Has Terraform evaluate the old and the new form of each migrated site on sample values, with no state and no
// provider but those that render text.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../../core/errors.ts";
import { entry } from "../../../core/memo.ts";
import { positionOf } from "../../../core/source.ts";
import { scopesOf } from "../../../disk/scopes.ts";
import type { Migration } from "../../../engine/result.ts";
import { runProgram } from "../../../system/program.ts";
import { isBelow } from "../../../terraform/constraints.ts";
import { ancestorsOf } from "../../../terraform/directories.ts";
import type { Module } from "../../../terraform/module.ts";
import type { Project } from "../../../terraform/project.ts";
import { loadSchemas } from "../../../terraform/schemas/kinds.ts";
import { oldPinOf } from "../../../terraform/templates/prove/old-provider.ts";
import { evidenceFor, withStateEvidence } from "../../evidence.ts";
import { type MigrationSettings, planPaths, planSettings } from "../../migration.ts";
import { findTerraform } from "../find-terraform.ts";
import { failed, overallVerdict, type UncomparedSite } from "../result.ts";
import { readVariableFiles, statesIn, statesOf } from "../root-states.ts";
import { withScratch } from "../scratch.ts";
import { isOldStyle } from "./era.ts";
import { Evaluator, type Programs } from "./evaluate.ts";
import { Judge, type Task } from "./judge.ts";
import { differingLines, type OfflineVerification, type SampleDifference, type SitePlace } from "./result.ts";
import { editedSettings } from "./sites/edits.ts";
import { isReplaceable, type Probe, type Site, sitesBetween } from "./sites/index.ts";
import { isRekeyed, nullMovesBetween } from "./sites/null-moves.ts";
import { type CodePair, versionsOf } from "./versions.ts";
import { EVIDENCE } from "./wording.ts";

export interface OfflineSettings {
  readonly migration: MigrationSettings;
  /** The commit with the original code. The work tree is then the migrated code. */
  readonly base?: string;
  /** The pending migration of the paths, if it is planned already. */
  readonly pending?: Migration;
  readonly programs: Programs;
  readonly varFile?: readonly string[];
  readonly onProgress?: (step: string) => void;
}

const OLD_STYLE =
  "In modules in the style of Terraform 0.11, templates and counts were compared, and changes of syntax were not.";

/** Its `-json` output has what `Evaluator` reads. */
const OLDEST = "1.0";

export async function findPrograms(given: { terraformBin?: string; oldTerraformBin?: string }): Promise<Programs> {
  const versionOf = async (program: string) => {
    const { stdout } = await runProgram(program, ["version"], {
      cwd: path.dirname(program),
      env: { CHECKPOINT_DISABLE: "1" },
    });
    return /^\w+ v(\d+\.\d+\.\d+)/.exec(stdout)?.[1];
  };
  const terraform = findTerraform(given.terraformBin, ["terraform", "tofu"]);
  const version = await versionOf(terraform);
  if (version === undefined || isBelow(version, OLDEST))
    throw new UsageError(
      `${terraform} is not Terraform or OpenTofu ${OLDEST} or newer. Name one with --terraform-bin.`,
    );
  const { oldTerraformBin } = given;
  const legacy = oldTerraformBin === undefined ? undefined : findTerraform(oldTerraformBin, [], "--old-terraform-bin");
  if (legacy !== undefined && !(await versionOf(legacy))?.startsWith("0.11."))
    throw new UsageError(`--old-terraform-bin ${oldTerraformBin}: This is not Terraform 0.11.`);
  return { terraform, legacy };
}

export async function verifyOffline(paths: readonly string[], settings: OfflineSettings): Promise<OfflineVerification> {
  const { base, programs, onProgress = () => {} } = settings;
  const migration = withStateEvidence(settings.migration, paths, settings.varFile);
  const cwd = fs.realpathSync.native(migration.cwd ?? process.cwd());
  const scopes = scopesOf(paths, cwd);
  const fromFlags = readVariableFiles(settings.varFile ?? [], cwd);
  const forEngine = planSettings(migration);
  const migrated = base ?? settings.pending ?? (await planPaths(paths, migration));
  if (typeof migrated !== "string" && migrated.errors.length > 0) throw new UsageError(migrated.errors.join("\n"));
  const program = path.basename(programs.terraform).includes("tofu") ? "OpenTofu" : "Terraform";

  const trees = (typeof migrated === "string" || migrated.changes.length > 0 ? scopes : []).map((scope) => {
    const evidence = evidenceFor(scope, scopes, migration.evidence ?? new Map(), cwd);
    return { scope, evidence, states: statesIn(evidence) };
  });
  let rounds = 1;

  /** Each round takes one state of each root. How many there are shows as the roots are read. */
  const verifyRound = (round: number) =>
    withScratch(async (scratch, signal) => {
      onProgress("Reading both versions");
      const shared = { settings: forEngine, exclude: migration.exclude ?? [], cwd, program, scratch, signal } as const;
      const modules: ChangedModule[] = [];
      for (const { scope, evidence, states } of trees) {
        const stateOf = (project: Project, directory: string) => {
          const all = statesOf(project, directory, states, fromFlags);
          rounds = Math.max(rounds, all.length);
          return all[round] ?? all[0];
        };
        modules.push(...changedModules(await versionsOf(scope, migrated, { ...shared, evidence, stateOf })));
      }
      onProgress("Evaluating both versions");
      const judge = new Judge(
        new Evaluator(programs, scratch, signal),
        programs.legacy !== undefined,
        await loadSchemas([]),
      );
      await judge.run([...new Set(modules.flatMap(({ sites }) => sites.flatMap(({ tasks }) => tasks)))]);
      return verificationOf(modules, judge, base);
    });
  let gravest = await verifyRound(0);
  for (let round = 1; round < rounds && gravest.verdict !== "different"; round++) {
    const next = await verifyRound(round);
    if (overallVerdict([gravest.verdict, next.verdict]) !== gravest.verdict) gravest = next;
  }
  return gravest;
}

interface ChangedModule {
  readonly isOldStyle: boolean;
  readonly sites: readonly {
    readonly place: SitePlace;
    readonly tasks: readonly Task[];
    readonly gap: string | undefined;
  }[];
}

function changedModules(versions: CodePair): ChangedModule[] {
  const { before, after, own, changedFiles } = versions;
  const { workspace } = own.project;
  const filesIn = (directory: string) => [before, after].map(({ project }) => project.directories.get(directory) ?? []);
  const isChanged = (directory: string) =>
    filesIn(directory)
      .flat()
      .some((file) => before.project.workspace.read(file)?.text !== after.project.workspace.read(file)?.text);
  const filesReadIn = (directory: string) =>
    changedFiles.flatMap((file) => {
      const name = path.posix.basename(file);
      const isNamed = (one: string) => workspace.read(one)?.text.includes(name);
      return ancestorsOf(file).includes(directory) || filesIn(directory).flat().some(isNamed) ? name : [];
    });
  const directories = new Set([...before.project.directories.keys(), ...after.project.directories.keys()]);
  const isTarget = (directory: string) =>
    filesIn(directory)
      .flat()
      .some((file) => workspace.isTarget(file));

  return [...directories].filter(isTarget).flatMap((directory) => {
    const settings = editedSettings(versions, directory);
    if (!isChanged(directory) && filesReadIn(directory).length + settings.length === 0) return [];
    const [old, now] = [before.module(directory), after.module(directory)];
    const isOld = isOldStyle(before.project.module(directory));
    const hasChanged = (call: string) => {
      const callee = before.calleeOf(directory, call);
      return callee !== undefined && isChanged(callee);
    };
    const tasks = new Map<Probe, Task>();
    const sites = [
      ...unreadable(old, now),
      ...sitesBetween(old, now, {
        isOldStyle: isOld,
        expected: versions.expected.map((code) => code.module(directory)),
        hasChanged,
        changedFiles: filesReadIn(directory),
      }),
      ...settings,
    ];
    // A value that another kind of site changes too has to hold for every caller.
    const moves = nullMovesBetween(old, now);
    const ofOthers = new Set(
      sites.flatMap(({ address, probes }) =>
        isReplaceable(address) || (moves.has(address) && !isRekeyed(old, now, address)) ? [] : probes,
      ),
    );
    const described = sites.map(({ address, file, offset, probes, gap }) => ({
      place: { file: workspace.display(file.path), line: positionOf(file, offset).line, address },
      tasks: probes.map((probe) =>
        entry(tasks, probe, () => ({ versions, directory, probe, isOfTemplate: !ofOthers.has(probe) })),
      ),
      gap,
    }));
    return { isOldStyle: isOld, sites: described };
  });
}

/** What a file holds is unknown if it does not parse, unless both versions have it alike. */
function unreadable(...modules: readonly Module[]): Site[] {
  const broken = modules.flatMap((module) => module.broken);
  const isAlone = (one: (typeof broken)[number]) =>
    !broken.some((other) => other !== one && other.finding.at.file === one.finding.at.file && other.text === one.text);
  return broken.filter(isAlone).map(({ text = "", finding: { at, message } }) => {
    return { address: "the file", file: { path: at.file, text }, offset: at.start, probes: [], gap: message };
  });
}

const OLD_PROVIDER =
  "The template provider is held below 2.0, which reads `$$` and `%{` otherwise than the one that renders the samples.";

function mayDifferByProvider({ versions, directory }: Task, lines: readonly string[]): boolean {
  const { project } = versions.before;
  return lines.some((line) => /\$\$|%\{/.test(line)) && !!oldPinOf(project, project.module(directory));
}

function verificationOf(
  modules: readonly ChangedModule[],
  judge: Judge,
  base: string | undefined,
): OfflineVerification {
  const differences: SampleDifference[] = [];
  const uncompared: UncomparedSite[] = [];
  const compared: OfflineVerification["offline"]["compared"][number][] = [];
  const sites = modules.flatMap((module) => module.sites);
  for (const { place, tasks, gap } of sites) {
    const judged = tasks.map((task) => ({ task, ...judge.judgementOf(task) }));
    const differing = judged.find((one) => "mismatch" in one);
    const open = judged.find((one) => "cause" in one);
    const cause =
      gap ?? (open && (open.task.probe.kind === "argument" ? `${open.task.probe.label}: ${open.cause}` : open.cause));
    if (differing) {
      const { task, mismatch } = differing;
      const { chain, set: sampleSet, samples } = mismatch;
      const root = task.versions.own.project.workspace.display(chain.directories[0] ?? ".");
      const lines = differingLines(mismatch);
      if (mayDifferByProvider(task, lines)) uncompared.push({ ...place, cause: OLD_PROVIDER });
      else differences.push({ ...place, value: task.probe.label, root, calls: chain.calls, sampleSet, samples, lines });
    } else if (cause !== undefined) uncompared.push({ ...place, cause });
    else if (judged.length > 0)
      compared.push({ ...place, samples: Math.max(...judged.map((one) => ("samples" in one ? one.samples : 0))) });
  }
  const changed = differences.length + uncompared.length + compared.length;
  const nothing =
    modules.length > 0
      ? "The migration changes no value that samples can compare. Have `tfshift verify` plan it."
      : base === undefined
        ? "No fix is pending here. To verify a migration that is already made, pass --base with the commit before it, such as --base HEAD."
        : `No module here differs from ${base}. Pass the commit from before the migration.`;
  return {
    ...failed(
      [],
      changed === 0 ? [nothing] : [EVIDENCE, ...(modules.some((module) => module.isOldStyle) ? [OLD_STYLE] : [])],
    ),
    verdict: differences.length > 0 ? "different" : changed === 0 || uncompared.length > 0 ? "inconclusive" : "same",
    basis: modules.length > 0 ? "both" : "unchanged",
    sites: { changed, compared: changed - uncompared.length, uncompared },
    offline: { compared, differences },
  };
}
