// Commas, equals signs and line breaks, which 0.11 treated as optional.
import { groupBy } from "../../../../lib/core/memo.ts";
import {
  type Edit,
  encloses,
  indentAt,
  insert,
  lastWhile,
  lineEndAt,
  lineStart,
  positionOf,
  replace,
  type Span,
} from "../../../../lib/core/source.ts";
import { endsInHeredoc, indentUnit, startsLine } from "../../../../lib/hcl/edit/layout.ts";
import { removeItems } from "../../../../lib/hcl/edit/removal.ts";
import type { Body, LegacyForm, LegacyKind } from "../../../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../../lib/hcl/syntax/document.ts";
import { keyOf } from "../../../../lib/hcl/syntax/query.ts";
import { duplicatesIn } from "../../find/duplicates.ts";
import { type FileIndex, formsOf, visitsInFile } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

const MESSAGES: Partial<Record<LegacyKind, string>> = {
  "missing-comma": "Items of an object that share a line need commas between them.",
  "stray-comma": "A comma is not allowed here.",
  "missing-newline": "Each argument and block needs a line of its own.",
  "stray-newline": "A line break is not allowed here.",
  "missing-equals": "A key of an object needs `=` before its value.",
  "labelled-key": "A key of an object takes no label, which was the key of a map inside it.",
  "heredoc-at-end": "The marker that ends a heredoc needs a line break after it.",
};

const AFTER_COMMA = /[ \t]*(\r?\n)?/y;

/** One site for all forms of one kind on a line. */
export function* punctuation(index: FileIndex) {
  const { file } = index;
  if (file.legacy.length === 0) return;
  const objects = visitsInFile(file).flatMap(({ node }) => (node.kind === "object" ? node : []));
  const repeated = objects.flatMap(({ items }) =>
    [...groupBy(items, keyOf).values()].filter((twins) => twins.length > 1).flat(),
  );
  const repeatedKeyEnds = new Set(repeated.map(({ key }) => key.end));
  const heredocKeyEnds = new Set(
    objects.flatMap(({ items }) => items.flatMap(({ key }) => (endsInHeredoc(key) ? key.end : []))),
  );
  const fixable: LegacyForm[] = [];
  for (const form of formsToFixNow(index)) {
    const keyEnd = form.kind === "labelled-key" ? file.text.slice(0, form.start).trimEnd().length : form.start;
    if ((form.kind === "missing-equals" || form.kind === "labelled-key") && repeatedKeyEnds.has(keyEnd)) {
      const message = "This key is repeated like a block, but an object would keep only its last value.";
      yield rejected(form, (fix) => fix.refuse("repeated-definition", message));
    } else if (form.kind === "stray-newline" && heredocKeyEnds.has(form.start)) {
      const help = "Put the key in quotes.";
      yield rejected(form, (fix) => fix.refuse("no-modern-form", "A heredoc cannot be a key.", { help }));
    } else {
      fixable.push(form);
    }
  }
  const indents = indentsOf(file);
  for (const group of groupBy(fixable, ({ kind, start }) => `${kind} ${positionOf(file, start).line}`).values()) {
    const [first] = group;
    const message = first && MESSAGES[first.kind];
    if (!first || !message) continue;
    const edits = group.map((form) => editFor(file, form, indents));
    if (first.kind === "labelled-key")
      for (const [end, nested] of groupBy(group, (form) => form.end))
        edits.push(insert(file, end, " }".repeat(nested.length)));
    yield rejected(first, (fix) => fix.rewrite("legacy-punctuation", message, edits));
  }
}

/** Those inside a misfit wait for the next round. So does a gap beside a duplicate that goes, or it would become a blank line. */
function formsToFixNow(index: FileIndex): LegacyForm[] {
  const { file, misfits } = index;
  const removals = duplicatesIn(index).flatMap(({ unused, conflict }) => (conflict ? [] : removeItems(file, unused)));
  const edges = new Set(removals.flatMap(({ start, end }) => [start, end]));
  const labelled = formsOf(file, "labelled-key");
  return file.legacy.filter((form) => {
    if (form.kind === "missing-equals" && labelled.some((outer) => encloses(outer, form))) return false;
    const misfit = lastWhile(misfits, ({ node }) => node.start < form.start);
    return !(misfit && encloses(misfit.node, form)) && !edges.has(form.start) && !edges.has(form.end);
  });
}

function editFor(file: Document, form: LegacyForm, indents: ReadonlyMap<number, string>): Edit {
  const { text } = file;
  const { start, end } = form;
  const space = start === end ? " " : "";
  switch (form.kind) {
    case "missing-comma":
      return insert(file, start, `,${space}`);
    case "missing-equals":
      return insert(file, start, ` =${space}`);
    case "labelled-key":
      return insert(file, start, "= { ");
    case "stray-comma":
      return replace(file, withSpaceRound(text, form), "");
    case "stray-newline":
      return replace(file, form, " ");
    default: {
      const gap = { start: commentsIn(file, form).at(-1)?.end ?? start, end };
      return replace(file, gap, lineEndAt(text, start) + (indents.get(end) ?? ""));
    }
  }
}

/** A comma that starts a line takes the space after it along, or the whole line if it is alone there. */
function withSpaceRound(text: string, comma: Span): Span {
  let { start } = comma;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  if (text[start - 1] !== "\n") return { start, end: comma.end };
  AFTER_COMMA.lastIndex = comma.end;
  const isAlone = AFTER_COMMA.exec(text)?.[1] !== undefined;
  return { start: isAlone ? lineStart(text, comma.start) : comma.start, end: AFTER_COMMA.lastIndex };
}

/** The indentation that each item and each closing brace would have on a line of its own, by offset. */
function indentsOf(file: Document): Map<number, string> {
  const { text } = file;
  const indents = new Map<number, string>();
  const visit = ({ items }: Body, usual: string) => {
    let indent = usual;
    for (const item of items) {
      if (startsLine(text, item.start)) indent = indentAt(text, item.start);
      indents.set(item.start, indent);
      if (item.kind === "attribute") continue;
      indents.set(item.end - 1, indent);
      visit(item.body, indent + indentUnit(file));
    }
  };
  if (file.legacy.some(({ kind }) => kind === "missing-newline")) visit(file.body, "");
  return indents;
}
