// The variables of a method that is being traced, at one point of it.
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { covers, join, NOTHING, partAt, type Place, type TracedValue, withPart } from "./values.ts";

/** Pointers can form a ring. */
const MAX_POINTER_DEPTH = 24;

export class Variables {
  constructor(
    private readonly module: GoModule,
    /** By the number of the cell. Every branch makes a copy, and an array is far quicker to copy than a map. */
    private readonly values: TracedValue[] = [],
    /** Shared by all copies, so that no two branches give a number to different cells. */
    private readonly counter = { cells: 0 },
  ) {}

  copy(): Variables {
    return new Variables(this.module, this.values.slice(), this.counter);
  }

  /** What holds after any one of several branches. Undefined stands for a branch that never gets there. */
  static merge(branches: readonly (Variables | undefined)[]): Variables | undefined {
    const reached = branches.filter((branch) => branch !== undefined);
    return reached.length === 0
      ? undefined
      : reached.reduce((merged, other) => merged.combine(other, (a, b) => join(other.module, a, b)));
  }

  /** A copy in which `choose` decides what a cell holds wherever the two differ. */
  combine(other: Variables, choose: (own: TracedValue, others: TracedValue) => TracedValue): Variables {
    const combined = this.copy();
    const [ours, theirs] = [combined.values, other.values];
    for (let id = 0; id < ours.length || id < theirs.length; id++) {
      if (ours[id] !== theirs[id]) ours[id] = choose(ours[id] ?? NOTHING, theirs[id] ?? NOTHING);
    }
    return combined;
  }

  /** A copy in which each cell holds what `change` makes of its value. */
  map(change: (value: TracedValue) => TracedValue): Variables {
    return new Variables(this.module, this.values.map(change), this.counter);
  }

  /** The number of cells that have been allocated, on any branch. */
  get size(): number {
    return this.counter.cells;
  }

  /** Whether the first `size` cells can hold nothing here that they could not hold in `earlier`. */
  addsNothingTo(earlier: Variables, size: number): boolean {
    return earlier.values.every((old, id) => {
      const value = this.values[id] ?? NOTHING;
      return id >= size || old === value || covers(this.module, earlier.snapshot(old), this.snapshot(value));
    });
  }

  allocate(value: TracedValue, source?: GoNode): Place {
    const cell = { id: this.counter.cells++, source };
    this.values[cell.id] = value;
    return { cell, path: [] };
  }

  read({ cell, path }: Place): TracedValue {
    const whole = "id" in cell ? (this.values[cell.id] ?? NOTHING) : cell.constant;
    return partAt(this.module, whole, path);
  }

  readAll(places: readonly Place[]): TracedValue {
    return places.reduce((value, place) => join(this.module, value, this.read(place)), NOTHING);
  }

  write(places: readonly Place[], value: TracedValue): void {
    for (const place of places) {
      const { cell, path, weak } = place;
      if (place.shared !== undefined) this.#writeToCopies(place, place.shared, value);
      if (!("id" in cell)) continue;
      const written = weak || places.length > 1 ? join(this.module, this.read(place), value) : value;
      this.values[cell.id] = withPart(this.module, this.values[cell.id] ?? NOTHING, path, written);
    }
  }

  /** Slices and pointers of one origin may refer to the same memory. */
  #writeToCopies({ cell, path }: Place, depth: number, value: TracedValue): void {
    const { module, values } = this;
    const holder = this.read({ cell, path: path.slice(0, depth) });
    const bases = holder.origins.filter(({ isNil, kind }) => !isNil && kind !== "handle").map(({ base }) => base);
    const rest = path.slice(depth);
    const changed = (old: TracedValue): TracedValue => {
      if (old.origins.some(({ base }) => bases.includes(base)))
        return withPart(module, old, rest, join(module, partAt(module, old, rest), value));
      let result = old;
      for (const [key, part] of old.parts) {
        const fresh = changed(part);
        if (fresh !== part) result = withPart(module, result, [key], fresh);
      }
      return result;
    };
    // The first cell is the response, which shares no memory with what was saved in it.
    for (let id = 1; bases.length > 0 && id < values.length; id++) {
      const old = values[id];
      if (old) values[id] = changed(old);
    }
  }

  /** What a pointer points to. Any other value is its own answer. */
  dereference(value: TracedValue): TracedValue {
    return value.targets.length > 0 ? join(this.module, { ...value, targets: [] }, this.readAll(value.targets)) : value;
  }

  /** A value with every pointer in it replaced by its target, as the framework reads it. */
  snapshot(value: TracedValue, depth = 0): TracedValue {
    if (depth > MAX_POINTER_DEPTH) return NOTHING;
    const plain = this.dereference(value);
    if (plain.targets.length > 0) return this.snapshot(plain, depth + 1);
    if (plain.parts.size === 0) return plain;
    return { ...plain, parts: new Map([...plain.parts].map(([key, part]) => [key, this.snapshot(part, depth + 1)])) };
  }
}
