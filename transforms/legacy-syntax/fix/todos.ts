// `# tfshift-todo: CODE: message`, which keeps a doubt in the code once the rewrite has removed the evidence for it.
import { memoize } from "../../../lib/core/memo.ts";
import {
  type Edit,
  encloses,
  indentAt,
  insert,
  lineEndAt,
  lineStart,
  nextLineStart,
  replace,
  type Span,
  textOf,
} from "../../../lib/core/source.ts";
import { codeLineStart } from "../../../lib/hcl/edit/comments.ts";
import { hcl } from "../../../lib/hcl/edit/language.ts";
import { startsLine } from "../../../lib/hcl/edit/layout.ts";
import { commentAbove, erase } from "../../../lib/hcl/edit/removal.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { walkAttributes } from "../../../lib/hcl/syntax/walk.ts";
import { type Code, reasons } from "../reasons.ts";

export interface Todo extends Span {
  readonly code: Code;
  readonly message: string;
}

const MARK = "tfshift-todo:";
const COMMENT = /^(?:#|\/\/)[ \t]*tfshift-todo:[ \t]*(?:([a-z-]+):)?(.*)/;

/** The property that Terraform ignores in JSON, as `addTodo` writes it. */
const PROPERTY = /"\/\/"\s*:\s*("tfshift-todo:(?:[^"\\]|\\.)*")\s*,?\s*/g;

function commentsOf(file: Document): (Span & { text: string })[] {
  if (file.syntax !== "json") return file.comments.map((span) => ({ ...span, text: textOf(file, span) }));
  return Array.from(file.text.matchAll(PROPERTY), ({ index, 0: property, 1: value = "" }) => ({
    start: index,
    end: index + property.length,
    text: `# ${JSON.parse(value)}`,
  }));
}

export const hasTodos = ({ text }: Document) => text.includes(MARK);

export const todosIn = memoize((file: Document): Todo[] =>
  (hasTodos(file) ? commentsOf(file) : []).flatMap(({ text, ...span }) => {
    const [comment, code = "", message = ""] = COMMENT.exec(text) ?? [];
    if (comment === undefined) return [];
    if (Object.hasOwn(reasons, code) && reasons[code as Code].help)
      return { ...span, code: code as Code, message: message.trim() };
    return { ...span, code: "changed-meaning", message: comment.slice(comment.indexOf(MARK) + MARK.length).trim() };
  }),
);

/** Where the innermost argument or block round `offset` starts a line that does not start inside a value. */
function lineOf(file: Document, offset: number): number {
  const { text } = file;
  const isItemNext = (at: number) =>
    hcl
      .enclosingStarts(file, at)
      .every((start) => start >= at || !/^[^{\n]*=/.test(text.slice(start, nextLineStart(text, start))));
  const lines = hcl.enclosingStarts(file, offset).map((start) => codeLineStart(file, start));
  return lines.findLast(isItemNext) ?? codeLineStart(file, offset);
}

/** In JSON, only the object of a block's body may hold a comment. */
function propertyAt(file: Document, offset: number): number | undefined {
  let start: number | undefined;
  walkAttributes(file.body, (attribute) => {
    if (attribute.end > offset) start ??= attribute.start;
  });
  return start;
}

export function todosAbove(file: Document, offset: number): Todo[] {
  const todos = todosIn(file);
  if (todos.length === 0) return [];
  if (file.syntax === "json") {
    let at = propertyAt(file, offset);
    return todos.toReversed().filter(({ start, end }) => end === at && (at = start));
  }
  const above = commentAbove(file, lineOf(file, offset));
  return above ? todos.filter((todo) => encloses(above, todo)) : [];
}

/** Undefined in a JSON file that has no argument from there on. */
export function addTodo(file: Document, offset: number, code: string, message: string): Edit | undefined {
  const { text } = file;
  const at = file.syntax === "json" ? propertyAt(file, offset) : lineOf(file, offset);
  if (at === undefined) return undefined;
  const todo = `${MARK} ${code}: ${message.replace(/\s+/g, " ")}`;
  const [indent, lineEnd] = [indentAt(text, at), lineEndAt(text, at)];
  const comment =
    file.syntax === "json"
      ? `"//": ${JSON.stringify(todo)},${startsLine(text, at) ? lineEnd + indent : " "}`
      : `${indent}# ${todo}${lineEnd}`;
  return { ...insert(file, at, comment), stacks: true };
}

export function removeTodo(file: Document, { start, end }: Todo): Edit {
  if (file.syntax === "json") return replace(file, { start, end }, "");
  return erase(file, { start: lineStart(file.text, start), end: nextLineStart(file.text, end) });
}
