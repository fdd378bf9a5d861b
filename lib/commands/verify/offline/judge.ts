// Tries each changed value with each set of samples, and says whether the two versions agree.
import { isDeepStrictEqual } from "node:util";
import { entry, groupBy } from "../../../core/memo.ts";
import type { Schemas } from "../../../terraform/schemas/kinds.ts";
import { type Chain, chainsTo, isLegacy, MOST_CHAINS } from "./chains.ts";
import { isOldStyle } from "./era.ts";
import type { Evaluator, Failed } from "./evaluate.ts";
import type { Probe } from "./sites/index.ts";
import type { Written } from "./sites/written.ts";
import { closureOf, Graph, type Node, Unsliceable } from "./slice/graph.ts";
import type { Trial } from "./slice/inputs.ts";
import { UNMOVED } from "./slice/instances.ts";
import { AWKWARD_SETS, PLAIN_SETS } from "./slice/samples.ts";
import { Scope } from "./slice/scope.ts";
import type { CodePair } from "./versions.ts";

export interface Task {
  readonly versions: CodePair;
  readonly directory: string;
  readonly probe: Probe;
  /** It is the same for any values of the module's variables, so one way of setting them is evidence enough. */
  readonly isOfTemplate: boolean;
}

export interface Mismatch {
  readonly chain: Chain;
  readonly set: string;
  readonly samples: Readonly<Record<string, string>>;
  readonly before: unknown;
  readonly after: { readonly value: unknown } | { readonly error: string };
}

export type Judgement = { readonly mismatch: Mismatch } | { readonly cause: string } | { readonly samples: number };

interface Attempt {
  readonly task: Task;
  readonly chain: Chain;
  readonly trial: Trial;
  readonly old: Node | Unsliceable;
  now?: Node | Unsliceable;
  /** The keys of each `for_each` on the way that was a `count`. */
  keys?: readonly Node[];
  /** Where the new form fails: the original's own form of what it reads. */
  originals?: readonly (Node | Unsliceable)[];
}

/** `isEmpty`: there was no instance. `isOfMachine`: the samples are not to blame. */
type AttemptResult =
  | { readonly mismatch: Mismatch }
  | { readonly cause: string; readonly isOfMachine?: boolean }
  | { readonly isEmpty: boolean };

/** Of a template's chains, those that get every set. The others differ in little but what their calls pass. */
const FULLY_TRIED = 2;

const OUTSIDE_KEYS =
  "Its keys come from a variable that the tree does not set. Pass the values of the state with --var-file.";

export class Judge {
  private readonly graphs = { modern: new Graph("modern"), legacy: new Graph("legacy") };
  private readonly outcomes = new Map<Task, { chain: Chain; outcome: AttemptResult; key: string }[]>();
  private readonly chains = new Map<string, Chain[]>();
  private readonly trials = new Map<string, Trial>();
  private readonly scopes = new Map<Trial, Map<string, Scope>>();

  constructor(
    private readonly evaluator: Evaluator,
    private readonly hasLegacy: boolean,
    private readonly schemas: Schemas,
  ) {}

  async run(tasks: readonly Task[]): Promise<void> {
    await this.attempt(
      tasks.flatMap((task) =>
        this.chainsOf(task).flatMap((chain, at) => {
          const sets = task.isOfTemplate && at >= FULLY_TRIED ? 1 : Infinity;
          return this.attemptsAt(task, chain, { isLegacy: isLegacy(task.versions, chain), depth: "full" }, sets);
        }),
      ),
    );

    // What a caller or a callee computes may work with no sample. A template needs neither.
    const left = () => tasks.filter((task) => "cause" in this.judgementOf(task));
    const alone = ({ directory }: Task): Chain => ({ directories: [directory], calls: [] });
    const wasLegacy = (task: Task) =>
      [alone(task), ...this.chainsOf(task)].some((chain) => isLegacy(task.versions, chain));
    const again = (task: Task, isOld: boolean, depth: Trial["depth"]) =>
      task.isOfTemplate ? this.attemptsAt(task, alone(task), { isLegacy: isOld, depth }, PLAIN_SETS.length) : [];
    // Some of what only 0.11 accepts, such as a missing index, shows only when it runs.
    const mayBeLegacy = (task: Task) =>
      this.hasLegacy && isOldStyle(task.versions.before.project.module(task.directory)) && !wasLegacy(task);
    for (const depth of ["module", "block"] as const) {
      const fit = () => left().filter(({ probe }) => depth === "module" || probe.kind === "rendered");
      await this.attempt(fit().flatMap((task) => again(task, wasLegacy(task), depth)));
      await this.attempt(fit().flatMap((task) => (mayBeLegacy(task) ? again(task, true, depth) : [])));
    }
  }

