// `lifecycle = { … }` and `ingress = [{ … }, { … }]`, which have to be blocks.
import {
  type Edit,
  encloses,
  indentAt,
  lineEndAt,
  locate,
  matchesOf,
  replace,
  textOf,
} from "../../../../lib/core/source.ts";
import { startsLine } from "../../../../lib/hcl/edit/layout.ts";
import { removeItems } from "../../../../lib/hcl/edit/removal.ts";
import type { Attribute, Expression, ObjectExpression, ObjectItem } from "../../../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../../lib/hcl/syntax/document.ts";
import { keyOf, unwrap } from "../../../../lib/hcl/syntax/query.ts";
import { visitsIn } from "../../../../lib/hcl/syntax/walk.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { isRepeated, LIKELY_MAP, nameSpan, schemaPlaceOf } from "../../find/items.ts";
import { mayBeOld, rejected, suspected } from "../../find/rule.ts";
import type { SyntaxFix } from "../../fix/syntax-fix.ts";

export function* argumentAsBlock({ file, misfits }: FileIndex) {
  for (const { node } of misfits)
    if (node.kind === "attribute") yield rejected(nameSpan(node), (fix) => toBlocks(fix, file, node));
}

export function* providerBlock({ file, attributes }: FileIndex) {
  for (const { node, blocks } of attributes) {
    const { value } = node;
    const isWrittenOut = membersOf(value).every(({ kind }) => kind === "object");
    const place = isWrittenOut || membersOf(value).some(isComputed) ? schemaPlaceOf(node, blocks) : undefined;
    if (!place) continue;
    const isTwin = isWrittenOut && membersOf(value).length > 0 && isRepeated(node, blocks);
    yield suspected(nameSpan(node), (fix, { schemas, era }) => {
      const kind = schemas.kindOf(...place) ?? (isTwin && !LIKELY_MAP.test(node.name) ? "block" : undefined);
      // A list of objects may be an argument too, but then each has to name every attribute.
      const isShortList =
        kind === "objects" && (value.kind === "object" || (mayBeOld(era) && membersOf(value).length > 0));
      if (kind !== "block" && !isShortList) return;
      fix.isRejected = kind === "block";
      toBlocks(fix, file, node);
    });
  }
}

function isComputed(node: Expression): boolean {
  const { kind } = unwrap(node);
  return kind !== "template" && kind !== "literal" && kind !== "object";
}

function membersOf(value: Expression): readonly Expression[] {
  return value.kind === "tuple" ? value.items : [value];
}

/** Whether the item, as it is written, is also an argument or a block. */
function fitsBlock(file: Document, item: ObjectItem): boolean {
  const hasName = keyOf(item) !== undefined && /^\D.*$/.test(textOf(file, item.key));
  return hasName && (item.equals !== item.value.start || item.value.kind === "object");
}

function toBlocks(fix: SyntaxFix, file: Document, attribute: Attribute): void {
  const { name, nameEnd, value } = attribute;
  const message = `\`${name}\` can only be a block, so it takes no \`=\`.`;
  const objects = membersOf(value).filter((member) => member.kind === "object");
  if (
    objects.length < membersOf(value).length ||
    objects.some(({ items }) => !items.every((item) => fitsBlock(file, item)))
  ) {
    const help = `Write it as a block, or as \`dynamic "${name}" { for_each = … content { … } }\` with each argument that the elements set.`;
    return fix.refuse("no-modern-form", message, { help });
  }
  if (objects.length === 0) return fix.rewrite("legacy-block", message, removeItems(file, [attribute]));
  const indent = indentAt(file.text, attribute.start);
  const lineEnd = lineEndAt(file.text, attribute.start);
  const between = (start: number, end: number) => {
    const lines = [
      ...commentsIn(file, { start, end }).map((comment) => textOf(file, comment)),
      textOf(file, nameSpan(attribute)),
    ];
    return replace(file, { start, end }, `${lineEnd}${lines.map((line) => lineEnd + indent + line).join("")} `);
  };
  const edits = objects.flatMap((object, index) => [
    index === 0
      ? replace(file, { start: nameEnd, end: object.start }, " ")
      : between(objects[index - 1]?.end ?? nameEnd, object.start),
    ...outdent(file, object, indent),
    ...object.items
      .filter((item) => file.text[item.equals] === ":")
      .map(({ key, equals }) => replace(file, { start: equals, end: equals + 1 }, key.end === equals ? " =" : "=")),
  ]);
  if (value.kind === "tuple")
    edits.push(replace(file, { start: objects.at(-1)?.end ?? value.end, end: value.end }, ""));
  // What is wrong inside depends on what it becomes.
  fix.reads(locate(file, attribute)).rewrite("legacy-block", message, edits);
}

/** Moves the lines of an object that starts its own line left to `indent`, except those in strings. */
function outdent(file: Document, object: ObjectExpression, indent: string): Edit[] {
  const own = indentAt(file.text, object.start);
  if (!startsLine(file.text, object.start) || own.length <= indent.length) return [];
  const kept = [
    ...visitsIn(object).flatMap(({ node }) => (node.kind === "template" ? node : [])),
    ...commentsIn(file, object),
  ];
  return matchesOf(textOf(file, object), new RegExp(`\n${own}`, "g"))
    .map(({ index }) => ({
      start: object.start + index + 1,
      end: object.start + index + 1 + own.length - indent.length,
    }))
    .filter((span) => !kept.some((outer) => encloses(outer, span)))
    .map((span) => replace(file, span, ""));
}
