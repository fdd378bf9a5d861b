// Most edits cannot change the layout of a formatted block, and their own line shows it.
import { type Edit, lineStart, nextLineStart, type SourceFile, textOf } from "../../core/source.ts";
import { respace } from "./format.ts";
import { matchAt } from "../syntax/scanner.ts";

const NAME_AND_EQUALS = / *[\w-]+ += (?! )/y;
const COMMENT_OR_LINE_END = /[#\n]|\/[/*]/;

/** Those of the sorted edits after which something may have to move. */
export function unsettlingEdits(before: SourceFile, after: SourceFile, edits: readonly Edit[]): Edit[] {
  let shift = 0;
  let line = { tidyFrom: Infinity, end: 0 };
  return edits.filter((edit) => {
    const at = edit.start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    if (swapsWholeValue(before, edit) || swapsReference(before, edit)) return false;
    if (COMMENT_OR_LINE_END.test(edit.text) || COMMENT_OR_LINE_END.test(textOf(before, edit))) return true;
    if (at >= line.end) line = lineAt(after.text, at);
    return at < line.tidyFrom;
  });
}

/** `tidyFrom` is where a value starts that is formatted, ends with the line and has no comment to be aligned. */
function lineAt(text: string, offset: number): { tidyFrom: number; end: number } {
  const [start, end] = [lineStart(text, offset), nextLineStart(text, offset)];
  const lead = matchAt(NAME_AND_EQUALS, text, start) ?? "";
  const value = text.slice(start + lead.length, end).trimEnd();
  const mayBeTidy = lead !== "" && start + lead.length <= offset && !COMMENT_OR_LINE_END.test(value);
  const isTidy = mayBeTidy && respace(`a = ${text.slice(start + lead.length, end)}`)?.length === 0;
  return { tidyFrom: isTidy ? start + lead.length : Infinity, end };
}

const PLAIN_STRING = /^"[\w.-]*"$/;
const WITHOUT_SPACES = /^\w+(?:\.\w+|\(\w+\))?$/;

/** As in `type = "list"` to `type = list(string)`: the commonest edit of all, after which nothing has to move. */
function swapsWholeValue(file: SourceFile, edit: Edit): boolean {
  const isWhole = file.text.endsWith(" = ", edit.start) && file.text[edit.end] === "\n";
  return isWhole && PLAIN_STRING.test(textOf(file, edit)) && WITHOUT_SPACES.test(edit.text);
}

const STEPS = String.raw`(?:(?:\.\*)?\.[a-z_][\w-]*|\[(?:\d+|\*)\])`;
const REFERENCE = new RegExp(String.raw`^[a-z_][\w-]*${STEPS}+$`, "i");
const ONLY_STEPS = new RegExp(`^${STEPS}*$`, "i");
const AFTER_STEP = /(?<=\.[\w-]+|\])/y;
/** Bounded, since one line may have thousands of edits. */
const NOTHING_ALIGNED = /[^=#/\n]{0,200}\n/y;

/** One reference for another, or other steps for some of its own, where no `=` or comment follows on the line. */
function swapsReference(file: SourceFile, edit: Edit): boolean {
  const bothMatch = (pattern: RegExp) => pattern.test(edit.text) && pattern.test(textOf(file, edit));
  const isSwap = bothMatch(REFERENCE) || (bothMatch(ONLY_STEPS) && matchAt(AFTER_STEP, file.text, edit.start) === "");
  return isSwap && matchAt(NOTHING_ALIGNED, file.text, edit.end) !== undefined;
}