  judgementOf(task: Task): Judgement {
    const all = this.outcomes.get(task) ?? [];
    for (const { outcome } of all) if ("mismatch" in outcome) return outcome;
    const needsInstance = task.probe.kind === "rendered";
    const causeIn = (some: typeof all): string | undefined => {
      const outcomes = some.map(({ outcome }) => outcome);
      const failures = outcomes.filter((outcome) => "cause" in outcome);
      const isUnkeyed = failures.some(({ cause }) => cause === OUTSIDE_KEYS);
      if (outcomes.some((one) => "isEmpty" in one && !(one.isEmpty && (needsInstance || isUnkeyed)))) return undefined;
      if (isUnkeyed) return OUTSIDE_KEYS;
      return (
        (failures.find(({ isOfMachine }) => isOfMachine) ?? failures.at(-1))?.cause ?? "No sample gives it an instance."
      );
    };
    const chains = this.chainsOf(task);
    if (!task.isOfTemplate && chains.length > MOST_CHAINS)
      return { cause: `More than ${MOST_CHAINS} chains of calls lead to its module.` };
    // A count is right only through what each caller passes.
    const { project } = task.versions.before;
    const isWhole = ({ directories: [first = ""] }: Chain) => project.callsTo(project.module(first)).length === 0;
    const required = task.isOfTemplate
      ? []
      : [...groupBy(all, ({ chain }) => chain)].filter(([chain]) => isWhole(chain));
    for (const [chain, some] of [...required, [undefined, all] as const]) {
      const cause = causeIn(some);
      if (cause !== undefined) return { cause: chain?.calls.length ? `As ${chain.calls.join(".")}: ${cause}` : cause };
    }
    return { samples: new Set(all.filter(({ outcome }) => "isEmpty" in outcome).map(({ key }) => key)).size };
  }

  private chainsOf({ versions, directory }: Task): Chain[] {
    return entry(this.chains, `${versions.own.top}\0${directory}`, () => chainsTo(versions, directory));
  }

  private attemptsAt(task: Task, chain: Chain, how: Pick<Trial, "isLegacy" | "depth">, most: number): Attempt[] {
    const { versions } = task;
    // Terraform 0.11 has no null, and its variables hold no numbers and no bools.
    const awkward = AWKWARD_SETS.filter(
      (set) => !how.isLegacy || set.awkward === "sequence" || set.awkward === "empty",
    );
    return [...PLAIN_SETS, ...awkward].slice(0, most).map((set, turn) => {
      const key = JSON.stringify([versions.own.top, turn, how]);
      const trial = entry(this.trials, key, () => ({ versions, set, turn, ...how }));
      return { task, chain, trial, old: this.slice(task.probe, chain, trial, "before") };
    });
  }

  private graphOf(trial: Trial, side: Scope["side"]): Graph {
    return trial.isLegacy && side === "before" ? this.graphs.legacy : this.graphs.modern;
  }

  private rootOf({ directories: [first = ""] }: Chain, trial: Trial, side: Scope["side"]): Scope {
    const roots = entry(this.scopes, trial, () => new Map<string, Scope>());
    return entry(roots, `${side} ${first}`, () => new Scope(trial, side, this.graphOf(trial, side), first));
  }

