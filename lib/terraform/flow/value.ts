// Where a value comes from: through locals, variables, callers and the outputs of modules in the tree.
import type { Call, Expression, ForExpression, ObjectExpression, Step, Traversal } from "../../hcl/syntax/ast.ts";
import { attributesOf, keyOf, soleInterpolation, stepName, stringValue, unwrap } from "../../hcl/syntax/query.ts";
import { childrenOf, visitsIn } from "../../hcl/syntax/walk.ts";
import { argumentOf, type Definition, localOf, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { referentOf } from "../references.ts";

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

const WHOLE: readonly string[] = [];

const META_ARGUMENTS = new Set(["count", "for_each", "depends_on", "provider"]);

/** The result is one of the arguments, or has their shape. */
const KEEPS_SHAPE = new Set([
  "merge",
  "try",
  "coalesce",
  "tomap",
  "tolist",
  "toset",
  "concat",
  "values",
  "coalescelist",
]);

export function valueOf(module: Module, node: Expression, each?: Expression): FlowValue {
  return { module, node, path: WHOLE, each };
}

export function partOf(value: FlowValue, node: Expression, path: readonly string[] = WHOLE): FlowValue {
  return { module: value.module, node, path: shortened(path), each: value.each };
}

/** With the node, it tells one value from another. */
export function partKey({ module, path }: FlowValue): string {
  return path.length === 0 ? module.directory : `${module.directory}\0${path.join("\0")}`;
}

function shortened(path: readonly string[]): readonly string[] {
  return path.length > MAX_PATH ? path.slice(0, MAX_PATH) : path;
}

function keysOf(steps: readonly Step[]): string[] {
  return steps.map((step) => stepName(step) ?? ANY);
}

export function targetOf({ module, node, path }: FlowValue): Target | undefined {
  const referent = referentOf(node);
  if (!referent) return undefined;
  const { address, rest } = referent;
  const keys = rest.length === 0 ? path : keysOf(rest).concat(path);
  return { address, path: shortened(keys), definition: module.definitions.get(address) };
}

/** The path within one instance of a block that may have `count` or `for_each`. */
export function instancePath({ definition, path }: Target): readonly string[] {
  // Under `count` a name is no key: 0.11 let `.arn` stand for `[0].arn`.
  const isKeyed = argumentOf(definition, "for_each") !== undefined;
  return isKeyed || path[0] === ANY || /^\d+$/.test(path[0] ?? "") ? path.slice(1) : path;
}

/** The outputs that a reference to a module call reads; undefined if the module is not in the tree. */
export function outputsAt(
  project: Project,
  module: Module,
  target: Target,
): { callee: Module; outputs: Definition[] } | undefined {
  const callee = project.calleeOf(project.callAt(module, target.address));
  if (!callee) return undefined;
  const [name = ANY] = instancePath(target);
  const named = name === ANY ? [...callee.definitions.values()] : [callee.definitions.get(`output.${name}`)];
  return {
    callee,
    outputs: named.filter((output): output is Definition => output?.address.startsWith("output.") ?? false),
  };
}

/** The expressions in the tree that give a reference its value. */
export function sourcesOf(project: Project, value: FlowValue): FlowValue[] {
  const target = targetOf(value);
  if (!target) return [];
  const { module } = value;
  const { address, path, definition } = target;
  const kind = address.slice(0, address.indexOf("."));
  const name = address.slice(kind.length + 1);
  if (kind === "local") {
    const node = localOf(module, name)?.attribute.value;
    return node ? [{ module, node, path, each: undefined }] : [];
  }
  if (kind === "var") {
    const sources = [argumentValue(module, definition, "default", path)];
    for (const call of project.callsTo(module)) sources.push(argumentValue(call.caller, call.definition, name, path));
    return sources.filter(isGiven);
  }
  if (address === "each.value")
    return value.each ? [{ module, node: value.each, path: [ANY, ...path], each: undefined }] : [];
  const keys = instancePath(target);
  const first = keys[0] ?? ANY;
  const rest = keys.length > 1 ? keys.slice(1) : WHOLE;
  if (kind === "module") {
    const read = outputsAt(project, module, target);
    return read?.outputs.map((output) => argumentValue(read.callee, output, "value", rest)).filter(isGiven) ?? [];
  }
  const isEcho = kind === "terraform_data" && first === "output";
  const names = first === ANY ? ownArgumentsOf(definition) : [isEcho ? "input" : first];
  return names.map((own) => argumentValue(module, definition, own, rest)).filter(isGiven);
}

function argumentValue(
  module: Module,
  owner: Definition | undefined,
  name: string,
  path: readonly string[],
): FlowValue | undefined {
  const node = argumentOf(owner, name)?.attribute.value;
  return node && { module, node, path, each: argumentOf(owner, "for_each")?.attribute.value };
}

function isGiven(value: FlowValue | undefined): value is FlowValue {
  return value !== undefined;
}

/** The arguments that become attributes of a resource or a data source. */
function ownArgumentsOf(definition: Definition | undefined): string[] {
  const names = definition?.parts.flatMap(({ block }) => attributesOf(block.body).map(({ name }) => name)) ?? [];
  return names.filter((name) => !META_ARGUMENTS.has(name));
}

/** Everything that has a direct hand in the value. */
export function inputsOf(project: Project, value: FlowValue): FlowValue[] {
  const { node, path } = value;
  const whole = (child: Expression) => partOf(value, child);
  const same = (child: Expression) => partOf(value, child, path);
  const key = path[0] ?? ANY;
  const rest = path.length > 1 ? path.slice(1) : WHOLE;
  switch (node.kind) {
    case "parentheses":
    case "template":
      return childrenOf(node).map(node.kind === "parentheses" || soleInterpolation(node) ? same : whole);
    case "conditional":
      return [whole(node.condition), same(node.whenTrue), same(node.whenFalse)];
    case "tuple":
      return node.items.map((item) => partOf(value, item, rest));
    case "object":
      return objectInputs(value, node, key, rest);
    case "traversal":
      return traversalInputs(project, value, node);
    case "call":
      return callInputs(value, node);
    case "for":
      return forInputs(value, node);
    default:
      return childrenOf(node).map(whole);
  }
}

function objectInputs(
  value: FlowValue,
  { items }: ObjectExpression,
  key: string,
  rest: readonly string[],
): FlowValue[] {
  const inputs: FlowValue[] = [];
  for (const item of items) {
    const own = keyOf(item);
    if (own === undefined) inputs.push(partOf(value, item.value, rest), partOf(value, item.key));
    else if (key === ANY || key === own) inputs.push(partOf(value, item.value, rest));
  }
  return inputs;
}

function traversalInputs(project: Project, value: FlowValue, node: Traversal): FlowValue[] {
  const { source, steps } = node;
  const inputs =
    source.kind === "variable" ? sourcesOf(project, value) : [partOf(value, source, keysOf(steps).concat(value.path))];
  for (const step of steps) if (step.kind === "index") inputs.push(partOf(value, step.key));
  return inputs;
}

function callInputs(value: FlowValue, { name, args }: Call): FlowValue[] {
  const { path } = value;
  return args.map((arg, index) => {
    if (KEEPS_SHAPE.has(name) || (name === "lookup" && index === 2)) return partOf(value, arg, path);
    if (index > 0 || !["lookup", "element", "one"].includes(name)) return partOf(value, arg);
    return partOf(value, arg, [stringValue(args[1]) ?? ANY, ...path]);
  });
}

/** The part of a loop's result that `value` is. Where the body only picks from the element, that is in the collection. */
export function loopResult(value: FlowValue, node: ForExpression): FlowValue {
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
