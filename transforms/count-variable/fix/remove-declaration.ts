// Removes the `variable` block and the checks that kept it in step. Its other validations move to the list.
import { groupBy } from "../../../lib/core/memo.ts";
import { type Edit, indentAt, replace, type Span } from "../../../lib/core/source.ts";
import { codeLineEnd, codeLineStart, denseText, opensLine } from "../../../lib/hcl/edit/comments.ts";
import { appendToBlock, indentUnit, layOut } from "../../../lib/hcl/edit/layout.ts";
import { commentAbove, erase } from "../../../lib/hcl/edit/removal.ts";
import type { Block } from "../../../lib/hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../../lib/hcl/syntax/document.ts";
import { blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { Pair } from "../find/candidates.ts";
import type { RedundantCheck } from "../find/checks.ts";
import { isInCount } from "../find/syntax.ts";
import { isOwnValidation, type Use } from "../find/uses.ts";
import { validationMoves } from "../prove/files.ts";
import type { Proof } from "../prove/length.ts";
import { hasOwnComment } from "./comments.ts";
import { type CountFix, editedText, withoutOverlaps } from "./count-fix.ts";
import { mendProse } from "./prose.ts";

/** The uses have to be replaced first, since a validation that moves takes the edits inside it along. */
export function removeDeclaration(fix: CountFix, { pair, uses, redundantChecks }: Proof): void {
  const { count } = pair;
  const dropped = redundantChecks.filter(({ operand }) => !operand);
  const moves = Array.from(validationMoves(pair), ([block, { file, sources }]) => {
    const kept = sources.flatMap((source) =>
      blocksOf(source.block.body, "validation")
        .filter((validation) => !dropped.some(({ check }) => check === validation))
        .map((validation) => ({ file: source.file, validation })),
    );
    // A moved validation takes the place of one that goes, since the two edits would fight over the blank lines.
    return { file, block, kept, replaced: kept[0] && dropped.find(({ reference }) => reference.blocks[0] === block) };
  });
  const goesWithVariable = (one: RedundantCheck) => !one.operand && isOwnValidation(pair, one);
  removeChecks(
    fix,
    redundantChecks.filter((one) => !moves.some(({ replaced }) => one === replaced) && !goesWithVariable(one)),
  );

  const prose = withoutOverlaps(mendedProse(pair, uses), fix.edits);
  fix.editProse(prose);
  for (const { file, block, kept, replaced } of moves) {
    const lines = kept.flatMap((one) => ["", ...linesOf(one.file, one.validation, [...fix.edits, ...prose])]);
    if (replaced) fix.edit(replaceBlock(file, replaced.check, lines.slice(1)));
    else if (lines.length > 0) fix.edit(appendToBlock(file, block, lines));
  }
  for (const { file, block } of count.parts) fix.remove(file, block, hasOwnComment(file, block, nameOf(count)));
}

/** A `lifecycle` or `check` block goes with its last condition. */
export function removeChecks(fix: CountFix, checks: readonly RedundantCheck[]): void {
  for (const { reference, operand } of checks) if (operand) fix.edit(replace(reference.file, operand, ""));
  const whole = checks.filter(({ operand }) => !operand);
  for (const [file, inFile] of groupBy(whole, ({ reference }) => reference.file)) {
    for (const [parent, inside] of groupBy(inFile, ({ reference }) => reference.blocks.at(-2))) {
      const blocks = inside.map(({ check }) => check);
      if (parent?.type === "lifecycle" || parent?.type === "check") fix.removeFrom(file, parent, blocks, () => true);
      else for (const block of blocks) fix.remove(file, block, true);
    }
  }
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
