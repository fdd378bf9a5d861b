// With UseStateForUnknown an update has to save the old value. It is added only where Update cannot change the
// value, and one that was written, but did nothing on a block, is kept where Update can be seen to give the same value.
import type { GoModule } from "../../../../lib/go/module.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { calleeName, callOf } from "../../../../lib/go/syntax/query.ts";
import { isLocal } from "../../../../lib/go/syntax/scope.ts";
import { lineage, nameOf, roleOfAttribute, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { isFrameworkBefore, typesName } from "../../find/framework.ts";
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
  if (input) return `Update works "${name}" out from "${input}"`;
  return outsideInput(module, site, update) && `Update may get another "${name}" each time`;
}

/** The origins of all that the saved value is worked out from. */
function inputsOf(module: GoModule, site: Block, update: Trace): Origin[] {
  const values = new Set([partAt(module, update.saved, pathTo(site))]);
  const origins = new Set<Origin>();
  for (const value of values) {
    for (const origin of value.origins) origins.add(origin);
    const inputs = value.origins.flatMap(({ node }) => update.inputs.get(node) ?? []);
    for (const next of [...value.parts.values(), ...inputs]) values.add(next);
  }
  return [...origins];
}

/** A call, a field of the resource or a package's variable that the saved value depends on, such as the API's answer. */
export function outsideInput(module: GoModule, site: Block, update: Trace): GoNode | undefined {
  const mayChange = (node: GoNode) => {
    const callee = callOf(node)?.callee;
    const variable = module.resolve(node);
    if (!callee) return node === update.method || (variable?.parent?.type === "var_spec" && !isLocal(variable));
    const isPure =
      /^(fmt|strings|strconv)$/.test(module.qualifiedName(callee)?.package ?? "") ||
      /^(Value\w+|string|u?int\d*|float\d+)$/.test(calleeName(node) ?? "");
    return !isPure && !typesName(module, callee);
  };
  const found = inputsOf(module, site, update).find(
    ({ kind, node }) => (kind === "opaque" || kind === "reflected") && mayChange(node),
  );
  return found && (found.node.field("name") ?? found.node);
}

/** An argument that users can change in place, and that the saved value is worked out from. */
export function changingInput(module: GoModule, site: Block, update: Trace): string | undefined {
  const planned = inputsOf(module, site, update)
    .filter(({ kind }) => kind === "plan" || kind === "config")
    .map(({ path }) => path[0]);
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
  }
  if (site.kind === "Single" && isFrameworkBefore(module, "1.15.1")) {
    fix.doubt(`Check that "${name}" is never null: before framework 1.15.1, UseStateForUnknown leaves a null unknown.`);
  }
  keepEmptyLists(fix, site, update, isRestored ? "restored" : "known");
}
