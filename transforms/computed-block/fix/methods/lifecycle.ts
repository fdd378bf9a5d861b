// The code round the schema. A block is never unknown in the plan, but a computed attribute is, on create and on
// every update: the model has to hold that, nothing may look into it, and the apply has to replace it.
import type { GoModule } from "../../../../lib/go/module.ts";
import { methodOf } from "../../../../lib/go/types.ts";
import { isInSet, nameOf, subtree, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { isUntouched, originsAt, pathTo, type Loaded } from "./null-lists.ts";
import { keepEmptyLists } from "./keep-empty-lists.ts";
import { checkNilTests } from "./nil-tests.ts";
import { modifiersOf } from "./other-modifiers.ts";
import { keepsState, type StateModifier } from "../schema/validators-and-modifiers.ts";
import { checkModifyPlan, checkPlanModifiers } from "./plan-reads.ts";
import {
  adaptToPlannedState,
  changingInput,
  isSkippedBy,
  outsideInput,
  whyNotStateForUnknown,
} from "./use-state-for-unknown.ts";
import { tracesOf } from "../../trace/run-methods.ts";
import type { Trace } from "../../trace/trace.ts";
import { replacePlannedValue } from "./unknown-value.ts";
import type { Origin } from "../../trace/values.ts";

const NOT_FOUND = "the code that fills it was not found.";

/**
 * Edits the methods that fill the blocks which share one literal. It has `UseStateForUnknown` only if that suits
 * them all.
 */
export function adaptMethods(fix: BlockFix, sharers: readonly Block[]): StateModifier {
  const { module } = fix;
  const resources = sharers.filter(({ schema }) => schema.mode === "resource");
  const hadModifier = resources.some((site) => keepsState(module, site));
  const [reason] = resources.flatMap((site) => whyNotStateForUnknown(module, site, hadModifier) ?? []);
  if (reason && hadModifier) fix.note(`UseStateForUnknown is dropped, since ${reason}.`);
  for (const site of sharers) {
    if (resources.includes(site)) adaptResource(fix, site, !reason);
    else adaptReader(fix, site);
  }
  if (reason) return "drop";
  return hadModifier || resources.length === 0 ? "keep" : "add";
}

function methodsOf(module: GoModule, site: Block, ...names: string[]): (Trace | undefined)[] {
  return pathTo(site).includes("") ? [] : tracesOf(module, site.schema.owner, ...names);
}

/** A data source or an ephemeral resource, which has no plan. */
function adaptReader(fix: BlockFix, site: Block): void {
  const name = nameOf(site);
  const method = site.schema.mode === "datasource" ? "Read" : "Open";
  const [trace] = methodsOf(fix.module, site, method);
  const configured = trace ? originsAt(fix.module, trace.saved, site).filter(({ kind }) => kind === "config") : [];
  if (isFilledOnRequest(configured) && !configured.some(({ base }) => trace?.extended.has(base))) {
    const advice = `Check that users need not write "${name}": ${method} fills it only if the configuration has it.`;
    fix.doubt(advice, trace?.method.field("name"), "may-be-switch");
  }
  if (subtree(site).every(({ kind }) => kind === "Single")) return;
  if (trace) keepEmptyLists(fix, site, trace, "known");
  else fix.doubt(`Check that ${method} never leaves "${name}" nil or null: ${NOT_FOUND}`);
}

/** `usesState` tells whether the attribute is going to have `UseStateForUnknown`. */
function adaptResource(fix: BlockFix, site: Block, usesState: boolean): void {
  const { module } = fix;
  const name = nameOf(site);
  const [create, read, update, modifyPlan] = methodsOf(module, site, "Create", "Read", "Update", "ModifyPlan");
  if (!create || !update) {
    return fix.doubt(
      `Check that Create and Update set "${name}" and that the model can hold an unknown value: ${NOT_FOUND}`,
    );
  }

  if (isNeverCreated(originsAt(module, create.saved, site))) {
    fix.refuseAt("unset-after-apply", `Create does not set "${name}".`, create.method.field("name"));
  }
  if (site.parent && isSkippedBy(module, site, update)) {
    const message = `Update does not set "${name}", and inside a block it cannot keep its old value.`;
    fix.refuseAt("unset-after-apply", message, update.method.field("name"));
  }
  // The framework marks nothing as unknown in an element of a set that the configuration leaves as it is.
  const input = isInSet(site) && changingInput(module, site, update);
  if (input) {
    const message = `Update works "${name}" out from "${input}", and in a set block the plan keeps its old value.`;
    fix.refuseAt("in-set-block", message, update.method.field("name"));
  }
  const call = isInSet(site) && outsideInput(module, site, update);
  if (call) fix.doubt(`Check that Update never changes "${name}": in a set block the plan keeps its old value.`, call);
  replacePlannedValue(fix, site, create);
  (usesState ? adaptToPlannedState : replacePlannedValue)(fix, site, update);
  if (read) keepEmptyLists(fix, site, read, stateBeforeRead(module, site));
  if (modifyPlan) checkModifyPlan(fix, site, modifyPlan);
  checkPlanModifiers(fix, site);
  const readers = [read, update, modifyPlan, ...methodsOf(module, site, "Delete"), ...modifiersOf(module, site.schema)];
  for (const trace of readers) if (trace) checkNilTests(fix, site, trace);
}

/** After an import, an upgrade or a move the state may lack a list, and Read alone can give it one. */
function stateBeforeRead(module: GoModule, site: Block): Loaded {
  const [importer] = methodsOf(module, site, "ImportState");
  const rebuilds = ["UpgradeState", "MoveState"].some((method) => methodOf(module, site.schema.owner, method));
  return rebuilds || importer?.saves.size ? "rebuilt" : importer ? "imported" : "known";
}

/** Code that fills the block only if users have written it never runs again. */
function isFilledOnRequest(loaded: readonly Origin[]): boolean {
  return loaded.length > 0 && loaded.every(({ shown }) => shown === "missing");
}

function isNeverCreated(origins: readonly Origin[]): boolean {
  if (isFilledOnRequest(origins.filter(({ kind }) => kind === "plan"))) return true;
  return origins.length > 0 && origins.every((origin) => isUntouched(origin) || origin.kind === "blank");
}
