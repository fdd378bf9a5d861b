// The moves that carry each instance from its index to its key.
import { entry } from "../../../lib/core/memo.ts";
import { quote } from "../../../lib/hcl/edit/layout.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { nameOf } from "../../../lib/terraform/module.ts";
import type { ModuleCall } from "../../../lib/terraform/project.ts";
import { addMovedBlocks, checkMove, type Move } from "../../../lib/terraform/refactor/moved.ts";
import type { Instance } from "../../../lib/terraform/symbolic/instance.ts";
import type { Pair } from "../find/candidates.ts";
import { variablesBehind } from "../prove/wrappers.ts";
import type { ForEachFix, Keys } from "./keys.ts";

export function moveInstances(fix: ForEachFix, { module, list }: Pair, addresses: readonly string[], keys: Keys): void {
  const inState = addresses.filter((address) => !address.startsWith("data."));
  const byCall = new Map<string, { call: ModuleCall; moves: Move[] }>();
  for (const [instance, own] of keys.byInstance) {
    const { call, prefix } = callFixingKeys(fix, instance, nameOf(list)) ?? {};
    if (!call) continue;
    const { moves } = entry(byCall, `${call.caller.directory}\n${call.name}`, () => ({ call, moves: [] }));
    for (const address of inState) {
      for (const [index, key] of own.entries()) {
        const from = `${prefix}${address}[${index}]`;
        moves.push({ from, to: `${prefix}${address}[${quote(key)}]`, program: instance.program });
      }
    }
  }
  if (byCall.size > 0) for (const address of inState) checkMove(fix, module, { from: address, to: address });
  for (const { call, moves } of byCall.values())
    addMovedBlocks(fix, fix.project.module(call.caller.directory), call.definition, moves);
}

/**
 * The nearest call whose module fixes the keys by itself, so that its moves are right whoever calls that module, and
 * the instance's address from there. There is none if the values come from a test, which starts without a state.
 */
function callFixingKeys(
  fix: ForEachFix,
  start: Instance,
  list: string,
): { call: ModuleCall; prefix: string } | undefined {
  let [needed, prefix] = [[list], ""];
  for (let instance = start; instance.origin.kind === "call"; instance = instance.origin.parent) {
    const { call, repetition, parent } = instance.origin;
    if (!isName(call.name)) return fix.refuse("cannot-move", `the label of module.${call.name} is no valid name`);
    const key = repetition.key?.constant;
    if (repetition.key && key === undefined)
      return fix.refuse("cannot-move", `the instances of module.${call.name} are not written in the tree`);
    prefix = `module.${call.name}${key === undefined ? "" : `[${typeof key === "number" ? key : quote(String(key))}]`}.${prefix}`;
    needed = parent.origin.kind === "root" ? [] : variablesBehind(call, [...needed, "count", "for_each"]);
    if (needed.length === 0) return { call, prefix };
  }
  return undefined;
}
