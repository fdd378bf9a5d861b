import { entry } from "./memo.ts";
import type { Location } from "./source.ts";

const STRETCH = 256;

/** Finds the locations near a span without a look at all the others. */
export class SpanIndex<Item extends Location> {
  readonly #byFile = new Map<string, Map<number, Set<Item>>>();

  constructor(items: Iterable<Item> = []) {
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    for (const items of this.#stretchesOf(item)) items.add(item);
  }

  delete(item: Item): void {
    for (const items of this.#stretchesOf(item)) items.delete(item);
  }

  /** The items that overlap the span or touch it. Those with one span are in the order in which they were added. */
  near({ file, start, end }: Location): Item[] {
    const stretches = this.#byFile.get(file);
    const found = new Set<Item>();
    for (let at = Math.floor(start / STRETCH); stretches && at <= end / STRETCH; at++)
      for (const item of stretches.get(at) ?? []) if (item.start <= end && start <= item.end) found.add(item);
    return [...found];
  }

  *#stretchesOf({ file, start, end }: Location): Iterable<Set<Item>> {
    const stretches = entry(this.#byFile, file, () => new Map<number, Set<Item>>());
    for (let at = Math.floor(start / STRETCH); at <= end / STRETCH; at++) yield entry(stretches, at, () => new Set());
  }
}
