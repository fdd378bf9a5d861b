// The code round the schema. A block is never unknown in the plan, but a computed attribute is, on create and on
// every update: the model has to hold that, nothing may look into it, and the apply has to replace it.
import { methodOf } from "../../lib/go/types.ts";
import { nameOf, subtree, type Block } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { isFrameworkBefore } from "./framework.ts";
import { isPlanned, originsAt, pathTo } from "./gaps.ts";
import type { Target } from "./literal.ts";
import { keepEmptyLists } from "./nulls.ts";
import { keepsState } from "./options.ts";
import { checkOtherPlanReaders, checkPlanReads, clearPlannedValue, keepOldValue } from "./planned.ts";
import { tracesOf, type Trace } from "./trace.ts";
import type { Origin } from "./values.ts";

const NOT_FOUND = "the code that fills it was not found.";

/** Edits the methods that fill a block. Tells what has to happen to `UseStateForUnknown`. */
export function adaptMethods(conversion: Conversion, site: Block): Target["state"] {
  const { mode, owner } = site.schema;
  if (mode === "resource") return adaptResource(conversion, site);
  if (subtree(site).every(({ kind }) => kind === "Single")) return "keep";
  const method = mode === "datasource" ? "Read" : "Open";
  const [trace] = tracesOf(conversion.module, owner, method);
  if (trace && !pathTo(site).includes("")) keepEmptyLists(conversion, site, trace, "known");
  else conversion.doubt(`Check that ${method} never leaves "${nameOf(site)}" nil or null: ${NOT_FOUND}`);
  return "keep";
}

function adaptResource(conversion: Conversion, site: Block): Target["state"] {
  const { module } = conversion;
  const { owner } = site.schema;
  const name = nameOf(site);
  const [create, read, update, modifyPlan] = tracesOf(module, owner, "Create", "Read", "Update", "ModifyPlan");
  if (!create || !update || pathTo(site).includes("")) {
    conversion.doubt(
      `Check that Create and Update set "${name}" and that the model can hold an unknown value: ${NOT_FOUND}`,
    );
    return site.parent ? "drop" : "keep";
  }

  if (isNeverCreated(originsAt(module, create.saved, site))) {
    conversion.refuse("unset-after-apply", `Create does not set "${name}".`, create.method.field("name"));
  }
  replacePlannedValue(conversion, site, create);
  const state = adaptUpdate(conversion, site, update);
  // After an import the state has no value, and Read alone can give it one.
  if (read) keepEmptyLists(conversion, site, read, methodOf(module, owner, "ImportState") ? "imported" : "known");
  checkOtherPlanReaders(conversion, site, modifyPlan, [create, update]);
  if (site.kind !== "Single" && methodOf(module, owner, "UpgradeState")) {
    conversion.notes.add(`A state upgrader that leaves "${name}" nil now writes null, not an empty list.`);
  }
  return state;
}

function isNeverCreated(origins: readonly Origin[]): boolean {
  const planned = origins.filter(({ kind }) => kind === "plan");
  // Code that fills the block only if the plan has one never runs again.
  if (planned.length > 0 && planned.every(({ shown }) => shown === "missing")) return true;
  return origins.length > 0 && origins.every(({ kind }) => kind === "plan" || kind === "config" || kind === "blank");
}

function adaptUpdate(conversion: Conversion, site: Block, update: Trace): Target["state"] {
  const { module } = conversion;
  const name = nameOf(site);
  const at = update.method.field("name");
  // Where Update returns without saving, the response still holds the old state.
  const saved = originsAt(module, update.saved, site).filter(({ node }) => node !== update.method);
  const isSkipped = saved.length > 0 && saved.every(({ kind }) => kind === "plan");
  const hadModifier = keepsState(module, site);
  if (!hadModifier && !isSkipped) {
    replacePlannedValue(conversion, site, update);
    return site.parent ? "drop" : "keep";
  }

  if (site.parent) {
    conversion.refuse(
      "unset-after-apply",
      `Update does not set "${name}", and inside a block it cannot keep its old value.`,
      at,
    );
  } else if (!hadModifier) conversion.notes.add(`UseStateForUnknown is added, since Update does not set "${name}".`);
  else if (saved.some(({ kind, path }) => kind === "config" || (kind === "zero" && path.length > 0))) {
    conversion.doubt(`Check that Update saves the old "${name}", which UseStateForUnknown now promises.`, at);
  } else if (saved.some(({ kind }) => kind !== "plan" && kind !== "state")) {
    conversion.notes.add(`UseStateForUnknown is kept: remove it if an update can change "${name}".`);
  }
  if (site.kind === "Single" && isFrameworkBefore(module, "1.15.1")) {
    conversion.doubt(
      `Check that "${name}" is never null: before framework 1.15.1, UseStateForUnknown leaves a null unknown.`,
    );
  }
  keepEmptyLists(conversion, site, update, "known");
  return hadModifier ? "keep" : "add";
}

/** For a method that is given an unknown value. */
function replacePlannedValue(conversion: Conversion, site: Block, trace: Trace): void {
  const name = nameOf(site);
  const at = trace.method.field("name");
  if (trace.escape) {
    conversion.doubt(
      `Check that the code which ${at?.text} hands the plan to can take an unknown "${name}".`,
      trace.escape,
    );
  }
  if (clearPlannedValue(conversion, site, trace)) return keepEmptyLists(conversion, site, trace, "nil");

  checkPlanReads(conversion, site, trace);
  const origins = originsAt(conversion.module, trace.saved, site);
  const isKept = at?.text === "Update" && origins.some(isPlanned) && keepOldValue(conversion, site, trace);
  // A whole model from code that cannot be followed may still hold the plan's value.
  const isHidden = origins.some(({ kind, path }) => kind === "opaque" && path.length > 0);
  if (isHidden || (origins.some(isPlanned) && !isKept)) {
    conversion.doubt(
      `Check that ${at?.text} sets "${name}" on every path: where it does not, the plan leaves it unknown.`,
      at,
    );
  }
  keepEmptyLists(conversion, site, trace, isKept ? "known" : "unknown");
}
