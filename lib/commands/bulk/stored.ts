// The versioned JSON files that outlive a run.
import fs from "node:fs";
import { UsageError } from "../../core/errors.ts";

/** Whenever the process dies, the file is either the old one or the new one. */
export function writeWhole(file: string, text: string): void {
  fs.writeFileSync(`${file}.partial`, text, { flush: true });
  fs.renameSync(`${file}.partial`, file);
}

export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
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

export interface Format {
  /** For messages, with its article. */
  readonly name: string;
  readonly version: number;
  readonly shape: Shape;
}

export class DamagedError extends UsageError {}

/** Fields that `format` does not know are kept, since later releases may add some. */
export function parseStored<Value>(text: string, file: string, format: Format): Value {
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new DamagedError(`${file} is not ${format.name}: it is not JSON.`);
  }
  if (typeof value?.version === "number" && value.version > format.version) {
    throw new UsageError(
      `${file} has format version ${value.version}, and this tfshift reads up to ${format.version}. Upgrade tfshift.`,
    );
  }
  const fault = firstFault(value, format.shape, "");
  if (fault !== undefined) throw new DamagedError(`${file} is not ${format.name}: ${fault} is missing or wrong.`);
  return value as Value;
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
