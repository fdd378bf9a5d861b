// What differs between two versions of a module, and which values have to be compared for it. Only the code is read.
import { entry, groupBy } from "../../../../core/memo.ts";
import { type SourceFile, type Splice, spliced } from "../../../../core/source.ts";
import type { Expression } from "../../../../hcl/syntax/ast.ts";
import { parseConfig } from "../../../../hcl/syntax/parser.ts";
import { attributesOf, blocksOf, isNull, stepName, stringValue, unwrap } from "../../../../hcl/syntax/query.ts";
import { visitsIn } from "../../../../hcl/syntax/walk.ts";
import { builtInOf } from "../../../../terraform/functions.ts";
import { argumentOf, type Definition, localOf, type Module } from "../../../../terraform/module.ts";
import { forgottenIn } from "../../../../terraform/refactor/removed.ts";
import { switchOf } from "../../../../terraform/refactor/to-local/switches.ts";
import { referentsIn } from "../../../../terraform/references.ts";
import { constraintOf } from "../../../../terraform/type-constraints.ts";
import { declares } from "../../../../terraform/views.ts";
import { isManagedTemplate, namesakesOf, NULL_DATA_SOURCE, resultOf, TEMPLATE } from "../../retired.ts";
import { isRekeyed, type NullMoves, nullMovesBetween } from "./null-moves.ts";
import { INSTANCES, labelOf, nameOf, spelling, type Written, writtenIn } from "./written.ts";

/** A value that both versions have. */
export type Probe = { readonly label: string } & (
  | {
      readonly kind: "rendered" | "triggers" | "instances";
      readonly before: string;
      readonly after: string;
      readonly isSwitch?: boolean;
    }
  | { readonly kind: "argument"; readonly before: Written; readonly after: Written }
);

export interface Site {
  readonly address: string;
  readonly file: SourceFile;
  readonly offset: number;
  readonly probes: readonly Probe[];
  /** Why comparing them is not enough. */
  readonly gap?: string | undefined;
}

/** Whether a local or `cloudinit_config` may take the block's place. */
export const isReplaceable = (address: string) => TEMPLATE.test(address) || address.startsWith(NULL_DATA_SOURCE);

const isEmptyTuple = (node: Expression) => node.kind === "tuple" && node.items.length === 0;

export interface Surroundings {
  /** There most arguments get a new spelling whose meaning lies in a provider's schema, and are no sites. */
  readonly isOldStyle: boolean;
  /** The module as tfshift migrates it. What departs from that is a site in any style. */
  readonly expected: readonly Module[];
  /** Whether the module of a call has changed. */
  readonly hasChanged: (call: string) => boolean;
  /** The names of the changed files, other than code, that the module may read. */
  readonly changedFiles: readonly string[];
}

export function sitesBetween(before: Module, after: Module, surroundings: Surroundings): Site[] {
  return new Comparison(before, after).sites(surroundings);
}

interface Found {
  readonly probes: Set<Probe>;
  gap?: string;
}

class Comparison {
  private readonly old: ReadonlyMap<string, Written>;
  private readonly now: ReadonlyMap<string, Written>;
  private readonly moves: NullMoves;
  private readonly readers: ReadonlyMap<string, { written: Written }[]>;
  /** For each template block that is gone, what has appeared under its name. */
  private readonly namesakes = new Map<string, string | undefined>();
  private readonly probes = new Map<string, Probe>();

  constructor(
    private readonly before: Module,
    private readonly after: Module,
  ) {
    this.moves = nullMovesBetween(before, after);
    [this.old, this.now] = [writtenIn(before, this.moves), writtenIn(after, this.moves)];
    const reads = [...this.old.values()].flatMap((written) =>
      referentsIn(written.node).map(({ address }) => ({ address, written })),
    );
    this.readers = groupBy(reads, ({ address }) => address);
    const isNew = (address: string) => declares(after, address) && !declares(before, address);
    for (const address of before.definitions.keys())
      if (isReplaceable(address) && this.isGone(address))
        this.namesakes.set(address, namesakesOf(address, (other) => this.isGone(other)).find(isNew));
  }

