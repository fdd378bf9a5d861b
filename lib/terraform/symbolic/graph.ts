// Terraform's graph of what waits for what, across module instances.
import { leadingNames, stepName } from "../../hcl/syntax/query.ts";
import { lazy } from "../../core/lazy.ts";
import { entry, mapPer, memoize } from "../../core/memo.ts";
import { type Argument, argumentOf, type Module } from "../module.ts";
import { referencesFrom, referencesInBlock, type Referent, referentsIn } from "../references.ts";
import type { Instance } from "./instance.ts";
import { enabledArgument } from "./understood.ts";

export interface Vertex {
  readonly instance: Instance;
  /** An address in the instance's module, `provider.NAME`, or one of the two below. */
  readonly address: string;
}

/** What the whole instance waits for: the `count`, `for_each`, `enabled` and `depends_on` of its call. */
const START = "(start)";
/** Everything in the instance. */
const END = "(end)";

const vertices = mapPer<Instance, string, Vertex>();

export function vertexAt(instance: Instance, address: string): Vertex {
  return entry(vertices(instance), address, () => ({ instance, address }));
}

/** Whatever else an address names is taken to be a resource. */
const NO_RESOURCE = /^(?:\(|(?:var|local|output|data|ephemeral|provider|path|terraform|tofu|count|each|self)\.)/;

export function isManagedResource({ instance, address }: Vertex): boolean {
  // A call that leads out of the tree is a single vertex, and is taken to hold resources.
  return address.startsWith("module.") ? !instance.childrenAt(address) : !NO_RESOURCE.test(address);
}

export const dependenciesOf = memoize(({ instance, address }: Vertex): readonly Vertex[] => {
  const { module, origin } = instance;
  const here = (other: string) => vertexAt(instance, other);
  const inCaller = (argument: Argument | undefined) =>
    origin.kind === "call" && argument ? targetsOf(origin.parent, referentsIn(argument.attribute.value)) : [];
  if (address === START) {
    if (origin.kind !== "call") return [];
    const settings = ["count", "for_each", "depends_on"].map((name) => argumentOf(origin.call.definition, name));
    return [
      vertexAt(origin.parent, START),
      ...[...settings, enabledArgument(origin.call.definition)].flatMap(inCaller),
    ];
  }
  if (address === END) return [...module.definitions.keys()].map(here);
  const children = address.startsWith("module.") ? instance.childrenAt(address) : undefined;
  if (children) return children.map((child) => vertexAt(child, END));

  // A validation refers to its own variable.
  const others = referencesFrom(module, address).filter((reference) => reference.address !== address);
  const own = [here(START), ...targetsOf(instance, others)];
  if (address.startsWith("var.")) return [...own, ...inCaller(instance.argumentFor(address.slice("var.".length)))];
  if (address.startsWith("provider.")) return origin.kind === "call" ? [...own, vertexAt(origin.parent, address)] : own;
  const definition = module.definitions.get(address);
  const [type, name] = definition?.parts[0].block.labels ?? [];
  if (!definition) return [...own, ...targetsOf(instance, referencesOfOtherBlocks(module, address))];
  if (!type || !name) return own;
  const chosen = argumentOf(definition, "provider");
  const provider = (chosen && leadingNames(chosen.attribute.value)[0]) ?? type.value.split("_")[0];
  return [...own, here(`provider.${provider}`)];
});

/** `action.TYPE` stands for all such blocks, and so does the address of any later kind of block. */
function referencesOfOtherBlocks(module: Module, address: string): Referent[] {
  const [type = "", label] = address.split(".");
  const blocks = module.blocksOfType(type).filter(({ block }) => block.labels[0]?.value === label);
  return blocks.flatMap(({ file, block }) => referencesInBlock(file, block));
}

/** A reference to one output waits for that output alone; any other use of a call waits for all of it. */
function targetsOf(instance: Instance, referents: readonly Referent[]): Vertex[] {
  return referents.flatMap(({ address, rest }) => {
    const children = address.startsWith("module.") ? instance.childrenAt(address) : undefined;
    const [first, second] = rest;
    const isKeyed = first?.kind === "index" && (first.key.kind === "literal" || stepName(first) !== undefined);
    const step = isKeyed ? second : first;
    if (!children || step?.kind !== "attribute") return vertexAt(instance, address);
    return children.map((child) => vertexAt(child, `output.${step.name}`));
  });
}

export const reachesResource = memoize((vertex: Vertex): (() => boolean) =>
  lazy(() => isManagedResource(vertex) || dependenciesOf(vertex).some((next) => reachesResource(next)()), true),
);

/** Whether a path of one or more edges leads from `start` to `goal`. */
export function leadsTo(start: Vertex, goal: Vertex, edgesOf: (vertex: Vertex) => readonly Vertex[]): boolean {
  const reached = new Set(edgesOf(start));
  for (const vertex of reached) {
    if (vertex === goal) return true;
    for (const next of edgesOf(vertex)) reached.add(next);
  }
  return false;
}

/**
 * The vertices, of those reached from `starts`, from which a cycle can be reached. It takes away, again and again,
 * the ones that wait for nothing, so that all of the graph is looked at once.
 */
export function stuckVertices(starts: Iterable<Vertex>, edgesOf: (vertex: Vertex) => readonly Vertex[]): Set<Vertex> {
  const stuck = new Set(starts);
  const waiting = new Map<Vertex, number>();
  const dependents = new Map<Vertex, Vertex[]>();
  for (const vertex of stuck) {
    const edges = edgesOf(vertex);
    waiting.set(vertex, edges.length);
    for (const next of edges) {
      stuck.add(next);
      entry(dependents, next, () => []).push(vertex);
    }
  }
  const free = [...stuck].filter((vertex) => waiting.get(vertex) === 0);
  for (const vertex of free) {
    stuck.delete(vertex);
    for (const dependent of dependents.get(vertex) ?? []) {
      const left = (waiting.get(dependent) ?? 0) - 1;
      waiting.set(dependent, left);
      if (left === 0) free.push(dependent);
    }
  }
  return stuck;
}
