// Rewrites counted blocks to `for_each`, and every reference to them so that it keeps its order.
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import { isCompound } from "../../../lib/hcl/edit/layout.ts";
import { leadingNames, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { type Edit, encloses, insert, locate, type Location, replace, textOf } from "../../../lib/core/source.ts";
import { SpanIndex } from "../../../lib/core/span-index.ts";
import { freeName } from "../../../lib/terraform/refactor/free-name.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import { ownerOf, type Reference, referencesFrom, referencesTo } from "../../../lib/terraform/references.ts";
import { splatSteps } from "../../../lib/terraform/symbolic/evaluate.ts";
import { editedText } from "../fix/count-fix.ts";
import type { CountedBlock, Guard } from "./counted-blocks.ts";
import type { Pair } from "../find/candidates.ts";
import { argumentsTo, elementReadAt, isCountIndex, plainAddress, withWrappers } from "../find/syntax.ts";

/** What the calls have in common. */
interface Shape {
  readonly type: "list" | "set" | "map";
  /** The attribute of each element that is its key. */
  readonly field: string | undefined;
  readonly areStrings: boolean;
  readonly isNullable: boolean;
  /** Some part of an element is sensitive. */
  readonly holdsSecret: boolean;
}

const RESERVED = /^(?:var|local|data|module|path|terraform|count|each|self|for|in|if|null|true|false|i|key)$/;

export class ForEachWriter {
  private readonly blocks: ReadonlyMap<string, CountedBlock>;
  private readonly symbol: string;
  /** The list in the order of the old indices. */
  private readonly source: string;
  /** Replacements of whole expressions, which make the edits inside them needless. */
  private readonly wholes: Edit[] = [];
  private readonly wholesIndex = new SpanIndex<Edit>();

  /** `lengthEdits` replace the uses of the count, some of which may be in a guard. */
  constructor(
    private readonly pair: Pair,
    blocks: readonly CountedBlock[],
    private readonly shape: Shape,
    private readonly lengthEdits: readonly Edit[],
  ) {
    this.blocks = new Map(blocks.map((block) => [block.definition.address, block]));
    this.symbol = this.freeSymbol();
    const { address } = pair.list;
    const ordered = shape.type === "map" ? `keys(${address})` : shape.type === "set" ? `tolist(${address})` : address;
    this.source = shape.isNullable ? `(${address} == null ? [] : ${ordered})` : ordered;
  }

  /** All edits of the module's expressions, those of `lengthEdits` that are still needed among them. */
  edits(): Edit[] {
    const { module } = this.pair;
    const blocks = [...this.blocks.values()];
    const parts = blocks.flatMap((block) =>
      referencesTo(module, block.definition.address).flatMap((reference) => this.rewriteReference(reference, block)),
    );
    for (const block of blocks) parts.push(...this.rewriteBlock(block));
    return [...this.wholes, ...[...parts, ...this.lengthEdits].filter((edit) => !this.isReplaced(edit))];
  }

  private replaceWhole(edit: Edit): void {
    this.wholes.push(edit);
    this.wholesIndex.add(edit);
  }

  private isReplaced(at: Location): boolean {
    return this.wholesIndex.near(at).some((whole) => encloses(whole, at) && at.start < whole.end);
  }

  /** `each.value` is the element if `count.index` does nothing but pick it, and otherwise the old index. */
  private rewriteBlock({ definition, file, count, guard }: CountedBlock): Edit[] {
    const { module, list } = this.pair;
    const references = referencesFrom(module, definition.address);
    const indices = references.filter(
      ({ address, span }) => address === "count.index" && !this.isReplaced(locate(file, span)),
    );
    const reads = references
      .filter(({ address }) => address === list.address)
      .flatMap((reference) => elementReadAt(reference) ?? [])
      .flatMap(({ span, through }) => this.partOfEach(through).map((code) => replace(file, span, code)));
    const onlyReads = indices.every(({ span }) => reads.some((read) => encloses(read, span)));
    const byElement = onlyReads && !this.shape.holdsSecret && (this.shape.type === "list" || !this.shape.isNullable);
    const { symbol, source } = this;
    const instances = byElement
      ? this.elementsByKey(guard)
      : `{ for i, ${symbol} in ${source} : ${this.keyOf(symbol)} => i${this.filter(guard)} }`;
    this.replaceWhole(replace(file, { start: count.start, end: count.nameEnd }, "for_each"));
    this.replaceWhole(replace(file, count.value, instances));
    return byElement ? reads : indices.map(({ span }) => replace(file, span, "each.value"));
  }

  /** What stands for the element at `count.index` of the collection, as the function `through` lists it. */
  private partOfEach(through: string | undefined): string[] {
    const { type, areStrings } = this.shape;
    if (type === "map") return through === "keys" ? ["each.key"] : through === "values" ? ["each.value"] : [];
    const keepsOrder = type === "set" ? through === "tolist" || (through === "sort" && areStrings) : !through;
    return keepsOrder ? ["each.value"] : [];
  }

  private elementsByKey(guard: Guard | undefined): string {
    const { symbol, source, shape } = this;
    const { address } = this.pair.list;
    const filter = this.filter(guard);
    if (shape.type === "map")
      return guard ? `{ for key, ${symbol} in ${address} : key => ${symbol}${filter} }` : address;
    if (shape.areStrings && !guard)
      return shape.type === "set" ? address : `toset(${source.replace(/^\((.*)\)$/, "$1")})`;
    return `{ for ${symbol} in ${source} : ${this.keyOf(symbol)} => ${symbol}${filter} }`;
  }

  private rewriteReference(reference: Reference, target: CountedBlock): Edit[] {
    const { file, span, rest, visit, attribute, blocks } = reference;
    const [step] = rest;
    const outer = withWrappers(visit);
    const isHistory = blocks[0]?.type === "moved" || blocks[0]?.type === "removed";
    const isWhole = attribute.name === "depends_on" || attribute.name === "replace_triggered_by";
    const isMeasured = argumentsTo("length", outer.parent?.node) !== undefined;
    if (isHistory || (!step && isMeasured) || (isWhole && step?.kind !== "index")) return [];
    if (isMeasured && step?.kind === "splat" && rest.slice(1).every(({ kind }) => kind === "attribute"))
      return [replace(file, { start: span.end, end: reference.node.end }, "")];

    const isSibling = this.blocks.has(ownerOf(reference));
    if (step?.kind === "index") {
      if (isSibling && isCountIndex(step)) this.replaceWhole(replace(file, step, "[each.key]"));
      else if (step.dotted)
        this.replaceWhole(replace(file, step, `[${this.keyOf(`${this.source}[${textOf(file, step.key)}]`)}]`));
      else return [insert(file, step.start, `[${this.source}`), insert(file, step.end, `${this.keyOf("")}]`)];
      return [];
    }

    const each = step?.kind === "splat" ? splatSteps(step.dotted, rest.slice(1)) : [];
    const headEnd = step?.kind === "splat" ? step.end : span.end;
    const end = each.at(-1)?.end ?? headEnd;
    const [list, index] = argumentsTo("element", outer.parent?.node) ?? [];
    const isOwnElement = list === outer.node && plainAddress(index) === "count.index" && end === reference.node.end;
    if (
      isSibling &&
      isOwnElement &&
      outer.parent &&
      step?.kind === "splat" &&
      each.every(({ kind }) => kind === "attribute")
    ) {
      const attributes = denseText(file, { start: headEnd, end });
      this.replaceWhole(replace(file, outer.parent.node, `${denseText(file, span)}[each.key]${attributes}`));
      return [];
    }
    const head = `[for ${this.symbol} in ${this.source} : ${textOf(file, span)}[${this.keyOf(this.symbol)}]`;
    const tail = `${this.filter(target.guard)}]`;
    const start = { start: span.start, end: headEnd };
    if (end === headEnd) return [replace(file, start, head + tail)];
    return [replace(file, start, head), insert(file, end, tail)];
  }

  private keyOf(element: string): string {
    return this.shape.field === undefined ? element : `${element}.${this.shape.field}`;
  }

  /** A filter, since a conditional cannot choose between maps whose elements differ in type. */
  private filter(guard: Guard | undefined): string {
    if (!guard) return "";
    const { file, condition, test } = guard;
    const text = editedText(file, condition, this.lengthEdits);
    if (test === "fails") return isCompound(condition) ? ` if !(${text})` : ` if !${text}`;
    return test === "holds" ? ` if ${text}` : ` if ${text} > 0`;
  }

  /** The singular of the list's name, unless something near a reference goes by that name. */
  private freeSymbol(): string {
    const { module, list } = this.pair;
    const near = [...this.blocks.keys()].flatMap((address) => [
      ...referencesTo(module, address),
      ...referencesFrom(module, address),
    ]);
    const taken = new Set(near.flatMap(namesAround));
    const word = nameOf(list).split(/[_-]/).at(-1) ?? "";
    const singular = /[^s]s$|sses$/.test(word)
      ? word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|s$/, "")
      : "item";
    const symbol = isName(singular) ? singular : "item";
    const wishes = [symbol, symbol.endsWith("item") ? `${symbol}_` : `${symbol}_item`];
    return freeName(wishes, (name) => RESERVED.test(name) || taken.has(name));
  }
}

/** The names that an index or a guard near the reference could mean: its own first, and those bound round it. */
function namesAround({ node, visit, blocks }: Reference): string[] {
  const names = [
    ...leadingNames(unwrap(node)).slice(0, 1),
    ...blocks.flatMap(({ type, labels }) => (type === "dynamic" ? labels.map(({ value }) => value) : [])),
  ];
  for (let { scope } = visit; scope; scope = scope.outer) names.push(...scope.binder.symbols.map(({ name }) => name));
  return names;
}
