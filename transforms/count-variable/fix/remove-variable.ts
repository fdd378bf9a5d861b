// Replaces each use of the count by the length of the list, and removes the variable.
import type { Block } from "../../../lib/hcl/syntax/ast.ts";
import { codeLineEnd, codeLineStart, denseText, opensLine } from "../../../lib/hcl/edit/comments.ts";
import { commentsIn, type Document } from "../../../lib/hcl/syntax/document.ts";
import { appendToBlock, indentUnit, layOut } from "../../../lib/hcl/edit/layout.ts";
import { blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { commentAbove, erase } from "../../../lib/hcl/edit/removal.ts";
import { groupBy } from "../../../lib/core/memo.ts";
import { type Edit, indentAt, replace, type Span } from "../../../lib/core/source.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { referencesInTests } from "./remove-arguments.ts";
import { type Change, editedText, essentialsOf, fitting, type Removal } from "./count-fix.ts";
import { hasOwnComment } from "./comments.ts";
import type { Pair } from "../find/candidates.ts";
import { mendProse } from "./prose.ts";
import { isInCount } from "../find/syntax.ts";
import { needsParentheses, realUses, replaceUse, type Truism, truismsIn, type Use, usesOf } from "../find/uses.ts";

/** What the proof found out about how to write the length. */
export interface Spelling {
  readonly isNullable: boolean;
  /** The uses that have to stay strings. */
  readonly strings: ReadonlySet<Use>;
}

export function lengthText({ list }: Pair, isNullable: boolean): string {
  const length = `length(${list.address})`;
  return isNullable ? `${list.address} == null ? 0 : ${length}` : length;
}

export function replaceUses(pair: Pair, uses: readonly Use[], { isNullable, strings }: Spelling): Edit[] {
  const length = lengthText(pair, isNullable);
  return uses.map((use) => {
    const bare = isNullable && needsParentheses(use) ? `(${length})` : length;
    // The variable's validations are the list's from now on.
    const isExpectedToFail = use.reference.attribute.name === "expect_failures";
    const code = isExpectedToFail ? pair.list.address : strings.has(use) ? `tostring(${length})` : bare;
    return replaceUse(use, code);
  });
}

/** `useEdits` are those that replace the uses; the checks and the declaration are dealt with here. */
export function withoutVariable(
  pair: Pair,
  uses: readonly Use[],
  truisms: readonly Truism[],
  useEdits: readonly Edit[],
): Change {
  const { count, list } = pair;
  const name = nameOf(count);
  const edits = [...useEdits, ...withoutOperands(truisms)];
  const prose = fitting(mendedProse(pair, uses), edits);
  const dropped = new Set(truisms.filter(({ operand }) => !operand).map(({ check }) => check));
  const moved = count.parts.flatMap(({ file, block }) =>
    blocksOf(block.body, "validation")
      .filter((validation) => !dropped.has(validation))
      .flatMap((validation) => ["", ...linesOf(file, validation, [...edits, ...prose])]),
  );
  const home = list.parts[0];
  const outside = truisms.filter(({ reference }) => !count.parts.some(({ block }) => block === reference.blocks[0]));

  // A moved validation takes the place of one that goes, since the two edits would fight over the blank lines.
  const successor =
    moved.length > 0
      ? outside.find(({ reference, operand }) => !operand && reference.blocks[0] === home.block)
      : undefined;
  const placed = successor
    ? [replaceBlock(home.file, successor.check, moved.slice(1))]
    : moved.length > 0
      ? appendToBlock(home.file, home.block, moved)
      : [];

  return {
    edits: [...edits, ...placed],
    extras: prose,
    removals: [
      ...count.parts.map(({ file, block }) => ({ file, item: block, takesComment: hasOwnComment(file, block, name) })),
      ...checkRemovals(outside.filter((truism) => truism !== successor)),
    ],
  };
}

function mendedProse({ module, count, list }: Pair, uses: readonly Use[]): Edit[] {
  const counts = uses.map(({ reference }) => reference).filter(isInCount);
  const near = [{ file: list.parts[0].file, attribute: list.parts[0].block }, ...counts];
  const edited = new Set([...count.parts, ...near, ...uses.map(({ reference }) => reference)].map(({ file }) => file));
  return module.files
    .filter((file) => edited.has(file))
    .flatMap((file) => {
      const items = near.filter((item) => item.file === file).map(({ attribute }) => attribute);
      return mendProse(file, { name: nameOf(count), list: nameOf(list) }, items);
    });
}

/** The tests of the module refer to its variables too. */
export function testChange(project: Project, pair: Pair, spelling: Spelling): Change {
  const references = referencesInTests(project, pair.module, pair.count.address);
  const uses = usesOf(pair, references);
  const truisms = truismsIn(pair, uses);
  const edits = [...replaceUses(pair, realUses(uses, truisms), spelling), ...withoutOperands(truisms)];
  return { edits, removals: checkRemovals(truisms) };
}

function withoutOperands(truisms: readonly Truism[]): Edit[] {
  return truisms.flatMap(({ reference, operand }) => (operand ? [replace(reference.file, operand, "")] : []));
}

/** A `lifecycle` or `check` block goes with its last condition. */
function checkRemovals(truisms: readonly Truism[]): Removal[] {
  const whole = truisms.filter(({ operand }) => !operand);
  return [...groupBy(whole, ({ reference }) => reference.blocks.at(-2))].flatMap(([parent, inside]) => {
    const mayGo = parent?.type === "lifecycle" || parent?.type === "check";
    const removals = inside.map(({ reference: { file }, check }): Removal => ({
      file,
      item: check,
      takesComment: true,
      parent: mayGo ? parent : undefined,
    }));
    const isEmptied = mayGo && essentialsOf(parent).length === inside.length;
    return isEmptied && removals[0] ? [{ ...removals[0], item: parent, parent: undefined }] : removals;
  });
}

/** The block with its comment, edited, in the two-space form that `layOut` takes. */
function linesOf(file: Document, block: Block, edits: readonly Edit[]): string[] {
  const span = withOwnComments(file, block);
  const [outer, unit] = [indentAt(file.text, block.start), indentUnit(file)];
  return editedText(file, span, edits)
    .split(/\r?\n/)
    .map((line) => (line.startsWith(outer) ? line.slice(outer.length) : line))
    .map((line) => line.replace(/^[ \t]*/, (indent) => indent.replaceAll(unit, "  ")));
}

/** With the comments right above it, and those before and after it on its lines. */
function withOwnComments(file: Document, { start, end }: Block): Span {
  if (!opensLine(file, start)) return { start, end };
  const before = commentAbove(file, start) ?? commentsIn(file, { start: codeLineStart(file, start), end: start })[0];
  const after = commentsIn(file, { start: end, end: codeLineEnd(file, end) }).at(-1);
  const isLast = after && denseText(file, { start: end, end: after.end }) === "";
  return { start: before?.start ?? start, end: isLast ? after.end : end };
}

function replaceBlock(file: Document, block: Block, lines: readonly string[]): Edit {
  const start = commentAbove(file, block.start)?.start ?? block.start;
  const text = layOut(file, start, lines, indentAt(file.text, start)).trim();
  return { ...erase(file, { start, end: block.end }), text };
}
