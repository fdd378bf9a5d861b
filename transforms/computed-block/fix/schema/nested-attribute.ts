// Protocol 6: a block becomes a nested attribute with the same children.
//
//   schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{...}}
//   schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{...}}
import { elementNamed } from "../../../../lib/go/syntax/query.ts";
import { fieldOf } from "../../../../lib/go/follow.ts";
import { hopsBetween, nameOf, withNestedAttributes, type Block, type Body, type Attribute } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { blockKind } from "../../find/framework.ts";
import { markComputed, type Target } from "./mark-computed.ts";
import { moveToAttributes, sharersOf } from "./move-entries.ts";
import { rewriteOptions } from "./validators-and-modifiers.ts";
import { retype } from "./other-uses.ts";

export function toNestedAttribute(fix: BlockFix, block: Block, target: Target): void {
  const { term, body, kind } = block;
  for (const inner of body.blocks) toNestedAttribute(fix, inner, { state: "keep" });
  retype(fix, term, term.hops, (name) => blockKind(name) && `${fix.kindOf(block)}NestedAttribute`);
  markComputed(fix, block, target);
  if (kind !== "Single") {
    retype(fix, body.term, hopsBetween(term, body.term), (name) =>
      name === "NestedBlockObject" ? "NestedAttributeObject" : undefined,
    );
    if (fix.isFirst("options", body.term.node)) rewriteOptions(fix, body.term, "Single", "keep");
  }
  if (block.schema.mode === "resource") {
    for (const attribute of body.attributes.flatMap((one) => withNestedAttributes(fix.module, one)))
      dropDefault(fix, body, attribute);
  }
  mergeBlocks(fix, block);
}

/** With a default on a child, the plan is never empty while the real value differs. */
function dropDefault(fix: BlockFix, body: Body, { term, entry, type }: Attribute): void {
  const value = fieldOf(fix.module, term, "Default");
  if (!type || value.state === "zero") return;
  const element = elementNamed(term.node, "Default");
  if (!element || entry.copied)
    return fix.refuseAt(
      "shared-schema",
      "A child has a default that cannot be dropped for this block alone.",
      value.node,
    );
  fix.altered.push(...hopsBetween(body.term, body.attributeMap), ...term.hops);
  if (fix.isFirst("default", element.node)) fix.editor.remove(element.node);
  fix.note("The defaults of the children are dropped: they would keep the plan from being empty.");
}

function mergeBlocks(fix: BlockFix, block: Block): void {
  const { body } = block;
  const element = elementNamed(body.term.node, "Blocks");
  const hops = hopsBetween(body.term, body.blockMap);
  if (!element?.key) return;
  if (body.blockEntries.length === 0) {
    if (fix.isFirst("merge", element.node)) fix.editor.remove(element.node);
  } else if (body.blockEntries.some(({ copied }) => copied)) {
    fix.refuseAt("shared-schema", `The blocks within "${nameOf(block)}" are copied from another map.`, element.node);
  } else if (sharersOf(fix, body).every((one) => takesMapAsItIs(fix, one))) {
    retype(fix, body.blockMap, hops, () => undefined);
    if (fix.isFirst("merge", element.node)) fix.editor.replace(element.key, "Attributes");
  } else {
    fix.altered.push(...hops);
    moveToAttributes(fix, { mode: block.schema.mode, body, entries: body.blockEntries, outer: block });
  }
}

/** Whether a body is that of a converted block with no attributes, whose blocks simply become its attributes. */
function takesMapAsItIs({ sites }: BlockFix, body: Body): boolean {
  return !elementNamed(body.term.node, "Attributes") && !sites.some(({ container }) => container === body);
}
