// Conversions that a slice has to write out: it has no module boundaries, and runs on a Terraform without `list` and `map`.
import { type Splice, textOf } from "../../../../core/source.ts";
import { quote } from "../../../../hcl/edit/layout.ts";
import type { Call } from "../../../../hcl/syntax/ast.ts";
import type { Document } from "../../../../hcl/syntax/document.ts";
import type { Constraint } from "../../../../terraform/type-constraints.ts";

/** `value` is a reference, and `file` holds the type. */
export function converted(value: string, constraint: Constraint, file: Document, depth = 0): string {
  const inner = (part: string, to: Constraint) => converted(part, to, file, depth + 1);
  const unlessNull = (result: string) => `(${value} == null ? null : ${result})`;
  const [key, item] = [`k${depth}`, `v${depth}`];
  switch (constraint.type) {
    case "any":
      return value;
    case "string":
    case "number":
    case "bool":
      return `to${constraint.type}(${value})`;
    case "list":
    case "set":
      return unlessNull(`to${constraint.type}([for ${item} in ${value} : ${inner(item, constraint.element)}])`);
    case "map":
      return unlessNull(`tomap({ for ${key}, ${item} in ${value} : ${key} => ${inner(item, constraint.element)} })`);
    case "tuple":
      return unlessNull(`[${constraint.elements.map((to, index) => inner(`${value}[${index}]`, to)).join(", ")}]`);
    case "object": {
      const items = Array.from(constraint.attributes, ([name, { constraint: to, isOptional, fallback }]) => {
        const given = isOptional ? `try(${value}[${quote(name)}], null)` : `${value}[${quote(name)}]`;
        const filled = fallback ? firstNotNull(given, textOf(file, fallback)) : given;
        return `${quote(name)} = [for ${item} in [${filled}] : ${inner(item, to)}][0]`;
      });
      return unlessNull(`{ ${items.join(", ")} }`);
    }
  }
}

/** Unlike `coalesce`, it takes an empty string and converts nothing. */
export function firstNotNull(value: string, fallback: string): string {
  return `[${value}, ${fallback}][${value} == null ? 1 : 0]`;
}

/** `list(…)` and `map(…)` of Terraform 0.12 to 0.14, in the form that later versions name in their error. */
export function removedCallSplices({ name, args, expands, start, end }: Call): Splice[] {
  if (expands) return [];
  const [open, close] = name === "list" ? ["tolist([", "])"] : ["tomap({", "})"];
  if (args.length === 0) return [{ start, end, text: open + close }];
  const gapBefore = (index: number) =>
    index === 0 ? `${open}(` : name === "map" && index % 2 === 1 ? ") = (" : "), (";
  const gaps = args.map((arg, index) => ({
    start: args[index - 1]?.end ?? start,
    end: arg.start,
    text: gapBefore(index),
  }));
  return [...gaps, { start: args.at(-1)?.end ?? end, end, text: `)${close}` }];
}
