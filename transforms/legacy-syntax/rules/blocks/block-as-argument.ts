// `vars { … }`, which can only be `vars = { … }`.
import { memoize } from "../../../../lib/core/memo.ts";
import { countWhile, lineEndAt, replace, textOf } from "../../../../lib/core/source.ts";
import type { Block, Body, BodyItem } from "../../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../../lib/hcl/syntax/document.ts";
import { blocksOf } from "../../../../lib/hcl/syntax/query.ts";
import { isName, matchAt } from "../../../../lib/hcl/syntax/scanner.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { isCollection, isRepeated, itemsByName, nameOfItem, nameSpan, schemaPlaceOf } from "../../find/items.ts";
import { rejected } from "../../find/rule.ts";
import { objectEdits } from "../../fix/edits.ts";
import type { SyntaxFix } from "../../fix/syntax-fix.ts";

export function* blockAsArgument({ file, misfits }: FileIndex) {
  for (const { node, blocks } of misfits) {
    if (node.kind !== "block") continue;
    yield rejected(nameSpan(node), (fix, { schemas }) => {
      const place = schemaPlaceOf(node, blocks);
      const stray = node.body.items.map(nameOfItem).find((name) => !isName(name));
      // As an argument it would only be made a block again.
      if (stray === undefined || !place || schemas.kindOf(...place) !== "block")
        return toArgument(fix, file, node, blocks);
      const help = "Correct the name, or remove it.";
      fix.refuse("no-modern-form", `\`${node.type}\` is a block, which cannot hold the name \`${stray}\`.`, { help });
    });
  }
}

export function toArgument(fix: SyntaxFix, file: Document, node: Block, blocks: readonly Block[]): void {
  const lead = `\`${node.type}\` can only be an argument`;
  const twin = isRepeated(node, blocks) && schemaPlaceOf(node, blocks) ? adjacentTwin(node, blocks) : undefined;
  if (twin && canMerge(itemsByName(blocks.at(-1)?.body ?? file.body).get(node.type) ?? [])) {
    const end =
      node.start +
      textOf(file, node)
        .slice(0, -1)
        .replace(/(?<=\n)[ \t]*$/, "").length;
    const start = twin.body.start + 1 + (matchAt(LINE_END, file.text, twin.body.start + 1)?.length ?? 0);
    return fix.rewrite(
      "legacy-block",
      `${lead}, and 0.11 merged its blocks.`,
      replace(file, { start: end, end: start }, file.text[end - 1] === "\n" ? "" : lineEndAt(file.text, end)),
    );
  }
  if (isRepeated(node, blocks, file.body) || someBody(node.body, joinsValues))
    return fix.refuse("repeated-definition", `${lead}, but it or one of its keys is set more than once.`);
  if (someBody(node.body, hasLabels)) {
    const help = 'Write `a "b" { … }` as `a = { b = { … } }`, and put `=` before the outer brace.';
    return fix.refuse("no-modern-form", `${lead}, but it holds a block with labels.`, { help });
  }
  fix.rewrite("legacy-block", `${lead}, so it needs \`=\`.`, objectEdits(file, node));
}

const LINE_END = /[ \t]*\r?\n/y;

function adjacentTwin(node: Block, blocks: readonly Block[]): Block | undefined {
  const items = blocks.at(-1)?.body.items ?? [];
  const next = items[countWhile(items, ({ start }) => start <= node.start)];
  return next?.kind === "block" && next.type === node.type && next.labels.length === 0 ? next : undefined;
}

/** Blocks are merged only if the result can then become an argument. */
const canMerge = memoize((twins: readonly BodyItem[]) => {
  const items = twins.flatMap((twin) => (twin.kind === "block" ? twin.body.items : []));
  return !someBody({ items, start: 0, end: 0 }, (body) => joinsValues(body) || hasLabels(body));
});

function hasLabels(body: Body): boolean {
  return blocksOf(body).some(({ labels }) => labels.length > 0);
}

function someBody(body: Body, test: (body: Body) => boolean): boolean {
  return test(body) || blocksOf(body).some((block) => someBody(block.body, test));
}

/** Of a repeated key an object keeps the last value, as 0.11 did unless the values were lists or maps. */
function joinsValues(body: Body): boolean {
  return [...itemsByName(body).values()].some((twins) => twins.length > 1 && twins.some(isCollection));
}
