// The sites that two plans show by themselves, where the code is not at hand.
import { createHash } from "node:crypto";
import { childrenOf, member } from "../../../core/json.ts";
import { groupBy } from "../../../core/memo.ts";
import type { Comparison } from "../compare.ts";
import { type Change, type Plan, type Reading, withoutInstanceKeys } from "../plan.ts";
import type { Sites } from "../result.ts";
import { isMarkedAt } from "./values.ts";
import { CAUSES } from "./causes.ts";

const TEMPLATE = /^((?:module\.[^.]+\.)*)(?:data\.)?template_(?:file|cloudinit_config)\.[^.]+$/;
const CLOUDINIT = /(?:^|\.)data\.cloudinit_config\.[^.]+$/;

/** The templates that only the first plan reads. `file` stands for their place. */
export function sitesInPlans(before: Plan, after: Plan, file: string, isKnown = (_id: string) => false): Sites {
  const kept = new Set(after.readings.map(({ address }) => withoutInstanceKeys(address)));
  const gone = [...groupBy(before.readings, ({ address }) => withoutInstanceKeys(address))].filter(
    ([id]) => TEMPLATE.test(id) && !kept.has(id) && !isKnown(id),
  );
  const mayBeIgnored = ignorableIn(before, after);
  const uncompared = gone.flatMap(([address, readings]) => {
    // A plan does not tell what a local is made from.
    const isProvisioned = [address, `${TEMPLATE.exec(address)?.[1]}local`].some((one) => before.provisioned.has(one));
    const isUnknown = readings.some(({ unknown }) => isMarkedAt(unknown, ["rendered"]));
    const reason = isUnknown
      ? "unknown"
      : after.isPartial
        ? "omitted"
        : isProvisioned
          ? "unshown"
          : mayBeIgnored(address, readings)
            ? "ignorable"
            : undefined;
    return reason ? [{ file, line: 1, address, cause: `Its text ${CAUSES[reason]}` }] : [];
  });
  return { changed: gone.length, compared: gone.length - uncompared.length, uncompared };
}

/**
 * A plan does not tell of `ignore_changes`, so an argument of an object that it keeps may hold the state's value.
 * A text that may go to one has to show in a value that the second plan surely took from the code.
 */
function ignorableIn(before: Plan, after: Plan): (address: string, readings: readonly Reading[]) => boolean {
  const isKept = ({ kind, action }: Change) => kind === "resource" && !/create|replace|destroy|forget/.test(action);
  const kept = after.changes.filter(isKept);
  const reached = new Set(kept.map(({ address, movedFrom }) => withoutInstanceKeys(movedFrom ?? address)));
  for (const id of reached) for (const source of before.configured.get(id)?.sources ?? []) reached.add(source);
  // A local may be made from anything, also in another module.
  const isUntold =
    kept.length > 0 && (before.configured.size === 0 || [...reached].some((id) => /(?:^|\.)local$/.test(id)));
  const shown = new Set<unknown>();
  // An output or a data source may only repeat the state's value, unless it reads a template itself.
  const isFresh = (change: Change) => {
    const sources = before.configured.get(withoutInstanceKeys(change.address))?.sources ?? [];
    return change.kind === "resource" ? !isKept(change) && sources.length > 0 : sources.some((id) => TEMPLATE.test(id));
  };
  const values = [
    ...after.changes.filter(isFresh).map(({ planned }) => planned.value),
    ...after.readings.filter(({ address }) => CLOUDINIT.test(withoutInstanceKeys(address))).map(({ value }) => value),
  ];
  for (const value of values) {
    if (typeof value === "string") shown.add(value);
    else for (const child of childrenOf(value)) values.push(child);
  }
  // Providers take a text in base64, and some keep only its hash.
  const isShown = ({ value }: Reading) => {
    const text = Buffer.from(String(member(value, "rendered")));
    const forms = [text.toString(), text.toString("base64"), createHash("sha1").update(text).digest("hex")];
    return forms.some((form) => shown.has(form));
  };
  return (address, readings) => (isUntold || reached.has(address)) && !readings.every(isShown);
}

/** Without the code, any value that a plan leaves out may be a migrated one. */
export function doubtsOfPlans(before: Plan, { uncompared, moves }: Comparison): string[] {
  if (uncompared.some(({ reason }) => reason === "omitted")) return [`An object ${CAUSES.omitted}`];
  if (!before.isStateless) return [];
  if (uncompared.length > 0) return [`A value that may have been migrated ${CAUSES.unknown}`];
  return moves.length > 0 ? [`The migration ${CAUSES.stateless}`] : [];
}
