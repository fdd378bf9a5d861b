// Adds to the `depends_on` of a resource or an output, in the style of the list that is there.
import { codeLineStart, denseText, opensLine } from "../../hcl/edit/comments.ts";
import { appendJsonProperty, appendToBlock, endsInHeredoc, isMultiline } from "../../hcl/edit/layout.ts";
import { attributeOf, stringValue } from "../../hcl/syntax/query.ts";
import { type Edit, indentAt, insert, lineEndAt, replace, textOf } from "../../core/source.ts";
import type { PlacedBlock } from "../module.ts";

export function addDependencies({ file, block }: PlacedBlock, addresses: readonly string[]): Edit[] {
  const { text } = file;
  const list = attributeOf(block.body, "depends_on")?.value;
  const isQuoted =
    file.syntax === "json" ||
    (list?.kind === "tuple" && list.items.length > 0 && list.items.every((item) => stringValue(item)));
  const items = addresses.map((address) => (isQuoted ? `"${address}"` : address));
  // Terraform rejects anything but a list, and a second argument would not even parse.
  if (list && list.kind !== "tuple" && file.syntax === "native" && !endsInHeredoc(list))
    return [insert(file, list.start, "["), insert(file, list.end, `, ${items.join(", ")}]`)];
  if (list?.kind !== "tuple") {
    const value = `[${items.join(", ")}]`;
    return file.syntax === "json"
      ? [appendJsonProperty(file, block.body, "depends_on", value)]
      : appendToBlock(file, block, ["", `depends_on = ${value}`]);
  }
  const last = list.items.at(-1);
  if (/^\[\s*\]$/.test(textOf(file, list))) return [replace(file, list, `[${items.join(", ")}]`)];
  if (!last) return [insert(file, list.start + 1, items.join(", "))];
  if (endsInHeredoc(last)) return [insert(file, list.start + 1, `${items.join(", ")},`)];
  const end = last.end + Number(file.syntax === "json" && text[last.end] === '"');
  if (file.syntax === "json" || !isMultiline(text, list) || !opensLine(file, list.end - 1))
    return [insert(file, end, `, ${items.join(", ")}`)];
  const hasComma = denseText(file, { start: end, end: list.end }).startsWith(",");
  const lines = items.map((item) => `${indentAt(text, last.start)}${item},${lineEndAt(text, end)}`);
  return [
    ...(hasComma ? [] : [insert(file, end, ",")]),
    insert(file, codeLineStart(file, list.end - 1), lines.join("")),
  ];
}
