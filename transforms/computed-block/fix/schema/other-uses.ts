// A variable or a helper changes for all of its users or for none.
import type { GoModule } from "../../../../lib/go/module.ts";
import {
  accessChain,
  assignedTo,
  calleeName,
  callOf,
  callTo,
  selectedFrom,
  topLevelOf,
} from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { follow } from "../../../../lib/go/follow.ts";
import { termOf, type Hop, type Term } from "../../../../lib/go/terms.ts";
import { bareType, declaredType, underlying, usesOf } from "../../../../lib/go/types.ts";
import { groupBy, memoize, memoizePair } from "../../../../lib/core/memo.ts";
import type { SourceFile } from "../../../../lib/core/source.ts";
import { nameOf, type Block, type Body } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { FRAMEWORK, schemaPackage, schemaType, type Mode } from "../../find/framework.ts";
import { nilGuardOf } from "../../find/nil-guards.ts";

/** Renames a schema type in a literal and in the variables, parameters and results that its value passes through. */
export function retype(
  fix: BlockFix,
  term: Term,
  hops: readonly Hop[],
  newName: (name: string) => string | undefined,
): void {
  const { module, editor } = fix;
  const partial = hops.find((hop) => hop.partial);
  if (partial)
    return fix.refuseAt(
      "shared-schema",
      `A part of the block is taken from ${partial.holder.text}.`,
      partial.reference,
    );
  fix.altered.push(...hops);
  const own = term.state ? undefined : (term.node.field("type") ?? callOf(term.node)?.args[0]);
  for (const type of [own, ...hops.map(({ holder }) => declaredType(holder))]) {
    if (type && module.resolve(bareType(type)) && /\.\w*Block/.test(underlying(module, bareType(type)).text)) {
      fix.refuseAt("shared-schema", `${type.text} names a type of blocks, which cannot change for this one.`, type);
    }
    for (const qualified of type ? [type, ...type.descendants("qualified_type")] : []) {
      const [old, name] = [schemaType(module, qualified)?.name, qualified.field("name")];
      const renamed = old === "Block" ? "Attribute" : old && newName(old);
      if (name && renamed && fix.isFirst("retype", name)) editor.replace(name, renamed);
    }
  }
}

/** Refuses the fix if something that it alters has a use that it has not seen. */
export function checkOtherUses(fix: BlockFix): void {
  for (const hops of [fix.altered, ...[...fix.additions.values()].map((addition) => addition.hops)])
    checkUses(fix, hops);
}

function checkUses(fix: BlockFix, seen: readonly Hop[]): void {
  const { module, editor } = fix;
  for (const [holder, hops] of groupBy(seen, (hop) => hop.holder)) {
    for (const use of usesBeyondFilling(module, holder)) {
      if (hops.some(({ reference }) => reference === use)) continue;
      const value = callTo(use) ?? use;
      const selector = selectedFrom(value) === "Type" ? value.parent?.field("field") : undefined;
      const type = (declaredType(holder) ?? assignedTo(holder)?.value.field("type"))?.text ?? "";
      // The type of the value stays the same. An attribute gives it under another name than a block.
      if (selector && !type.endsWith("Object")) editor.replace(selector, "GetType");
      if (!selector)
        fix.refuseAt("shared-schema", `${holder.text} would change, and it is also used where it cannot.`, use);
    }
  }
}

/** A map may be filled by thousands of statements, and the fix for each of them asks. */
const usesBeyondFilling = memoizePair((module: GoModule, holder: GoNode) =>
  usesOf(module, holder).filter(
    (use) => selectedFrom(use) === "Type" || !fills(use) || topLevelOf(use) !== topLevelOf(holder),
  ),
);

/** Whether a use assigns to a variable or to a part of it. */
function fills(use: GoNode): boolean {
  const call = use.parent?.parent;
  const isTarget = /^(Copy|delete)$/.test(calleeName(call) ?? "") && callOf(call)?.args[0] === use;
  return isTarget || assignedTo(accessChain(use)) !== undefined;
}

/**
 * Other code may take the `Attributes` or the `Blocks` of the schema that holds a block. Moving the block from one to the
 * other is harmless only to code that takes both. Tells whether there is such code.
 */
