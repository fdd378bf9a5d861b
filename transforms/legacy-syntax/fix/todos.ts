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
  type Span,
  textOf,
} from "../../../lib/core/source.ts";
import { codeLineStart } from "../../../lib/hcl/edit/comments.ts";
import { hcl } from "../../../lib/hcl/edit/language.ts";
import { commentAbove, erase } from "../../../lib/hcl/edit/removal.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { type Code, reasons } from "../reasons.ts";

export interface Todo extends Span {
  readonly code: Code;
  readonly message: string;
}

const MARK = "tfshift-todo:";
const COMMENT = /^(?:#|\/\/)[ \t]*tfshift-todo:[ \t]*(?:([a-z-]+):)?(.*)/;

export const todosIn = memoize((file: Document): Todo[] =>
  (file.text.includes(MARK) ? file.comments : []).flatMap((span) => {
    const [comment, code = "", message = ""] = COMMENT.exec(textOf(file, span)) ?? [];
    if (comment === undefined) return [];
    if (Object.hasOwn(reasons, code) && reasons[code as Code].help)
      return { ...span, code: code as Code, message: message.trim() };
    return { ...span, code: "changed-meaning", message: comment.slice(comment.indexOf(MARK) + MARK.length).trim() };
  }),
);

/** Where the argument or the block round `offset` starts its line. */
function lineOf(file: Document, offset: number): number {
  return codeLineStart(file, hcl.enclosingStarts(file, offset).at(-1) ?? offset);
}

export function todosAbove(file: Document, offset: number): Todo[] {
  const above = todosIn(file).length > 0 ? commentAbove(file, lineOf(file, offset)) : undefined;
  return above ? todosIn(file).filter((todo) => encloses(above, todo)) : [];
}

/** Undefined where there is no place for a comment: in JSON, and on a line that starts inside a string. */
export function addTodo(file: Document, offset: number, code: string, message: string): Edit | undefined {
  const at = lineOf(file, offset);
  const { text } = file;
  const isItemNext = hcl
    .enclosingStarts(file, at)
    .every((start) => start >= at || !/^[^{\n]*=/.test(text.slice(start, nextLineStart(text, start))));
  if (file.syntax === "json" || !isItemNext) return undefined;
  const line = `${indentAt(text, at)}# ${MARK} ${code}: ${message.replace(/\s+/g, " ")}${lineEndAt(text, at)}`;
  return { ...insert(file, at, line), stacks: true };
}

export function removeTodo(file: Document, { start, end }: Todo): Edit {
  return erase(file, { start: lineStart(file.text, start), end: nextLineStart(file.text, end) });
}
