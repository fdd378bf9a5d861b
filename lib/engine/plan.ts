// Runs the transforms to a fixed point, in memory.
import { groupBy } from "../core/memo.ts";
import type { Problem } from "../core/source.ts";
import type { Explanation, Finding, Transform } from "../core/transform.ts";
import { describeFinding, inReadingOrder } from "./describe.ts";
import { Draft } from "./draft.ts";
import { EditSet } from "./edit-set.ts";
import { culpritsAmong, flawOf } from "./faulty-fixes.ts";
import { combined, type Fixable, FixSet, readersFirst } from "./fix-set.ts";
import { held, offeredBy, withRealPaths, withWriteHolds } from "./holds.ts";
import { isIgnoredSite } from "./ignore-comments.ts";
import type { Migration, Proposal, ReportedFinding } from "./result.ts";
import type { Tree } from "./tree.ts";
import type { RunInputs } from "./workspace.ts";

/** For one site. Real code takes a handful, and a transform that needs more is undoing its own work. */
const MAX_ROUNDS = 1000;

export interface PlanSettings extends Pick<RunInputs, "options"> {
  readonly transforms: readonly Transform[];
  /** Opt-in transforms that do not run, and only give their hint. */
  readonly idle?: readonly Transform[];
  /** Asked once for each fix, before it is made. */
  readonly review?: (proposal: Proposal) => Promise<boolean>;
  readonly onProgress?: (transform: string) => void;
}

