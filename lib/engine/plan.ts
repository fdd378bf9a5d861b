// Runs the transforms to a fixed point, in memory.
import { UsageError } from "../core/errors.ts";
import { groupBy } from "../core/memo.ts";
import type { Problem } from "../core/source.ts";
import type { Finding, Transform, TransformOptions, Workspace } from "../core/transform.ts";
import { describeFinding, inReadingOrder } from "./describe.ts";
import { Draft } from "./draft.ts";
import { EditSet } from "./edit-set.ts";
import { culpritsAmong, flawOf } from "./faulty-fixes.ts";
import { held, isAskedFor, withHolds, withRealPaths } from "./holds.ts";
import type { Migration, Proposal, ReportedFinding } from "./result.ts";
import type { Tree } from "./tree.ts";

/** For one site. Real code takes a handful, and a transform that needs more is undoing its own work. */
const MAX_ROUNDS = 1000;

export interface PlanSettings {
  readonly transforms: readonly Transform[];
  readonly options: TransformOptions;
  /** Asked once for each fix, before it is made. */
  readonly review?: (proposal: Proposal) => Promise<boolean>;
  readonly onProgress?: (transform: string) => void;
}

export function plan(tree: Tree, settings: PlanSettings): Promise<Migration> {
  return new Planner(tree, settings).run();
}

async function findingsOf(transform: Transform, workspace: Workspace): Promise<Finding[]> {
  try {
    return await transform.run(workspace);
  } catch (cause) {
    if (cause instanceof UsageError) throw cause;
    const detail = (cause as Error | undefined)?.stack ?? String(cause);
    throw new Error(
      `The transform ${transform.id} failed, and nothing was written. Please report this; --skip ${transform.id} runs the others.\n${detail}`,
      { cause },
    );
  }
}

class Planner {
  private readonly start: Draft;
  private draft: Draft;
  /** In how many rounds each site was fixed. */
  private readonly rounds = new Map<string, number>();
  private readonly fixed: ReportedFinding[] = [];
  private readonly nextSteps = new Set<string>();
  /** Of each transform's latest round: the draft that it saw, and what it skipped. */
  private readonly latest = new Map<Transform, { draft: Draft; skipped: ReportedFinding[] }>();
  /** What was decided of a site, so that later rounds neither ask nor try again. */
  private readonly verdicts = new Map<string, "accepted" | { code: string; message: string }>();

  constructor(
    private readonly tree: Tree,
    private readonly settings: PlanSettings,
  ) {
    this.start = this.draft = new Draft(tree, settings.options);
  }

  async run(): Promise<Migration> {
    const { transforms } = this.settings;
    const isStale = (transform: Transform) => this.latest.get(transform)?.draft !== this.draft;
    while (transforms.some(isStale)) {
      for (const transform of transforms) while (isStale(transform)) await this.round(transform);
    }
    for (const transform of transforms) {
      for (const step of transform.nextSteps?.(this.start.workspace, this.draft.workspace) ?? [])
        this.nextSteps.add(step);
    }
    // Several transforms may stumble on one broken file.
    const skipped = [...this.latest.values()].flatMap((round) => round.skipped);
    const distinct = new Map(skipped.map((one) => [`${one.file}:${one.site.start}:${one.code}:${one.message}`, one]));
    return {
      findings: [...this.fixed, ...distinct.values()].toSorted(inReadingOrder),
      changes: this.draft.changesSince(this.start),
      nextSteps: [...this.nextSteps],
      errors: [...this.tree.errors],
    };
  }

