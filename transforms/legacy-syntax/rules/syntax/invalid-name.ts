// The name of an argument or a block that is in quotes, or is no name at all.
import { replace } from "../../../../lib/core/source.ts";
import { isName } from "../../../../lib/hcl/syntax/scanner.ts";
import { type FileIndex, formsOf } from "../../find/file-index.ts";
import { nameOfItem, nameSpan } from "../../find/items.ts";
import { rejected } from "../../find/rule.ts";
import { refuseName } from "../../fix/edits.ts";

export function* invalidName({ file, blocks, attributes }: FileIndex) {
  if (formsOf(file, "invalid-name").length === 0) return;
  for (const { node } of [...blocks, ...attributes]) {
    const [name, span] = [nameOfItem(node), nameSpan(node)];
    if (isName(name) && file.text[span.start] !== '"') continue;
    yield rejected(span, (fix) => {
      if (!isName(name)) return refuseName(fix, name);
      fix.rewrite("legacy-name", `The name \`${name}\` cannot be in quotes.`, replace(file, span, name));
    });
  }
}
