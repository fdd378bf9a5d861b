// The values in which 0.11 took more than later versions do.
import { memoize } from "../../../lib/core/memo.ts";
import type { Attribute } from "../../../lib/hcl/syntax/ast.ts";
import { addressOf } from "../../../lib/terraform/module.ts";
import { type Referent, referentAt } from "../../../lib/terraform/references.ts";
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

/** The references in those. Only a provisioner and its connection could refer to their own resource. */
export const oldReferencesIn = memoize((index: FileIndex) => {
  const evaluated = new Set(oldValuesIn(index).map(({ node }) => node));
  const references: (Referent & { isOwn: boolean })[] = [];
  for (const { visit, attribute, blocks } of index.expressions) {
    const referent = referentAt(visit);
    if (!referent || !evaluated.has(attribute)) continue;
    const { address, span, rest } = referent;
    const [top, nested] = blocks;
    const isOwn = !!top && address === addressOf(top);
    if (!isOwn || nested?.type === "provisioner" || nested?.type === "connection")
      references.push({ address, span, rest, isOwn });
  }
  return references;
});
