// Code that looks a block up for its type looks the attribute up instead. Any other lookup holds the block back.
//
//   req.Plan.Schema.GetBlocks()["items"].(schema.ListNestedBlock).NestedObject.Type()
//   req.Plan.Schema.GetAttributes()["items"].(schema.ListNestedAttribute).NestedObject.Type()
import { stringValue } from "../../../../lib/go/follow.ts";
import { termOf } from "../../../../lib/go/terms.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { assignedTo, callOf, callTo, elementNamed, nameNodeOf, selectedFrom } from "../../../../lib/go/syntax/query.ts";
import { nameOf, subtree, type Block } from "../../find/blocks.ts";
import { schemaPackage, schemaType, valueName } from "../../find/framework.ts";
import { childLookupOf } from "../../find/child-lookups.ts";
import { lookupsOf, type Lookup } from "../../find/lookups.ts";
import { holds } from "../../find/schema-origins.ts";
import type { BlockFix } from "../block-fix.ts";

export function rewriteLookups(fix: BlockFix): void {
  const blocks = fix.sites.flatMap(subtree);
  if (fix.style === "typed") for (const site of fix.sites) checkChildLookups(fix, site);
  for (const block of blocks) {
    for (const lookup of lookupsOf(fix.module, block)) {
      // What holds an inner block is found by a lookup that counts already, or is among the uses of a variable.
      if (!fix.sites.includes(block) && (lookup.key === undefined || lookup.origins.every(({ path }) => !path)))
        continue;
      const canChange = fix.style === "nested" || fix.sites.includes(block);
      if (canChange && findsOnly(lookup, blocks) && rewrite(fix, lookup, block)) continue;
      const what =
        lookup.key === undefined
          ? `goes through the blocks, which "${nameOf(block)}" would leave`
          : `looks "${nameOf(block)}" up among the blocks`;
      fix.refuseAt("block-looked-up", `Other code ${what}.`, lookup.use);
    }
  }
}

function checkChildLookups(fix: BlockFix, site: Block): void {
  const found = childLookupOf(fix.module, site);
  const child = `the schema for a child of "${nameOf(site)}", which a typed attribute does not have.`;
  if (found?.isSure) fix.refuseAt("block-looked-up", `Other code asks ${child}`, found.call);
  else if (found) fix.doubt(`Check that other code does not ask ${child}`, found.call);
}

/** Whether a lookup is always given one of the blocks. */
function findsOnly({ key, hasOneKey, origins }: Lookup, blocks: readonly Block[]): boolean {
  const named = key !== undefined && hasOneKey ? blocks.filter(({ entry }) => entry.key === key) : [];
  return (
    new Set(named.map(({ kind }) => kind)).size === 1 &&
    origins.every((origin) => named.some((block) => holds(origin, block) === "yes"))
  );
}

/** Tells whether the lookup has one of the forms that can be rewritten. */
function rewrite(fix: BlockFix, { map, use }: Lookup, block: Block): boolean {
  const { editor, module, style } = fix;
  if (use.field("operand") !== map || fix.lists.has(block.term.node)) return false;
  const assertion = use.parent?.type === "type_assertion_expression" ? use.parent : undefined;
  const asserted = assertion?.field("type");
  if (asserted && schemaType(module, asserted)?.name !== `${block.kind}NestedBlock`) return false;
  const value = assertion ?? use;
  const object = selected(value, /^(Get)?NestedObject$/);
  const [ownType, objectType] = [selected(value, /^Type$/), object && selected(object, /^Type$/)];
  const children = selected(object ?? value, /^(Get)?(Attributes|Blocks)$/);
  const type = style === "nested" ? `${block.kind}NestedAttribute` : `${valueName(block.kind)}Attribute`;
  const typeName = () => editor.qualify(use, schemaPackage(block.schema.mode), type);

  if (ownType) editor.replace(nameIn(ownType), "GetType");
  else if (style === "nested" && (objectType ?? readsChild(fix, block, children))) {
    if (!asserted) editor.insert(use, use.end, `.(${typeName()})`);
  } else if (objectType && block.kind !== "Single" && !elementNamed(block.term.node, "CustomType")) {
    editor.replace(use, `${asserted ? "" : `.(${typeName()})`}.ElementType`, { start: value.end, end: objectType.end });
  } else return false;
  if (asserted) editor.replace(nameNodeOf(asserted), type);
  editor.replace(nameIn(map), nameIn(map).text.replace("Blocks", "Attributes"));
  return true;
}

/** Whether one child is asked for its type, or is an inner block, whose own lookup is rewritten or refused. */
function readsChild({ module }: BlockFix, { body }: Block, children: GoNode | undefined): boolean {
  const [child, index] = [children?.parent, children?.parent?.field("index")];
  if (!children || !child || !index || assignedTo(child)) return false;
  if (nameIn(children).text.endsWith("Attributes")) return selectedFrom(child) === "GetType";
  const key = stringValue(module, termOf(index));
  return key !== undefined && body.blocks.some(({ entry }) => entry.key === key);
}

/** `value.Name` or `value.Name()`, if that is what `value` stands in. */
function selected(value: GoNode, name: RegExp): GoNode | undefined {
  return value.parent && name.test(selectedFrom(value) ?? "") ? (callTo(value.parent) ?? value.parent) : undefined;
}

function nameIn(selection: GoNode): GoNode {
  return nameNodeOf(callOf(selection)?.callee ?? selection);
}
