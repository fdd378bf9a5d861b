// A Create or an Update that is given an unknown value has to replace it.
import { nameOf, type Block } from "../../find/blocks.ts";
import type { Conversion } from "../block-fix.ts";
import { isPlanned, isUntouched, originsAt } from "./null-lists.ts";
import { keepEmptyLists } from "./keep-empty-lists.ts";
import { checkPlanReads, clearPlannedValue, keepOldValue } from "./plan-reads.ts";
import { tracesOf, type Trace } from "../../trace/trace.ts";
import type { Origin } from "../../trace/values.ts";

/**
 * Where Update leaves the field nil or null because it has not touched it, the old value is kept. That has to be the
 * only way to a nil: an empty answer must not bring the old value back. If Create can leave it untouched too, that is
 * how the code takes an empty answer.
 */
export function restoreOldValue(
  conversion: Conversion,
  site: Block,
  update: Trace,
  isUnset: (origin: Origin) => boolean,
): boolean {
  const [inCreate = [], origins = []] = tracesOf(conversion.module, site.schema.owner, "Create", "Update").map(
    (trace) => trace && originsAt(conversion.module, trace.saved, site),
  );
  if (inCreate.some(isUntouched) && !origins.every(isUnset)) return false;
  const isPresent = ({ kind, shown, type }: Origin) =>
    kind === "made" || kind === "state" || shown === "present" || type?.type === "struct_type";
  const isClear = origins.every((origin) => (isUnset(origin) ? !update.extended.has(origin.base) : isPresent(origin)));
  return isClear && keepOldValue(conversion, site, update, isUnset);
}

export function replacePlannedValue(conversion: Conversion, site: Block, trace: Trace): void {
  const name = nameOf(site);
  if (trace.escape) {
    conversion.doubt(
      `Check that the code which ${trace.name} hands the plan to can take an unknown "${name}".`,
      trace.escape,
    );
  }
  const isCleared = clearPlannedValue(conversion, site, trace);
  if (!isCleared) checkPlanReads(conversion, site, trace);
  const origins = originsAt(conversion.module, trace.saved, site);
  const isUnknown = !isCleared && origins.some(isPlanned);
  const isUpdate = trace.name === "Update";
  if (isUpdate && !isUnknown && restoreOldValue(conversion, site, trace, isUntouched)) {
    return keepEmptyLists(conversion, site, trace, "restored");
  }
  if (isCleared) return keepEmptyLists(conversion, site, trace, "nil");

  const isKept = isUpdate && isUnknown && keepOldValue(conversion, site, trace, isPlanned);
  // A whole model from code that cannot be followed may still hold the plan's value.
  const isHidden = origins.some(({ kind, path }) => kind === "opaque" && path.length > 0);
  if (isHidden || (isUnknown && !isKept)) {
    conversion.doubt(
      `Check that ${trace.name} sets "${name}" on every path: where it does not, the plan leaves it unknown.`,
      trace.method.field("name"),
    );
  }
  keepEmptyLists(conversion, site, trace, isKept ? "known" : "unknown");
}
