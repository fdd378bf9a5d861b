// The static types of expressions, as far as the module's own source tells. A type is the node that spells it.
import { entry, groupBy, mapPer, memoize, memoizePair } from "../core/memo.ts";
import type { SourceFile } from "../core/source.ts";
import { directoryOf, type GoModule } from "./module.ts";
import {
  assignedTo,
  callOf,
  FUNCTIONS,
  nameNodeOf,
  signatureOf,
  stringOf,
  typeArgumentsOf,
  typeParametersOf,
  unparenthesized,
} from "./syntax/query.ts";
import type { GoNode } from "./syntax/node.ts";
import { isLocal } from "./syntax/scope.ts";
import { isTestFile, maySelect, methodNames } from "./syntax/text.ts";

export interface Field {
  readonly name: string;
  readonly type: GoNode;
  readonly tag: string;
  readonly embedded: boolean;
  readonly node: GoNode;
}

/** Ends the chase through declarations that refer to each other. */
const MAX_STEPS = 30;

// A trace asks the same questions of a node each time that it passes.
const knownTypes = mapPer<GoModule, GoNode, GoNode | undefined>();
const callees = mapPer<GoModule, GoNode, GoNode | undefined>();
const knownUses = mapPer<GoModule, GoNode, Map<SourceFile, GoNode[]>>();

/** `T` of `*T`, `T[U]` and `(T)`. */
export function bareType(type: GoNode): GoNode {
  const inner = /^(pointer|generic|parenthesized)_type$/.test(type.type) ? type.children[0] : undefined;
  return inner ? bareType(inner) : type;
}

/** What a named type of the module is defined as. Any other type is its own answer. */
export function underlying(module: GoModule, type: GoNode): GoNode {
  let found = type;
  for (let step = 0; step < MAX_STEPS; step++) {
    const spec = module.resolve(found.type === "generic_type" ? bareType(found) : found)?.parent;
    const next = spec?.type === "type_spec" || spec?.type === "type_alias" ? spec.field("type") : undefined;
    if (!next) break;
    found = next;
  }
  return found;
}

/** The struct that a type is or points to. */
export function structOf(module: GoModule, type: GoNode | undefined): GoNode | undefined {
  const found = type && underlying(module, bareType(type));
  return found?.type === "struct_type" ? found : undefined;
}

export function elementType(module: GoModule, type: GoNode | undefined): GoNode | undefined {
  const found = type && underlying(module, bareType(type));
  return found?.field("element") ?? found?.field("value");
}

export function isMapType(module: GoModule, type: GoNode | undefined): boolean {
  return type !== undefined && underlying(module, type).type === "map_type";
}

export const ownFields = memoize((struct: GoNode): Field[] =>
  (struct.children[0]?.children ?? []).flatMap((node) => {
    const [type, names] = [node.field("type"), node.fields("name")];
    if (!type) return [];
    const shared = { type, node, tag: stringOf(node.field("tag")) ?? "", embedded: names.length === 0 };
    return (shared.embedded ? [nameNodeOf(bareType(type))] : names).map(({ text }) => ({ ...shared, name: text }));
  }),
);

/** A struct's fields, then those promoted from the structs that it embeds. */
export function fieldsOf(module: GoModule, type: GoNode | undefined): readonly Field[] {
  return type ? collectFields(module, type) : [];
}

const collectFields = memoizePair((module: GoModule, type: GoNode): Field[] => {
  const structs = new Set([structOf(module, type)]);
  const fields: Field[] = [];
  for (const struct of structs) {
    for (const field of struct ? ownFields(struct) : []) {
      fields.push(field);
      if (field.embedded) structs.add(structOf(module, field.type));
    }
  }
  return fields;
});

export function selectedField(module: GoModule, selector: GoNode, steps = 0): Field | undefined {
  const name = selector.field("field")?.text;
  return fieldsOf(module, typeOf(module, selector.field("operand"), steps + 1)).find((field) => field.name === name);
}

/** A method of a type, its own or promoted. */
export function methodOf(module: GoModule, type: GoNode | undefined, name: string): GoNode | undefined {
  if (!type) return undefined;
  const embedded = fieldsOf(module, type).filter((field) => field.embedded);
  for (const candidate of [type, ...embedded.map((field) => field.type)]) {
    const declaration = module.resolve(bareType(candidate));
    const method = declaration && ownMethod(module, declaration, name);
    if (method) return method;
  }
  return undefined;
}

function ownMethod(module: GoModule, type: GoNode, name: string): GoNode | undefined {
  const fullName = `${type.text}.${name}`;
  // Most methods stand beside their type, which spares the search of the package.
  const files = methodNames(type.file).has(fullName)
    ? [type.file]
    : (filesByMethod(module.sources(directoryOf(type))).get(fullName) ?? []);
  return files.flatMap((file) => module.treeOf(file) ?? []).flatMap((root) => methodsIn(root).get(fullName) ?? [])[0];
}

const filesByMethod = memoize((sources: readonly SourceFile[]) => {
  const files = new Map<string, SourceFile[]>();
  for (const file of sources) for (const name of methodNames(file)) entry(files, name, () => []).push(file);
  return files;
});

const methodsIn = memoize(({ children }: GoNode) =>
  groupBy(
    children.filter(({ type }) => type === "method_declaration"),
    (method) => `${receiverType(method)?.text}.${method.field("name")?.text}`,
  ),
);

export function receiverType(method: GoNode): GoNode | undefined {
  const type = signatureOf(method, "receiver")[0]?.type;
  return type && bareType(type);
}

/** The function, method or function literal of the module that a callee names. */
export function functionOf(module: GoModule, callee: GoNode, steps = 0): GoNode | undefined {
  return entry(callees(module), callee, () => findFunction(module, unparenthesized(callee), steps));
}

