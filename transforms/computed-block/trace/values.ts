// What a model may hold at some point of a method: for each part of it, the places that its value can come from.
import type { GoModule } from "../../../lib/go/module.ts";
import type { GoNode } from "../../../lib/go/syntax/node.ts";
import { elementType, fieldsOf, isTypeParameter, underlying, type Field } from "../../../lib/go/types.ts";
import { entry, memoize } from "../../../lib/core/memo.ts";

/** The key of every element of a list or a set. Other keys are attribute names. */
export const ELEMENTS = "[]";

export type OriginKind =
  | "made" // built by the code, and not null
  | "nil"
  | "zero" // declared and never assigned
  | "absent" // the zero value that Go gives for a missing key or a failed type assertion
  | "function" // a closure, a method value or a function of the module
  | "plan"
  | "config"
  | "state"
  | "blank" // the response before anything is saved in it
  | "reflected" // filled by a Flatten function
  | "opaque" // from code that cannot be followed
  | "handle" // the request, the response, or the plan or state in them
  | "saved"; // marks the calls that wrote the response

export class Origin {
  /** This origin as it was before any test. */
  readonly base: Origin;
  readonly #narrowed = new Map<string, Origin>();
  readonly #parts = new Map<string, Origin | undefined>();

  constructor(
    readonly kind: OriginKind,
    readonly node: GoNode,
    readonly type?: GoNode,
    /** The keys from the value made at `node` down to this one. */
    readonly path: readonly string[] = [],
    /** What a test has shown: that the value is there, or that it is missing. */
    readonly shown?: "present" | "missing",
    base?: Origin,
  ) {
    this.base = base ?? this;
  }

