// What goes when blocks, arguments and items are deleted from JSON syntax.
import { findNodeAtOffset, type Node } from "jsonc-parser";
import { memoize } from "../memo.ts";
import type { Span } from "../source.ts";
import type { Block } from "./ast.ts";
import type { Document } from "./document.ts";
import { parseJson } from "./json-parser.ts";
import type { Removable } from "./removal.ts";

export const jsonTreeOf = memoize(({ text }: Document) => parseJson(text));

/** The spans may overlap. */
export function jsonSpans(file: Document, items: readonly Removable[]): Span[] {
  const root = jsonTreeOf(file);
  const doomed = new Set<Node>();
  for (const item of items) {
    const found = findNodeAtOffset(root, item.start);
    const node = found?.parent?.type === "property" ? found.parent : found;
    if (node) doomed.add(node);
    if (node && "kind" in item && item.kind === "block") addEmptiedLabels(node, item, doomed);
  }
  return [...new Set(Array.from(doomed, ({ parent }) => parent))].flatMap((parent) => {
    const siblings = parent?.children ?? [];
    const lastKept = siblings.findLast((sibling) => !doomed.has(sibling));
    if (!lastKept) return parent ? [{ start: parent.offset + 1, end: parent.offset + parent.length - 1 }] : [];
    return siblings.flatMap((node, index) => {
      if (!doomed.has(node)) return [];
      return node.offset < lastKept.offset
        ? { start: node.offset, end: siblings[index + 1]?.offset ?? node.offset }
        : { start: lastKept.offset + lastKept.length, end: node.offset + node.length };
    });
  });
}

/** Terraform rejects `"data": { "template_file": {} }`, so the levels of labels go with their last block. */
function addEmptiedLabels(node: Node, block: Block, doomed: Set<Node>): void {
  const holdsType = ({ offset, length }: Node) => offset < block.typeEnd && block.typeEnd <= offset + length;
  for (let at = node; !holdsType(at) && at.parent && !at.parent.children?.findLast((child) => !doomed.has(child));) {
    at = at.parent.parent?.type === "property" ? at.parent.parent : at.parent;
    doomed.add(at);
  }
}
