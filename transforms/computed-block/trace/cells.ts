// The values of a trace's cells. Every branch makes a copy, so copies share the pages that neither has written to.
import { NOTHING, type TracedValue } from "./values.ts";

const PAGE_SIZE = 32;

interface Page {
  /** The time of the copy that may write to it in place. */
  readonly time: number;
  readonly values: TracedValue[];
}

/** Shared by all copies. */
interface Counters {
  cells: number;
  time: number;
  /** How many pages and cells have been gone through. */
  visits: number;
}

export class Cells {
  #time: number;

  constructor(
    readonly counters: Counters = { cells: 0, time: 0, visits: 0 },
    private readonly pages: (Page | undefined)[] = [],
  ) {
    this.#time = ++counters.time;
  }

  copy(): Cells {
    this.#time = ++this.counters.time;
    this.counters.visits += this.pages.length / PAGE_SIZE;
    return new Cells(this.counters, this.pages.slice());
  }

  get(id: number): TracedValue {
    return this.pages[Math.floor(id / PAGE_SIZE)]?.values[id % PAGE_SIZE] ?? NOTHING;
  }

  set(id: number, value: TracedValue): void {
    const index = Math.floor(id / PAGE_SIZE);
    const old = this.pages[index];
    const page = old?.time === this.#time ? old : { time: this.#time, values: old?.values.slice() ?? [] };
    page.values[id % PAGE_SIZE] = value;
    this.pages[index] = page;
  }

  /** Takes the pages that only `other` has. */
  adopt(other: Cells): void {
    other.#time = ++this.counters.time;
    for (let index = 0; index < other.pages.length; index++) this.pages[index] ??= other.pages[index];
  }

  /** The cells, of those that both have pages for, that hold another value in `other`. */
  differingFrom(other: Cells): number[] {
    const differs = (page: Page, index: number) => (other.pages[index] ?? page) !== page;
    return this.#idsIn(differs).filter((id) => this.get(id) !== other.get(id));
  }

  /** The cells that a copy made at `time` or later may have written to. */
  writtenSince(time: number): number[] {
    return this.#idsIn((page) => page.time >= time);
  }

  #idsIn(counts: (page: Page, index: number) => boolean): number[] {
    const ids = [];
    for (let index = 0; index < this.pages.length; index++) {
      const page = this.pages[index];
      if (page && counts(page, index)) for (let at = 0; at < PAGE_SIZE; at++) ids.push(index * PAGE_SIZE + at);
    }
    this.counters.visits += ids.length;
    return ids;
  }
}
