// The one way to make a fix: collect all that speaks for and against it, then ask for the finding.
import type { CommonCode } from "./reasons.ts";
import type { Edit, Location } from "./source.ts";
import type { Batch, Explanation, Finding, Fix } from "./transform.ts";

type Details = Pick<Explanation, "help" | "related">;

export class FixBuilder<Code extends string> {
  readonly #edits: Edit[] = [];
  readonly #reads: Location[] = [];
  readonly #removes: Location[] = [];
  readonly #sites: Location[] = [];
  readonly #notes: string[] = [];
  readonly #nextSteps: string[] = [];
  readonly #doubts: Explanation<Code>[] = [];
  #refusal: Explanation<Code> | undefined;
  #isUnsafe = false;
  #batch: Batch | undefined;
  #fix: Fix | undefined;

  constructor(readonly at: Location) {}

  get edits(): readonly Edit[] {
    return this.#edits;
  }

  /** The first reason why there is no fix. */
  get refusal(): Explanation<Code> | undefined {
    return this.#refusal;
  }

  edit(edits: Edit | readonly Edit[]): this {
    if ("text" in edits) this.#edits.push(edits);
    else for (const edit of edits) this.#edits.push(edit);
    return this;
  }

  /** See `Fix.reads`. */
  reads(at: Location): this {
    this.#reads.push(at);
    return this;
  }

  /** See `Fix.removes`. The edits that remove it are given apart. */
  removes(at: Location): this {
    this.#removes.push(at);
    return this;
  }

  /** For a site that changes with the others and gets no finding. See `Fix.sites`. */
  alsoRewrites(site: Location): this {
    this.#sites.push(site);
    return this;
  }

  note(...notes: readonly string[]): this {
    for (const note of notes) this.#notes.push(note);
    return this;
  }

  nextStep(...steps: readonly string[]): this {
    for (const step of steps) this.#nextSteps.push(step);
    return this;
  }

  /** Takes over what another builder has collected for its fix. */
  include<Other extends string>(other: FixBuilder<Other>): this {
    for (const at of other.#reads) this.reads(at);
    for (const at of other.#removes) this.removes(at);
    return this.edit(other.#edits)
      .note(...new Set(other.#notes))
      .nextStep(...new Set(other.#nextSteps));
  }

  batch<Member>(batch: Batch<Member>): this {
    this.#batch = batch;
    return this;
  }

  /** The fix is probably right but not proved. The first doubt gives the finding its code, and each adds its message. */
  markUnsafe(doubt?: Explanation<Code>): this {
    this.#isUnsafe = true;
    if (doubt && !this.#doubts.some(({ message }) => message === doubt.message)) this.#doubts.push(doubt);
    return this;
  }

  /** Leaves the site as it is. It returns undefined, so that a step which has no result can return the call. */
  refuse(code: Code | CommonCode, message: string, details?: Details): undefined {
    return this.refuseWith({ code, message, ...details });
  }

  refuseWith(explanation: Explanation<Code> | undefined): undefined {
    this.#refusal ??= explanation;
    return undefined;
  }

  /**
   * The refusal if there is one, and otherwise the fix with these words. Sites that change together each ask for a
   * finding at their own place, and share the fix; so nothing may be added to it after the first.
   */
  finding(code: Code | CommonCode, message: string, details: Details & { at?: Location } = {}): Finding<Code> {
    const { at = this.at, help, related = [] } = details;
    if (this.#refusal) return this.refused(at);
    this.#sites.push(at);
    const doubts = this.#doubts;
    this.#fix ??= {
      edits: this.#edits,
      reads: this.#reads,
      removes: this.#removes,
      sites: this.#sites,
      unsafe: this.#isUnsafe,
      batch: this.#batch,
    };
    return {
      code: doubts[0]?.code ?? code,
      at,
      message: [message, ...doubts.map((doubt) => doubt.message)].join(" "),
      help: doubts[0]?.help ?? help,
      related: [...related, ...doubts.flatMap((doubt) => doubt.related ?? [])],
      notes: [...new Set(this.#notes)],
      nextSteps: [...new Set(this.#nextSteps)],
      fix: this.#fix,
    };
  }

  /** For a caller that knows of a refusal, and so has no words for the fix. */
  refused(at = this.at): Finding<Code> {
    if (!this.#refusal) throw new Error("A fix was given up without a reason.");
    return { ...this.#refusal, at };
  }
}
