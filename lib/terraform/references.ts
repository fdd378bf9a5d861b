// Where a module's expressions refer to its variables, locals, resources and calls.
import type { Attribute, Block, Expression, Step, Traversal } from "../hcl/syntax/ast.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { parseLoneExpression } from "../hcl/syntax/parser.ts";
import { attributeOf, leadingNames, stepName, stringValue } from "../hcl/syntax/query.ts";
import { binderOf, moveSpans, type Visit, walk, walkAttributes } from "../hcl/syntax/walk.ts";
import { groupBy, memoize, memoizePair } from "../core/memo.ts";
import type { Span } from "../core/source.ts";
import { addressOf, type Module } from "./module.ts";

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

/** The references inside one top-level block. */
export const referencesInBlock = memoizePair((file: Document, top: Block): readonly Reference[] => {
  const references: Reference[] = [];
  const collect = (attribute: Attribute, blocks: readonly Block[]) => {
    if (holdsNoReferences(attribute, blocks)) return;
    const iterators = iteratorsAt(attribute, blocks);
    const record = (visit: Visit) => {
      const { node } = visit;
      if (node.kind !== "traversal" || node.source.kind !== "variable" || iterators.includes(node.source.name)) return;
      const referent = referentAt(visit);
      if (!referent) return;
      const { address, span, rest } = referent;
      references.push({ file, node, visit, attribute, blocks, address, span, rest });
    };
    if (namesProviders(attribute, blocks)) for (const key of instanceKeysIn(attribute.value)) walk(key, record);
    else walk(attribute.value, record);
    if (attribute.name === "depends_on") for (const quoted of quotedDependencies(attribute)) walk(quoted, record);
  };
  walkAttributes(top.body, collect, [top]);
  return references;
});

export function referencesIn({ blocks }: Pick<Module, "blocks">): Reference[] {
  const references: Reference[] = [];
  for (const { file, block } of blocks) for (const one of referencesInBlock(file, block)) references.push(one);
  return references;
}

const byAddress = memoize((module: Module) => groupBy(referencesIn(module), ({ address }) => address));
const byOwner = memoize((module: Module) => groupBy(referencesIn(module), ownerOf));

/** In the module's configuration files; `testsOf` in tests.ts has its test files. */
export function referencesTo(module: Module, address: string): readonly Reference[] {
  return byAddress(module).get(address) ?? [];
}

/** The references that the definition or the local at `owner` makes. */
export function referencesFrom(module: Module, owner: string): readonly Reference[] {
  const definition = module.definitions.get(owner);
  return definition ? referencesIn({ blocks: definition.parts }) : (byOwner(module).get(owner) ?? []);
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
  if (parent?.type === "required_providers") return true;
  if (parent?.type === "lifecycle") return name === "ignore_changes";
  if (parent?.type === "dynamic") return name === "iterator";
  return parent === top && top?.type === "variable" && name === "type";
}

const PROVIDER_USERS = new Set(["resource", "data", "ephemeral", "action", "list", "import"]);

function namesProviders({ name }: Attribute, [top, inner]: readonly Block[]): boolean {
  if (!top || inner) return false;
  return name === "providers"
    ? ["module", "run"].includes(top.type)
    : name === "provider" && PROVIDER_USERS.has(top.type);
}

/** OpenTofu picks an instance of a provider with any expression, as in `aws.by_region[local.region]`. */
function instanceKeysIn(node: Expression): Expression[] {
  if (node.kind === "object") return node.items.flatMap(({ value }) => instanceKeysIn(value));
  return node.kind === "traversal" ? node.steps.flatMap((step) => (step.kind === "index" ? step.key : [])) : [];
}

/** The iterators of the `dynamic` blocks round an argument. A block's own `for_each` is outside its scope. */
function iteratorsAt(attribute: Attribute, blocks: readonly Block[]): string[] {
  return blocks
    .filter((block) => block.type === "dynamic" && (block !== blocks.at(-1) || attribute.name !== "for_each"))
    .map(({ body, labels }) => {
      const iterator = attributeOf(body, "iterator")?.value;
      return (iterator && leadingNames(iterator)[0]) ?? labels[0]?.value ?? "";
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
