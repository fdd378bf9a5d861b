// Names for values that the code does not fix. Two values with one name are equal in every run.
import { createHash } from "node:crypto";

/** Part of the name of whatever stands for any one element of a collection. */
export const ANY_ELEMENT = "\0";

const MAX_LENGTH = 120;

/** The name of the result of an operation, kept short however deep the operands are. */
export function identify(operation: string, operands: readonly (string | number)[]): string {
  const name = `${operation}(${operands.join(",")})`;
  if (name.length <= MAX_LENGTH) return name;
  return (varies(name) ? ANY_ELEMENT : "") + createHash("sha256").update(name).digest("base64").slice(0, 24);
}

/** Whether the value may differ from one element to the next. */
export function varies(name: string): boolean {
  return name.includes(ANY_ELEMENT);
}
