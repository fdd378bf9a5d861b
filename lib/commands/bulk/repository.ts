// Takes one repository from wherever it stands to the end: clone, plan, write, commit, push.
import fs from "node:fs";
import path from "node:path";
import { causeOf } from "../../core/errors.ts";
import { enclosingRepository } from "../../disk/git.ts";
import { guard } from "../../disk/guard.ts";
import { ancestry, relative } from "../../disk/paths.ts";
import type { Migration } from "../../engine/result.ts";
import { filesUnder, readEvidence } from "../evidence.ts";
import { type MigrationSettings, planPaths, writeMigration } from "../migration.ts";
import { listOf } from "../../core/wording.ts";
import type { Programs } from "../verify/offline/evaluate.ts";
import type { OfflineSettings } from "../verify/offline/index.ts";
import { Branch } from "./branch.ts";
import { departuresFromCommitted } from "./committed.ts";
import { Folder } from "./folder.ts";
import { Git } from "./git.ts";
import { digest, type Entry } from "./list.ts";
import { needsPerson, type RepositoryOutcome, type Tally } from "./outcome.ts";
import { planRepository } from "./plan.ts";
import { loadProgress, type Progress, saveProgress } from "./progress.ts";
import { settingsText, type Situation, snapshotOf, stateOf, stillHolds } from "./resume.ts";
import { retire } from "./retire.ts";

export interface RepositoryOptions {
  /** The version of tfshift. */
  readonly release: string;
  /** Absolute. */
  readonly workdir: string;
  readonly dryRun: boolean;
  readonly allowDirty: boolean;
  readonly branch?: string;
  readonly push: boolean;
  /** Plan anew even if an earlier plan holds. */
  readonly restart: boolean;
  /** With `--verify`, the programs to run. */
  readonly verify?: Programs;
}

export type Step = "starting" | "cloning" | "planning" | "verifying" | "writing" | "committing" | "pushing";

/** Throws if the repository fails. What was done up to then is kept for the next attempt. */
export function migrateRepository(
  entry: Entry,
  settings: MigrationSettings,
  options: RepositoryOptions,
  onStep: (step: Step) => void,
): Promise<RepositoryOutcome> {
  return new Attempt(entry, settings, options, onStep).run();
}

class Attempt {
  private readonly folder: Folder;
  private readonly git: Git;
  private now: Situation;

  constructor(
    private readonly entry: Entry,
    private settings: MigrationSettings,
    private readonly options: RepositoryOptions,
    private readonly onStep: (step: Step) => void,
  ) {
    const { source } = entry;
    const { release, workdir, dryRun, branch, push } = options;
    const folder = new Folder(workdir, entry);
    // A dry run leaves the work of a real one where the next real one finds it.
    this.folder =
      dryRun && loadProgress(folder, options)?.dryRun === false ? new Folder(workdir, entry, "dry-run") : folder;
    this.git = "url" in source ? new Git(this.folder.clone, source.url) : new Git(source.directory);
    this.now = {
      release,
      settings: settingsText(settings),
      transforms: settings.transforms,
      dryRun,
      git: this.git,
      innerWorkdir: ancestry(workdir).includes(this.git.directory) ? relative(this.git.directory, workdir) : undefined,
      isClone: "url" in source,
      push,
      branch: branch === undefined || dryRun ? undefined : new Branch(this.git, branch),
    };
  }

  async run(): Promise<RepositoryOutcome> {
    const { branch } = this.now;
    if (!this.now.isClone) this.checkDirectory();
    if (fs.existsSync(this.git.directory)) await branch?.removeOwnLocks(this.folder);

    const earlier = loadProgress(this.folder, this.options);
    if (earlier?.stage === "planned" && earlier.changes.length > 0) await this.recoverWrite();
    const resumed =
      earlier !== undefined && !this.options.restart && this.hasEvidence() && (await stillHolds(earlier, this.now));
    let progress = resumed ? earlier : await this.migrateAnew(earlier);
    if (progress.stage === "planned" && progress.changes.length > 0) {
      progress = saveProgress(this.folder, { ...progress, stage: "written", snapshot: snapshotOf(this.now) });
    }
    if (resumed) progress = await this.verifyEarlier(progress);
    if (branch) progress = await this.deliver(progress, branch, resumed);
    if (progress.stage !== "done") progress = saveProgress(this.folder, { ...progress, stage: "done" });

    const { tally, commit } = progress;
    return {
      name: this.entry.name,
      status: tally.files > 0 ? "migrated" : "unchanged",
      needsPerson: needsPerson(tally),
      ...tally,
      ...(commit && { branch: commit.branch, commit: commit.id }),
      pushed: commit?.pushed ?? false,
      resumed,
      folder: this.folder.relative,
    };
  }

  private checkDirectory(): void {
    const { directory } = this.git;
    try {
      fs.opendirSync(directory).closeSync();
    } catch (error) {
      throw new Error(`${directory}: ${causeOf(error)}.`, { cause: error });
    }
    if (this.now.innerWorkdir === ".") throw new Error("This is the work directory. Pass another --workdir.");
    const root = enclosingRepository(directory);
    if (!this.now.branch || root === directory) return;
    throw new Error(
      root === undefined
        ? "This is not a git repository, so there is nowhere to commit. Run without --branch to migrate it."
        : `This is only a part of the git repository ${root}. With --branch, list that instead.`,
    );
  }

  /** Has the engine leave the files of a write that was cut short all old or all new. */
  private async recoverWrite(): Promise<void> {
    const { directory } = this.git;
    if (this.now.dryRun || !fs.existsSync(directory)) return;
    const recovery = await planPaths(["."], { transforms: [], cwd: directory });
    throwIfAny(recovery.errors);
    throwIfAny(await writeMigration(recovery));
  }

