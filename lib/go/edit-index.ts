import { entry } from "../core/memo.ts";
import { stretchOf, type Edit, type Location } from "../core/source.ts";

/** Edits in the order in which they were added, that can be found by their place. */
export class EditIndex {
  readonly #all = new Set<Edit>();
  readonly #stretches = new Map<string, Set<Edit>>();

  get all(): Edit[] {
    return [...this.#all];
  }

  add(edit: Edit): void {
    for (const edits of [this.#all, ...this.#touchedBy(edit)]) edits.add(edit);
  }

  delete(edit: Edit): void {
    for (const edits of [this.#all, ...this.#touchedBy(edit)]) edits.delete(edit);
  }

  /** Every edit that touches a place, and some close by. Those at one offset keep their order. */
  near(place: Location): Edit[] {
    return [...new Set(this.#touchedBy(place).flatMap((edits) => [...edits]))];
  }

  #touchedBy({ file, start, end }: Location): Set<Edit>[] {
    const touched = [];
    for (let at = stretchOf(start); at <= stretchOf(end); at++)
      touched.push(entry(this.#stretches, `${at} ${file}`, () => new Set<Edit>()));
    return touched;
  }
}
