// What differs between the two versions of the code, by its syntax alone.
import path from "node:path";
import { entry, groupBy } from "../../../core/memo.ts";
import type { Expression, Step } from "../../../hcl/syntax/ast.ts";
import { stepName, unwrap } from "../../../hcl/syntax/query.ts";
import { OFFSET_FIELDS, visitsIn } from "../../../hcl/syntax/walk.ts";
import { referentOf } from "../../../terraform/references.ts";
import { isNullMove, namesakesOf, TEMPLATE } from "../retired.ts";
import type { Argument, Code, Vertex } from "./code.ts";

/** What both versions have under one id, or one of them alone. */
export interface Pair {
  readonly id: string;
  readonly before: Vertex | undefined;
  readonly after: Vertex | undefined;
  /** The original, if there is one. */
  readonly either: Vertex;
  /** The paths of the arguments that may have another value. */
  readonly changed: Set<string>;
  /** Whether it has another address, or an argument is only written otherwise, as `"${x}"` for `x`. */
  isRespelled: boolean;
}

/** What changed besides the configuration files. */
export interface OtherChanges {
  /** Such as templates. */
  readonly files: readonly string[];
  /** The names that are assigned in changed variable files. */
  readonly variables: ReadonlySet<string>;
}

const WITHOUT_VALUE = /^(?:depends_on|providers|lifecycle\.(?:ignore_changes|p(?:re|ost)condition.*)|validation\b.*)$/;
const LAYOUT = new Set([...OFFSET_FIELDS, "dotted"]);

export class Changes {
  readonly pairs = new Map<string, Pair>();
  /** The template blocks that are gone, each with the local or the data source that took its place. */
  readonly templates = new Map<Pair, Vertex | undefined>();
  /** Whether a changed file is one that the code does not name, and so one that a template may read. */
  private readonly hasUnnamedFile: boolean;
  private readonly byVertex = new Map<Vertex, Pair>();

  constructor(
    readonly before: Code,
    readonly after: Code,
    private readonly others: OtherChanges,
  ) {
    const documents = [...new Set(Array.from(after.vertices.values(), ({ file }) => file))];
    this.hasUnnamedFile = others.files.some(
      (file) => !documents.some(({ text }) => text.includes(path.basename(file))),
    );
    const byFormerId = new Map<string, Vertex>();
    for (const vertex of after.vertices.values()) {
      const former = after.formerIds.get(vertex.id);
      const isMoved = former !== undefined && before.vertices.has(former) && !after.vertices.has(former);
      const triggers = isMoved && isNullMove(former, vertex.id) && vertex.args.get("triggers_replace");
      // Both versions of the argument go by its old path.
      if (triggers) vertex.args.set("triggers", { ...triggers, path: "triggers" }).delete("triggers_replace");
      byFormerId.set(isMoved ? former : vertex.id, vertex);
    }
    for (const [id, either] of new Map([...byFormerId, ...before.vertices])) {
      const sides = { before: before.vertices.get(id), after: byFormerId.get(id) };
      const pair = { id, ...sides, either, changed: new Set<string>(), isRespelled: (sides.after?.id ?? id) !== id };
      this.pairs.set(id, pair);
      for (const vertex of Object.values(sides)) if (vertex) this.byVertex.set(vertex, pair);
    }
    this.findReplacements();
    for (const pair of this.pairs.values()) this.compare(pair);
  }

  pairsOf(vertices: readonly Vertex[]): Pair[] {
    return vertices.flatMap((vertex) => this.byVertex.get(vertex) ?? []);
  }

  /** What the value of a pair, or of one of its arguments, is made from in either version. */
  sourcesOf(pair: Pair, at?: string): Pair[] {
    return (["before", "after"] as const).flatMap((side) => {
      const [code, vertex] = [this[side], pair[side]];
      if (!vertex) return [];
      if (at === undefined) return this.pairsOf(code.sourcesOf(vertex));
      const argument = vertex.args.get(at);
      return argument ? this.pairsOf(code.sourcesOfArgument(vertex, argument)) : [];
    });
  }

  /** The templates that are gone and that the original of an argument refers to. */
  templatesIn({ before }: Pair, at: string): Pair[] {
    return (before?.args.get(at)?.references ?? [])
      .flatMap(({ address }) => this.pairs.get(`${before?.prefix}${address}`) ?? [])
      .filter((pair) => this.templates.has(pair));
  }