  private async migrateAnew(earlier: Progress | undefined): Promise<Progress> {
    await retire(this.folder, earlier, this.now);
    fs.mkdirSync(this.folder.path, { recursive: true });
    if (this.now.isClone) {
      this.onStep("cloning");
      await this.git.clone();
    }
    this.readEvidence();
    this.onStep("planning");
    const { release, settings, dryRun, branch } = this.now;
    const snapshot = snapshotOf(this.now);
    const { migration, tally: planned } = await planRepository(this.git.directory, this.planSettings(), this.folder);
    // A part of a migration is not worth a commit: once the cause is mended, the next attempt makes all of it.
    throwIfAny(migration.errors);
    const changes = (dryRun ? [] : migration.changes).map(({ file, before, after }) => {
      return { file, before: digest(before), after: digest(after) };
    });
    if (branch) await this.checkCommittable({ changes, snapshot }, branch, "before");
    const tally = await this.verified(planned, { pending: migration });
    const plan = { name: this.entry.name, release, settings, dryRun, tally, changes };
    const progress = saveProgress(this.folder, { ...plan, stage: "planned", snapshot });
    if (!dryRun) await this.write(migration, progress);
    return progress;
  }

  private async verified(tally: Tally, versions: Pick<OfflineSettings, "base" | "pending">): Promise<Tally> {
    const { verify: programs } = this.options;
    if (!programs || tally.files === 0) return tally;
    this.onStep("verifying");
    const { verifyRepository } = await import("./verify.ts");
    const migration = { ...this.planSettings(), cwd: this.git.directory };
    return {
      ...tally,
      verification: await verifyRepository({ migration, programs, ...versions }, this.folder, tally.verification),
    };
  }

  /** An earlier run may have had no `--verify`, or lacked a program. Once it has written, git has the original. */
  private async verifyEarlier(progress: Progress): Promise<Progress> {
    const { tally, dryRun, commit } = progress;
    if (tally.verification?.verdict === "same" || tally.verification?.verdict === "different") return progress;
    const verified = await this.verified(tally, dryRun ? {} : { base: commit ? `${commit.id}^` : "HEAD" });
    return verified === tally ? progress : saveProgress(this.folder, { ...progress, tally: verified });
  }

  /** Its paths start from the repository, so each has its own. */
  private readEvidence(): void {
    this.settings = { ...this.settings, evidence: readEvidence(this.settings, filesUnder(this.git.directory)) };
    this.now = { ...this.now, settings: settingsText(this.settings) };
  }

  /** A clone that lacks a file may have it once it is made anew. */
  private hasEvidence(): boolean {
    try {
      this.readEvidence();
      return true;
    } catch {
      return false;
    }
  }

  /** The clones of other repositories are no part of this one. */
  private planSettings(): MigrationSettings {
    const { innerWorkdir } = this.now;
    if (innerWorkdir === undefined) return this.settings;
    return { ...this.settings, exclude: [...(this.settings.exclude ?? []), `/${innerWorkdir}`] };
  }

  /** Throws unless a commit can be made that holds the whole migration and nobody else's work. */
  private async checkCommittable(
    { changes, snapshot }: Pick<Progress, "changes" | "snapshot">,
    branch: Branch,
    write: "before" | "after",
  ): Promise<void> {
    if (changes.length > 0) await branch.checkReady(this.pathsOf(changes), this.options.push);
    if (this.options.allowDirty) return;
    const { directory } = this.git;
    const ours = changes.filter((change) => write === "after" && stateOf(change, directory) === "after");
    throwIfAny(await guard(this.pathsOf(changes.filter((change) => !ours.includes(change))), directory));

    const hasMovedOn = !this.now.isClone && write === "after" && snapshot !== snapshotOf(this.now);
    if (!hasMovedOn && !(await this.git.hasUncommitted(ours.map(({ file }) => file)))) return;
    const departures = await departuresFromCommitted(this.git, changes, this.planSettings(), this.folder);
    if (departures.length === 0) return;
    throw new Error(
      `The committed code needs other changes to ${listOf(departures)} than the working tree, so the branch could ` +
        "hold half a migration. Commit, stash or discard what is uncommitted, or pass --allow-dirty.",
    );
  }

  private async write(migration: Migration, { changes }: Progress): Promise<void> {
    this.onStep("writing");
    const refusals = await writeMigration(migration, this.options);
    const isUnwritten = changes.every((change) => stateOf(change, this.git.directory) !== "after");
    // Should someone else then write the same files, they are not ours to commit.
    if (refusals.length > 0 && isUnwritten) fs.rmSync(this.folder.progress);
    throwIfAny(refusals);
  }

  private async deliver(start: Progress, branch: Branch, resumed: boolean): Promise<Progress> {
    let progress = start;
    const { commit: earlier } = progress;
    const isCommitted = earlier?.branch === branch.name && (await branch.contains(earlier.id));
    if (!isCommitted) {
      this.onStep("committing");
      if (resumed) await this.checkCommittable(progress, branch, "after");
      const id = await branch.commit(this.pathsOf(progress.changes), this.folder);
      if (id === undefined) return progress;
      progress = saveProgress(this.folder, {
        ...progress,
        stage: "written",
        commit: { branch: branch.name, id, pushed: false },
      });
    }
    if (!this.options.push || !progress.commit || progress.commit.pushed) return progress;
    this.onStep("pushing");
    await branch.push();
    return saveProgress(this.folder, { ...progress, commit: { ...progress.commit, pushed: true } });
  }

  private pathsOf(changes: Progress["changes"]): string[] {
    return changes.map(({ file }) => path.join(this.git.directory, file));
  }
}

function throwIfAny(errors: readonly string[]): void {
  if (errors.length > 0) throw new Error(errors.join("\n"));
}
