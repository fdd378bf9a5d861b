// What goes when blocks, arguments and items are deleted from JSON syntax.
import type { Node } from "jsonc-parser";
import { groupBy, memoize } from "../../core/memo.ts";
import { countWhile, type Span } from "../../core/source.ts";
import type { Block } from "../syntax/ast.ts";
import type { Document } from "../syntax/document.ts";
import { parseJson } from "../syntax/json-parser.ts";
import type { Removable } from "./removal.ts";

const jsonTreeOf = memoize(({ text }: Document) => parseJson(text));

/** The first of the children that start after an offset. */
function indexAfter({ children = [] }: Node, offset: number): number {
  return countWhile(children, (child) => child.offset <= offset);
}

/** The innermost node there. The library's own search is linear, and a file may have thousands of blocks. */
export function jsonNodeAt(file: Document, offset: number, node = jsonTreeOf(file)): Node {
  const child = node.children?.[indexAfter(node, offset) - 1];
  return child && offset < child.offset + child.length ? jsonNodeAt(file, offset, child) : node;
}

/** The spans may overlap. */
export function jsonSpans(file: Document, items: readonly Removable[]): Span[] {
  const doomed = new Set<Node>();
  for (const item of items) {
    const found = jsonNodeAt(file, item.start);
    const node = found.parent?.type === "property" ? found.parent : found;
    doomed.add(node);
    if ("kind" in item && item.kind === "block") addEmptiedLabels(node, item, doomed);
  }
  return [...groupBy(doomed, ({ parent }) => parent)].flatMap(([parent, nodes]) => {
    if (!parent) return [];
    const lastKept = parent.children?.findLast((sibling) => !doomed.has(sibling));
    if (!lastKept) return { start: parent.offset + 1, end: parent.offset + parent.length - 1 };
    return nodes.map(({ offset, length }) =>
      offset < lastKept.offset
        ? { start: offset, end: parent.children?.[indexAfter(parent, offset)]?.offset ?? offset }
        : { start: lastKept.offset + lastKept.length, end: offset + length },
    );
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
