// Where a value comes from: through locals, variables, callers and the outputs of modules in the tree.
import type { Body, Call, Expression, ForExpression, Step } from "../../hcl/syntax/ast.ts";
import {
  attributeOf,
  attributesOf,
  blocksOf,
  keyOf,
  soleInterpolation,
  stepName,
  stringValue,
  unwrap,
} from "../../hcl/syntax/query.ts";
import { childrenOf, visitsIn } from "../../hcl/syntax/walk.ts";
import { builtInOf } from "../functions.ts";
import { inEachView, outputSource, type Source, variableSources } from "../module-calls.ts";
import { argumentOf, argumentsOf, type Definition, type Module, nameOf } from "../module.ts";
import type { Project } from "../project.ts";
import { referentOf } from "../references.ts";
import { type Constraint, constraintOf, partsOfConstraint } from "../type-constraints.ts";
import { argumentsInForce, localsInForce, viewsOf } from "../views.ts";

/** An expression in its module, or a part of what it evaluates to. */
export interface FlowValue {
  readonly module: Module;
  readonly node: Expression;
  /** The keys that lead to the part; `ANY` for an index or a computed key. */
  readonly path: readonly string[];
  /** The `for_each` that `each` refers to here. */
  readonly each?: Expression | undefined;
}

/** A reference, with the keys that are read from what it names. */
export interface Target {
  readonly address: string;
  readonly path: readonly string[];
  readonly definition: Definition | undefined;
}

export const ANY = "*";

/** The path to a part that no element has: what is left is the mark of the collection itself. */
export const OWN_MARK = [ANY, ""] as const;

/** Keys beyond this many are forgotten, which only widens the part. */
const MAX_PATH = 8;

const META_ARGUMENTS = new Set([
  "count",
  "for_each",
  "depends_on",
  "provider",
  "lifecycle",
  "provisioner",
  "connection",
]);

export function valueOf(module: Module, node: Expression, each?: Expression): FlowValue {
  return { module, node, path: [], each };
}

export function partOf(value: FlowValue, node: Expression, path: readonly string[] = []): FlowValue {
  return {
    module: value.module,
    node,
    path: path.length > MAX_PATH ? path.slice(0, MAX_PATH) : path,
    each: value.each,
  };
}

/** With the node, it tells one value from another. */
export function partKey({ module, path }: FlowValue): string {
  return path.length === 0 ? module.directory : `${module.directory}\0${path.join("\0")}`;
}

function keysOf(steps: readonly Step[]): string[] {
  return steps.map((step) => stepName(step) ?? ANY);
}

/** The keys that lead to the part at `path` of a traversal's result. An index into a splat's list is the splat's own key. */
function keysThrough(steps: readonly Step[], path: readonly string[]): readonly string[] {
  if (steps.length === 0) return path;
  const keys = [...keysOf(steps), ...path];
  const at = steps.findIndex(({ kind }) => kind === "splat");
  const splat = steps[at];
  if (splat?.kind !== "splat") return keys;
  const end = steps.findIndex((step, index) => index > at && splat.dotted && step.kind === "index" && !step.dotted);
  return keys.toSpliced(end < 0 ? steps.length : end, 1);
}

export function targetOf({ module, node, path }: FlowValue): Target | undefined {
  const referent = referentOf(node);
  if (!referent) return undefined;
  const { address, rest } = referent;
  return { address, path: keysThrough(rest, path).slice(0, MAX_PATH), definition: module.definitions.get(address) };
}

/** A definition as each program reads it. They differ only where a `.tofu` file stands in for a `.tf` file. */
export function readingsOf(module: Module, definition: Definition | undefined): Definition[] {
  const readings = definition ? viewsOf(module).map((view) => view.definitions.get(definition.address)) : [];
  return readings.filter((reading) => reading !== undefined);
}

/** The path within one instance of a block that may have `count` or `for_each`. */
export function instancePath({ definition, path }: Target): readonly string[] {
  // Under `count` a name is no key: 0.11 let `.arn` stand for `[0].arn`.
  const isKeyed = argumentOf(definition, "for_each") !== undefined;
  return isKeyed || path[0] === ANY || /^\d+$/.test(path[0] ?? "") ? path.slice(1) : path;
}

