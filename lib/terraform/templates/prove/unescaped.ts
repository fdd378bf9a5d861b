// A `${name}` with one dollar sign is Terraform's to evaluate, so the block has never worked. `vars` says what was meant.
import { locate } from "../../../core/source.ts";
import { binderOf, visitsIn } from "../../../hcl/syntax/walk.ts";
import type { PlacedExpression } from "../../refactor/json.ts";
import { referentAt } from "../../references.ts";
import type { Site } from "../find/site.ts";
import { keysOf } from "../find/var-entries.ts";

const NEEDS_NO_BLOCK = /^(?:local|count|each|path|terraform|tofu)\./;

export function refuseUnescapedName(site: Site, { file, node: template }: PlacedExpression): void {
  const { keys } = keysOf(site);
  for (const { node, parent, scope } of visitsIn(template)) {
    if (node.kind !== "variable" || binderOf(node.name, scope)) continue;
    const address = parent?.node.kind === "traversal" && parent.node.source === node && referentAt(parent)?.address;
    const isRejected = address
      ? keys.includes(node.name) && !NEEDS_NO_BLOCK.test(address) && !site.module.definitions.has(address)
      : // A bare name may also be a type, as in `convert(x, string)`.
        keys.includes(node.name) || parent?.node.kind !== "call";
    if (!isRejected) continue;
    const message = `Terraform rejects \`${node.name}\` in the template, before the provider can take it from vars.`;
    const help = `Double the sign, as in \`$\${${node.name}}\`, and run again.`;
    const related = file === site.file ? [{ at: locate(file, node), message: "It is here." }] : [];
    return site.fix.refuse("broken-template", message, { help, related });
  }
}
