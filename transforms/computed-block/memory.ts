// The variables of a method that is being traced, at one point of it.
import type { GoModule } from "../../lib/go/module.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { join, NOTHING, partOf, withPart, type Cell, type Place, type Value } from "./values.ts";

/** Pointers can form a ring. */
const MAX_POINTER_DEPTH = 24;

export class Memory {
  readonly #module: GoModule;
  readonly #cells: Map<Cell, Value>;

  constructor(module: GoModule, cells = new Map<Cell, Value>()) {
    this.#module = module;
    this.#cells = cells;
  }

  copy(): Memory {
    return new Memory(this.#module, new Map(this.#cells));
  }

  /** What holds after any one of several branches. Undefined stands for a branch that never gets there. */
  static merge(branches: readonly (Memory | undefined)[]): Memory | undefined {
    const [first, ...others] = branches.filter((branch) => branch !== undefined);
    if (!first || others.length === 0) return first;
    const merged = first.copy();
    for (const other of others) {
      other.#cells.forEach((value, cell) => {
        const known = merged.#cells.get(cell) ?? NOTHING;
        if (known !== value) merged.#cells.set(cell, join(merged.#module, known, value));
      });
    }
    return merged;
  }

  /** A memory in which each cell holds what `change` makes of its value. */
  map(change: (value: Value, cell: Cell) => Value): Memory {
    return new Memory(this.#module, new Map([...this.#cells].map(([cell, value]) => [cell, change(value, cell)])));
  }

  allocate(value: Value, source?: GoNode): Place {
    const cell = { source };
    this.#cells.set(cell, value);
    return { cell, path: [] };
  }

  read({ cell, path }: Place): Value {
    return path.reduce(
      (value, key) => partOf(this.#module, value, key),
      cell.constant ?? this.#cells.get(cell) ?? NOTHING,
    );
  }

  readAll(places: readonly Place[]): Value {
    return places.reduce((value, place) => join(this.#module, value, this.read(place)), NOTHING);
  }

  write(places: readonly Place[], value: Value): void {
    for (const place of places.filter(({ cell }) => !cell.constant)) {
      const written = place.weak || places.length > 1 ? join(this.#module, this.read(place), value) : value;
      this.#cells.set(place.cell, withPart(this.#module, this.#cells.get(place.cell) ?? NOTHING, place.path, written));
    }
  }

  /** What a pointer points to. Any other value is its own answer. */
  dereference(value: Value): Value {
    return value.targets.length > 0
      ? join(this.#module, { ...value, targets: [] }, this.readAll(value.targets))
      : value;
  }

  /** A value with every pointer in it replaced by its target, as the framework reads it. */
  snapshot(value: Value, depth = 0): Value {
    if (depth > MAX_POINTER_DEPTH) return NOTHING;
    const plain = this.dereference(value);
    if (plain.targets.length > 0) return this.snapshot(plain, depth + 1);
    return { ...plain, parts: new Map([...plain.parts].map(([key, part]) => [key, this.snapshot(part, depth + 1)])) };
  }
}