/** The outputs that a reference to a module call reads; undefined if the module is not in the tree. */
export function outputsAt(project: Project, module: Module, target: Target): Source[] | undefined {
  const callee = project.calleeOf(project.callAt(module, target.address));
  if (!callee) return undefined;
  const [key = ANY] = instancePath(target);
  const names = key === ANY ? Array.from(callee.definitions.ofType("output").values(), nameOf) : [key];
  return viewsOf(callee)
    .flatMap((view) => names.flatMap((name) => outputSource(view, name) ?? []))
    .map((source) => ({ ...source, module: callee }));
}

/** The expressions in the tree that give a reference its value. */
export function sourcesOf(project: Project, value: FlowValue): FlowValue[] {
  const target = targetOf(value);
  if (!target) return [];
  const { module, each } = value;
  const { address, path, definition } = target;
  const [kind, name = ""] = address.split(".");
  if (kind === "local") {
    return localsInForce(module, name).map(({ attribute }) => ({ module, node: attribute.value, path }));
  }
  if (kind === "var") {
    const values = valuesFrom(variableSources(project, module, name), path);
    for (const reading of readingsOf(module, definition)) values.push(...fallbacks(module, reading, path));
    return values;
  }
  if (address === "each.value") return each ? [{ module, node: each, path: [ANY, ...path] }] : [];
  const [key = ANY, ...rest] = instancePath(target);
  if (kind === "module") {
    const outputs = outputsAt(project, module, target) ?? [];
    return [...valuesFrom(outputs, rest), ...outputs.flatMap((output) => fallbacks(output.module, output.owner, rest))];
  }
  if (!definition) return [];
  // The arguments of a resource or a data source become its attributes, and so do those of its nested blocks.
  const names =
    key === ANY
      ? [...argumentsOf(definition).keys()].filter((own) => !META_ARGUMENTS.has(own))
      : [kind === "terraform_data" && key === "output" ? "input" : key];
  const sources = names
    .flatMap((own) => argumentsInForce(definition, own))
    .map((argument) => ({ ...argument, module, owner: definition }));
  const nested = definition.parts.flatMap(({ block }) => nestedArguments(block.body, [key, ...rest]));
  const ownEach = argumentOf(definition, "for_each")?.attribute.value;
  return [...valuesFrom(sources, rest), ...nested.map((part) => ({ ...part, module, each: ownEach }))];
}

type Part = Pick<FlowValue, "node" | "path">;

/** What the blocks in a body, written out or dynamic, put at `path`. */
function nestedArguments(body: Body, [key = ANY, ...rest]: readonly string[]): Part[] {
  // Only the schema tells a single block from a list of them, which takes an index.
  const inner = rest[0] === ANY ? rest.slice(1) : rest;
  const [name = ANY, ...path] = inner;
  const inJson = attributeOf(body, "dynamic");
  const parts = blocksOf(body).flatMap((block): Part[] => {
    const isDynamic = block.type === "dynamic";
    const type = isDynamic ? block.labels[0]?.value : block.type;
    if (key === ANY ? META_ARGUMENTS.has(block.type) : key !== type) return [];
    const collection = isDynamic ? attributeOf(block.body, "for_each") : undefined;
    const given = (isDynamic ? blocksOf(block.body, "content") : [block]).flatMap((content) => [
      ...attributesOf(content.body).flatMap((one) =>
        name === ANY || name === one.name ? { node: one.value, path } : [],
      ),
      ...nestedArguments(content.body, inner),
    ]);
    return collection ? [{ node: collection.value, path: [] }, ...given] : given;
  });
  return inJson
    ? [
        { node: inJson.value, path: [key, "content", ...inner] },
        { node: inJson.value, path: [key, "for_each"] },
        ...parts,
      ]
    : parts;
}

/** The defaults that `optional(…)` in the type of a variable or an output puts at `path`. */
function fallbacks(module: Module, typed: Definition | undefined, start: readonly string[]): FlowValue[] {
  const within = (constraint: Constraint, [key = ANY, ...path]: readonly string[]): FlowValue[] => [
    ...(constraint.type === "object" ? [...constraint.attributes] : []).flatMap(([name, { fallback }]) =>
      fallback && (key === ANY || key === name) ? { module, node: fallback, path } : [],
    ),
    ...partsOfConstraint(constraint, key === ANY ? undefined : key).flatMap((part) => within(part, path)),
  ];
  const whole = constraintOf(typed);
  return partsOfConstraint(whole).length > 0 ? within(whole, start) : [];
}

function valuesFrom(sources: readonly Source[], path: readonly string[]): FlowValue[] {
  const values: FlowValue[] = [];
  for (const source of sources) {
    for (const { module, attribute, owner } of inEachView(source))
      values.push({ module, node: attribute.value, path, each: argumentOf(owner, "for_each")?.attribute.value });
  }
  return values;
}