export function checkMapUsers(fix: BlockFix, site: Block): boolean {
  const { module } = fix;
  // What is looked up by its key is among the lookups.
  const whole = mapsTakenFromBody(module, site.container).filter(({ parent }) => parent?.type !== "index_expression");
  for (const group of groupBy(whole, topLevelOf).values()) {
    if (new Set(group.map((selector) => selector.field("field")?.text)).size === 2) continue;
    fix.refuseAt(
      "shared-schema",
      `Other code takes only ${group[0]?.text}, which "${nameOf(site)}" would enter or leave.`,
      group[0],
    );
  }
  return whole.length > 0;
}

/** The selectors by which other code takes the `Attributes` or the `Blocks` of a body. */
const mapsTakenFromBody = memoizePair((module: GoModule, container: Body): GoNode[] => {
  const own = [...container.term.changes, ...container.blockMap.changes].map(({ statement }) => statement);
  const declaration = topLevelOf(container.term.node)
    .fields("name")
    .filter(({ text, parent }) => text !== "Schema" || parent?.type !== "method_declaration");
  return [...new Set([...declaration, ...container.term.hops.map(({ holder }) => holder)])]
    .flatMap((holder) => valuesOf(module, holder).flatMap(mapsTakenFrom))
    .filter((selector) => !own.some((statement) => (nilGuardOf(statement) ?? statement).contains(selector)));
});

/** The expressions that give a holder's schema or block. Of a `Schema` method's response, that is `resp.Schema`. */
function valuesOf(module: GoModule, holder: GoNode): GoNode[] {
  const uses = usesOf(module, holder);
  if (holder.parent?.type !== "parameter_declaration") return uses.map((use) => callTo(use) ?? use);
  // A function that is handed one of the maps is followed, and what it does is among the schema's changes.
  const isHandedOn = (schema: GoNode) => /^(argument_list|range_clause)$/.test(schema.parent?.parent?.type ?? "");
  return uses.flatMap((use) =>
    use.parent && selectedFrom(use) === "Schema" && !isHandedOn(use.parent) ? use.parent : [],
  );
}

/** The selectors of `Attributes` and `Blocks` on a value, also by way of a local variable that is given it. */
function mapsTakenFrom(value: GoNode): GoNode[] {
  const selector = selectedFrom(value) === "NestedObject" ? value.parent : value;
  if (selector?.parent && /^(Attributes|Blocks)$/.test(selectedFrom(selector) ?? "")) return [selector.parent];
  const variable = value.parent?.role === "right" ? value.parent.parent?.field("left")?.children[0] : undefined;
  if (variable?.type !== "identifier") return [];
  return topLevelOf(value)
    .named(variable.text)
    .flatMap((use) =>
      use.parent && use.start > value.end && /^(Attributes|Blocks)$/.test(selectedFrom(use) ?? "") ? use.parent : [],
    );
}

const addsBlocks = memoize(
  ({ text }: SourceFile) => text.includes("Blocks") && /\.Blocks\[.*\]\s*=[^=]|Copy\([\w.]*\.Blocks,/.test(text),
);

const modesThatGainBlocks = memoize((module: GoModule) =>
  module
    .sources()
    .filter(addsBlocks)
    .flatMap((file) => module.treeOf(file)?.search(/(?<=\.)Blocks[[,]/g) ?? [])
    .flatMap(({ type, parent }) => (type === "field_identifier" && parent ? parent : []))
    .filter((map) => assignedTo(accessChain(map)) ?? callOf(map.parent?.parent)?.callee.text.endsWith("Copy"))
    .filter((map) => follow(module, termOf(map.field("operand") ?? map)).node.type !== "composite_literal")
    .flatMap((map) => module.importsOf(map.root).map(({ path }) => path)),
);

/** Whether code that takes any schema adds blocks to it, which panics on a nil map. */
export function mayGainBlocks(module: GoModule, mode: Mode): boolean {
  return modesThatGainBlocks(module).some((path) => path === `${FRAMEWORK}/${mode}` || path === schemaPackage(mode));
}
