// Runs the transforms to a fixed point, in memory.
import type { Problem } from "../source.ts";
import type { Finding, Transform, TransformOptions } from "../transform.ts";
import { describeFinding, inReadingOrder } from "./describe.ts";
import { Draft } from "./draft.ts";
import { EditSet } from "./edit-set.ts";
import { held, isAskedFor, withHolds } from "./holds.ts";
import type { Migration, Proposal, ReportedFinding } from "./result.ts";
import type { Tree } from "./tree.ts";

/** Real code takes a handful. A transform that needs more is undoing its own work. */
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

class Planner {
  private readonly start: Draft;
  private draft: Draft;
  private rounds = 0;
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
    if (++this.rounds > MAX_ROUNDS) throw new Error(`The transform ${transform.id} never stops offering fixes.`);
    this.settings.onProgress?.(transform.id);
    const { draft } = this;
    const edits = new EditSet();
    const chosen: Finding[] = [];
    const skipped: Finding[] = [];
    for (const offered of await transform.run(draft.workspace)) {
      if (!isAskedFor(draft, offered)) continue;
      const finding = this.withVerdict(transform, await withHolds(draft, transform.id, offered));
      const { fix } = finding;
      if (!fix || (fix.unsafe && !this.settings.options.unsafe)) skipped.push(finding);
      else if (!edits.admits(fix.edits)) continue;
      else if ((await this.approve(transform, finding)) && edits.addAll(fix.edits)) chosen.push(finding);
      else skipped.push(this.withVerdict(transform, finding));
    }

    if (chosen.length === 0) {
      this.latest.set(transform, {
        draft,
        skipped: skipped.map((finding) => this.describe(transform, finding, "skipped")),
      });
      return;
    }
    const { next, broken } = await draft.apply(edits);
    if (broken.size > 0) return this.blame(transform, chosen, broken);
    for (const finding of chosen) {
      this.fixed.push(this.describe(transform, finding, "fixed"));
      for (const step of finding.nextSteps ?? []) this.nextSteps.add(step);
    }
    this.draft = next;
  }

  private async approve(transform: Transform, finding: Finding): Promise<boolean> {
    const key = this.keyOf(transform, finding);
    const edits = EditSet.of(finding.fix?.edits ?? []);
    if (!edits || edits.byFile.size === 0) {
      this.verdicts.set(key, { code: "invalid-fix", message: "The edits of this fix are missing or overlap." });
      return false;
    }
    if (!this.settings.review || this.verdicts.has(key)) return true;
    const from = this.draft.restarted();
    const changes = (await from.apply(edits)).next.changesSince(from);
    const isAccepted = await this.settings.review({ finding: this.describe(transform, finding, "fixed"), changes });
    this.verdicts.set(key, isAccepted ? "accepted" : { code: "declined", message: "This fix was declined." });
    return isAccepted;
  }

  /** Drops the fixes that break a file on their own or, if none does, the last that touches it. */
  private async blame(
    transform: Transform,
    chosen: readonly Finding[],
    broken: ReadonlyMap<string, Problem>,
  ): Promise<void> {
    for (const [path, problem] of broken) {
      const suspects = chosen.filter(({ fix }) => fix?.edits.some(({ file }) => file === path));
      const culprits: Finding[] = [];
      for (const suspect of suspects) {
        const alone = EditSet.of(suspect.fix?.edits ?? []);
        if (alone && (await this.draft.apply(alone)).broken.has(path)) culprits.push(suspect);
      }
      const message = `The fix would break ${this.tree.display(path)}: ${problem.message}`;
      for (const culprit of culprits.length > 0 ? culprits : suspects.slice(-1)) {
        this.verdicts.set(this.keyOf(transform, culprit), { code: "invalid-fix", message });
      }
    }
  }

  private withVerdict(transform: Transform, finding: Finding): Finding {
    const verdict = finding.fix && this.verdicts.get(this.keyOf(transform, finding));
    return verdict && verdict !== "accepted" ? held(finding, verdict.code, verdict.message) : finding;
  }

  private keyOf({ id }: Transform, { at, code }: Finding): string {
    return `${id}:${code}:${at.file}:${this.draft.origin(at).start}`;
  }

  private describe(transform: Transform, finding: Finding, status: ReportedFinding["status"]): ReportedFinding {
    return describeFinding(this.start.workspace, this.draft, transform, finding, status);
  }
}
