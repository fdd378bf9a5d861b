// Commas, equals signs and line breaks, which 0.11 treated as optional.
import type { Body, LegacyForm, LegacyKind } from "../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../lib/hcl/syntax/document.ts";
import { endsInHeredoc, indentUnit, startsLine } from "../../lib/hcl/edit/layout.ts";
import { keyOf } from "../../lib/hcl/syntax/query.ts";
import { walk, walkAttributes } from "../../lib/hcl/syntax/walk.ts";
import { groupBy, memoize } from "../../lib/core/memo.ts";
import {
  type Edit,
  indentAt,
  insert,
  lineEndAt,
  lineStart,
  positionOf,
  replace,
  type Span,
} from "../../lib/core/source.ts";
import { rejected, type Site } from "./site.ts";

const MESSAGES: Partial<Record<LegacyKind, string>> = {
  "missing-comma": "Items of an object that share a line need commas between them.",
  "stray-comma": "A comma is not allowed here.",
  "missing-newline": "Each argument and block needs a line of its own.",
  "stray-newline": "A line break is not allowed here.",
  "missing-equals": "A key of an object needs `=` before its value.",
  "heredoc-at-end": "The marker that ends a heredoc needs a line break after it.",
};

const AFTER_COMMA = /[ \t]*(\r?\n)?/y;

/** One site for all forms of one kind on a line. */
export function punctuationSites(file: Document, forms: readonly LegacyForm[]): Site[] {
  const indents = indentsOf(file);
  const repeated = forms.some(({ kind }) => kind === "missing-equals") ? repeatedKeyEnds(file) : new Set<number>();
  const sites: Site[] = [];
  const fixable = forms.filter((form) => {
    const obstacle = obstacleTo(form, repeated) ?? afterHeredoc(file, form);
    if (obstacle) sites.push(obstacle);
    return !obstacle && form.kind in MESSAGES;
  });
  for (const group of groupBy(fixable, ({ kind, start }) => `${kind} ${positionOf(file, start).line}`).values()) {
    const [first] = group;
    const message = first && MESSAGES[first.kind];
    const edits = group.flatMap((form) => editsFor(file, form, indents));
    if (first && message) sites.push(rejected(first, { code: "legacy-punctuation", message, edits }));
  }
  return sites;
}

function obstacleTo(form: LegacyForm, repeatedKeys: ReadonlySet<number>): Site | undefined {
  if (form.kind !== "missing-equals" || !repeatedKeys.has(form.start)) return undefined;
  const message = "This key is repeated like a block, but an object would keep only its last value.";
  return rejected(form, { code: "repeated-definition", message });
}

function afterHeredoc(file: Document, form: LegacyForm): Site | undefined {
  if (form.kind !== "stray-newline" || !heredocKeyEnds(file).has(form.start)) return undefined;
  return rejected(form, {
    code: "no-modern-form",
    message: "A heredoc cannot be a key.",
    help: "Put the key in quotes.",
  });
}

const heredocKeyEnds = memoize(({ body }: Document) => {
  const ends = new Set<number>();
  walkAttributes(body, ({ value }) =>
    walk(value, ({ node }) => {
      for (const { key } of node.kind === "object" ? node.items : []) if (endsInHeredoc(key)) ends.add(key.end);
    }),
  );
  return ends;
});

function editsFor(file: Document, form: LegacyForm, indents: ReadonlyMap<number, string>): Edit | Edit[] {
  const { text } = file;
  const { start, end } = form;
  const space = start === end ? " " : "";
  switch (form.kind) {
    case "missing-comma":
      return insert(file, start, `,${space}`);
    case "missing-equals":
      return insert(file, start, ` =${space}`);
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

function repeatedKeyEnds({ body }: Document): Set<number> {
  const ends = new Set<number>();
  walkAttributes(body, ({ value }) =>
    walk(value, ({ node }) => {
      if (node.kind !== "object") return;
      for (const twins of groupBy(node.items, keyOf).values()) {
        if (twins.length > 1) for (const { key } of twins) ends.add(key.end);
      }
    }),
  );
  return ends;
}
