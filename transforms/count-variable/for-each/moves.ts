// The `moved` blocks that carry each instance from its index to its key.
import type { Block } from "../../../lib/hcl/syntax/ast.ts";
import { denseText } from "../../../lib/hcl/edit/comments.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { appendAfterBlock, quote } from "../../../lib/hcl/edit/layout.ts";
import { attributeOf } from "../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { entry, memoize } from "../../../lib/core/memo.ts";
import type { Edit } from "../../../lib/core/source.ts";
import { type Definition, type Module, nameOf, type PlacedBlock } from "../../../lib/terraform/module.ts";
import type { ModuleCall, Project } from "../../../lib/terraform/project.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import { variablesBehind } from "../fix/remove-arguments.ts";
import type { Keys } from "./keys.ts";
import type { Pair } from "../find/candidates.ts";

/** The nearest module that fixes an instance's keys by itself, so that its moves are right whoever calls it. */
interface Host {
  readonly call: ModuleCall;
  /** The address of the instance from there, with a dot at its end. */
  readonly prefix: string;
}

/** The edits, or why the instances cannot be moved. */
export function movesFor(project: Project, pair: Pair, blocks: readonly Definition[], keys: Keys): Edit[] | string {
  const byCall = new Map<Definition, { call: ModuleCall; moves: Map<string, string> }>();
  const checked = new Set<Module>();
  for (const [{ instance }, own] of keys.byReading) {
    const host = hostOf(instance, nameOf(pair.list));
    if (host === undefined) continue;
    if (typeof host === "string") return host;
    const clash = clashAbove(instance, blocks, checked);
    if (clash) return clash;
    const { moves } = entry(byCall, host.call.definition, () => ({ call: host.call, moves: new Map() }));
    for (const { address } of blocks.filter((block) => !block.address.startsWith("data."))) {
      own.forEach((key, index) =>
        moves.set(`${host.prefix}${address}[${index}]`, `${host.prefix}${address}[${quote(key)}]`),
      );
    }
  }
  const edits: Edit[] = [];
  for (const { call, moves } of byCall.values()) {
    if (moves.size === 0) continue;
    const anchor = anchorFor(project, call);
    if (!anchor) return `module.${call.name} is in no native file of its own that could hold the moved blocks`;
    const lines = [...moves].flatMap(([from, to]) => ["", "moved {", `  from = ${from}`, `  to   = ${to}`, "}"]);
    edits.push(appendAfterBlock(anchor.file, anchor.block, lines));
  }
  return edits;
}

/** Undefined if the values come from a test, which starts without a state. */
function hostOf(start: Instance, list: string): Host | string | undefined {
  let [needed, prefix] = [[list], ""];
  for (let instance = start; instance.origin.kind === "call"; instance = instance.origin.parent) {
    const { call, repetition } = instance.origin;
    if (!isName(call.name)) return `the label of module.${call.name} is no valid name`;
    const key = repetition.key?.constant;
    if (repetition.key && key === undefined) return `the instances of module.${call.name} are not written in the tree`;
    prefix = `module.${call.name}${key === undefined ? "" : `[${typeof key === "number" ? key : quote(String(key))}]`}.${prefix}`;
    needed =
      instance.origin.parent.origin.kind === "root" ? [] : variablesBehind(call, [...needed, "count", "for_each"]);
    if (needed.length === 0) return { call, prefix };
  }
  return undefined;
}

/** The addresses that new moves would contradict: those of which one instance is moved from or imported to. */
const indexedAddresses = memoize(({ blocks }: Module) => {
  const written = blocks.flatMap(({ file, block }) => {
    const name = block.type === "moved" ? "from" : block.type === "import" ? "to" : "";
    const value = attributeOf(block.body, name)?.value;
    return value ? [/([\w-]+\.[\w-]+)\[[^\]]+\]$/.exec(denseText(file, value).replace(/^"|"$/g, ""))?.[1]] : [];
  });
  return new Set(written);
});

function clashAbove(start: Instance, blocks: readonly Definition[], checked: Set<Module>): string | undefined {
  for (let instance: Instance | undefined = start; instance;) {
    const { module, origin }: Instance = instance;
    const clash = checked.has(module) ? undefined : blocks.find(({ address }) => indexedAddresses(module).has(address));
    if (clash) return `a moved or import block already names an instance of ${clash.address}`;
    checked.add(module);
    instance = origin.kind === "call" ? origin.parent : undefined;
  }
  return undefined;
}

/** The block that the moves go below: the call and the moves under it or, failing that, the last that can have them. */
function anchorFor(project: Project, { caller, definition }: ModuleCall): PlacedBlock | undefined {
  const isFit = (file: Document) => file.syntax === "native" && project.modulesHolding(file).length === 1;
  const [own] = definition.parts;
  if (isFit(own.file)) return lastMoveUnder(caller).get(own.block) ?? own;
  return caller.blocks.findLast(({ file, isOverride }) => !isOverride && isFit(file));
}

const lastMoveUnder = memoize(({ blocks }: Module) => {
  const moves = new Map<Block, PlacedBlock>();
  let above: PlacedBlock | undefined;
  for (const placed of blocks) {
    if (placed.block.type === "moved" && placed.file === above?.file) moves.set(above.block, placed);
    else above = placed;
  }
  return moves;
});
