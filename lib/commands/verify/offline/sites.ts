// What differs between two versions of a module, and which values have to be compared for it. Only the code is read.

import { entry, groupBy } from "../../../core/memo.ts";
import { type SourceFile, type Splice, spliced } from "../../../core/source.ts";
import type { Block, Body, Expression } from "../../../hcl/syntax/ast.ts";
import type { Document } from "../../../hcl/syntax/document.ts";
import { parseConfig } from "../../../hcl/syntax/parser.ts";
import { attributesOf, keyOf, stepName, unwrap } from "../../../hcl/syntax/query.ts";
import { visitsIn } from "../../../hcl/syntax/walk.ts";
import { builtInOf } from "../../../terraform/functions.ts";
import { addressOf, argumentOf, type Definition, localOf, type Module } from "../../../terraform/module.ts";
import { asNative } from "../../../terraform/refactor/json.ts";
import { referentsIn } from "../../../terraform/references.ts";
import { type Constraint, constraintOf } from "../../../terraform/type-constraints.ts";

/** An argument, an entry of one that is an object, or a local. */
export interface Written {
  /** The address of the block, or of the local. */
  readonly owner: string;
  readonly path: string;
  readonly file: Document;
  readonly node: Expression;
  readonly blocks: readonly Block[];
}

/** A value that both versions have. */
export type Probe = { readonly label: string } & (
  | { readonly kind: "rendered"; readonly before: string; readonly after: string }
  | { readonly kind: "instances"; readonly address: string }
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

export const isTemplate = (address: string) => /^data\.template_(?:file|cloudinit_config)\./.test(address);

/** They have no value, or none that reaches an object. */
const UNVALUED = /^(?:depends_on|provider|providers|lifecycle|precondition)\b|\.(?:when|on_failure)$/;
const INSTANCES = /^(?:count|for_each)$/;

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
  private readonly readers: ReadonlyMap<string, { written: Written }[]>;
  /** For each template block that is gone, what has appeared under its name. */
  private readonly namesakes = new Map<string, string | undefined>();
  private readonly probes = new Map<string, Probe>();

  constructor(
    private readonly before: Module,
    private readonly after: Module,
  ) {
    [this.old, this.now] = [writtenIn(before), writtenIn(after)];
    const reads = [...this.old.values()].flatMap((written) =>
      referentsIn(written.node).map(({ address }) => ({ address, written })),
    );
    this.readers = groupBy(reads, ({ address }) => address);
    for (const address of before.definitions.keys())
      if (isTemplate(address) && !after.definitions.has(address)) this.namesakes.set(address, this.namesakeOf(address));
  }

  sites({ isOldStyle, expected, hasChanged, changedFiles }: Surroundings): Site[] {
    const { before, after, old, now, namesakes } = this;
    const found = new Map<string, Found>();
    const site = (address: string): Found => entry(found, address, () => ({ probes: new Set<Probe>() }));
    const covered = new Set<Written>();
    const migrations = isOldStyle ? expected.map(writtenIn) : [];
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
    }
    for (const address of before.definitions.keys()) {
      const kept = after.definitions.get(address);
      if (address.startsWith("var.")) {
        const known = [before, ...(isOldStyle ? expected : [])].map(({ definitions }) => definitions.get(address));
        if (!kept || known.every((one) => isRedefined(one, kept))) addReaders(address, address);
      } else if (!kept && !namesakes.has(address)) site(address).gap ??= "The block is not in the migrated code.";
    }
    for (const written of old.values()) {
      const { owner, path } = written;
      const isGone = before.definitions.has(owner) && !after.definitions.has(owner);
      if (covered.has(written) || isGone) continue;
      const isRewritten =
        !this.isSame(written) && (!isRespelt(labelOf(written)) || path === "count" || this.isRekeyed(owner));
      if (!isRewritten && !mayRead(written.node, changedFiles)) continue;
      if (!owner.startsWith("local.")) add(owner, written);
      else if (localOf(after, owner.slice("local.".length))) addReaders(owner, owner);
    }
    const known = new Set(namesakes.values());
    for (const address of after.definitions.keys())
      if (!before.definitions.has(address) && !known.has(address) && !address.startsWith("var."))
        site(address).gap ??= "The block is not in the original code.";
    for (const [key, written] of now) {
      const { owner, path } = written;
      const isExpected =
        owner.startsWith("local.") || known.has(owner) || (path === "for_each" && this.isRekeyed(owner));
      if (!old.has(key) && !isExpected && !isRespelt(key))
        site(owner).gap ??= `${labelOf(written)} is not in the original code.`;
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

  private namesakeOf(address: string): string | undefined {
    const [, type, name] = address.split(".");
    const prefix = type === "template_file" ? "local" : "data.cloudinit_config";
    const has = (module: Module, one: string) =>
      prefix === "local" ? module.locals.has(one) : module.definitions.has(`${prefix}.${one}`);
    const names = [`${name}_rendered_2`, `${name}_rendered`, `${name}`, `${name}_2`];
    const isOther = (one: string) => one !== name && this.before.definitions.has(`data.${type}.${one}`);
    const found = names.find((one) => has(this.after, one) && !has(this.before, one) && !isOther(one));
    return found && `${prefix}.${found}`;
  }

  /** The block and its namesake, if the code uses one for the other. A namesake made by hand may be something else. */
  private pairOf(address: string): Probe | undefined {
    const after = this.namesakes.get(address);
    if (after === undefined) return undefined;
    const readers = this.readersOf(address).filter(({ owner }) => !this.namesakes.has(owner));
    if (after.startsWith("local.") && readers.length > 0 && !readers.some((written) => this.isSame(written)))
      return undefined;
    return entry(this.probes, address, () => ({ kind: "rendered", label: "rendered", before: address, after }));
  }

  private probeOf(before: Written): Probe | undefined {
    const { owner, path } = before;
    if (isTemplate(owner) && this.after.definitions.has(owner))
      return entry(this.probes, owner, () => ({ kind: "rendered", label: "rendered", before: owner, after: owner }));
    const label = labelOf(before);
    const after = this.now.get(label);
    if (INSTANCES.test(path) && (after || this.isRekeyed(owner)))
      return entry(this.probes, label, () => ({
        kind: "instances",
        label: `the instances of ${owner}`,
        address: owner,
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
      if (first && stepName(first) === "rendered" && !isCounted) return [{ start: span.start, end: first.end, text }];
      if (!first || !second || stepName(second) !== "rendered") return [];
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

/** Whether the block had a `count` and has a `for_each`. */
export function isRekeyed(before: Module, after: Module, address: string): boolean {
  const has = (module: Module, name: string) => argumentOf(module.definitions.get(address), name) !== undefined;
  return has(before, "count") && has(after, "for_each");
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

function labelOf({ owner, path }: Pick<Written, "owner" | "path">): string {
  return path === "" ? owner : `${owner}.${path}`;
}

function nameOf(block: Block): string {
  return addressOf(block) ?? [block.type, ...block.labels.map(({ value }) => value)].join(".");
}

const LAYOUT = new Set(["start", "end", "contentStart", "contentEnd", "open", "equals"]);

/** The same for two expressions or types that differ only in layout and comments. */
export function spelling(node: Expression | Constraint): string {
  const plain = (key: string, value: unknown) =>
    LAYOUT.has(key) ? undefined : value instanceof Map ? [...value] : value;
  return JSON.stringify("kind" in node ? unwrap(node) : node, plain);
}

/** By label. A block and an object give the same labels, since a migration may turn one into the other. */
function writtenIn(module: Module): Map<string, Written> {
  const all = new Map<string, Written>();
  const addValue = (written: Written) => {
    const { node, path } = written;
    const items = node.kind === "object" && path !== "" && !INSTANCES.test(path) ? node.items : [];
    if (items.length === 0 || items.some((item) => keyOf(item) === undefined)) all.set(labelOf(written), written);
    else for (const item of items) addValue({ ...written, path: `${path}.${keyOf(item)}`, node: item.value });
  };
  const addBody = (owner: string, file: Document, body: Body, prefix: string, blocks: readonly Block[]) => {
    const seen = new Map<string, number>();
    for (const item of body.items) {
      // Terraform 0.11 took the first of two counts.
      if (item.kind === "attribute" && item.name === "count" && seen.has("count")) continue;
      const name = item.kind === "attribute" ? item.name : nameOf(item);
      const index = item.kind === "block" ? (seen.get(name) ?? 0) : 0;
      seen.set(name, index + 1);
      const path = `${prefix}${name}${index > 0 ? `[${index}]` : ""}`;
      if (UNVALUED.test(path) || (owner.startsWith("output.") && !/^value\b/.test(path))) continue;
      if (item.kind === "block") addBody(owner, file, item.body, `${path}.`, [...blocks, item]);
      else addValue({ owner, path, blocks, ...asNative(file, item.value) });
    }
  };
  const providers = new Map<string, number>();
  for (const { file, block } of module.blocks) {
    const owner = nameOf(block);
    if (block.type === "locals") {
      for (const { name, value } of attributesOf(block.body))
        addValue({ owner: `local.${name}`, path: "", blocks: [block], ...asNative(file, value) });
    } else if (block.type === "provider" && !/^provider\.(?:template|cloudinit)$/.test(owner)) {
      const index = providers.get(owner) ?? 0;
      providers.set(owner, index + 1);
      addBody(owner, file, block.body, index > 0 ? `${index}.` : "", [block]);
    } else if (block.type !== "variable" && addressOf(block)) addBody(owner, file, block.body, "", [block]);
  }
  return all;
}
