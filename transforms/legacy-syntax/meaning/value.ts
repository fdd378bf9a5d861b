// What a value was to 0.11, and what it is to later versions. 0.11 kept every single value as a string, and had
// numbers and booleans only inside one `${}`.

/**
 * What has become of a single value. A `bit` is a bare `true` or `false`, which was "1" or "0"; `bitText` is one that is
 * now converted to "true" or "false". `open` is an untyped variable that may be set from outside, to a string or a number.
 */
export type Sort = "string" | "number" | "bool" | "bit" | "bitText" | "open" | "unknown";

/** 0.11 calculated with 64 bits, and later versions do with 512. A `quotient` is exact wherever it is whole. */
export const PRECISIONS = ["exact", "quotient", "rounded"] as const;

export interface LegacyValue {
  /** To 0.11. What the code does not show counts as a string. */
  readonly type: "string" | "int" | "float" | "bool" | "list" | "map";
  readonly sorts: readonly Sort[];
  /** Texts that it had in 0.11. */
  readonly samples: readonly string[];
  /** Whether it may be something else than `samples`. */
  readonly isComputed: boolean;
  readonly precision?: (typeof PRECISIONS)[number];
  readonly mayBeNegative?: boolean;
  /** Whether it depends on a variable that `-var`, the environment or another repository may set to anything. */
  readonly isFromOutside?: boolean;
  /** The directory that it names, which was absolute: the root's, or a called module's `copy` under `.terraform`. */
  readonly path?: "root" | "copy";
  /** Whether more steps follow that directory. */
  readonly isBelowPath?: boolean;
  /** Whether it may now be -0, which a whole number of 0.11 could not be. */
  readonly hasSignedZero?: boolean;
  /** Of a list or a map; absent if it is always empty. */
  readonly element?: LegacyValue;
  readonly fields?: ReadonlyMap<string, LegacyValue>;
  readonly mayBeEmpty?: boolean;
}

/** Enough to show a hazard, and few enough for a union to cost the same however many values it joins. */
const MAX_SAMPLES = 32;

export function computed(type: LegacyValue["type"], ...sorts: Sort[]): LegacyValue {
  return { type, sorts, samples: [], isComputed: true };
}

export function constant(type: LegacyValue["type"], sort: Sort, text: string): LegacyValue {
  return { type, sorts: [sort], samples: [text], isComputed: false, mayBeNegative: /^-\d/.test(text) };
}

export const STRING = computed("string", "string");
export const UNKNOWN = computed("string", "unknown");
export const BOOL = computed("bool", "bool");

export function collection(type: "list" | "map", elements: readonly (LegacyValue | undefined)[]): LegacyValue {
  const known = elements.filter((element) => element !== undefined);
  return { element: known.length > 0 ? union(known) : undefined, mayBeEmpty: known.length === 0, ...computed(type) };
}

export function isCollection({ type }: LegacyValue): boolean {
  return type === "list" || type === "map";
}

export function mayBeZero({ isComputed, samples }: LegacyValue): boolean {
  return isComputed || samples.includes("0");
}

export function has({ sorts }: LegacyValue, ...wanted: Sort[]): boolean {
  return sorts.some((sort) => wanted.includes(sort));
}

export function isOnly({ sorts }: LegacyValue, ...allowed: Sort[]): boolean {
  return sorts.every((sort) => allowed.includes(sort));
}

/** Undefined for what is always empty. */
export function elementOf(value: LegacyValue, key?: string): LegacyValue | undefined {
  if (!isCollection(value)) return UNKNOWN;
  return key !== undefined && value.fields ? value.fields.get(key) : value.element;
}

export function union(values: readonly LegacyValue[]): LegacyValue {
  const [first = UNKNOWN, second] = values;
  if (!second) return first;
  const shaped = values.find(isCollection);
  if (shaped) {
    const { element } = collection(
      "list",
      values.map((value) => elementOf(value)),
    );
    const keys =
      values.every(({ fields }) => fields) && new Set(values.flatMap(({ fields }) => [...(fields?.keys() ?? [])]));
    const fieldAt = (key: string) => [key, union(values.flatMap(({ fields }) => fields?.get(key) ?? []))] as const;
    const fields = keys ? new Map(Array.from(keys, fieldAt)) : undefined;
    return { ...computed(shaped.type), element, fields, mayBeEmpty: values.some(({ mayBeEmpty }) => mayBeEmpty) };
  }
  const samples = [...new Set(values.flatMap((value) => value.samples))];
  return {
    type: first.type,
    sorts: [...new Set(values.flatMap(({ sorts }) => sorts))],
    samples: samples.slice(0, MAX_SAMPLES),
    isComputed: samples.length > MAX_SAMPLES || values.some(({ isComputed }) => isComputed),
    precision: PRECISIONS.findLast((level) => values.some(({ precision }) => precision === level)),
    mayBeNegative: values.some(({ mayBeNegative }) => mayBeNegative),
    hasSignedZero: values.some(({ hasSignedZero }) => hasSignedZero),
    ...originOf(values),
    isBelowPath: values.every(({ path, isBelowPath }) => !path || isBelowPath),
  };
}

/** What a value takes over from those that it is made of. */
export function originOf(values: readonly LegacyValue[]): Pick<LegacyValue, "isFromOutside" | "path"> {
  let isFromOutside = false;
  let path: LegacyValue["path"];
  for (const value of values) {
    const leaf = leafOf(value);
    isFromOutside ||= !!leaf?.isFromOutside;
    if (path !== "copy") path = leaf?.path ?? path;
  }
  return { isFromOutside, path };
}

/** With each single value in it changed. */
export function mapLeaves(value: LegacyValue, change: (leaf: LegacyValue) => LegacyValue): LegacyValue {
  if (!isCollection(value)) return change(value);
  const { element, fields } = value;
  return {
    ...value,
    element: element && mapLeaves(element, change),
    fields: fields && new Map(Array.from(fields, ([key, field]) => [key, mapLeaves(field, change)])),
  };
}

export function leafOf(value: LegacyValue): LegacyValue | undefined {
  return isCollection(value) ? value.element && leafOf(value.element) : value;
}

const asString = (sort: Sort): Sort => (sort === "bit" || sort === "bitText" ? "bitText" : "string");

/** After a conversion to `string`, `list(string)` or `map(string)`. */
export function stringified(value: LegacyValue): LegacyValue {
  return mapLeaves(value, (leaf) => ({ ...leaf, sorts: [...new Set(leaf.sorts.map(asString))] }));
}

/** After Terraform may have given values of several types one type, which is then `string`. */
export function unified(value: LegacyValue): LegacyValue {
  const sorts = leafOf(value)?.sorts ?? [];
  if (sorts.filter((sort) => sort !== "open").length < 2) return value;
  return mapLeaves(value, (leaf) => ({ ...leaf, sorts: [...new Set([...leaf.sorts, ...leaf.sorts.map(asString)])] }));
}
