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
  // A `null_resource` that is yet to be made may be made as a `terraform_data`, whose name may need a number.
  (change) => (isNew(change) ? asTerraformData(change.address) : undefined),
  (change) => (isNew(change) ? asTerraformData(change.address)?.replace(/(?:_\d+)+(?=$|\[)/, "") : undefined),
];

function asTerraformData(address: string): string | undefined {
  const type = /(?<=^|\.)(?:null_resource|terraform_data)\./;
  return type.test(address) ? address.replace(type, "terraform_data.") : undefined;
}

export function pairUp(before: readonly Change[], after: readonly Change[]): Pair[] {
  const partners = new Map<Change, Change>();
  const unpaired = new Set(after);
  for (const identify of IDENTITIES) {
    // The text of a template resource is a value under the same address.
    const keyOf = (change: Change) => identify(change)?.concat(change.kind === "resource" ? "" : " value");
    const candidates = groupBy(unpaired, keyOf);
    candidates.delete(undefined);
    for (const change of before) {
      const partner = partners.has(change) ? undefined : candidates.get(keyOf(change))?.shift();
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