  private findReplacements(): void {
    const uses = new Map<string, { old: Argument; now: Argument }[]>();
    for (const { before, after } of this.pairs.values()) {
      for (const old of before?.args.values() ?? []) {
        const now = after?.args.get(old.path);
        for (const { address } of old.references)
          if (now && TEMPLATE.test(address)) entry(uses, `${before?.prefix}${address}`, () => []).push({ old, now });
      }
    }
    const added = [...this.pairs.values()].flatMap(({ before, after }) => (before ? [] : (after ?? [])));
    const byId = groupBy(added, ({ id }) => id);
    for (const pair of this.pairs.values()) {
      const { prefix, address } = pair.either;
      if (pair.after || !TEMPLATE.test(address)) continue;
      const own = uses.get(pair.id) ?? [];
      const isNew = (other: string) => byId.has(prefix + other);
      // By hand, the local may get any name, and the name of the block may go to its path or its values.
      const substituted = own.flatMap(({ old, now }) =>
        now.references
          .map((reference) => reference.address)
          .filter((other) => /^(?:local|data\.cloudinit_config)\./.test(other) && isNew(other))
          .filter((other) => isSame(old, now, (one) => (one === address ? other : undefined))),
      );
      const isInlined = own.some(({ old, now }) => renders(now) > renders(old));
      const isGone = (other: string) =>
        this.before.vertices.has(prefix + other) && !this.after.vertices.has(prefix + other);
      const usual = [
        ...substituted,
        ...namesakesOf(address, isGone).filter((one) => !isInlined || one.startsWith("data.")),
      ];
      this.templates.set(pair, byId.get(prefix + usual.find(isNew))?.[0]);
    }
  }

  private compare(pair: Pair): void {
    const { before, after, either, changed } = pair;
    // What uses anything else that only one version has is changed itself.
    if (!(before && after) && !["resource", "input", "output"].includes(either.type)) return;
    const replacementOf = (address: string) => {
      const template = this.pairs.get(either.prefix + address);
      return template && this.templates.get(template)?.address;
    };
    for (const at of pathsOf(pair)) {
      const [old, now] = [before?.args.get(at), after?.args.get(at)];
      if (at === "description" && either.type !== "resource" && either.type !== "input") continue;
      if (!old || !now || !isSame(old, now, replacementOf) || this.readsChangedFile(now)) changed.add(at);
      else pair.isRespelled ||= this.templatesIn(pair, at).length === 0 && syntaxOf(old) !== syntaxOf(now);
    }
    const { type, prefix, address } = either;
    if (type === "variable" && prefix === "" && this.others.variables.has(address.slice(4))) changed.add("default");
  }

  private readsChangedFile({ attribute }: Argument): boolean {
    const { files } = this.others;
    if (files.length === 0) return false;
    return visitsIn(attribute.value).some(({ node }) => {
      if (node.kind !== "call" || !/^(?:core::)?(?:file|templatefile)/.test(node.name)) return false;
      const [first] = node.args;
      if (this.hasUnnamedFile && node.name.endsWith("templatefile")) return true;
      const last = first?.kind === "template" && !node.name.endsWith("set") ? first.parts.at(-1) : undefined;
      return last?.kind !== "text" || files.some((file) => file.endsWith(path.posix.basename(last.value)));
    });
  }
}

/** Those of the arguments that have a value, in either version. */
export function pathsOf({ before, after }: Pair): string[] {
  const all = new Set([...(before?.args.keys() ?? []), ...(after?.args.keys() ?? [])]);
  return [...all].filter((at) => !WITHOUT_VALUE.test(at));
}

function renders({ attribute }: Argument): number {
  return visitsIn(attribute.value).filter(({ node }) => node.kind === "call" && node.name.includes("template")).length;
}

/** Layout and comments do not show in it, while needless quotes do. */
function syntaxOf({ attribute }: Argument): string {
  return JSON.stringify(attribute.value, (key, value: unknown) => (LAYOUT.has(key) ? undefined : value));
}

/** Whether they are one expression, once each template in the old one is exchanged for its replacement. */
function isSame(old: Argument, now: Argument, replacementOf: (address: string) => string | undefined): boolean {
  return meaning(old, replacementOf) === meaning(now, () => undefined);
}

function meaning({ attribute }: Argument, replacementOf: (address: string) => string | undefined): string {
  return JSON.stringify(attribute.value, (key, value: unknown) => {
    if (LAYOUT.has(key)) return undefined;
    if (typeof value !== "object" || value === null || !("kind" in value)) return value;
    const node = unwrap(value as Expression);
    const referent = referentOf(node);
    if (!referent) return node;
    const replacement = replacementOf(referent.address);
    const rest = replacement?.startsWith("local.") ? withoutRendered(referent.rest) : referent.rest;
    return { address: replacement ?? referent.address, rest };
  });
}

/** Undefined for another use of the data source, which no local can stand for as it is. */
function withoutRendered(steps: readonly Step[]): readonly Step[] | undefined {
  const at = steps.findIndex((step) => stepName(step) === "rendered");
  return at < 0
    ? undefined
    : steps.filter((step, index) => index !== at && !(index === at - 1 && step.kind === "splat"));
}