/** Every value that this one is directly computed from. */
export function inputsOf(project: Project, value: FlowValue): FlowValue[] {
  const { node, path } = value;
  const whole = (child: Expression) => partOf(value, child);
  const same = (child: Expression) => partOf(value, child, path);
  const element = (child: Expression) => partOf(value, child, path.slice(1));
  switch (node.kind) {
    case "parentheses":
    case "template":
      return childrenOf(node).map(node.kind === "parentheses" || soleInterpolation(node) ? same : whole);
    case "conditional":
      return [whole(node.condition), same(node.whenTrue), same(node.whenFalse)];
    case "tuple":
      return node.items.map(element);
    case "object":
      return node.items.flatMap((item) => {
        const [wanted = ANY] = path;
        const key = keyOf(item);
        if (key === undefined) return [element(item.value), whole(item.key)];
        return wanted === ANY || wanted === key ? element(item.value) : [];
      });
    case "traversal": {
      const { source, steps } = node;
      const indexes = steps.filter((step) => step.kind === "index").map(({ key }) => whole(key));
      if (source.kind === "variable") return [...sourcesOf(project, value), ...indexes];
      return [partOf(value, source, keysThrough(steps, path)), ...indexes];
    }
    case "call":
      return callInputs(value, node);
    case "for":
      return forInputs(value, node);
    default:
      return childrenOf(node).map(whole);
  }
}

/** The inputs of which the value is one, unchanged. Undefined for a reference, and for a value that is made here. */
export function alternativesOf(project: Project, value: FlowValue): FlowValue[] | undefined {
  const { node, path } = value;
  const inputs = () => inputsOf(project, value);
  switch (node.kind) {
    case "parentheses":
    case "template":
      return node.kind === "parentheses" || soleInterpolation(node) ? inputs() : undefined;
    case "conditional":
      return inputs().slice(1);
    case "tuple":
    case "object":
      return path.length > 0 ? inputs() : undefined;
    case "for":
      return path.length > 0 && !node.grouped ? [loopResult(value, node)] : undefined;
    case "traversal":
      return node.source.kind === "variable" ? undefined : inputs().slice(0, 1);
    default: {
      const { from, gives } = builtInOf(node) ?? {};
      if (gives !== "any" && path.length === 0) return undefined;
      if (from === "element" && node.kind === "call" && node.expands) return undefined;
      // The second argument is the key.
      return from === "element" ? inputs().toSpliced(1, 1) : from === "arguments" ? inputs() : undefined;
    }
  }
}

function callInputs(value: FlowValue, call: Call): FlowValue[] {
  const { path } = value;
  const from = builtInOf(call)?.from;
  return call.args.map((arg, index) => {
    const isExpanded = call.expands && index === call.args.length - 1;
    if (from === "arguments") return partOf(value, arg, isExpanded ? [ANY, ...path] : path);
    if (from !== "element" || index === 1 || isExpanded) return partOf(value, arg);
    // The third argument is a default.
    return partOf(value, arg, index === 0 ? [stringValue(call.args[1]) ?? ANY, ...path] : path);
  });
}

/** The part of a loop's result that `value` is. Where the body only picks from the element, that is in the collection. */
function loopResult(value: FlowValue, node: ForExpression): FlowValue {
  const body = unwrap(node.value);
  const [source, steps] = body.kind === "traversal" ? [body.source, body.steps] : [body, []];
  const rest = value.path.slice(1);
  const picks = source.kind === "variable" && source.name === node.symbols.at(-1)?.name;
  return picks && steps.every(({ kind }) => kind !== "splat")
    ? partOf(value, node.collection, [ANY, ...keysOf(steps), ...rest])
    : partOf(value, node.value, rest);
}

/** Of the collection, only the parts that the body reads. */
function forInputs(value: FlowValue, node: ForExpression): FlowValue[] {
  const body = childrenOf(node).slice(1);
  const element = node.symbols.at(-1)?.name;
  const read = body.flatMap(visitsIn).flatMap(({ node: use, parent }) => {
    if (use.kind !== "variable" || use.name !== element) return [];
    const steps = parent?.node.kind === "traversal" && parent.node.source === use ? parent.node.steps : [];
    return [partOf(value, node.collection, [ANY, ...keysOf(steps)])];
  });
  return [
    partOf(value, node.collection, OWN_MARK),
    ...read,
    ...body.map((child) => partOf(value, child, child === node.value ? value.path.slice(1) : [])),
  ];
}
