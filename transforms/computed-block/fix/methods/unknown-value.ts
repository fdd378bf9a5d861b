// A Create or an Update that is given an unknown value has to replace it.
import type { Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { isHidden, isPlanned, isUntouched, originsAt } from "./null-lists.ts";
import { keepEmptyLists } from "./keep-empty-lists.ts";
import { checkHandedOn, checkPlanReads, clearPlannedValue, keepOldValue } from "./plan-reads.ts";
import { tracesOf } from "../../trace/run-methods.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Origin } from "../../trace/values.ts";

/**
 * Where Update leaves the field nil or null because it has not touched it, the old value is kept. That has to be the
 * only way to a nil: an empty answer must not bring the old value back. If Create can leave it untouched too, that is
 * how the code takes an empty answer.
 */
export function restoreOldValue(
  fix: BlockFix,
  site: Block,
  update: Trace,
  isUnset: (origin: Origin) => boolean,
): boolean {
  const [inCreate = [], origins = []] = tracesOf(fix.module, site.schema.owner, "Create", "Update").map(
    (trace) => trace && originsAt(fix.module, trace.saved, site),
  );
  if (inCreate.some(isUntouched) && !origins.every(isUnset)) return false;
  const isPresent = ({ kind, shown, type }: Origin) =>
    kind === "made" || kind === "state" || shown === "present" || type?.type === "struct_type";
  const isClear = origins.every((origin) => (isUnset(origin) ? !update.extended.has(origin.base) : isPresent(origin)));
  return isClear && keepOldValue(fix, site, update, isUnset);
}

export function replacePlannedValue(fix: BlockFix, site: Block, trace: Trace): void {
  checkHandedOn(fix, site, trace);
  const isCleared = clearPlannedValue(fix, site, trace);
  if (!isCleared) checkPlanReads(fix, site, trace);
  const origins = originsAt(fix.module, trace.saved, site);
  const isUnknown = !isCleared && origins.some(isPlanned);
  const isUpdate = trace.name === "Update";
  if (isUpdate && !isUnknown && restoreOldValue(fix, site, trace, isUntouched)) {
    return keepEmptyLists(fix, site, trace, "restored");
  }
  if (isCleared) return keepEmptyLists(fix, site, trace, "nil");

  const isKept = isUpdate && isUnknown && keepOldValue(fix, site, trace, isPlanned);
  keepEmptyLists(fix, site, trace, isKept && !origins.some(isHidden) ? "known" : "unknown");
}