  private slice(probe: Probe, chain: Chain, trial: Trial, side: Scope["side"]): Node | Unsliceable {
    const graph = this.graphOf(trial, side);
    return orUnsliceable(() => {
      const scope = chain.calls.reduce((caller, call) => caller.child(call), this.rootOf(chain, trial, side));
      if (probe.kind === "instances") return graph.nodeAt(scope.instanceKeys(probe[side]));
      return graph.nodeAt(probe.kind === "argument" ? scope.argument(probe[side]) : scope[probe.kind](probe[side]));
    });
  }

  private async attempt(attempts: readonly Attempt[]): Promise<void> {
    const { evaluator, graphs } = this;
    const nodes = (all: readonly (Node | Unsliceable | undefined)[]) =>
      all.filter((node): node is Node => node !== undefined && !(node instanceof Unsliceable));
    // The awkward sets fail most, and so are kept together: a batch with no failure runs only once.
    const bySet = attempts.toSorted((a, b) => a.trial.turn - b.trial.turn);
    for (const [graph, some] of groupBy(bySet, ({ trial }) => this.graphOf(trial, "before")))
      await evaluator.evaluate(graph, nodes(some.map(({ old }) => old)));
    for (const attempt of attempts) {
      const { task, chain, trial, old } = attempt;
      if (old instanceof Unsliceable || !("value" in evaluator.resultOf(old))) continue;
      attempt.now = this.slice(task.probe, chain, trial, "after");
      const moved = [...closureOf(nodes([attempt.now]))].filter(({ isMoved }) => isMoved);
      attempt.keys = moved.map(({ name }) => graphs.modern.nodeAt(graphs.modern.local(`keys(local.${name})`)));
    }
    await evaluator.evaluate(graphs.modern, nodes(bySet.flatMap(({ now, keys = [] }) => [now, ...keys])));

    // The new form may read more than the old one did. A sample on which that fails in the original is no valid input.
    const failing = attempts.filter(({ now }) => nodes([now]).some((node) => !("value" in evaluator.resultOf(node))));
    for (const [graph, some] of groupBy(failing, ({ trial }) => this.graphOf(trial, "before"))) {
      for (const attempt of some) {
        const [now, old] = (["after", "before"] as const).map((side) =>
          this.rootOf(attempt.chain, attempt.trial, side),
        );
        const found = orUnsliceable(() => (now && old ? now.originalsOf(closureOf(nodes([attempt.now])), old) : []));
        attempt.originals = found instanceof Unsliceable ? [found] : found.map((value) => graph.nodeAt(value));
      }
      await evaluator.evaluate(graph, nodes(some.flatMap(({ originals = [] }) => originals)));
    }

    for (const [task, ofTask] of groupBy(attempts, (attempt) => attempt.task)) {
      for (const [chain, some] of groupBy(ofTask, (attempt) => attempt.chain)) {
        const keysIn = ({ keys }: Attempt) =>
          keys &&
          JSON.stringify(keys.map((node) => evaluator.resultOf(node)).map((one) => "value" in one && one.value));
        const doKeysVary = new Set(some.flatMap((attempt) => keysIn(attempt) ?? [])).size > 1;
        for (const attempt of some) {
          // Moves are written for the real keys, and say nothing of made-up ones.
          const isMadeUp = doKeysVary && [...closureOf(attempt.keys ?? [])].some(isSampledVariable);
          const outcome =
            isMadeUp && new RegExp(`"${UNMOVED}|false`).test(keysIn(attempt) ?? "")
              ? { cause: OUTSIDE_KEYS }
              : this.outcomeOf(attempt);
          const key = nodes([attempt.old])[0]?.name ?? "";
          entry(this.outcomes, task, () => []).push({ chain, outcome, key });
        }
      }
    }
  }