function findFunction(module: GoModule, callee: GoNode, steps: number): GoNode | undefined {
  if (callee.type === "func_literal" || steps > MAX_STEPS) return steps > MAX_STEPS ? undefined : callee;
  const declaration = module.resolve(callee);
  if (declaration?.parent?.type === "function_declaration") return declaration.parent;
  if (declaration) {
    const value = assignedTo(declaration)?.value;
    return value && !module.references(declaration).some(assignedTo) ? functionOf(module, value, steps + 1) : undefined;
  }
  if (callee.type !== "selector_expression" || module.qualifiedName(callee)) return undefined;
  return methodOf(module, typeOf(module, callee.field("operand"), steps + 1), nameNodeOf(callee).text);
}

/** The references to a declaration; for a method, the selectors that name it or may. */
export function usesOf(module: GoModule, declaration: GoNode): GoNode[] {
  if (declaration.parent?.type !== "method_declaration") return module.references(declaration);
  return module.filesNaming(declaration).flatMap((file) => usesIn(module, file, declaration));
}

/** Those outside tests. */
export function sourceUsesOf(module: GoModule, declaration: GoNode): GoNode[] {
  if (isLocal(declaration)) return isTestFile(declaration.file.path) ? [] : module.references(declaration);
  return module.sourcesNaming(declaration).flatMap((file) => usesIn(module, file, declaration));
}

/** Whether all uses of a top-level declaration outside tests pass. No file is parsed after one has failed. */
export function everyUse(module: GoModule, declaration: GoNode, passes: (use: GoNode) => boolean): boolean {
  return module.sourcesNaming(declaration).every((file) => usesIn(module, file, declaration).every(passes));
}

function usesIn(module: GoModule, file: SourceFile, declaration: GoNode): GoNode[] {
  const known = entry(knownUses(module), declaration, () => new Map<SourceFile, GoNode[]>());
  return entry(known, file, () => findUses(module, file, declaration));
}

function findUses(module: GoModule, file: SourceFile, name: GoNode): GoNode[] {
  const method = name.parent;
  if (method?.type !== "method_declaration") return module.referencesIn(file, name);
  if (!maySelect(file, receiverType(method)?.text ?? "", name.text)) return [];
  return module
    .mentions(name, [file])
    .flatMap(({ parent, role }) => (parent && role === "field" && !module.qualifiedName(parent) ? parent : []))
    .filter((selector) => !selectedField(module, selector) && (functionOf(module, selector) ?? method) === method);
}

/** The type of an expression. Whether it is a pointer is not kept. */
export function typeOf(module: GoModule, expression: GoNode | undefined, steps = 0, result = 0): GoNode | undefined {
  if (!expression || steps > MAX_STEPS) return undefined;
  const find = () => findType(module, unparenthesized(expression), steps, result);
  // An answer from deep in a chase is not kept, since it may have run out of steps.
  return steps <= 1 && result === 0 ? entry(knownTypes(module), expression, find) : find();
}

function findType(module: GoModule, node: GoNode, steps: number, result: number): GoNode | undefined {
  const of = (inner: GoNode | undefined) => typeOf(module, inner, steps + 1);
  const call = callOf(node);
  if (call) {
    if (/^(make|new)$/.test(call.callee.text)) return call.args[0];
    if (call.callee.text === "append") return of(call.args[0]);
    const fn = functionOf(module, call.callee, steps + 1);
    const type = fn && signatureOf(fn, "result")[result]?.type;
    if (fn) return (type && typeArgumentFor(module, bareType(type), fn, node, steps)) ?? type;
    return module.resolve(call.callee)?.parent?.type === "type_spec" ? call.callee : undefined;
  }
  switch (node.type) {
    case "composite_literal":
    case "type_assertion_expression":
    case "type_conversion_expression":
      return node.field("type");
    case "literal_value":
      return node.role === "body" ? of(node.parent) : elementType(module, of(node.closest("literal_value")));
    case "unary_expression":
    case "slice_expression":
      return of(node.field("operand"));
    case "index_expression":
      return elementType(module, of(node.field("operand")));
  }
  const declaration = module.resolve(node);
  if (!declaration) return node.type === "selector_expression" ? selectedField(module, node, steps)?.type : undefined;
  const range = declaration.parent?.parent;
  if (range?.type === "range_clause") {
    return declaration.parent?.children[1] === declaration ? elementType(module, of(range.field("right"))) : undefined;
  }
  const assigned = assignedTo(declaration);
  return declaredType(declaration) ?? typeOf(module, assigned?.value, steps + 1, assigned?.result);
}

export function isTypeParameter(module: GoModule, type: GoNode | undefined): boolean {
  return type !== undefined && module.resolve(type)?.parent?.type === "type_parameter_declaration";
}

/** What a type parameter of `fn` stands for in one call: the type that is written, or that of an argument. */
export function typeArgumentFor(
  module: GoModule,
  parameter: GoNode,
  fn: GoNode,
  call: GoNode,
  steps = 0,
): GoNode | undefined {
  const isIt = (type: GoNode | undefined) => type !== undefined && bareType(type).text === parameter.text;
  const index = typeParametersOf(fn).findIndex(isIt);
  if (index < 0) return undefined;
  const passed = callOf(call)?.args[signatureOf(fn, "parameters").findIndex(({ type }) => isIt(type))];
  return typeArgumentsOf(call)[index] ?? typeOf(module, passed, steps + 1);
}

/** The type written beside a variable or a parameter, or as a function's first result. */
export function declaredType({ parent }: GoNode): GoNode | undefined {
  return parent && FUNCTIONS.includes(parent.type) ? signatureOf(parent, "result")[0]?.type : parent?.field("type");
}