/** One migration of all the trees, each of which has its own evidence. */
export async function plan(
  trees: readonly { readonly tree: Tree; readonly evidence: RunInputs["evidence"] }[],
  settings: PlanSettings,
): Promise<Migration> {
  const parts: Omit<Migration, "errors">[] = [];
  const counts = new Map<Transform, number>();
  for (const { tree, evidence } of trees) {
    const planner = new Planner(tree, { ...settings, evidence });
    parts.push(await planner.run());
    for (const idle of settings.idle ?? []) counts.set(idle, (counts.get(idle) ?? 0) + (await planner.sitesOf(idle)));
  }
  const hints = [...counts].flatMap(([{ hint }, count]) => (hint && count > 0 ? [hint.describe(count)] : []));
  return {
    findings: parts.flatMap(({ findings }) => findings),
    changes: parts.flatMap(({ changes }) => changes),
    nextSteps: [...new Set(parts.flatMap(({ nextSteps }) => nextSteps)), ...hints],
    errors: trees.flatMap(({ tree }) => tree.errors),
  };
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
  private readonly decisions = new Map<string, "accepted" | Explanation<never>>();

  constructor(
    private readonly tree: Tree,
    private readonly settings: PlanSettings & RunInputs,
  ) {
    this.start = this.draft = new Draft(tree, settings);
  }

  async run(): Promise<Omit<Migration, "errors">> {
    const selected = this.settings.transforms;
    const transforms = [...new Set([...selected, ...selected.flatMap(({ followedBy = [] }) => followedBy)])];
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
    };
  }

  /** How many sites an idle transform could rewrite once the others are done. */
  async sitesOf({ id, hint }: Transform): Promise<number> {
    const { workspace } = this.draft;
    let count = 0;
    for (const at of hint?.sites(workspace) ?? []) {
      const file = workspace.isTarget(at.file) ? workspace.read(at.file) : undefined;
      if (file && !(await isIgnoredSite(file, id, { at, code: id }))) count++;
    }
    return count;
  }

  private async round(transform: Transform): Promise<void> {
    if (this.settings.transforms.includes(transform)) this.settings.onProgress?.(transform.id);
    const { draft } = this;
    const isLeft = ({ leftTo }: Finding) => this.settings.transforms.some(({ id }) => id === leftTo);
    const offered = (await offeredBy(transform, draft)).filter((finding) => !isLeft(finding));
    const checked = offered.map((finding) => this.checked(transform, finding));
    const wanted = await this.reviewed(transform, readersFirst(checked.filter((one) => this.isToMake(one))));
    const { set, chosen } = this.choose(transform, wanted);

    if (chosen.length === 0) {
      const skipped = checked.map((one) => this.describe(transform, this.withDecision(transform, one), "skipped"));
      this.latest.set(transform, { draft, skipped });
      return;
    }
    const { next, broken } = await draft.apply(set.edits, transform.keepsComments);
    if (broken.size > 0) return this.blame(transform, chosen, broken);
    for (const finding of chosen) {
      this.fixed.push(this.describe(transform, finding, "fixed"));
      for (const step of finding.nextSteps ?? []) this.nextSteps.add(step);
    }
    this.countRound(transform, chosen);
    this.draft = next;
  }

  /** A batch may count on each of its members, so it is combined again without those that have to wait. */
  private choose(transform: Transform, wanted: readonly Fixable[]): { set: FixSet; chosen: Fixable[] } {
    const { draft } = this;
    const batched = combined(wanted);
    const owners = new Map(
      wanted.map((own) => {
        const fix = batched.get(own);
        const finding = fix && this.checked(transform, withWriteHolds(draft, withRealPaths(draft, { ...own, fix })));
        return [finding && this.isToMake(finding) ? finding : own, own];
      }),
    );
    const set = new FixSet();
    const chosen = readersFirst([...owners.keys()]).filter(({ fix }) => set.add(fix));
    if (batched.size === 0 || chosen.length === wanted.length) return { set, chosen };
    const admitted = chosen.flatMap((finding) => owners.get(finding) ?? []);
    return this.choose(transform, admitted);
  }

  private countRound({ id }: Transform, chosen: readonly Finding[]): void {
    for (const site of new Set(chosen.map(({ at }) => `${at.file}:${this.draft.origin(at).start}`))) {
      const rounds = (this.rounds.get(site) ?? 0) + 1;
      if (rounds > MAX_ROUNDS) throw new Error(`The transform ${id} never stops offering fixes.`);
      this.rounds.set(site, rounds);
    }
  }

  private isToMake(finding: Finding): finding is Fixable {
    return finding.fix !== undefined && (!finding.fix.unsafe || this.settings.options.unsafe);
  }

  /** The finding itself, or one without a fix if that was declined or is faulty. */
  private checked(transform: Transform, offered: Finding): Finding {
    const finding = this.withDecision(transform, offered);
    const flaw = this.isToMake(finding) ? flawOf(this.draft.workspace, finding.fix.edits) : undefined;
    return flaw === undefined ? finding : held(finding, "invalid-fix", flaw);
  }

  /** Nobody is asked about a fix that has to wait for the next round, where it may read otherwise. */
  private async reviewed(transform: Transform, findings: Fixable[]): Promise<Fixable[]> {
    const { review } = this.settings;
    if (!review) return findings;
    const set = new FixSet();
    const accepted: Fixable[] = [];
    for (const finding of findings) {
      if (!set.admits(finding.fix) || !(await this.approve(transform, finding, review))) continue;
      set.add(finding.fix);
      accepted.push(finding);
    }
    return accepted;
  }

  private async approve(
    transform: Transform,
    finding: Finding,
    review: NonNullable<PlanSettings["review"]>,
  ): Promise<boolean> {
    const key = this.keyOf(transform, finding);
    if (this.decisions.has(key)) return this.decisions.get(key) === "accepted";
    const edits = new EditSet();
    edits.addAll(finding.fix?.edits ?? []);
    const from = this.draft.restarted();
    const changes = (await from.apply(edits, transform.keepsComments)).next.changesSince(from);
    const isAccepted = await review({ finding: this.describe(transform, finding, "fixed"), changes });
    this.decisions.set(key, isAccepted ? "accepted" : { code: "declined", message: "This fix was declined." });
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
        this.decisions.set(this.keyOf(transform, culprit), { code: "invalid-fix", message });
      }
    }
  }

  private withDecision(transform: Transform, finding: Finding): Finding {
    const decision = finding.fix && this.decisions.size > 0 && this.decisions.get(this.keyOf(transform, finding));
    return decision && decision !== "accepted" ? held(finding, decision.code, decision.message) : finding;
  }

  /** All sites in the text that one fix wrote have the same origin, so there the message tells them apart. */
  private keyOf({ id }: Transform, { at, code, message }: Finding): string {
    return `${id}:${code}:${at.file}:${this.draft.origin(at).start}:${this.draft.isNew(at) ? message : ""}`;
  }

  private describe(transform: Transform, finding: Finding, status: ReportedFinding["status"]): ReportedFinding {
    return describeFinding(this.start.workspace, this.draft, transform, finding, status);
  }
}