  narrowed(shown: "present" | "missing"): Origin {
    const { kind, node, type, path, base } = this;
    return entry(base.#narrowed, shown, () => new Origin(kind, node, type, path, shown, base));
  }

  /** Where the part under `key` comes from, unless it has been assigned. */
  part(module: GoModule, key: string): Origin | undefined {
    return this.shown === "missing" ? undefined : entry(this.base.#parts, key, () => this.#newPart(module, key));
  }

  #newPart(module: GoModule, key: string): Origin | undefined {
    const { kind, node, type, path } = this;
    const derived = (partKind: OriginKind, partType?: GoNode) => new Origin(partKind, node, partType, [...path, key]);
    if (kind === "nil" || kind === "saved") return undefined;
    if (kind === "made") return type && key !== ELEMENTS ? derived("absent", elementType(module, type)) : undefined;
    if (kind === "handle" && !/^\.(Plan|Config|State|Result|Raw|[GS]et(Attribute)?)$/.test(key)) return undefined;
    if (kind !== "zero" && kind !== "absent") return derived(kind === "function" ? "opaque" : kind);
    if (!type) return kind === "absent" ? derived(kind) : undefined;
    // The type parameters of a receiver have no declaration.
    if (isTypeParameter(module, type) || (type.type === "type_identifier" && !module.resolve(type)))
      return derived("opaque");
    if (/^(array|map)_type$/.test(underlying(module, type).type)) return derived("absent", elementType(module, type));
    const field = type.type === "pointer_type" ? undefined : fieldByKey(module, type, key);
    return field && derived(kind, field.type);
  }

  /** Whether it is a Go map. No other value that is `made` has a type. */
  get isMap(): boolean {
    return this.kind === "made" && this.type !== undefined;
  }

  /** Whether a slice, a map or a pointer of this origin is nil. */
  get isNil(): boolean {
    return this.kind === "nil" || this.kind === "zero" || this.kind === "absent";
  }
}

/** A variable, or something that a pointer points to. */
interface Cell {
  readonly id: number;
  /** The variable or the expression that it was made for. */
  readonly source: GoNode | undefined;
}

/** A cell that nothing can write to, and that so need not be stored. */
interface ConstantCell {
  readonly constant: TracedValue;
  readonly source?: never;
}

export interface Place {
  readonly cell: Cell | ConstantCell;
  readonly path: readonly string[];
  /** Whether it stands for several things, of which a write changes only one. */
  readonly weak?: boolean;
  /** How many keys of the path lead to a slice or a pointer, whose copies see a write too. */
  readonly shared?: number;
}

export interface TracedValue {
  readonly origins: readonly Origin[];
  readonly parts: ReadonlyMap<string, TracedValue>;
  readonly targets: readonly Place[];
}

export const NOTHING: TracedValue = { origins: [], parts: new Map(), targets: [] };

export function pointerTo(targets: readonly Place[]): TracedValue {
  return { ...NOTHING, targets };
}

export function isSamePlace(a: Place, b: Place): boolean {
  return a.cell === b.cell && a.path.join() === b.path.join();
}

export function weakened(places: readonly Place[]): Place[] {
  return places.map((place) => ({ ...place, weak: true }));
}

export const keyOf = memoize(({ tag, name }: Field) => /\btfsdk:"([^"-][^"]*)"/.exec(tag)?.[1] ?? `.${name}`);

export function fieldByKey(module: GoModule, type: GoNode | undefined, key: string): Field | undefined {
  return fieldsOf(module, type).find((field) => keyOf(field) === key);
}

/** The Go type of the part of a model that `path` leads to. */
export function typeAt(module: GoModule, model: GoNode | undefined, path: readonly string[]): GoNode | undefined {
  return path.reduce(
    (type, key) => (key === ELEMENTS ? elementType(module, type) : fieldByKey(module, type, key)?.type),
    model,
  );
}

export function partOf(module: GoModule, value: TracedValue, key: string): TracedValue {
  const assigned = value.parts.get(key);
  if (assigned) return assigned;
  const part = { ...NOTHING, origins: value.origins.flatMap((origin) => origin.part(module, key) ?? []) };
  // A key that is worked out at run time may have been this one.
  return value.origins.some(({ isMap }) => isMap) ? join(module, part, value.parts.get(ELEMENTS) ?? NOTHING) : part;
}

/** The keys under which a slice or a map has its elements. */
export function elementKeys(value: TracedValue): string[] {
  return [...new Set([ELEMENTS, ...(value.origins.some(({ isMap }) => isMap) ? value.parts.keys() : [])])];
}

/** Whether `b` can come from no place that `a` cannot. Neither holds a pointer. */
export function covers(module: GoModule, a: TracedValue, b: TracedValue): boolean {
  // A closure or a slice is a new value each time, and a walk through unknown data has no last step.
  const isAlike = (one: Origin, other: Origin) =>
    one.node === other.node && one.kind === other.kind && (one === other || /function|made|opaque/.test(one.kind));
  return (
    a === b ||
    (b.origins.every((origin) => a.origins.some((known) => isAlike(known, origin))) &&
      [...b.parts].every(([key, part]) => covers(module, partOf(module, a, key), part)))
  );
}

export function partAt(module: GoModule, value: TracedValue, path: readonly string[]): TracedValue {
  return path.reduce((outer, key) => partOf(module, outer, key), value);
}

export function withPart(
  module: GoModule,
  value: TracedValue,
  path: readonly string[],
  part: TracedValue,
): TracedValue {
  const key = path[0];
  if (key === undefined) return part;
  const inner = withPart(module, partOf(module, value, key), path.slice(1), part);
  return { ...value, parts: new Map(value.parts).set(key, inner) };
}

function union(a: readonly Origin[], b: readonly Origin[]): Origin[] {
  // Most are too short for a set to pay.
  return b.length > 16 ? [...new Set(a.concat(b))] : a.concat(b.filter((origin) => !a.includes(origin)));
}

export function join(module: GoModule, a: TracedValue, b: TracedValue): TracedValue {
  if (a === b || b === NOTHING) return a;
  if (a === NOTHING) return b;
  const isNew = (place: Place) => !a.targets.some((known) => isSamePlace(known, place));
  return {
    origins: union(a.origins, b.origins),
    parts: combineParts(module, a, b, (ofA, ofB) => join(module, ofA, ofB)),
    targets: a.targets.concat(b.targets.filter(isNew)),
  };
}

/** What `choose` makes of each part that has been assigned in either value. */
export function combineParts(
  module: GoModule,
  a: TracedValue,
  b: TracedValue,
  choose: (a: TracedValue, b: TracedValue) => TracedValue,
): TracedValue["parts"] {
  if (a.parts.size + b.parts.size === 0) return NOTHING.parts;
  const keys = new Set([...a.parts.keys(), ...b.parts.keys()]);
  return new Map(Array.from(keys, (key) => [key, choose(partOf(module, a, key), partOf(module, b, key))]));
}
