// Keeps an empty result an empty list.
import { nameOf, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { emptyAtSource } from "./empty-at-source.ts";
import { nullListsIn, isPlanned, type NullList, type Loaded } from "./null-lists.ts";
import { addGuards, canGuard, savedModel, type Guard } from "./empty-before-save.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Origin } from "../../trace/values.ts";

export function keepEmptyLists(fix: BlockFix, site: Block, trace: Trace, loaded: Loaded): void {
  const isResource = site.schema.mode === "resource";
  const isBlank = ({ kind }: Origin) => kind === "blank";
  const open = nullListsIn(fix.module, trace.saved, site, loaded)
    // A resource that has saved nothing has failed.
    .filter(({ origins }) => !isResource || trace.saves.size === 0 || !origins.every(isBlank))
    .filter((list) => !makeEmptyAtSource(fix, site, list, loaded));
  const guarded = makeEmptyBeforeSave(fix, site, trace, open, loaded);

  for (const list of open.filter((one) => !guarded.includes(one) || (!isResource && one.origins.some(isBlank)))) {
    const advice = `Check that ${trace.name} never leaves "${nameOf(list.block)}" nil or null.`;
    // Outside data sources a block with any element fails today, so no configuration relies on the lists within it.
    if (site.schema.mode !== "datasource" && list.block !== site) fix.note(advice);
    else fix.doubt(advice, list.origins[0]?.node);
  }
}

/** Tells whether every origin of the null could be changed. If not, none is. */
function makeEmptyAtSource(fix: BlockFix, site: Block, list: NullList, loaded: Loaded): boolean {
  const edits = list.origins.map((origin) => {
    const isRenamed = fix.lists.has(list.block.term.node) && origin.node.type === "call_expression";
    return isRenamed || (origin.kind === "plan" && loaded !== "nil") ? undefined : emptyAtSource(fix, site, origin);
  });
  if (edits.includes(undefined)) return false;
  for (const edit of edits) edit?.();
  return true;
}

/** Gives the lists that are now guarded at every `Set` call which they reach. */
function makeEmptyBeforeSave(
  fix: BlockFix,
  site: Block,
  trace: Trace,
  open: readonly NullList[],
  loaded: Loaded,
): NullList[] {
  const { module } = fix;
  const isGuarded = new Map<Block, boolean>();
  for (const [save, value] of trace.saves) {
    if (!trace.saved.origins.some(({ node }) => node === save)) continue;
    const model = savedModel(module, save);
    const guards: Guard[] = [];
    for (const list of nullListsIn(module, value, site, loaded).filter(({ block }) =>
      open.some((one) => one.block === block),
    )) {
      const isPossible = model !== undefined && canGuard(fix, model, list.path);
      isGuarded.set(list.block, isPossible && isGuarded.get(list.block) !== false);
      const tests = [...new Set(list.origins.map((origin) => (isPlanned(origin) ? "IsUnknown" : "IsNull")))];
      if (isPossible) guards.push({ path: list.path, tests, kind: fix.kindOf(list.block) });
    }
    if (model) addGuards(fix, model, guards);
  }
  return open.filter(({ block }) => isGuarded.get(block));
}
