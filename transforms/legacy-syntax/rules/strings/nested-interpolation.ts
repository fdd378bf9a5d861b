// `"${f(${a})}"`.
import { replace } from "../../../../lib/core/source.ts";
import { keepsParentheses } from "../../../../lib/hcl/edit/layout.ts";
import { expressionsAt, type FileIndex } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

export function* nestedInterpolation(index: FileIndex) {
  const { file } = index;
  for (const node of expressionsAt(index, "nested-interpolation")) {
    if (node.kind !== "parentheses") continue;
    const { start, end } = node;
    const [opener, closer] = keepsParentheses(file.text, node) ? ["(", ")"] : ["", ""];
    const edits = [replace(file, { start, end: start + 2 }, opener), replace(file, { start: end - 1, end }, closer)];
    yield rejected(node, (fix) => fix.rewrite("legacy-string", "`${` is not allowed inside an interpolation.", edits));
  }
}
