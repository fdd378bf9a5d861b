// What is evaluated before any plan: the source of a module call, and a Terragrunt configuration.
import { lazy } from "../../core/lazy.ts";
import { memoize } from "../../core/memo.ts";
import type { Expression, ObjectItem } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { keyOf, stepName, unwrap } from "../../hcl/syntax/query.ts";
import type { Argument, Module } from "../module.ts";
import { concatenations, UNKNOWN } from "../patterns.ts";

/** A text, perhaps with unknown parts, or the fields that an object is known to have. */
export type Constant = string | ReadonlyMap<string, Field>;

export interface Field {
  /** All that it may be. */
  readonly values: () => readonly Constant[];
  /** Where the value is written, once references are followed. */
  readonly origins: () => readonly Written[];
}

/** An argument, and the module whose locals it sees. */
export interface Written extends Argument {
  readonly module: Module;
}

export interface Scope {
  readonly module: Module;
  /** Such as `local`. */
  named(name: string): Constant | undefined;
  call?(name: string, args: readonly string[]): Constant | undefined;
}

const MAX_VALUES = 16;
const MAX_LENGTH = 4096;

export function fieldWith(...values: readonly Constant[]): Field {
  return { values: () => values, origins: () => [] };
}

export function fieldOf(scope: Scope, argument: Argument): Field {
  const { file, attribute } = argument;
  const origins = () => {
    const followed = fieldsAt(scope, file, unwrap(attribute.value)).flatMap((field) => field.origins());
    return followed.length > 0 ? followed.slice(0, MAX_VALUES) : [{ file, attribute, module: scope.module }];
  };
  return { values: lazy(() => evaluate(scope, file, attribute.value), [UNKNOWN]), origins: lazy(origins, []) };
}

export function localsIn(scope: Scope): Constant {
  return new Map([...scope.module.locals].flatMap(([name, all]) => all.map((one) => [name, fieldOf(scope, one)])));
}

/** A variable is unknown here, since whoever runs the root may set it. */
export const scopeOf = memoize((module: Module): Scope => {
  const locals = lazy(() => localsIn(scope), UNKNOWN);
  const scope: Scope = { module, named: (name) => (name === "local" ? locals() : undefined) };
  return scope;
});

export function constantsIn(module: Module, { file, attribute }: Argument): readonly Constant[] {
  return evaluate(scopeOf(module), file, attribute.value);
}

export function textsOf(values: readonly Constant[]): string[] {
  return values.map((value) => (typeof value === "string" ? value : UNKNOWN));
}

/** The fields of all the objects that a value may be. */
export function fieldsOf(values: readonly Constant[]): [string, Field][] {
  return values.flatMap((value) => (typeof value === "string" ? [] : [...value]));
}

export function evaluate(scope: Scope, file: Document, node: Expression): readonly Constant[] {
  const values = [...new Set(valuesOf(scope, file, unwrap(node)))];
  const isTooLarge = values.length > MAX_VALUES || textsOf(values).some(({ length }) => length > MAX_LENGTH);
  return isTooLarge ? [UNKNOWN] : values;
}

function valuesOf(scope: Scope, file: Document, node: Expression): readonly Constant[] {
  const inner = (child: Expression) => evaluate(scope, file, child);
  switch (node.kind) {
    case "template":
      if (node.parts.some(({ kind }) => kind === "directive")) return [UNKNOWN];
      return concatenations(
        node.parts.map((part) => (part.kind === "text" ? [part.value] : textsOf(inner(part.expression as Expression)))),
      );
    case "conditional":
      return [...inner(node.whenTrue), ...inner(node.whenFalse)];
    case "variable":
      return [scope.named(node.name) ?? UNKNOWN];
    case "traversal":
      return fieldsAt(scope, file, node).flatMap((field) => field.values());
    case "object":
      return [new Map(node.items.flatMap((item) => itemField(scope, file, item)))];
    case "call": {
      const args = node.args.map(inner);
      if (node.name === "merge") return [args.reduce(merged, new Map())];
      if (node.name === "try" || node.name === "coalesce") return args.flat();
      const texts = args.map((values) => (values.length === 1 ? textsOf(values).join("") : UNKNOWN));
      return [(node.name === "format" ? formatted(texts) : scope.call?.(node.name, texts)) ?? UNKNOWN];
    }
    default:
      return [UNKNOWN];
  }
}

/** A field keeps its earlier value unless each alternative of the later object has it. One that is not known may have any. */
function merged(earlier: ReadonlyMap<string, Field>, later: readonly Constant[]): ReadonlyMap<string, Field> {
  const names = new Set([...earlier.keys(), ...fieldsOf(later).map(([name]) => name)]);
  const fieldFor = (name: string): Field => {
    const inForce = (value: Constant) =>
      typeof value === "string" ? [earlier.get(name), fieldWith(UNKNOWN)] : [value.get(name) ?? earlier.get(name)];
    const fields = [...new Set(later.flatMap(inForce))].filter((field) => field !== undefined);
    return {
      values: lazy(() => [...new Set(fields.flatMap((field) => field.values()))], [UNKNOWN]),
      origins: lazy(() => [...new Set(fields.flatMap((field) => field.origins()))], []),
    };
  };
  return new Map(Array.from(names, (name) => [name, fieldFor(name)]));
}

function formatted([format = UNKNOWN, ...args]: readonly string[]): string | undefined {
  return /%[^sv]/.test(format) ? undefined : format.replace(/%[sv]/g, () => args.shift() ?? UNKNOWN);
}

function itemField(scope: Scope, file: Document, item: ObjectItem): [string, Field][] {
  const name = keyOf(item);
  if (name === undefined) return [];
  return [[name, fieldOf(scope, { file, attribute: { ...item, kind: "attribute", name, nameEnd: item.key.end } })]];
}

function fieldsAt(scope: Scope, file: Document, node: Expression): Field[] {
  if (node.kind !== "traversal") return [];
  let fields = [fieldWith(...evaluate(scope, file, node.source))];
  for (const step of node.steps) {
    const name = stepName(step);
    const pick = (value: Constant): Field[] => {
      if (typeof value === "string" || step.kind === "splat") return [fieldWith(UNKNOWN)];
      // A computed key may also name a field that is not known.
      return name === undefined ? [...value.values(), fieldWith(UNKNOWN)] : [value.get(name) ?? fieldWith(UNKNOWN)];
    };
    fields = fields.flatMap((field) => field.values().flatMap(pick));
  }
  return fields;
}