  sites({ isOldStyle, expected, hasChanged, changedFiles }: Surroundings): Site[] {
    const { before, after, old, now, namesakes, moves } = this;
    const found = new Map<string, Found>();
    const site = (address: string): Found => entry(found, address, () => ({ probes: new Set<Probe>() }));
    const covered = new Set<Written>();
    const migrations = isOldStyle ? expected.map((one) => writtenIn(one, nullMovesBetween(before, one))) : [];
    const speltIn = (all: ReadonlyMap<string, Written>, label: string) => {
      const node = all.get(label)?.node;
      return node && spelling(node);
    };
    const isRespelt = (label: string) => migrations.some((all) => speltIn(all, label) === speltIn(now, label));
    const add = (address: string, written: Written) => {
      covered.add(written);
      const probe = this.probeOf(written);
      if (probe) site(address).probes.add(probe);
      // A call stops passing a variable when its module drops it, and that module has the site.
      else if (!hasChanged(written.owner)) site(address).gap ??= `${labelOf(written)} is not in the migrated code.`;
    };
    const addReaders = (address: string, from: string, seen = new Set([from])) => {
      for (const written of this.readersOf(from)) {
        const { owner } = written;
        if (from === address && this.pairOf(address) && (namesakes.has(owner) || this.isSame(written))) continue;
        const pair = this.pairOf(owner);
        covered.add(written);
        if (pair) site(address).probes.add(pair);
        else if (!owner.startsWith("local.") && !namesakes.has(owner)) add(address, written);
        else if (!seen.has(owner)) addReaders(address, owner, seen.add(owner));
      }
    };

    for (const address of namesakes.keys()) {
      const { probes } = site(address);
      const pair = this.pairOf(address);
      if (pair) probes.add(pair);
      addReaders(address, address);
      if (probes.size === 0) site(address).gap ??= "Nothing reads it, and no local has taken its name.";
      if (isManagedTemplate(address)) site(address).gap ??= this.gapOfResource(address);
    }
    const readingSelf = groupBy(
      [...this.readersOf("self.triggers"), ...this.readersOf("self.triggers_replace")],
      ({ owner }) => owner,
    );
    for (const address of before.definitions.keys()) {
      const kept = after.definitions.get(moves.newAddress(address));
      if (kept && moves.has(address)) {
        site(address).probes.add({ kind: "triggers", label: "triggers", before: address, after: kept.address });
        // Each has to have changed, so none is passed over for being the same.
        addReaders(address, address);
        for (const written of readingSelf.get(address) ?? []) add(address, written);
      } else if (address.startsWith("var.")) {
        const known = [before, ...(isOldStyle ? expected : [])].map(({ definitions }) => definitions.get(address));
        if (!kept || known.every((one) => isRedefined(one, kept))) addReaders(address, address);
      } else if (!kept && !namesakes.has(address)) site(address).gap ??= "The block is not in the migrated code.";
    }
    for (const written of old.values()) {
      const { owner, path } = written;
      if (covered.has(written) || this.isGone(owner)) continue;
      const isRewritten =
        !this.isSame(written) && (!isRespelt(labelOf(written)) || path === "count" || this.isRekeyed(owner));
      if (!isRewritten && !mayRead(written.node, changedFiles)) continue;
      if (!owner.startsWith("local.")) add(owner, written);
      else if (localOf(after, owner.slice("local.".length))) addReaders(owner, owner);
    }
    const known = new Set(namesakes.values());
    for (const address of after.definitions.keys())
      if (!before.definitions.has(moves.oldAddress(address)) && !known.has(address) && !address.startsWith("var."))
        site(address).gap ??= "The block is not in the original code.";
    for (const [key, written] of now) {
      const { owner, path } = written;
      const isExpected =
        owner.startsWith("local.") || known.has(owner) || (path === "for_each" && this.isRekeyed(owner));
      if (!old.has(key) && !isExpected && !isRespelt(key))
        site(moves.oldAddress(owner)).gap ??= `${labelOf(written)} is not in the original code.`;
    }
    return Array.from(found, ([address, { probes, gap }]) => ({
      address,
      ...this.placeOf(address),
      probes: [...probes],
      gap,
    }));
  }

  private readersOf(address: string): Written[] {
    return [...new Set(this.readers.get(address)?.map(({ written }) => written))];
  }

  private isRekeyed(address: string): boolean {
    return isRekeyed(this.before, this.after, address);
  }

  private isGone(address: string): boolean {
    return this.before.definitions.has(address) && !this.after.definitions.has(this.moves.newAddress(address));
  }

  /** What Terraform would do to a template resource that is gone, beyond forgetting it. */
  private gapOfResource(address: string): string | undefined {
    if (!forgottenIn(this.after).includes(address)) return "No removed block with `destroy = false` names it.";
    const blocks = this.before.definitions.get(address)?.parts.flatMap(({ block }) => blocksOf(block.body)) ?? [];
    if (blocks.some(({ type }) => type === "provisioner")) return "Its provisioner is not in the migrated code.";
    const isStale = blocks.some(({ body }) =>
      attributesOf(body).some(({ name, value }) => name === "ignore_changes" && !isEmptyTuple(value)),
    );
    return isStale ? "It has ignore_changes, so the state may hold another text than the code renders." : undefined;
  }

