// Code that finds blocks in a schema at run time. It still compiles once a block has left `Blocks`, and then panics.
//
//   req.Config.Schema.GetBlocks()["items"].(schema.ListNestedBlock).NestedObject.Type()
import { groupBy, memoize, memoizePair } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { stringValue } from "../../../lib/go/follow.ts";
import { directoryOf, type GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { assignedTo, callOf, callTo, signatureOf, topLevelOf } from "../../../lib/go/syntax/query.ts";
import { codeOf } from "../../../lib/go/syntax/text.ts";
import { termOf } from "../../../lib/go/terms.ts";
import { functionOf, selectedField } from "../../../lib/go/types.ts";
import type { Block } from "./blocks.ts";
import { holderOfBlocks, holds, originsOf, valuesOf, type Origin } from "./schema-origins.ts";

export interface Lookup {
  /** `x.Blocks` or `x.GetBlocks()`. */
  readonly map: GoNode;
  /** The index expression, or any other use of that map. */
  readonly use: GoNode;
  /** Undefined if it may be any. */
  readonly key: string | undefined;
  /** Whether it never has another key. */
  readonly hasOneKey: boolean;
  readonly origins: readonly Origin[];
}

const SELECTOR = /(?:Get)?Blocks\b(?<=\.\s*(?:Get)?Blocks)/g;

const selectsBlocks = memoize(
  (file: SourceFile) => file.text.search(SELECTOR) >= 0 && codeOf(file).search(SELECTOR) >= 0,
);

/** The lookups that may be given a block. Of those in tests, only the ones beside the schema that name it count. */
export function lookupsOf(module: GoModule, block: Block): Lookup[] {
  const { key } = block.entry;
  const withKey = (index: ReadonlyMap<string | undefined, Lookup[]>) =>
    key === undefined ? [...index.values()].flat() : [...(index.get(key) ?? []), ...(index.get(undefined) ?? [])];
  const inTests = withKey(lookupsIn(module, module.tests(directoryOf(block.schema.at)))).filter(
    (lookup) => lookup.key !== undefined,
  );
  // Two keys that are both unknown, or one that is, are too little to take any map for a schema's.
  const counts = (lookup: Lookup, { isSchema }: Origin) => isSchema || (key !== undefined && lookup.key === key);
  return [...withKey(lookupsIn(module, module.sources())), ...inTests].filter((lookup) =>
    lookup.origins.some((origin) => counts(lookup, origin) && holds(origin, block) !== "no"),
  );
}

const lookupsIn = memoizePair((module: GoModule, files: readonly SourceFile[]) =>
  groupBy(
    files
      .filter(selectsBlocks)
      .flatMap((file) => module.treeOf(file)?.search(SELECTOR) ?? [])
      .flatMap(({ type, parent }) => (type === "field_identifier" && parent ? lookupsThrough(module, parent) : [])),
    ({ key }) => key,
  ),
);

function lookupsThrough(module: GoModule, selector: GoNode): Lookup[] {
  const map = callTo(selector) ?? selector;
  const holder = holderOfBlocks(map);
  if (!holder || module.qualifiedName(selector)) return [];
  const reads = readsOf(module, map, holder, new Set()).filter((use) => !takesAttributesToo(module, holder, use));
  if (reads.length === 0 || selectedField(module, selector) || functionOf(module, selector)) return [];
  const origins = originsOf(module, holder);
  return reads.flatMap((use) => {
    const index = keyOf(use);
    const keys = new Set(index ? possibleKeys(module, index, new Set()) : [undefined]);
    return [...keys].map((key) => ({ map, use, key, hasOneKey: keys.size === 1, origins }));
  });
}

function keyOf(use: GoNode): GoNode | undefined {
  return callOf(use)?.callee.text === "delete" ? callOf(use)?.args[1] : use.field("index");
}

/** The uses of a map that depend on what it holds, also by way of variables, parameters and copies. */
function readsOf(module: GoModule, map: GoNode, holder: GoNode, seen: Set<GoNode>): GoNode[] {
  const { parent } = map;
  const through = (target: GoNode | undefined): GoNode[] => {
    // It goes back where it came from.
    if (holderOfBlocks(target)?.text === holder.text) return [];
    const variable = target && module.resolve(target);
    if (!variable) return [map];
    if (seen.size === seen.add(variable).size) return [];
    return module.references(variable).flatMap((use) => readsOf(module, use, holder, seen));
  };
  if (!parent || assignedTo(map) || parent.type === "binary_expression") return [];
  if (parent.type === "parenthesized_expression") return readsOf(module, parent, holder, seen);
  if (parent.type === "index_expression") return assignedTo(parent) ? [] : [parent];
  if (parent.type === "range_clause") return copyTarget(parent) ? through(copyTarget(parent)) : [parent];
  if (parent.type === "expression_list" && /^(right|value)$/.test(parent.role ?? "")) {
    const targets = parent.parent?.field("left")?.children ?? parent.parent?.fields("name");
    return through(targets?.[parent.children.indexOf(map)]);
  }
  const outer = parent.type === "argument_list" ? parent.parent : undefined;
  const call = callOf(outer);
  if (!outer || !call) return [map];
  const library = module.qualifiedName(call.callee);
  const name = library && /(^|\/)maps$/.test(library.package) ? `maps.${library.name}` : call.callee.text;
  if (name === "delete") return [outer];
  if (name === "len") return [];
  if (name === "maps.Clone") return readsOf(module, outer, holder, seen);
  if (name === "maps.Copy") return call.args[0] === map ? [] : through(call.args[0]);
  const fn = functionOf(module, call.callee);
  return through(fn && signatureOf(fn, "parameters")[call.args.indexOf(map)]?.name);
}

/** `target` of `for k, v := range source { target[k] = v }`. */
function copyTarget(range: GoNode): GoNode | undefined {
  const [key, value] = range.field("left")?.children ?? [];
  const [only, second] = range.parent?.field("body")?.children[0]?.children ?? [];
  const element = second ? undefined : only?.field("left")?.children[0];
  const isCopy =
    element && element.field("index")?.text === key?.text && assignedTo(element)?.value.text === value?.text;
  return isCopy ? element.field("operand") : undefined;
}

/** Code that does with the attributes of a schema what it does with the blocks finds the block in its new place. */
function takesAttributesToo(module: GoModule, holder: GoNode, use: GoNode): boolean {
  const name = use.type === "range_clause" ? use.field("left")?.children[0] : undefined;
  const isCompared = ({ parent }: GoNode) =>
    /^[=!]=$/.test(parent?.operator ?? "") || parent?.type === "expression_switch_statement";
  if (name && module.references(name).some(isCompared)) return false;
  return (attributeMapsIn(topLevelOf(holder)).get(holder.text) ?? []).some((map) => {
    const index = map.role === "operand" ? map.parent?.field("index") : undefined;
    return !assignedTo(index?.parent ?? map) && index?.text === keyOf(use)?.text && !(index && isAsserted(use));
  });
}

/** Whether a value is asserted to have a type, with a panic if it has not. */
function isAsserted({ parent }: GoNode): boolean {
  return parent?.type === "type_assertion_expression" && parent.parent?.parent?.field("left")?.children.length !== 2;
}

/** Each `x.Attributes` and `x.GetAttributes()` of a declaration, by `x`. */
const attributeMapsIn = memoize((declaration: GoNode) =>
  groupBy(
    declaration
      .search(/\b(?:Get)?Attributes\b/g)
      .flatMap(({ type, parent }) => (type === "field_identifier" && parent ? (callTo(parent) ?? parent) : [])),
    (map) => (callOf(map)?.callee ?? map).field("operand")?.text,
  ),
);

function possibleKeys(module: GoModule, key: GoNode, seen: Set<GoNode>): (string | undefined)[] {
  const known = stringValue(module, termOf(key));
  const variable = known === undefined ? module.resolve(key) : undefined;
  if (!variable) return [known];
  if (seen.size === seen.add(variable).size) return [];
  const { values, isComplete } = valuesOf(module, variable);
  const isExtended = module.references(variable).some((use) => use.parent?.parent?.operator === "+=");
  return isComplete && !isExtended ? values.flatMap((value) => possibleKeys(module, value, seen)) : [undefined];
}
