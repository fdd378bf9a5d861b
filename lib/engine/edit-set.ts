import MagicString from "magic-string";
import { entry } from "../memo.ts";
import { countWhile, type Edit, type SourceFile } from "../source.ts";

/** Edits that can all be made in one pass, sorted within each file. */
export class EditSet {
  readonly byFile = new Map<string, Edit[]>();

  /** Undefined if two of the edits clash. */
  static of(edits: readonly Edit[]): EditSet | undefined {
    const set = new EditSet();
    return edits.toSorted(inTextOrder).every((edit) => set.addAll([edit])) ? set : undefined;
  }

  admits(edits: readonly Edit[]): boolean {
    return edits.every((edit) => {
      const taken = this.byFile.get(edit.file) ?? [];
      const index = placeOf(taken, edit);
      return !clash(taken[index - 1], edit) && !clash(edit, taken[index]);
    });
  }

  /** Adds all of the edits or, if one clashes with those here, none. An edit that is here already is no clash. */
  addAll(edits: readonly Edit[]): boolean {
    if (!this.admits(edits)) return false;
    for (const edit of edits) {
      const taken = entry(this.byFile, edit.file, () => []);
      const index = placeOf(taken, edit);
      if (!isSame(taken[index], edit)) taken.splice(index, 0, edit);
    }
    return true;
  }
}

function inTextOrder(a: Edit, b: Edit): number {
  return a.start - b.start || a.end - b.end;
}

function placeOf(taken: readonly Edit[], edit: Edit): number {
  return countWhile(taken, (other) => inTextOrder(other, edit) < 0);
}

function isSame(a: Edit | undefined, b: Edit): boolean {
  return a?.start === b.start && a.end === b.end && a.text === b.text;
}

/** Two insertions at one place clash, since nothing says which goes first. */
function clash(first: Edit | undefined, second: Edit | undefined): boolean {
  if (!first || !second || isSame(first, second)) return false;
  return second.start < first.end || inTextOrder(first, second) === 0;
}

/** `edits` have to be sorted and apart. */
export function applyEdits({ path, text }: SourceFile, edits: readonly Edit[]): SourceFile {
  const result = new MagicString(text);
  for (const edit of edits) {
    if (edit.start === edit.end) result.appendLeft(edit.start, edit.text);
    else result.update(edit.start, edit.end, edit.text);
  }
  return { path, text: result.toString() };
}
