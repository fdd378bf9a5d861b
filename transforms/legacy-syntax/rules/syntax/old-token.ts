// `0x1F`, `.5`, `<<1EOF` and `{ a "b" { … } }`.
import { insert, locate, replace, textOf } from "../../../../lib/core/source.ts";
import { expressionsAt, type FileIndex, formsOf } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

export function* oldToken(index: FileIndex) {
  const { file } = index;
  for (const form of formsOf(file, "old-number")) {
    const text = textOf(file, form);
    const number = text.startsWith(".") ? `0${text}` : String(BigInt(text));
    yield rejected(form, (fix) =>
      fix.rewrite("legacy-number", `\`${text}\` is now written \`${number}\`.`, replace(file, form, number)),
    );
  }
  for (const node of expressionsAt(index, "digit-marker")) {
    if (node.kind !== "template") continue;
    const marker = textOf(file, { start: node.contentEnd, end: node.end }).trim();
    let prefix = "EOT";
    while (textOf(file, node).includes(prefix + marker)) prefix += "_";
    const starts = [node.start, node.contentEnd].map((from) => file.text.indexOf(marker, from));
    const edits = starts.map((start) => insert(file, start, prefix));
    yield rejected(node, (fix) =>
      fix.reads(locate(file, node)).rewrite("legacy-string", "A heredoc's marker cannot start with a digit.", edits),
    );
  }
}
