import { entry } from "./memo.ts";
import type { Location } from "./source.ts";

const STRETCH = 256;

/** Finds the locations near a span without a look at all the others. */
export class SpanIndex<Item extends Location> {
  readonly #byFile = new Map<string, Map<number, Item[]>>();

  constructor(items: Iterable<Item> = []) {
    for (const item of items) this.add(item);
  }

  add(item: Item): void {
    const stretches = entry(this.#byFile, item.file, () => new Map<number, Item[]>());
    for (let at = Math.floor(item.start / STRETCH); at <= item.end / STRETCH; at++)
      entry(stretches, at, () => []).push(item);
  }

  /** The items that overlap the span or touch it. */
  near({ file, start, end }: Location): Item[] {
    const stretches = this.#byFile.get(file);
    const found = new Set<Item>();
    for (let at = Math.floor(start / STRETCH); stretches && at <= end / STRETCH; at++)
      for (const item of stretches.get(at) ?? []) if (item.start <= end && start <= item.end) found.add(item);
    return [...found];
  }
}
