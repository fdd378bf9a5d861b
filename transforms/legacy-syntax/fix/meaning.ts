// The fixes that keep what 0.11 meant. They are worked out on the tree as it first was, and each is made once: before
// any other fix touches its argument, and only while that still reads as it did.
import { encloses, locate, replace, type Splice, textOf } from "../../../lib/core/source.ts";
import type { Attribute } from "../../../lib/hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../../../lib/hcl/syntax/document.ts";
import { walk } from "../../../lib/hcl/syntax/walk.ts";
import { projectOf } from "../../../lib/terraform/project.ts";
import { type Context, mayBeOld } from "../find/rule.ts";
import { type Change, changesIn, counterpartsIn } from "../meaning/arguments.ts";
import { isVariableFile } from "../find/items.ts";
import { assuming, changesOf } from "../prove/era.ts";
import { SyntaxFix } from "./syntax-fix.ts";
import { addTodo, todosIn } from "./todos.ts";

/** The file as it first was, and what it meant otherwise. */
export function firstChanges(
  { path }: Document,
  { project, modules }: Context,
): { first: Document; changes: Change[] } | undefined {
  const start = projectOf(project.workspace.original);
  const source = start.workspace.read(path);
  const parsed = source && parseDocument(source);
  if (!parsed?.ok) return undefined;
  const first = parsed.root;
  if (!isVariableFile(path)) return { first, changes: changesOf(start, first) };
  return { first, changes: changesIn(first, assuming("0.11", start, modules.slice(0, 1))) };
}

export function meaningFixes(file: Document, context: Context): SyntaxFix[] {
  const { first, changes = [] } = (mayBeOld(context.era) && firstChanges(file, context)) || {};
  if (!first || changes.length === 0) return [];
  const counterpartOf = counterpartsIn(file, first);
  const noted = new Set(todosIn(file).map(({ message }) => message));
  return changes.flatMap(({ attribute, splices, found }) => {
    const now = counterpartOf(attribute);
    if (!now || textOf(file, now.value) !== textOf(first, attribute.value)) return [];
    const shift = now.value.start - attribute.value.start;
    const edits = splices.map((splice) =>
      replace(file, { start: splice.start + shift, end: splice.end + shift }, escaped(first, attribute, splice)),
    );
    const isSure = context.era === "0.11" || context.project.workspace.options.unsafe;
    const rewrites = isSure && edits.length > 0;
    const doubts = [...(rewrites || edits.length === 0 ? [] : found.kept), ...found.doubts].join(" ");
    const doubt = isSure ? doubts : `If \`${now.name}\` last ran on 0.11, its value changes. ${doubts}`;
    const isOpen = doubts !== "" && !noted.has(doubt.replace(/\s+/g, " "));
    const todo = isOpen ? addTodo(file, now.start, "changed-meaning", doubt) : undefined;

    const fix = new SyntaxFix(locate(file, now)).reads(locate(file, now.value));
    if (isOpen && !todo) fix.refuse("changed-meaning", doubt);
    else if (rewrites) fix.rewrite("kept-meaning", [...found.kept].join(" "), todo ? [todo, ...edits] : edits);
    else if (todo) fix.leaveTodo(todo);
    return fix.hasFinding ? fix : [];
  });
}

/** Inside a string of JSON, a new quote needs a backslash. */
function escaped(file: Document, { value }: Attribute, splice: Splice): string {
  let isInString = false;
  if (file.syntax === "json")
    walk(
      value,
      ({ node }) => (isInString ||= node.kind === "template" && node.start < splice.start && encloses(node, splice)),
    );
  return isInString ? splice.text.replace(/\\.|"/g, (match) => (match === '"' ? '\\"' : match)) : splice.text;
}
