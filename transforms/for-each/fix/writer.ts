// Rewrites counted blocks to `for_each`, and every reference to them so that it keeps its order.
import { type Edit, encloses, insert, locate, type Location, replace, textOf } from "../../../lib/core/source.ts";
import { SpanIndex } from "../../../lib/core/span-index.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import { isCompound, quote } from "../../../lib/hcl/edit/layout.ts";
import { leadingNames, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { freeName } from "../../../lib/terraform/refactor/free-name.ts";
import { isDependency } from "../../../lib/terraform/refactor/live-references.ts";
import { type Reference, referencesFrom, referentOf, referentsIn } from "../../../lib/terraform/references.ts";
import { argumentsTo, numberAt, withWrappers } from "../../../lib/terraform/shapes.ts";
import { splatSteps } from "../../../lib/terraform/symbolic/evaluate.ts";
import { type CountedBlock, isEveryInstance, type Guard } from "../find/counted-blocks.ts";
import { type Group, indicesIn, pickedBlock, picksIn, type Read } from "../find/families.ts";
import { isStatic, namesBoundAt, referencesToBlock } from "../prove/blocks.ts";
import type { Keying } from "../prove/keys.ts";

const RESERVED =
  /^(?:var|local|data|module|path|terraform|tofu|ephemeral|action|resource|run|output|count|each|self|for|in|if|null|true|false|i|key)$/;

interface Condition {
  readonly text: string;
  /** It binds less tightly than `!`, or than `? :`. */
  readonly kind: "simple" | "operation" | "conditional";
  readonly isNegated: boolean;
}

export class ForEachWriter {
  /** For each block, the uses of `count.index` that stay a position. */
  readonly positions = new Map<CountedBlock, Reference[]>();
  private readonly symbol: string;
  /** The entries, or the keys of a map, in the order of the old indices. */
  private readonly ordered: string;
  /** Replacements of whole expressions, which make the edits inside them needless. */
  private readonly wholes: Edit[] = [];
  private readonly wholesIndex = new SpanIndex<Edit>();

  /** `list` is the code of the collection, as an operand. */
  constructor(
    private readonly project: Project,
    private readonly group: Group,
    private readonly keying: Keying,
    private readonly list: string,
  ) {
    const { type, order, named } = keying;
    const listing = type === "map" ? "keys" : order;
    this.symbol = this.freeSymbol();
    this.ordered = named ? `[${named.keys.map(quote).join(", ")}]` : listing ? `${listing}(${list})` : list;
  }

  edits(): Edit[] {
    const { module, blocks } = this.group;
    for (const block of blocks) this.followSiblings(block);
    const parts = [
      ...blocks.flatMap((block) => this.rewriteBlock(block)),
      ...blocks.flatMap((block) =>
        referencesToBlock(this.project, module, block).flatMap((reference) => this.rewriteReference(reference, block)),
      ),
    ];
    return [...this.wholes, ...parts.filter((edit) => !this.isReplaced(edit))];
  }

  private replaceWhole(edit: Edit): void {
    this.wholes.push(edit);
    this.wholesIndex.add(edit);
  }

  private isReplaced(at: Location): boolean {
    return this.wholesIndex
      .near(at)
      .some((whole) => encloses(whole, at) && at.start < whole.end && whole.start < at.end);
  }

  /** The instance of another block of the group at the same index is the one with the same key. */
  private followSiblings(block: CountedBlock): void {
    const { module, blocks } = this.group;
    for (const pick of picksIn(module, block)) {
      const [address, { file, node }] = [pickedBlock(pick), pick.from];
      if (!blocks.some((other) => other.address === address)) continue;
      const { span = node, rest = [] } = address?.startsWith("action.") ? {} : (referentOf(node) ?? {});
      const attributes = rest.slice(1).map((step) => denseText(file, step));
      this.replaceWhole(replace(file, pick.span, `${denseText(file, span)}[each.key]${attributes.join("")}`));
    }
  }

  /** `each.value` is the entry if `count.index` does nothing but pick it, and otherwise the old index. */
  private rewriteBlock(block: CountedBlock): Edit[] {
    const { file, count, leader } = block;
    const { symbol, keying } = this;
    const indices = indicesIn(this.group.module, block).filter(({ span }) => !this.isReplaced(locate(file, span)));
    const reads = this.group.reads.flatMap((read) => {
      const part = this.partOfEach(read);
      return part && indices.includes(read.index) ? [{ ...read, part }] : [];
    });
    const positions = indices.filter((index) => !reads.some((read) => read.index === index));
    this.positions.set(block, positions);
    const isByEntry = positions.length === 0 && !keying.holdsSecret;
    for (const { span, part } of reads) {
      const isKey = part === "key" || (keying.type !== "map" && keying.areStrings);
      if (isByEntry) this.replaceWhole(replace(file, span, `each.${part}`));
      else if (isKey) this.replaceWhole(replace(file, span, "each.key"));
      else if (keying.named) this.replaceWhole(replace(file, span, `${this.list}[each.key]`));
    }

    const conditions = [...this.orderingOf(block), ...block.guards.map(conditionOf)];
    // The instances of a call may hold ephemeral outputs, which `for_each` does not take.
    const isSameAsLeader =
      leader &&
      !leader.address.startsWith("module.") &&
      indices.length === 0 &&
      leader.guards.length === block.guards.length;
    const [source, filter] = this.restricted(conditions);
    const byIndex = `{ for i, ${symbol} in ${source} : ${this.keyOf(symbol)} => i${filter} }`;
    this.replaceWhole(replace(file, { start: count.start, end: count.nameEnd }, "for_each"));
    this.replaceWhole(
      replace(file, count.value, isSameAsLeader ? leader.address : isByEntry ? this.entriesByKey(conditions) : byIndex),
    );
    return indices.map(({ span }) => replace(file, span, "each.value"));
  }

  /** A count may be all that makes a block wait for the one whose instances it counts. */
  private orderingOf({ leader, address, count }: CountedBlock): Condition[] {
    const waits = ({ address: target, attribute }: Reference) => target === leader?.address && attribute !== count;
    if (!leader || (!leader.address.startsWith("module.") && referencesFrom(this.group.module, address).some(waits)))
      return [];
    return [{ text: `length(${leader.address}) > 0`, kind: "operation", isNegated: false }];
  }

  /** What a read of the collection at `count.index` is of `each`. */
  private partOfEach({ through }: Read): "key" | "value" | undefined {
    const { type, order, areStrings, named } = this.keying;
    if (named) return through ? undefined : "value";
    if (type === "map") return through === "keys" ? "key" : through === "values" ? "value" : undefined;
    const isSameOrder =
      through === order || (type === "set" && areStrings && (through === "sort" || through === "tolist"));
    return isSameOrder ? "value" : undefined;
  }

  private entriesByKey(conditions: readonly Condition[]): string {
    const { symbol, list } = this;
    const { type, areStrings, needsGuard } = this.keying;
    const [source, filter] = this.restricted(conditions);
    if (type === "map") {
      if (conditions.length === 0) return list;
      return needsGuard
        ? `{ for key in ${source} : key => ${list}[key] }`
        : `{ for key, ${symbol} in ${list} : key => ${symbol}${filter} }`;
    }
    if (!areStrings) return `{ for ${symbol} in ${source} : ${this.keyOf(symbol)} => ${symbol}${filter} }`;
    return type === "set" && conditions.length === 0 ? list : `toset(${switched(conditions, list)})`;
  }

  /** What a `for` walks over, and its filter. A filter is better, since a conditional converts entries to one type. */
  private restricted(conditions: readonly Condition[]): [source: string, filter: string] {
    if (conditions.length === 0) return [this.ordered, ""];
    if (this.keying.needsGuard) return [`(${switched(conditions, this.ordered)})`, ""];
    const tests = conditions.map(({ text, kind, isNegated }) => {
      const isBare = kind === "simple" || (!isNegated && (conditions.length === 1 || !/\|\||\?/.test(text)));
      return `${isNegated ? "!" : ""}${isBare ? text : `(${text})`}`;
    });
    return [this.ordered, ` if ${tests.join(" && ")}`];
  }

  private rewriteReference(reference: Reference, target: CountedBlock): Edit[] {
    const { file, span, rest, visit, blocks, node } = reference;
    const [step] = rest;
    const isMeasured = argumentsTo("length", withWrappers(visit).parent?.node) !== undefined && isEveryInstance(rest);
    if (blocks[0]?.type === "removed" || isStatic(reference)) return [];
    // Terraform waits for all instances in any case.
    if (isMeasured || isDependency(reference))
      return step ? [replace(file, { start: span.end, end: node.end }, "")] : [];

    if (step?.kind === "index") {
      const name = this.keying.named?.keys[numberAt(step.key) ?? -1];
      if (name !== undefined) return [replace(file, step, `[${quote(name)}]`)];
      if (step.dotted) return [replace(file, step, `[${this.keyOf(`${this.ordered}[${textOf(file, step.key)}]`)}]`)];
      const [open, close] = [
        { start: step.start, end: step.start + 1 },
        { start: step.end - 1, end: step.end },
      ];
      return [replace(file, open, `[${this.ordered}[`), replace(file, close, `]${this.keyOf("")}]`)];
    }

    const each = step?.kind === "splat" ? splatSteps(step.dotted, rest.slice(1)) : [];
    const headEnd = step?.kind === "splat" ? step.end : span.end;
    const end = each.at(-1)?.end ?? headEnd;
    const [source, filter] = this.restricted(target.guards.map(conditionOf));
    const head = `[for ${this.symbol} in ${source} : ${denseText(file, span)}[${this.keyOf(this.symbol)}]`;
    const start = { start: span.start, end: headEnd };
    if (end === headEnd) return [replace(file, start, `${head}${filter}]`)];
    return [replace(file, start, head), insert(file, end, `${filter}]`)];
  }

  private keyOf(entry: string): string {
    return this.keying.field === undefined ? entry : `${entry}.${this.keying.field}`;
  }

  /** The singular of the list's name, unless something near a reference goes by that name. */
  private freeSymbol(): string {
    const { module, list, blocks } = this.group;
    const near = blocks.flatMap((block) => [
      ...referencesToBlock(this.project, module, block),
      ...referencesFrom(module, block.address),
    ]);
    const taken = new Set(near.flatMap((one) => [...leadingNames(unwrap(one.node)).slice(0, 1), ...namesBoundAt(one)]));
    const [referent] = referentsIn(list.node);
    const last = referent?.rest.findLast((step) => step.kind === "attribute")?.name ?? referent?.address ?? "";
    const word = last.split(/[._-]/).at(-1) ?? "";
    const singular = /[^s]s$|sses$/.test(word)
      ? word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh|alias|status)es$|s$/, "")
      : "item";
    const symbol = isName(singular) ? singular : "item";
    const wishes = [symbol, symbol.endsWith("item") ? "entry" : `${symbol}_item`];
    return freeName(wishes, (name) => RESERVED.test(name) || taken.has(name));
  }
}

function conditionOf({ file, node, isNegated }: Guard): Condition {
  const kind = node.kind === "conditional" ? "conditional" : isCompound(node) ? "operation" : "simple";
  return { text: textOf(file, node), kind, isNegated };
}

/** The list if all conditions are met, and otherwise an empty one. */
function switched([first, ...rest]: readonly Condition[], list: string): string {
  if (!first) return list;
  const inner = rest.length > 0 ? `(${switched(rest, list)})` : list;
  const test = first.kind === "conditional" ? `(${first.text})` : first.text;
  return first.isNegated ? `${test} ? [] : ${inner}` : `${test} ? ${inner} : []`;
}
