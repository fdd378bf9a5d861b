// Keeps an empty result an empty list.
import { nameOf, type Block } from "../../find/blocks.ts";
import type { Conversion } from "../block-fix.ts";
import { emptyStart } from "./empty-at-source.ts";
import { gapsIn, isPlanned, type Gap, type Loaded } from "./null-lists.ts";
import { addGuards, canGuard, savedModel, type Guard } from "./empty-before-save.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Origin } from "../../trace/values.ts";

export function keepEmptyLists(conversion: Conversion, site: Block, trace: Trace, loaded: Loaded): void {
  const isResource = site.schema.mode === "resource";
  const isBlank = ({ kind }: Origin) => kind === "blank";
  const open = gapsIn(conversion.module, trace.saved, site, loaded)
    // A resource that has saved nothing has failed.
    .filter(({ origins }) => !isResource || trace.saves.size === 0 || !origins.every(isBlank))
    .filter((gap) => !closeAtSource(conversion, site, gap, loaded));
  const guarded = closeWhereSaved(conversion, site, trace, open, loaded);

  for (const gap of open.filter((one) => !guarded.includes(one) || (!isResource && one.origins.some(isBlank)))) {
    const advice = `Check that ${trace.name} never leaves "${nameOf(gap.block)}" nil or null.`;
    // Outside data sources a block with any element fails today, so no configuration relies on the lists within it.
    if (site.schema.mode !== "datasource" && gap.block !== site) conversion.notes.add(advice);
    else conversion.doubt(advice, gap.origins[0]?.node);
  }
}

/** Tells whether every origin of the null could be changed. If not, none is. */
function closeAtSource(conversion: Conversion, site: Block, gap: Gap, loaded: Loaded): boolean {
  const repairs = gap.origins.map((origin) => {
    const isRenamed = conversion.lists.has(gap.block.term.node) && origin.node.type === "call_expression";
    return isRenamed || (origin.kind === "plan" && loaded !== "nil") ? undefined : emptyStart(conversion, site, origin);
  });
  if (repairs.includes(undefined)) return false;
  for (const repair of repairs) repair?.();
  return true;
}

/** Gives the gaps that are now guarded at every `Set` call which they reach. */
function closeWhereSaved(
  conversion: Conversion,
  site: Block,
  trace: Trace,
  open: readonly Gap[],
  loaded: Loaded,
): Gap[] {
  const { module } = conversion;
  const outcomes = new Map<Block, boolean>();
  for (const [save, value] of trace.saves) {
    if (!trace.saved.origins.some(({ node }) => node === save)) continue;
    const model = savedModel(module, save);
    const guards: Guard[] = [];
    for (const gap of gapsIn(module, value, site, loaded).filter(({ block }) =>
      open.some((one) => one.block === block),
    )) {
      const isPossible = model !== undefined && canGuard(conversion, model, gap.path);
      outcomes.set(gap.block, isPossible && outcomes.get(gap.block) !== false);
      const tests = [...new Set(gap.origins.map((origin) => (isPlanned(origin) ? "IsUnknown" : "IsNull")))];
      if (isPossible) guards.push({ path: gap.path, tests, kind: conversion.kindOf(gap.block) });
    }
    if (model) addGuards(conversion, model, guards);
  }
  return open.filter(({ block }) => outcomes.get(block));
}
