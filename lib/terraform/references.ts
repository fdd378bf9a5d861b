// Where a module's expressions refer to its variables, locals, resources and calls.
import type { Attribute, Block, Expression, Step, Traversal } from "../hcl/syntax/ast.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { parseLoneExpression } from "../hcl/syntax/parser.ts";
import { attributeOf, leadingNames, stepName, stringValue } from "../hcl/syntax/query.ts";
import { binderOf, moveSpans, type Visit, walk, walkAttributes, walkAttributesAround } from "../hcl/syntax/walk.ts";
import { entry, groupBy, mapPer, memoize } from "../core/memo.ts";
import type { Span } from "../core/source.ts";
import { addressOf, type Definition, localsNamed, type Module, type PlacedBlock } from "./module.ts";

export interface Referent {
  /** As in `Definition`, or `local.x`, `count.index`, `each.key`, `path.module` and the like. */
  readonly address: string;
  /** The text of the address. */
  readonly span: Span;
  /** The steps after the address. */
  readonly rest: readonly Step[];
}

export interface Reference extends Referent {
  readonly file: Document;
  readonly node: Traversal;
  readonly visit: Visit;
  readonly attribute: Attribute;
  /** The blocks round the argument, outermost first. */
  readonly blocks: readonly Block[];
}

/** Reads a traversal as a reference. The caller has to know that no `for` binds its first name. */
export function referentOf(node: Expression): Referent | undefined {
  if (node.kind !== "traversal" || node.source.kind !== "variable") return undefined;
  const { source, steps } = node;
  const isTyped = source.name === "data" || source.name === "ephemeral" || source.name === "resource";
  const last = steps[isTyped ? 1 : 0];
  const type = isTyped ? stepName(steps[0]) : source.name;
  const name = stepName(last);
  if (!last || type === undefined || name === undefined) return undefined;
  const address = isTyped && source.name !== "resource" ? `${source.name}.${type}.${name}` : `${type}.${name}`;
  return { address, span: { start: node.start, end: last.end }, rest: steps.slice(isTyped ? 2 : 1) };
}

/** The reference at a visit, unless a `for` binds its first name. */
export function referentAt({ node, scope }: Visit): Referent | undefined {
  if (node.kind !== "traversal" || node.source.kind !== "variable") return undefined;
  return binderOf(node.source.name, scope) ? undefined : referentOf(node);
}

export function referentsIn(expression: Expression): Referent[] {
  const referents: Referent[] = [];
  walk(expression, (visit) => {
    const referent = referentAt(visit);
    if (referent) referents.push(referent);
  });
  return referents;
}

const known = mapPer<Document, Attribute, Reference[]>();

/** `blocks` are those round the argument, outermost first. */
function referencesInArgument(file: Document, attribute: Attribute, blocks: readonly Block[]): Reference[] {
  return entry(known(file), attribute, () => {
    const references: Reference[] = [];
    if (blocks.length === 0 || holdsNoReferences(attribute, blocks)) return references;
    const iterators = blocks.length > 1 ? iteratorsAt(attribute, blocks) : [];
    const record = (visit: Visit) => {
      const { node } = visit;
      if (node.kind !== "traversal" || node.source.kind !== "variable" || iterators.includes(node.source.name)) return;
      const referent = referentAt(visit);
      if (!referent) return;
      const { address, span, rest } = referent;
      references.push({ address, span, rest, file, node, visit, attribute, blocks });
    };
    walk(attribute.value, record);
    if (attribute.name === "depends_on") for (const quoted of quotedDependencies(attribute)) walk(quoted, record);
    return references;
  });
}

/** The references inside one top-level block. */
export function referencesInBlock(file: Document, top: Block): Reference[] {
  const found: Reference[] = [];
  const collect = (attribute: Attribute, blocks: readonly Block[]) =>
    referencesInArgument(file, attribute, blocks).forEach((reference) => found.push(reference));
  walkAttributes(top.body, collect, [top]);
  return found;
}

const NOT_IN_MODULE = /^(?:count|each|self|path|terraform|local|var)\./;
const NAME_PART = /\w/;

const referencesOfPart = memoize(({ file, block }: PlacedBlock) => referencesInBlock(file, block));
const referencesOfDefinition = memoize(({ parts }: Definition) =>
  parts.length === 1 ? referencesOfPart(parts[0]) : parts.flatMap(referencesOfPart),
);
const byAddress = memoize(({ blocks }: Module) => groupBy(blocks.flatMap(referencesOfPart), ({ address }) => address));
const byOwner = memoize(({ blocks }: Module) => groupBy(blocks.flatMap(referencesOfPart), ownerOf));
const searches = mapPer<Module, string, readonly Reference[]>();

