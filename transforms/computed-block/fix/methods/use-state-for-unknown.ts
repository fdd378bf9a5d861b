// With UseStateForUnknown an update has to save the old value. It is added only where Update cannot change the
// value, and one that was written, but did nothing on a block, is kept unless Update can be seen to change it.
import type { GoModule } from "../../../../lib/go/module.ts";
import { lineage, nameOf, roleOfAttribute, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { isFrameworkBefore } from "../../find/framework.ts";
import { isUntouched, originsAt, pathTo } from "./null-lists.ts";
import { keepEmptyLists } from "./keep-empty-lists.ts";
import { forcesReplacement, keepsState } from "../schema/validators-and-modifiers.ts";
import { tracesOf } from "../../trace/run-methods.ts";
import type { Trace } from "../../trace/trace.ts";
import { restoreOldValue } from "./unknown-value.ts";
import { type Origin, partAt } from "../../trace/values.ts";

/** Where Update returns without saving, the response still holds the old state. That is left out. */
function savedBy(module: GoModule, site: Block, update: Trace): Origin[] {
  return originsAt(module, update.saved, site).filter(({ node }) => node !== update.method);
}

export function isSkippedBy(module: GoModule, site: Block, update: Trace): boolean {
  const saved = savedBy(module, site, update);
  return saved.length > 0 && saved.every(({ kind }) => kind === "plan");
}

/** Why a resource's attribute cannot have the modifier, as the end of a sentence. */
export function whyNotStateForUnknown(module: GoModule, site: Block, isWritten: boolean): string | undefined {
  const name = nameOf(site);
  const [update] = tracesOf(module, site.schema.owner, "Update");
  if (site.parent) return `"${name}" is inside a block`;
  if (!isWritten) return update && isSkippedBy(module, site, update) ? undefined : `Update may set "${name}"`;
  if (!update) return undefined;
  if (savedBy(module, site, update).some(({ kind, base }) => kind === "plan" && update.extended.has(base))) {
    return `Update appends to the planned "${name}"`;
  }
  const input = changingInput(module, site, update);
  return input && `Update works "${name}" out from "${input}"`;
}

/** An argument that users can change in place, and that the saved value is worked out from. */
export function changingInput(module: GoModule, site: Block, update: Trace): string | undefined {
  const values = new Set([partAt(module, update.saved, pathTo(site))]);
  const origins = new Set<Origin>();
  for (const value of values) {
    for (const origin of value.origins) origins.add(origin);
    const inputs = value.origins.flatMap(({ node }) => update.inputs.get(node) ?? []);
    for (const next of [...value.parts.values(), ...inputs]) values.add(next);
  }
  const planned = [...origins].filter(({ kind }) => kind === "plan" || kind === "config").map(({ path }) => path[0]);
  const [root = site] = lineage(site);
  return root.container.attributes
    .filter((attribute) => attribute.entry.key !== undefined && planned.includes(attribute.entry.key))
    .find(
      (attribute) =>
        roleOfAttribute(module, attribute) === "configurable" && !forcesReplacement(module, attribute.term),
    )?.entry.key;
}

/** For an Update whose plan holds the old value. */
export function adaptToPlannedState(fix: BlockFix, site: Block, update: Trace): void {
  const { module } = fix;
  const name = nameOf(site);
  const saved = savedBy(module, site, update);
  // A model that is not read from the plan does not have the old value.
  const isLost = (origin: Origin) => origin.kind !== "plan" && isUntouched(origin);
  const isRestored = saved.some(isLost) && restoreOldValue(fix, site, update, isLost);
  if (!keepsState(module, site)) fix.note(`UseStateForUnknown is added, since Update does not set "${name}".`);
  else if (saved.some(isLost) && !isRestored) {
    fix.doubt(
      `Check that Update saves the old "${name}", which UseStateForUnknown now promises.`,
      update.method.field("name"),
    );
  } else if (saved.some((origin) => !isUntouched(origin) && origin.kind !== "state")) {
    fix.note(`UseStateForUnknown is kept: remove it if an update can change "${name}".`);
  }
  if (site.kind === "Single" && isFrameworkBefore(module, "1.15.1")) {
    fix.doubt(`Check that "${name}" is never null: before framework 1.15.1, UseStateForUnknown leaves a null unknown.`);
  }
  keepEmptyLists(fix, site, update, isRestored ? "restored" : "known");
}