  private async round(transform: Transform): Promise<void> {
    this.settings.onProgress?.(transform.id);
    const { draft } = this;
    const { review } = this.settings;
    const edits = new EditSet();
    const chosen: Finding[] = [];
    const skipped: Finding[] = [];
    for (const found of await findingsOf(transform, draft.workspace)) {
      const offered = withRealPaths(draft, found);
      if (!isAskedFor(draft, offered)) continue;
      const finding = this.withVerdict(transform, await withHolds(draft, transform.id, offered));
      const { fix } = finding;
      if (!fix || (fix.unsafe && !this.settings.options.unsafe)) skipped.push(finding);
      else if (!this.isSound(transform, finding)) skipped.push(this.withVerdict(transform, finding));
      else if (!edits.admits(fix.edits)) continue;
      else if ((!review || (await this.approve(transform, finding, review))) && edits.addAll(fix.edits))
        chosen.push(finding);
      else skipped.push(this.withVerdict(transform, finding));
    }

    if (chosen.length === 0) {
      this.latest.set(transform, {
        draft,
        skipped: skipped.map((finding) => this.describe(transform, finding, "skipped")),
      });
      return;
    }
    const { next, broken } = await draft.apply(edits, transform.keepsComments);
    if (broken.size > 0) return this.blame(transform, chosen, broken);
    for (const finding of chosen) {
      this.fixed.push(this.describe(transform, finding, "fixed"));
      for (const step of finding.nextSteps ?? []) this.nextSteps.add(step);
    }
    this.countRound(transform, chosen);
    this.draft = next;
  }

  private countRound({ id }: Transform, chosen: readonly Finding[]): void {
    for (const site of new Set(chosen.map(({ at }) => `${at.file}:${this.draft.origin(at).start}`))) {
      const rounds = (this.rounds.get(site) ?? 0) + 1;
      if (rounds > MAX_ROUNDS) throw new Error(`The transform ${id} never stops offering fixes.`);
      this.rounds.set(site, rounds);
    }
  }

  private isSound(transform: Transform, finding: Finding): boolean {
    const message = flawOf(this.draft.workspace, finding.fix?.edits ?? []);
    if (message !== undefined) this.verdicts.set(this.keyOf(transform, finding), { code: "invalid-fix", message });
    return message === undefined;
  }

  private async approve(
    transform: Transform,
    finding: Finding,
    review: NonNullable<PlanSettings["review"]>,
  ): Promise<boolean> {
    const key = this.keyOf(transform, finding);
    if (this.verdicts.has(key)) return true;
    const edits = new EditSet();
    edits.addAll(finding.fix?.edits ?? []);
    const from = this.draft.restarted();
    const changes = (await from.apply(edits, transform.keepsComments)).next.changesSince(from);
    const isAccepted = await review({ finding: this.describe(transform, finding, "fixed"), changes });
    this.verdicts.set(key, isAccepted ? "accepted" : { code: "declined", message: "This fix was declined." });
    return isAccepted;
  }

  /** Drops the fixes that break a file; the next round offers the others again. */
  private async blame(
    transform: Transform,
    chosen: readonly Finding[],
    broken: ReadonlyMap<string, Problem>,
  ): Promise<void> {
    const touches = chosen.flatMap((finding) =>
      Array.from(new Set(finding.fix?.edits.map(({ file }) => file)), (file) => ({ file, finding })),
    );
    const byFile = groupBy(touches, ({ file }) => file);
    for (const [path, problem] of broken) {
      const suspects = (byFile.get(path) ?? []).map(({ finding }) => finding);
      const message = `The fix would break ${this.tree.display(path)}: ${problem.message}`;
      for (const culprit of await culpritsAmong(this.draft, path, suspects)) {
        this.verdicts.set(this.keyOf(transform, culprit), { code: "invalid-fix", message });
      }
    }
  }

  private withVerdict(transform: Transform, finding: Finding): Finding {
    const verdict = finding.fix && this.verdicts.size > 0 && this.verdicts.get(this.keyOf(transform, finding));
    return verdict && verdict !== "accepted" ? held(finding, verdict.code, verdict.message) : finding;
  }

  /** All sites in the text that one fix wrote have the same origin, so there the message tells them apart. */
  private keyOf({ id }: Transform, { at, code, message }: Finding): string {
    return `${id}:${code}:${at.file}:${this.draft.origin(at).start}:${this.draft.isNew(at) ? message : ""}`;
  }

  private describe(transform: Transform, finding: Finding, status: ReportedFinding["status"]): ReportedFinding {
    return describeFinding(this.start.workspace, this.draft, transform, finding, status);
  }
}
