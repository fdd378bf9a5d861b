// Finds which change of one plan concerns the same object as a change of the other.
import { groupBy } from "../../core/memo.ts";
import { type Change, isNew, withoutInstanceKeys } from "./plan.ts";

export type Pair = { before: Change; after: Change | undefined } | { before: undefined; after: Change };

/** Each is tried on what those before it left over. */
const IDENTITIES: readonly ((change: Change) => string | undefined)[] = [
  // An object in the state is known by its address there, wherever `moved` takes it.
  (change) => (isNew(change) ? undefined : (change.movedFrom ?? change.address)),
  (change) => change.address,
  // One that is yet to be made has no address to lose, as when `count` becomes `for_each`.
  // Nor has a value or an action, which follows its resource or its module.
  (change) =>
    isNew(change) || change.kind === "value" || change.kind === "action"
      ? withoutInstanceKeys(change.address) + JSON.stringify(change.planned)
      : undefined,
];

export function pairUp(before: readonly Change[], after: readonly Change[]): Pair[] {
  const partners = new Map<Change, Change>();
  const unpaired = new Set(after);
  for (const identify of IDENTITIES) {
    const candidates = groupBy(unpaired, identify);
    candidates.delete(undefined);
    for (const change of before) {
      const partner = partners.has(change) ? undefined : candidates.get(identify(change))?.shift();
      if (!partner) continue;
      partners.set(change, partner);
      unpaired.delete(partner);
    }
  }
  return [
    ...before.map((change) => ({ before: change, after: partners.get(change) })),
    ...Array.from(unpaired, (change) => ({ before: undefined, after: change })),
  ];
}
