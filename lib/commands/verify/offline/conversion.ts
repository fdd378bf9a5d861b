// A slice has no module boundaries, so the conversion of a value to its variable's type is written out.
import { textOf } from "../../../core/source.ts";
import type { Document } from "../../../hcl/syntax/document.ts";
import { quote } from "../../../hcl/edit/layout.ts";
import type { Constraint } from "../../../terraform/type-constraints.ts";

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
