// Text that the code fixes.
import { type Constant, constant, type SymbolicValue } from "./value.ts";

export function constantsIn(values: readonly SymbolicValue[]): Constant[] | undefined {
  const constants = values.map((value) => value.constant);
  return constants.every((value) => value !== undefined) ? constants : undefined;
}

/** What `format` gives for constants and the verbs `%s`, `%v`, `%d` and `%02d`. */
export function formatted(args: readonly SymbolicValue[]): SymbolicValue | undefined {
  const [format, ...values] = constantsIn(args) ?? [];
  const [start = "", ...pieces] = typeof format === "string" ? format.split("%") : [];
  if (typeof format !== "string" || pieces.length !== values.length) return undefined;
  const texts = pieces.map((piece, index) => {
    const [verb, width = "0"] = /^(?:[sv]|(0\d)?d)/.exec(piece) ?? [];
    const text = String(values[index]);
    const isPlain = verb?.endsWith("d")
      ? /^(?:0|[1-9]\d*)$/.test(text)
      : typeof values[index] !== "number" || /^\d{1,6}$/.test(text);
    return verb && isPlain ? text.padStart(Number(width), "0") + piece.slice(verb.length) : undefined;
  });
  return texts.includes(undefined) ? undefined : constant(start + texts.join(""));
}

/** What `cidrsubnet` gives for an IPv4 prefix. */
export function subnetOf(args: readonly SymbolicValue[]): SymbolicValue | undefined {
  const [prefix, ...numbers] = constantsIn(args) ?? [];
  const [bits = NaN, index = NaN] = numbers.map((number) => (/^\d+$/.test(String(number)) ? Number(number) : NaN));
  const parts = /^(\d+)\.(\d+)\.(\d+)\.(\d+)\/(\d+)$/.exec(String(prefix))?.slice(1).map(Number) ?? [];
  const length = parts.pop() ?? NaN;
  if (!(length + bits <= 32 && index < 2 ** bits) || parts.some((octet) => octet > 255)) return undefined;
  const address = parts.reduce((total, octet) => total * 256 + octet, 0);
  const start = address - (address % 2 ** (32 - length)) + index * 2 ** (32 - length - bits);
  return constant(`${[24, 16, 8, 0].map((shift) => (start >>> shift) & 255).join(".")}/${length + bits}`);
}