  private outcomeOf({ task: { probe }, chain, trial, old, now, originals = [] }: Attempt): AttemptResult {
    if (old instanceof Unsliceable) return { cause: old.message };
    const results = originals.map((one) => (one instanceof Unsliceable ? one : this.evaluator.resultOf(one)));
    const was = results.find((one) => !("value" in one)) ?? this.evaluator.resultOf(old);
    if (!("value" in was) || now === undefined) {
      const { message = "", node }: Partial<Failed> = "value" in was ? {} : was;
      if (!node) return { cause: message, isOfMachine: true };
      return { cause: `The original fails on every sample, in ${node.address ?? probe.label}: ${message}` };
    }
    const before = trial.isLegacy && probe.kind === "instances" ? indexesBelow(Number(was.value)) : was.value;
    const mismatch = (after: Mismatch["after"]) => {
      const inputs = [...closureOf(now instanceof Unsliceable ? [old] : [old, now])].filter(({ sample }) => sample);
      const samples = Object.fromEntries(inputs.map(({ address = "", sample = "" }) => [address, sample]));
      return { mismatch: { chain, set: trial.set.name, samples, before, after } };
    };
    if (now instanceof Unsliceable) return now.isFault ? mismatch({ error: now.message }) : { cause: now.message };
    const is = this.evaluator.resultOf(now);
    if (!("value" in is)) {
      if (!is.node) return { cause: is.message, isOfMachine: true };
      const error = `${is.node.address ?? probe.label}: ${is.message}`;
      // Code for 0.11 that the migration left, and that 1.x rejects, is no fault of this site.
      if (trial.isLegacy && !is.node.isNew)
        return { cause: `It depends on code that needs Terraform 0.11, in ${error}` };
      return mismatch({ error });
    }
    if (probe.kind === "rendered" && probe.isSwitch && Array.isArray(before) && !Array.isArray(is.value)) {
      // What the local holds when the switch is off is compared where it is read.
      if (before.length === 0) return { isEmpty: true };
      return isDeepStrictEqual(before, [is.value]) ? { isEmpty: false } : mismatch(is);
    }
    // A provider converts an argument to its own type. An output and `terraform_data` keep the one that they get.
    const keepsType =
      !trial.isLegacy && (probe.kind !== "argument" || /^(?:output|terraform_data)\./.test(probe.before.owner));
    const isSame = keepsType
      ? isDeepStrictEqual(before, is.value)
      : isConvertible(before, is.value, trial.isLegacy && /argument|triggers/.test(probe.kind)) ||
        (probe.kind === "argument" && this.isFlattened(probe.before, before, is.value));
    if (!isSame) return mismatch(is);
    return { isEmpty: typeof before === "object" && Object.keys(before ?? [0]).length === 0 };
  }

  /** A provider takes no list among single values, so one that is gone now can only have meant what it did to 0.11. */
  private isFlattened({ owner, path }: Written, before: unknown, after: unknown): boolean {
    const flat = (value: unknown): unknown => {
      if (Array.isArray(value)) return isDeepStrictEqual(value, [null]) ? null : value.flat(Infinity);
      // An object holds the value of each instance or block.
      if (typeof value !== "object" || value === null) return value;
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, flat(item)]));
    };
    const kind = this.schemas.kindOf(owner.slice(0, owner.lastIndexOf(".")), path.split("."));
    return (kind === "list" || kind === "set") && isConvertible(flat(before), after, false);
  }
}

function orUnsliceable<Result>(make: () => Result): Result | Unsliceable {
  try {
    return make();
  } catch (error) {
    if (error instanceof Unsliceable) return error;
    throw error;
  }
}

function isSampledVariable({ sample, address = "" }: Node): boolean {
  return sample !== undefined && /(?:^|\.)var\./.test(address);
}

/** As `keys` sorts them. */
function indexesBelow(count: number): string[] {
  return Array.from({ length: count }, (_, index) => String(index)).toSorted();
}

/** Terraform 0.11 flattened the lists in an argument, and wrote a bool as a digit too. */
function isConvertible(before: unknown, after: unknown, isLegacyArgument: boolean): boolean {
  const plain = (value: unknown): unknown => {
    if (Array.isArray(value)) return (isLegacyArgument ? value.flat(Infinity) : value).map(plain);
    if (typeof value === "object")
      return value && Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return isLegacyArgument ? ({ true: "1", false: "0" }[text] ?? text) : text;
  };
  return isDeepStrictEqual(plain(before), plain(after));
}
