// Turns a list of references into a map by their names.
import { encloses, indentAt, insert, lineEndAt, locate, replace } from "../../../lib/core/source.ts";
import { codeLineEnd, opensLine } from "../../../lib/hcl/edit/comments.ts";
import { breaksOutsideBrackets, isMultiline, objectKey, quote } from "../../../lib/hcl/edit/layout.ts";
import { commentsIn } from "../../../lib/hcl/syntax/document.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { claimLocalName } from "../../../lib/terraform/refactor/free-name.ts";
import { liveReferences } from "../../../lib/terraform/refactor/live-references.ts";
import { argumentsTo, withWrappers } from "../../../lib/terraform/shapes.ts";
import type { Group } from "../find/families.ts";
import type { NamedList } from "../find/named-list.ts";
import type { ForEachFix } from "../reasons.ts";

/** Returns the address of the map. If anything else reads the list, that stays, and takes its entries from the map. */
export function nameEntries(
  fix: ForEachFix,
  { module, reads }: Group,
  { local, tuple, keys }: NamedList,
): string | undefined {
  const { project } = fix;
  const { file, attribute } = local;
  const { text } = file;
  const pad = isMultiline(text, tuple) ? "" : " ";
  const gap = (from: number, step: number) => (/\s/.test(text[from + step] ?? "") ? "" : pad);
  fix.edit(replace(file, { start: tuple.start, end: tuple.start + 1 }, `{${gap(tuple.start, 1)}`));
  fix.edit(replace(file, { start: tuple.end - 1, end: tuple.end }, `${gap(tuple.end, -2)}}`));
  for (const [index, item] of tuple.items.entries()) {
    const breaksLine = breaksOutsideBrackets(file, item);
    fix.edit(insert(file, item.start, `${objectKey(keys[index] ?? "")} = ${breaksLine ? "(" : ""}`));
    if (breaksLine) fix.edit(insert(file, item.end, ")"));
    const next = tuple.items[index + 1]?.start ?? tuple.end - 1;
    let between = text.slice(item.end, next);
    for (const { start, end } of commentsIn(file, { start: item.end, end: next })) {
      const blank = " ".repeat(text.slice(start, end).trimEnd().length);
      between = between.slice(0, start - item.end) + blank + between.slice(start - item.end + blank.length);
    }
    // A line break parts the items of a map.
    const comma = item.end + between.indexOf(",");
    if (between.includes(",") && between.includes("\n")) fix.edit(replace(file, { start: comma, end: comma + 1 }, ""));
  }
  fix.reads(locate(file, attribute));

  const hasOtherReaders = liveReferences(project, module, `local.${attribute.name}`).some(
    (reference) =>
      !(reference.rest.length === 0 && argumentsTo("length", withWrappers(reference.visit).parent?.node)) &&
      !reads.some(
        (read) => !read.through && read.index.file === reference.file && encloses(read.from.node, reference.span),
      ),
  );
  if (!hasOtherReaders && module.broken.length === 0) return `local.${attribute.name}`;
  if (!opensLine(file, attribute.start))
    return fix.refuse("needs-count", `local.${attribute.name} is in a block of one line, which has no room for a map.`);
  const name = claimLocalName(project, [module], [`${attribute.name}_by_name`]);
  const entries = keys.map((key) => `local.${name}${isName(key) ? `.${key}` : `[${quote(key)}]`}`);
  const line = `${lineEndAt(text, attribute.start)}${indentAt(text, attribute.start)}${attribute.name} = [${entries.join(", ")}]`;
  fix.edit(replace(file, { start: attribute.start, end: attribute.nameEnd }, name));
  fix.edit(insert(file, codeLineEnd(file, attribute.end), line));
  return `local.${name}`;
}
