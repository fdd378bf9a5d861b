// `"${f(\"a\")}"`.
import { replace, textOf } from "../../../../lib/core/source.ts";
import { expressionsAt, type FileIndex } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

export function* escapedQuotes(index: FileIndex) {
  const { file } = index;
  for (const node of expressionsAt(index, "escaped-quotes")) {
    if (node.kind !== "template") continue;
    yield rejected(node, (fix) => {
      const message = "Quotes inside an interpolation take no backslash.";
      if (node.parts.some((part) => part.kind === "text" && textOf(file, part).includes("\\"))) {
        const help = "Remove those backslashes, and check the other escapes: they may be doubled too.";
        return fix.refuse("no-modern-form", message, { help });
      }
      const edits = [node.start, node.end - 2].map((start) => replace(file, { start, end: start + 1 }, ""));
      fix.rewrite("legacy-string", message, edits);
    });
  }
}
