// Reads what Terraform printed, after a shell has had its way with it.
import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { UsageError } from "./errors.ts";
import { positionOf } from "./source.ts";

export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The member of an object; undefined for anything else. */
export function member(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((inner, key) => (isObject(inner) && Object.hasOwn(inner, key) ? inner[key] : undefined), value);
}

/** The items of an array; none for anything else. */
export function itemsOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The entries of an object; none for anything else. */
export function entriesOf(value: unknown): [string, unknown][] {
  return isObject(value) ? Object.entries(value) : [];
}

export function stringIn(value: unknown, ...keys: readonly string[]): string | undefined {
  const found = member(value, ...keys);
  return typeof found === "string" ? found : undefined;
}

/** The item or the attribute of a value, or of the tree of marks over it. */
export function childOf(value: unknown, key: string | number): unknown {
  return typeof key === "number" ? itemsOf(value)[key] : member(value, key);
}

export function childrenOf(value: unknown): readonly unknown[] {
  return isObject(value) ? Object.values(value) : itemsOf(value);
}

export function keysOf(value: unknown): (string | number)[] {
  return isObject(value) ? Object.keys(value) : [...itemsOf(value).keys()];
}

export function valueAt(value: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce(childOf, value);
}

/** Drops a byte order mark. Windows PowerShell redirects to UTF-16. */
export function decodeOutput(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  return new TextDecoder().decode(bytes);
}

/** The error gives the place but, unlike that of `JSON.parse`, quotes nothing: the text holds secrets. */
export function parseJson(text: string, name: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const [first] = errors;
    const { line, column } = positionOf({ path: name, text }, first?.offset ?? 0);
    const cause = first ? printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&") : "invalid text";
    throw new UsageError(`${name}:${line}:${column}: This is not valid JSON: ${cause.toLowerCase()}.`);
  }
}
