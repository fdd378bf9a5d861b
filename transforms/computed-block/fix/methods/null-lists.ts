// The framework sends a nil or null block to Terraform as an empty list, but an attribute as null, which breaks
// length(), for and [*] in users' configurations. This finds where a saved value may be null.
import type { GoModule } from "../../../../lib/go/module.ts";
import { callOf } from "../../../../lib/go/syntax/query.ts";
import { lineage, subtree, type Block } from "../../find/blocks.ts";
import { ELEMENTS, type Origin, partAt, type TracedValue } from "../../trace/values.ts";

/** A list or a set that may be saved as null, or any block that may be saved as unknown. */
export interface NullList {
  readonly block: Block;
  readonly path: readonly string[];
  /** Where a null, or a value that may be one, comes from. */
  readonly origins: readonly Origin[];
}

/** The keys from the model down to a block. */
export function pathTo(block: Block): string[] {
  return lineage(block).flatMap(({ entry, kind }, index, all) => [
    entry.key ?? "",
    ...(kind !== "Single" && index < all.length - 1 ? [ELEMENTS] : []),
  ]);
}

export function originsAt(module: GoModule, model: TracedValue, block: Block): readonly Origin[] {
  return partAt(module, model, pathTo(block)).origins;
}

/** Whether a field still holds what it got when its model was loaded or declared. */
export function isUntouched({ kind, path }: Origin): boolean {
  return kind === "plan" || kind === "config" || (kind === "zero" && path.length > 0);
}

export function isPlanned({ kind, shown }: Origin): boolean {
  return kind === "plan" && shown !== "present";
}

/** A whole model from code that cannot be followed may still hold the plan's value. */
export function isHidden({ kind, path }: Origin): boolean {
  return kind === "opaque" && path.length > 0;
}

export function mayBeUnknown(origin: Origin): boolean {
  return isPlanned(origin) || isHidden(origin);
}

/**
 * What a method finds in the model that it loads: a plan whose value is `nil`, `unknown` or `known`, or the state of a
 * resource that may just have been `imported`, or `rebuilt` by the provider's own code. It is `restored` if an edit takes the value from the old state.
 */
export type Loaded = "nil" | "unknown" | "known" | "imported" | "rebuilt" | "restored";

export function nullListsIn(module: GoModule, model: TracedValue, site: Block, loaded: Loaded): NullList[] {
  const depth = pathTo(site).length;
  const mayBeNull = (origin: Origin): boolean => {
    const { kind, shown, path } = origin;
    if (shown === "present" || kind === "made" || kind === "saved") return false;
    // The configuration has no block, so there is nothing inside it either.
    if (kind === "config" || kind === "blank") return path.length <= depth;
    if (kind === "plan") return loaded !== "known" && loaded !== "restored" && path.length <= depth;
    if (loaded === "rebuilt") return true;
    return kind !== "state" || (loaded === "imported" && path.length <= depth && callOf(origin.node) !== undefined);
  };
  const isWrong = (block: Block, origin: Origin) =>
    block.kind === "Single" ? block === site && loaded === "unknown" && mayBeUnknown(origin) : mayBeNull(origin);
  return subtree(site)
    .filter((block) => !(block === site && loaded === "restored"))
    .map((block) => ({
      block,
      path: pathTo(block),
      origins: originsAt(module, model, block).filter((origin) => isWrong(block, origin)),
    }))
    .filter(({ origins }) => origins.length > 0);
}
