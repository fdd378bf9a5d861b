// The versioned JSON files that outlive a run.
import fs from "node:fs";
import { UsageError } from "../../core/errors.ts";

/** Whenever the process dies, the file is either the old one or the new one. */
export function writeWhole(file: string, text: string): void {
  fs.writeFileSync(`${file}.partial`, text, { flush: true });
  fs.renameSync(`${file}.partial`, file);
}

/** The types that a value must have: a `typeof` name, a list of choices, `{ each }` for an array, or `{ fields }`. */
export type Shape =
  | "string"
  | "number"
  | "boolean"
  | readonly string[]
  | { readonly each: Shape }
  | { readonly optional: Shape }
  | { readonly fields: Readonly<Record<string, Shape>> };

/** The type of the values that have a shape. */
export type Shaped<Of> = Of extends "string" | "number" | "boolean"
  ? { string: string; number: number; boolean: boolean }[Of]
  : Of extends readonly (infer Choice)[]
    ? Choice
    : Of extends { each: infer Item }
      ? readonly Shaped<Item>[]
      : Of extends { fields: infer Fields }
        ? ShapedFields<Fields>
        : never;

export type ShapedFields<Fields> = {
  readonly [Key in keyof Fields as Fields[Key] extends { optional: Shape } ? never : Key]: Shaped<Fields[Key]>;
} & { readonly [Key in keyof Fields]?: Fields[Key] extends { optional: infer Inner } ? Shaped<Inner> : unknown };

const VERSION = 1;

export class DamagedError extends UsageError {}

/** `name` is the format's, with its article. Unknown fields are kept, since later releases may add some. */
export function parseStored<Fields extends Record<string, Shape>>(
  text: string,
  file: string,
  name: string,
  fields: Fields,
) {
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new DamagedError(`${file} is not ${name}: it is not JSON.`);
  }
  if (typeof value?.version === "number" && value.version > VERSION) {
    throw new UsageError(
      `${file} has format version ${value.version}, and this tfshift reads up to ${VERSION}. Upgrade tfshift.`,
    );
  }
  const fault = firstFault(value, { fields: { version: "number", ...fields } }, "");
  if (fault !== undefined) throw new DamagedError(`${file} is not ${name}: ${fault} is missing or wrong.`);
  return value as ShapedFields<Fields>;
}

function firstFault(value: unknown, shape: Shape, at: string): string | undefined {
  if (typeof shape === "string") return typeof value === shape ? undefined : at;
  if ("length" in shape) return shape.some((choice) => choice === value) ? undefined : at;
  if ("optional" in shape) return value === undefined ? undefined : firstFault(value, shape.optional, at);
  if ("each" in shape) {
    if (!Array.isArray(value)) return at;
    return value.map((item, index) => firstFault(item, shape.each, `${at}[${index}]`)).find(Boolean);
  }
  const fields = Object(value) as Record<string, unknown>;
  return Object.entries(shape.fields)
    .map(([key, inner]) => firstFault(fields[key], inner, `${at}.${key}`))
    .find(Boolean);
}
