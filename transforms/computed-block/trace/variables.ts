// The variables of a method that is being traced, at one point of it.
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { join, NOTHING, partAt, type Place, type TracedValue, withPart } from "./values.ts";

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
      if (!("id" in cell)) continue;
      const written = weak || places.length > 1 ? join(this.module, this.read(place), value) : value;
      this.values[cell.id] = withPart(this.module, this.values[cell.id] ?? NOTHING, path, written);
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
