// The values in which 0.11 took more than later versions do.
import type { Attribute, Block } from "../../../lib/hcl/syntax/ast.ts";
import { addressOf } from "../../../lib/terraform/module.ts";
import type { FileIndex } from "./file-index.ts";

type Reference = FileIndex["references"][number];

const EVALUATED = new Set(["resource", "data", "module", "provider", "locals", "output"]);

/** Whether 0.11 evaluated the argument. */
export function wasEvaluated({ name }: Attribute, blocks: readonly Block[]): boolean {
  return (
    name !== "depends_on" &&
    name !== "provider" &&
    name !== "providers" &&
    EVALUATED.has(blocks[0]?.type ?? "") &&
    blocks[1]?.type !== "lifecycle"
  );
}

/** Whether 0.11 evaluated the reference. Only a provisioner and its connection could refer to their own resource. */
export function isOldReference(reference: Reference): boolean {
  const { attribute, blocks, isInMisfit } = reference;
  if (isInMisfit || !wasEvaluated(attribute, blocks)) return false;
  return blocks[1]?.type === "provisioner" || blocks[1]?.type === "connection" || !isOwnReference(reference);
}

export function isOwnReference({ referent, blocks }: Reference): boolean {
  return !!blocks[0] && referent.address === addressOf(blocks[0]);
}
