// `vars { … }`, which can only be `vars = { … }`.
import type { Body } from "../../../../lib/hcl/syntax/ast.ts";
import { blocksOf } from "../../../../lib/hcl/syntax/query.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { isCollection, isRepeated, itemsByName, nameSpan } from "../../find/items.ts";
import { rejected } from "../../find/rule.ts";
import { objectEdits } from "../../fix/edits.ts";

export function* blockAsArgument({ file, misfits }: FileIndex) {
  for (const { node, blocks } of misfits) {
    if (node.kind !== "block") continue;
    yield rejected(nameSpan(node), (fix) => {
      const lead = `\`${node.type}\` can only be an argument`;
      if (isRepeated(node, blocks) || someBody(node.body, joinsValues))
        return fix.refuse("repeated-definition", `${lead}, but it or one of its keys is set more than once.`);
      if (someBody(node.body, (body) => blocksOf(body).some(({ labels }) => labels.length > 0))) {
        const help = 'Write `a "b" { … }` as `a = { b = { … } }`, and put `=` before the outer brace.';
        return fix.refuse("no-modern-form", `${lead}, but it holds a block with labels.`, { help });
      }
      fix.rewrite("legacy-block", `${lead}, so it needs \`=\`.`, objectEdits(file, node));
    });
  }
}

function someBody(body: Body, test: (body: Body) => boolean): boolean {
  return test(body) || blocksOf(body).some((block) => someBody(block.body, test));
}

/** Of a repeated key an object keeps the last value, as 0.11 did unless the values were lists or maps. */
function joinsValues(body: Body): boolean {
  return [...itemsByName(body).values()].some((twins) => twins.length > 1 && twins.some(isCollection));
}
