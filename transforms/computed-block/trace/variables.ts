// The variables of a method that is being traced, at one point of it.
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { Cells } from "./cells.ts";
import { covers, isSamePlace, join, NOTHING, partAt, type Place, type TracedValue, withPart } from "./values.ts";

/** A trace that has gone through this many cells and values is ended. */
const MAX_VISITS = 20_000_000;
/** What a value that has parts or pointers counts for. */
const VISITS_PER_VALUE = 20;
const MAX_DEPTH = 24;

export class Variables {
  constructor(
    private readonly module: GoModule,
    private readonly cells = new Cells(),
  ) {}

  copy(): Variables {
    return new Variables(this.module, this.cells.copy());
  }

  /** What holds after any one of several branches. Undefined stands for a branch that never gets there. */
  static merge(branches: readonly (Variables | undefined)[]): Variables | undefined {
    const reached = branches.filter((branch) => branch !== undefined);
    if (reached.length < 2) return reached[0];
    // Neighbours differ in few cells, so they are merged first.
    const half = reached.length >> 1;
    const [first, second] = [reached.slice(0, half), reached.slice(half)].map((some) => Variables.merge(some));
    return second && first?.combine(second, (a, b) => join(second.module, a, b));
  }

  /** A copy in which `choose` decides what a cell holds wherever the two differ. */
  combine(other: Variables, choose: (own: TracedValue, others: TracedValue) => TracedValue): Variables {
    const combined = this.copy();
    const [ours, theirs] = [combined.cells, other.cells];
    for (const id of this.isExhausted ? [] : ours.differingFrom(theirs)) {
      const value = choose(ours.get(id), theirs.get(id));
      ours.set(id, value);
      ours.counters.visits += VISITS_PER_VALUE * (1 + value.parts.size);
    }
    ours.adopt(theirs);
    return combined;
  }

  /** A copy in which each cell that has been written to since `time` holds what `change` makes of its value. */
  map(time: number, change: (value: TracedValue) => TracedValue): Variables {
    const changed = this.copy();
    changed.#change(this.cells.writtenSince(time), change);
    return changed;
  }

  #change(ids: readonly number[], change: (value: TracedValue) => TracedValue): void {
    for (const id of ids) {
      const old = this.cells.get(id);
      const value = old === NOTHING ? old : change(old);
      if (value !== old) this.cells.set(id, value);
    }
  }

  /** A time, for `map`, that comes before every later write. */
  mark(): number {
    const { time } = this.cells.counters;
    this.cells.copy();
    return time;
  }

  /** The number of cells that have been allocated, on any branch. */
  get size(): number {
    return this.cells.counters.cells;
  }

  get isExhausted(): boolean {
    return this.cells.counters.visits > MAX_VISITS;
  }

  /** Whether the first `size` cells can hold nothing here that they could not hold in `earlier`. */
  addsNothingTo(earlier: Variables, size: number): boolean {
    return earlier.cells.differingFrom(this.cells).every((id) => {
      const old = earlier.cells.get(id);
      return (
        id >= size || old === NOTHING || covers(this.module, earlier.snapshot(old), this.snapshot(this.cells.get(id)))
      );
    });
  }

  allocate(value: TracedValue, source?: GoNode): Place {
    const cell = { id: this.cells.counters.cells++, source };
    this.cells.set(cell.id, value);
    return { cell, path: [] };
  }

  read({ cell, path }: Place): TracedValue {
    const whole = "id" in cell ? this.cells.get(cell.id) : cell.constant;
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
      this.cells.set(cell.id, withPart(this.module, this.cells.get(cell.id), path, written));
    }
  }

  /** Slices and pointers of one origin may refer to the same memory. */
  #writeToCopies({ cell, path }: Place, depth: number, value: TracedValue): void {
    const { module, cells } = this;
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
    if (bases.length > 0) this.#change(cells.writtenSince(0).slice(1), changed);
  }

  /** What a pointer points to. Any other value is its own answer. */
  dereference(value: TracedValue): TracedValue {
    return value.targets.length > 0 ? join(this.module, { ...value, targets: [] }, this.readAll(value.targets)) : value;
  }

  /** A value with every pointer in it replaced by its target, as the framework reads it. */
  snapshot(value: TracedValue, outer: readonly Place[] = [], depth = 0): TracedValue {
    if (value.targets.length === 0 && value.parts.size === 0) return value;
    if (depth > MAX_DEPTH || this.isExhausted) return NOTHING;
    this.cells.counters.visits += VISITS_PER_VALUE;
    // Pointers can form a ring.
    const targets = value.targets.filter((target) => !outer.some((passed) => isSamePlace(passed, target)));
    const [plain, way] = [this.dereference({ ...value, targets }), [...outer, ...targets]];
    if (plain.targets.length > 0) return this.snapshot(plain, way, depth + 1);
    return {
      ...plain,
      parts: new Map([...plain.parts].map(([key, part]) => [key, this.snapshot(part, way, depth + 1)])),
    };
  }
}
