// Protocol 6: a block becomes a nested attribute with the same children.
//
//   schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{...}}
//   schema.ListNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{...}}
import { elementNamed } from "../../../../lib/go/syntax/query.ts";
import { fieldOf } from "../../../../lib/go/follow.ts";
import { hopsBetween, nameOf, withNestedLeaves, type Block, type Body, type Leaf } from "../../find/blocks.ts";
import type { Conversion } from "../block-fix.ts";
import { blockKind } from "../../find/framework.ts";
import { markComputed, type Target } from "./mark-computed.ts";
import { moveToAttributes } from "./move-entries.ts";
import { rewriteOptions } from "./validators-and-modifiers.ts";
import { retype } from "./other-uses.ts";

export function toNestedAttribute(conversion: Conversion, block: Block, target: Target): void {
  const { term, body, kind } = block;
  for (const inner of body.blocks) toNestedAttribute(conversion, inner, { state: "keep" });
  retype(conversion, term, term.hops, (name) => blockKind(name) && `${conversion.kindOf(block)}NestedAttribute`);
  markComputed(conversion, block, target);
  if (kind !== "Single") {
    retype(conversion, body.term, hopsBetween(term, body.term), (name) =>
      name === "NestedBlockObject" ? "NestedAttributeObject" : undefined,
    );
    if (conversion.isFirst("options", body.term.node)) rewriteOptions(conversion, body.term, "Single", "keep");
  }
  if (block.schema.mode === "resource") {
    for (const leaf of body.leaves.flatMap((one) => withNestedLeaves(conversion.module, one)))
      dropDefault(conversion, body, leaf);
  }
  mergeBlocks(conversion, block);
}

/** With a default on a child, the plan is never empty while the real value differs. */
function dropDefault(conversion: Conversion, body: Body, { term, entry, type }: Leaf): void {
  const value = fieldOf(conversion.module, term, "Default");
  if (!type || value.state === "zero") return;
  const element = elementNamed(term.node, "Default");
  if (!element || entry.copied)
    return conversion.refuse(
      "shared-schema",
      "A child has a default that cannot be dropped for this block alone.",
      value.node,
    );
  conversion.altered.push(...hopsBetween(body.term, body.attributeMap), ...term.hops);
  if (conversion.isFirst("default", element.node)) conversion.editor.remove(element.node);
  conversion.notes.add("The defaults of the children are dropped: they would keep the plan from being empty.");
}

function mergeBlocks(conversion: Conversion, block: Block): void {
  const { body } = block;
  const element = elementNamed(body.term.node, "Blocks");
  const hops = hopsBetween(body.term, body.blockMap);
  if (!element?.key) return;
  if (body.blockEntries.length === 0) {
    if (conversion.isFirst("merge", element.node)) conversion.editor.remove(element.node);
  } else if (body.blockEntries.some(({ copied }) => copied)) {
    conversion.refuse(
      "shared-schema",
      `The blocks within "${nameOf(block)}" are copied from another map.`,
      element.node,
    );
  } else if (!elementNamed(body.term.node, "Attributes")) {
    retype(conversion, body.blockMap, hops, () => undefined);
    if (conversion.isFirst("merge", element.node)) conversion.editor.replace(element.key, "Attributes");
  } else if (element.value === body.blockMap.node) {
    moveToAttributes(conversion, { mode: block.schema.mode, body, entries: body.blockEntries, isInner: true });
  } else
    conversion.refuse("shared-schema", `The blocks within "${nameOf(block)}" are in a map of their own.`, element.node);
}
