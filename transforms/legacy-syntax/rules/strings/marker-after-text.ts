// A heredoc whose marker ends a line of text.
import { indentAt, insert, lineEndAt, replace, textOf } from "../../../../lib/core/source.ts";
import type { Template } from "../../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../../lib/hcl/syntax/document.ts";
import { expressionsAt, type FileIndex } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";
import { stripAfter } from "../../fix/edits.ts";
import type { SyntaxFix } from "../../fix/syntax-fix.ts";

export function* markerAfterText(index: FileIndex) {
  const { file } = index;
  for (const node of expressionsAt(index, "marker-after-text"))
    if (node.kind === "template") yield rejected(node, (fix) => endHeredoc(fix, file, node));
}

function endHeredoc(fix: SyntaxFix, file: Document, node: Template): void {
  const message = "The marker that ends a heredoc needs a line of its own.";
  if (node.form === "indented") {
    const help = "Move the marker down. 0.11 dropped the text before it, and did not always remove indents.";
    return fix.refuse("no-modern-form", message, { help });
  }
  const lineEnd = lineEndAt(file.text, node.end);
  const marker = { start: node.contentEnd, end: node.end };
  const closer = lineEnd + indentAt(file.text, node.start) + ")";
  const isChomped = node.parts.at(-1)?.kind === "text";
  fix.rewrite("legacy-string", message, [
    isChomped ? insert(file, node.start, "chomp(") : stripAfter(file, marker),
    replace(file, marker, lineEnd + textOf(file, marker) + (isChomped ? closer : "")),
  ]);
}