/** Searching a module's text is far cheaper than parsing all its blocks, until it has been done this often. */
const MAX_SEARCHES = 50;

/** In the module's configuration files; `testsOf` in tests.ts has its test files. */
export function referencesTo(module: Module, address: string): readonly Reference[] {
  const searched = searches(module);
  return entry(searched, address, () => {
    if (searched.size >= MAX_SEARCHES) return byAddress(module).get(address) ?? [];
    const name = address.slice(address.lastIndexOf(".") + 1);
    const references: Reference[] = [];
    for (const { file, offsets } of placesOfName(module, name)) {
      walkAttributesAround(file.body, offsets, (attribute, blocks) => {
        for (const reference of referencesInArgument(file, attribute, blocks))
          if (reference.address === address) references.push(reference);
      });
    }
    return references;
  });
}

const places = mapPer<Module, string, { file: Document; offsets: number[] }[]>();

/** Kept, since a block and the local that replaces it have one name. */
function placesOfName(module: Module, name: string): { file: Document; offsets: number[] }[] {
  return entry(places(module), name, () =>
    module.files
      .map((file) => ({ file, offsets: offsetsOfName(file, name) }))
      .filter(({ offsets }) => offsets.length > 0),
  );
}

/** In JSON, an escape may stand right before a name. */
function offsetsOfName({ text, syntax }: Document, name: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(name); at >= 0 && at < text.length; at = text.indexOf(name, at + 1)) {
    const isInWord = name !== "" && NAME_PART.test(text.charAt(at - 1) + text.charAt(at + name.length));
    if (!isInWord || syntax === "json") offsets.push(at);
  }
  return offsets;
}

/** The references that the definition or the local at `owner` makes. */
export function referencesFrom(module: Module, owner: string): readonly Reference[] {
  if (owner.startsWith("local.")) {
    const locals = localsNamed(module, owner.slice("local.".length));
    return locals.flatMap(({ file, attribute, top }) => referencesInArgument(file, attribute, [top.block]));
  }
  const definition = module.definitions.get(owner);
  if (definition) return referencesOfDefinition(definition);
  return NOT_IN_MODULE.test(owner) ? [] : (byOwner(module).get(owner) ?? []);
}

/** The address of what makes the reference; for a block that has none, its type and labels. */
export function ownerOf({ blocks: [top], attribute }: Pick<Reference, "blocks" | "attribute">): string {
  if (!top) return attribute.name;
  if (top.type === "locals") return `local.${attribute.name}`;
  return addressOf(top) ?? [top.type, ...top.labels.map(({ value }) => value)].join(".");
}

function holdsNoReferences({ name }: Attribute, blocks: readonly Block[]): boolean {
  const [top] = blocks;
  const parent = blocks.at(-1);
  if (top?.type === "terraform") return true;
  if (parent?.type === "lifecycle") return name === "ignore_changes";
  if (parent?.type === "dynamic") return name === "iterator";
  if (parent !== top || top?.type === "locals") return false;
  if (top?.type === "variable") return name === "type";
  return name === (top?.type === "module" || top?.type === "run" ? "providers" : "provider");
}

/** The iterators of the `dynamic` blocks round an argument. A block's own `for_each` is outside its scope. */
function iteratorsAt(attribute: Attribute, blocks: readonly Block[]): string[] {
  return blocks
    .filter(({ type }) => type === "dynamic")
    .flatMap((block) => {
      if (block === blocks.at(-1) && attribute.name === "for_each") return [];
      const iterator = attributeOf(block.body, "iterator")?.value;
      return (iterator && leadingNames(iterator)[0]) ?? block.labels[0]?.value ?? [];
    });
}

/** `depends_on = ["a.b"]`, as 0.11 wrote it. */
function quotedDependencies({ value }: Attribute): Expression[] {
  if (value.kind !== "tuple") return [];
  return value.items.flatMap((item) => {
    const text = stringValue(item);
    const parsed = text === undefined ? undefined : parseLoneExpression(text);
    return parsed?.ok ? [moveSpans(parsed.root, (offset) => item.start + 1 + offset)] : [];
  });
}
