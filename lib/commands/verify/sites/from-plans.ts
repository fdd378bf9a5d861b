// The sites that two plans show by themselves, where the code is not at hand.
import { groupBy } from "../../../core/memo.ts";
import type { Comparison } from "../compare.ts";
import { type Plan, withoutInstanceKeys } from "../plan.ts";
import type { Sites } from "../result.ts";
import { isMarkedAt } from "./values.ts";
import { CAUSES } from "./causes.ts";

const TEMPLATE = /^((?:module\.[^.]+\.)*)data\.template_(?:file|cloudinit_config)\.[^.]+$/;

/** The templates that only the first plan reads. `file` stands for their place. */
export function sitesInPlans(before: Plan, after: Plan, file: string, isKnown = (_id: string) => false): Sites {
  const kept = new Set(after.readings.map(({ address }) => withoutInstanceKeys(address)));
  const gone = [...groupBy(before.readings, ({ address }) => withoutInstanceKeys(address))].filter(
    ([id]) => TEMPLATE.test(id) && !kept.has(id) && !isKnown(id),
  );
  const uncompared = gone.flatMap(([address, readings]) => {
    // A plan does not tell what a local is made from.
    const isProvisioned = [address, `${TEMPLATE.exec(address)?.[1]}local`].some((one) => before.provisioned.has(one));
    const isUnknown = readings.some(({ unknown }) => isMarkedAt(unknown, ["rendered"]));
    const reason = isUnknown ? "unknown" : after.isPartial ? "omitted" : isProvisioned ? "unshown" : undefined;
    return reason ? [{ file, line: 1, address, cause: `Its text ${CAUSES[reason]}` }] : [];
  });
  return { changed: gone.length, compared: gone.length - uncompared.length, uncompared };
}

/** Without the code, any value that a plan leaves out may be a migrated one. */
export function doubtsOfPlans(before: Plan, { uncompared, moves }: Comparison): string[] {
  if (uncompared.some(({ reason }) => reason === "omitted")) return [`An object ${CAUSES.omitted}`];
  if (!before.isStateless) return [];
  if (uncompared.length > 0) return [`A value that may have been migrated ${CAUSES.unknown}`];
  return moves.length > 0 ? [`The migration ${CAUSES.stateless}`] : [];
}
