import { entry, groupBy } from "../core/memo.ts";
import { type Edit, type SourceFile, spliced, stretchOf } from "../core/source.ts";

/** Edits that can all be made in one pass. */
export class EditSet {
  private readonly edits: Edit[] = [];
  private readonly added = new Set<readonly Edit[]>();
  private readonly stretches = new Map<string, Map<number, Edit[]>>();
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
    if (this.added.has(edits)) return true;
    return edits.every((edit) => {
      const other = this.overlapping(edit);
      return !other || (inTextOrder(other, edit) === 0 && (other.text === edit.text || (other.stacks && edit.stacks)));
    });
  }

  /** Adds all of the edits or, if one clashes with those here, none. They must not clash with each other. */
  addAll(edits: readonly Edit[]): boolean {
    if (this.added.has(edits)) return true;
    if (!this.admits(edits)) return false;
    this.added.add(edits);
    for (const edit of edits) {
      const other = this.overlapping(edit);
      if (other) {
        if (other.text !== edit.text) this.stack(edit, other);
        continue;
      }
      this.edits.push(edit);
      const stretches = entry(this.stretches, edit.file, () => new Map<number, Edit[]>());
      for (let at = stretchOf(edit.start); at <= stretchOf(edit.end); at++) entry(stretches, at, () => []).push(edit);
    }
    return true;
  }

  private stack(edit: Edit, first: Edit): void {
    const texts = entry(this.stacks, first, () => new Set<string>());
    if (!texts.has(edit.text)) this.edits.push(edit);
    texts.add(edit.text);
  }

  private overlapping(edit: Edit): Edit | undefined {
    const stretches = this.stretches.get(edit.file);
    for (let at = stretchOf(edit.start); stretches && at <= stretchOf(edit.end); at++) {
      const other = stretches.get(at)?.find((taken) => overlap(taken, edit));
      if (other) return other;
    }
    return undefined;
  }
}

export function inTextOrder(a: Edit, b: Edit): number {
  return a.start - b.start || a.end - b.end;
}

/** Two insertions at one place overlap, since their order may matter. */
function overlap(a: Edit, b: Edit): boolean {
  return (a.start < b.end && b.start < a.end) || inTextOrder(a, b) === 0;
}

/** `edits` have to be apart, and those at one place in their order. */
export function applyEdits(file: SourceFile, edits: readonly Edit[]): SourceFile {
  return { path: file.path, text: spliced(file, { start: 0, end: file.text.length }, edits) };
}