  /** The block and its namesake, if the code uses one for the other. A namesake made by hand may be something else. */
  private pairOf(address: string): Probe | undefined {
    const after = this.namesakes.get(address);
    if (after === undefined) return undefined;
    const readers = this.readersOf(address).filter(({ owner }) => !this.namesakes.has(owner));
    const isUsedAsIs = !after.startsWith("local.") || readers.some((written) => this.isSame(written));
    const isSwitch = !isUsedAsIs && this.isSwitch(address, after);
    if (readers.length > 0 && !isUsedAsIs && !isSwitch) return undefined;
    const label = resultOf(address);
    return entry(this.probes, address, () => ({ kind: "rendered", label, before: address, after, isSwitch }));
  }

  /** Whether a count of one or none has become the one value, or a conditional between that and a constant. */
  private isSwitch(address: string, local: string): boolean {
    const count = argumentOf(this.before.definitions.get(address), "count")?.attribute.value;
    const written = this.now.get(local);
    if (!count || !written) return false;
    const node = unwrap(written.node);
    const branches = node.kind === "conditional" ? [node.whenTrue, node.whenFalse] : [];
    return (
      switchOf(this.before, count) === "always" || branches.some((one) => isNull(one) || stringValue(one) !== undefined)
    );
  }

  private probeOf(before: Written): Probe | undefined {
    const { owner, path } = before;
    if (owner.startsWith("data.template_") && TEMPLATE.test(owner) && this.after.definitions.has(owner))
      return entry(this.probes, owner, () => ({ kind: "rendered", label: "rendered", before: owner, after: owner }));
    const label = labelOf(before);
    const after = this.now.get(label);
    if (INSTANCES.test(path) && (after || this.isRekeyed(owner)))
      return entry(this.probes, label, () => ({
        kind: "instances",
        label: `the instances of ${owner}`,
        before: owner,
        after: this.moves.newAddress(owner),
      }));
    return after && entry(this.probes, label, () => ({ kind: "argument", label, before, after }));
  }

  /** Whether it is as it was, but for namesakes in the place of `.rendered`. */
  private isSame(written: Written): boolean {
    const { file, node } = written;
    const after = this.now.get(labelOf(written));
    const swaps = referentsIn(node).flatMap(({ address, span, rest }): Splice[] => {
      const text = this.namesakes.get(address);
      if (!text?.startsWith("local.")) return text ? [{ ...span, text }] : [];
      const [first, second] = rest;
      const isCounted = argumentOf(this.before.definitions.get(address), "count") !== undefined;
      if (first && stepName(first) === resultOf(address) && !isCounted)
        return [{ start: span.start, end: first.end, text }];
      if (!first || !second || stepName(second) !== resultOf(address)) return [];
      if (first.kind === "splat") return isCounted ? [{ start: span.start, end: second.end, text }] : [];
      return [
        { ...span, text },
        { start: second.start, end: second.end, text: "" },
      ];
    });
    if (!after || swaps.length === 0) return after !== undefined && spelling(node) === spelling(after.node);
    const parsed = parseConfig(`value = ${spliced(file, node, swaps)}\n`);
    const swapped = parsed.ok ? attributesOf(parsed.root)[0]?.value : undefined;
    return swapped !== undefined && spelling(swapped) === spelling(after.node);
  }

  private placeOf(address: string): { file: SourceFile; offset: number } {
    for (const module of [this.before, this.after]) {
      const local = address.startsWith("local.") ? localOf(module, address.slice("local.".length)) : undefined;
      if (local) return { file: local.file, offset: local.attribute.start };
      const placed =
        module.definitions.get(address)?.parts[0] ?? module.blocks.find(({ block }) => nameOf(block) === address);
      if (placed) return { file: placed.file, offset: placed.block.start };
    }
    throw new Error(`${address} is in neither version.`);
  }
}

function isRedefined(variable: Definition | undefined, other: Definition): boolean {
  const [was, is] = [variable, other].map((one) => argumentOf(one, "default")?.attribute.value);
  return (
    (was && is && spelling(was) !== spelling(is)) || spelling(constraintOf(variable)) !== spelling(constraintOf(other))
  );
}

/** Whether it calls a function on one of the files, or on a path whose end is computed. */
function mayRead(root: Expression, names: readonly string[]): boolean {
  const isOne = (path: Expression | undefined) => {
    const end = path?.kind === "template" ? path.parts.at(-1) : undefined;
    return names.some((name) => end?.kind !== "text" || end.value.endsWith(name) || name.endsWith(end.value));
  };
  return (
    names.length > 0 &&
    visitsIn(root).some(({ node }) => node.kind === "call" && builtInOf(node)?.readsFiles && isOne(node.args[0]))
  );
}
