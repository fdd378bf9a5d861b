// The values in which 0.11 took more than later versions do.
import { memoize } from "../../../lib/core/memo.ts";
import type { Attribute } from "../../../lib/hcl/syntax/ast.ts";
import { addressOf } from "../../../lib/terraform/module.ts";
import { type Referent, referentsIn } from "../../../lib/terraform/references.ts";
import type { FileIndex, Placed } from "./file-index.ts";

const EVALUATED = /^(?:resource|data|module|provider|locals|output)$/;

/** The arguments that 0.11 evaluated. */
export function oldValuesIn({ attributes }: FileIndex): Placed<Attribute>[] {
  return attributes.filter(
    ({ node: { name }, blocks }) =>
      name !== "depends_on" &&
      name !== "provider" &&
      name !== "providers" &&
      EVALUATED.test(blocks[0]?.type ?? "") &&
      blocks[1]?.type !== "lifecycle",
  );
}

/** The references in those, except to the block itself: a resource's own provisioner wants `self`. */
export const oldReferencesIn = memoize((index: FileIndex): Referent[] =>
  oldValuesIn(index).flatMap(({ node, blocks: [top] }) =>
    referentsIn(node.value).filter(({ address }) => !top || address !== addressOf(top)),
  ),
);
