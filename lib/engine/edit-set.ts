import { entry, groupBy } from "../core/memo.ts";
import { type Edit, overlaps, type SourceFile, spliced } from "../core/source.ts";
import { SpanIndex } from "../core/span-index.ts";

/** Edits that can all be made in one pass. */
export class EditSet {
  private readonly edits: Edit[] = [];
  private readonly index = new SpanIndex<Edit>();
  /** By the first insertion at a place, the texts that are stacked on it. */
  private readonly stacks = new Map<Edit, Set<string>>();

  /** Undefined if two of the edits clash. */
  static of(edits: readonly Edit[]): EditSet | undefined {
    const set = new EditSet();
    return edits.every((edit) => set.addAll([edit])) ? set : undefined;
  }

  /** Sorted within each file. */
  byFile(): Map<string, Edit[]> {
    return groupBy(this.edits.toSorted(inTextOrder), ({ file }) => file);
  }

  /** An edit that is here already is no clash. */
  admits(edits: readonly Edit[]): boolean {
    return edits.every((edit) => {
      const other = this.overlapping(edit);
      return !other || (inTextOrder(other, edit) === 0 && (other.text === edit.text || (other.stacks && edit.stacks)));
    });
  }

  /** Adds all of the edits or, if one clashes with those here, none. They must not clash with each other. */
  addAll(edits: readonly Edit[]): boolean {
    if (!this.admits(edits)) return false;
    for (const edit of edits) {
      const other = this.overlapping(edit);
      if (!other) this.index.add(edit);
      const texts = other && entry(this.stacks, other, () => new Set([other.text]));
      if (!texts?.has(edit.text)) this.edits.push(edit);
      texts?.add(edit.text);
    }
    return true;
  }

  /** Two insertions at one place overlap, since their order may matter. */
  private overlapping(edit: Edit): Edit | undefined {
    return this.index.near(edit).find((other) => overlaps(other, edit) || inTextOrder(other, edit) === 0);
  }
}

export function inTextOrder(a: Edit, b: Edit): number {
  return a.start - b.start || a.end - b.end;
}

/** `edits` have to be apart, and those at one place in their order. */
export function applyEdits(file: SourceFile, edits: readonly Edit[]): SourceFile {
  return { path: file.path, text: spliced(file, { start: 0, end: file.text.length }, edits) };
}
