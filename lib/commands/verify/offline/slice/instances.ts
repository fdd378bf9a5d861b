// The instances of a block with `count` or `for_each`, under ids that both versions share.
import { attributesOf } from "../../../../hcl/syntax/query.ts";
import { walkAttributes } from "../../../../hcl/syntax/walk.ts";
import { argumentOf } from "../../../../terraform/module.ts";
import { keyMoveOf, keyMovesIn } from "../sites/moves.ts";
import { isRekeyed } from "../sites/null-moves.ts";
import { type Bindings, copy, type CopyScope } from "./copy.ts";
import type { Graph } from "./graph.ts";
import { movesIn } from "./inputs.ts";
import { modernLiteral } from "./samples.ts";
import { sourceOf } from "./source.ts";

export interface InstanceScope extends CopyScope {
  readonly side: "before" | "after";
  readonly graph: Graph;
  readonly call?: { readonly parent: InstanceScope; readonly address: string } | undefined;
  readonly lineage: readonly InstanceScope[];
  readonly original: InstanceScope;
  once(key: string, make: () => string): string;
}

/** Which of its keys names an instance of a call: the one that it has, or the one that it had before any move. */
type Naming = "each.key" | typeof OLD_KEY;
const OLD_KEY = "the old key";

/** They keep no object in the state, and so need no moves. */
const STATELESS = /^(?:data|ephemeral|action)\./;

/** Starts the id of an instance that no move leads to. */
export const UNMOVED = "not moved to: ";

/** An object of `{ key, value }`. It is keyed as the original is, so an instance that a move takes along keeps its place. */
export function instancesOf(scope: InstanceScope, address: string): string {
  const collection = repetition(scope, address, "for_each");
  if (collection === undefined) return scope.computed(`{ for i in range(${scope.count(address)}) : i => { key = i } }`);
  const { before, after } = scope.trial.versions;
  const isMoved =
    scope.side === "after" && isRekeyed(before.module(scope.directory), after.module(scope.directory), address);
  // A move inside a call that has new keys too names either its new key or, ahead of the call's move, its old index.
  const byMove = (naming: Naming, fallback: string) =>
    `lookup(${moves(scope, address, naming)}, "${instancePrefix(scope, naming)}${address}[\${k}]", ${fallback})`;
  const unmoved = `"${UNMOVED}\${k}"`;
  const moved = () =>
    STATELESS.test(address) && !scope.trial.isLegacy
      ? `try(${indexByArguments(scope, address, collection)}, ${unmoved})`
      : byMove("each.key", byMove(OLD_KEY, unmoved));
  const id = isMoved ? moved() : "k";
  return scope.computed(`{ for k, v in ${collection} : ${id} => { key = k, value = v } }`, {
    address,
    isNew: isMoved,
    isMoved,
  });
}

export function repetition(scope: InstanceScope, address: string, name: "count" | "for_each"): string | undefined {
  const definition = scope.module.definitions.get(address);
  const { file, block } = definition?.parts.at(-1) ?? {};
  // Terraform 0.11 took the first of two.
  const attribute = block && attributesOf(block.body).find((one) => one.name === name);
  const argument = file && attribute ? { file, attribute } : argumentOf(definition, name);
  return (
    argument && scope.once(`${address} ${name}`, () => scope.graph.local(copy(scope, sourceOf(argument)), { address }))
  );
}

/** Of the original's instance that has the same arguments as the one with the key `k`. */
function indexByArguments(scope: InstanceScope, address: string, collection: string): string {
  const { original } = scope;
  const old = scope.computed(
    `[for tfshift_key in range(${original.count(address)}) : ${argumentsText(original, address)}]`,
  );
  const now = scope.computed(
    `{ for tfshift_key, tfshift_value in ${collection} : tfshift_key => ${argumentsText(scope, address)} }`,
  );
  const alike = (all: string) => `[for at, one in ${all} : at if one == ${now}[k]]`;
  return `${alike(old)}[index(${alike(now)}, k)]`;
}

/** One text for those of a block's arguments that lie in no `dynamic` block. */
function argumentsText(scope: InstanceScope, address: string): string {
  const values: string[] = [];
  const instance: Bindings = (name) => (name === "each.value" ? "tfshift_value" : "tfshift_key");
  for (const { file, block } of scope.module.definitions.get(address)?.parts ?? [])
    walkAttributes(block.body, ({ name, value: node }, blocks) => {
      const isMeta = blocks.length === 0 && /^(?:count|for_each|depends_on|provider)$/.test(name);
      if (!isMeta && !blocks.some(({ type }) => /^(?:dynamic|lifecycle)$/.test(type)))
        values.push(`(\n${copy(scope, { file, node }, instance)}\n)`);
    });
  return `replace(jsonencode([${values.join(", ")}]), "\\"", "")`;
}

/** The old index of each instance of the block, by its new address from the root. */
function moves(scope: InstanceScope, address: string, naming: Naming): string {
  const items: string[] = [];
  // A null_resource may get its keys before its new type.
  const former = movesIn(scope).oldAddress(address);
  for (const holder of scope.lineage) {
    const relatives = [address, former].map((one) => `${scope.prefix}${one}`.slice(holder.prefix.length));
    const generated = holder.call ? [] : (scope.code.stateOf(holder.directory)?.unit?.moves ?? []);
    for (const { block, to, index } of [
      ...keyMovesIn(holder.module),
      ...generated.flatMap((one) => keyMoveOf(one) ?? []),
    ])
      if (relatives.includes(block))
        items.push(
          `"${instancePrefix(holder, naming)}${modernLiteral(to.replace(`${former}[`, () => `${address}[`)).slice(1)} = "${index}"`,
        );
  }
  return scope.computed(`{ ${items.join(", ")} }`);
}

/** Like `prefix` with the keys of the instances, as the inside of a string. */
function instancePrefix(scope: InstanceScope, naming: Naming): string {
  if (!scope.call) return "";
  const { parent, address } = scope.call;
  const key = parent.isRepeated(address) ? `[\${${oneInstance(parent, address)(naming)}}]` : "";
  return `${instancePrefix(parent, naming)}${address}${key}.`;
}

export function oneInstance(scope: InstanceScope, owner: string): Bindings {
  const { turn } = scope.trial;
  return (address) => {
    if (!scope.isRepeated(owner)) return "0";
    if (!scope.isModern) return scope.computed(`${turn} % ${scope.count(owner)}`);
    const all = scope.instances(owner);
    const index = `${turn} % length(${all})`;
    if (address === OLD_KEY) return scope.computed(`can(${all}[${index}]) ? ${index} : keys(${all})[${index}]`);
    const one = scope.computed(`try(${all}[${index}], values(${all})[${index}])`, {
      address: `an instance of ${owner}`,
    });
    return `${one}.${address === "each.value" ? "value" : "key"}`;
  };
}
