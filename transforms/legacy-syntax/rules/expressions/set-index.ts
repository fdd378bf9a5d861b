// `aws_elb.web.subnets[0]`. 0.11 numbered the elements of a set by their hashes, which no later order matches.
import { insert } from "../../../../lib/core/source.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";
import { attributeKind } from "../../prove/shapes.ts";

export function* setIndex({ file, references }: FileIndex) {
  for (const { node, visit, referent } of references) {
    const { address, rest } = referent;
    const parent = visit.parent?.node;
    const isTaken = parent?.kind === "call" && /^(?:element|slice|index)$/.test(parent.name) && parent.args[0] === node;
    const steps = isTaken ? rest : rest.at(-1)?.kind === "index" ? rest.slice(0, -1) : [];
    const last = steps.at(-1);
    if (last?.kind !== "attribute" || steps.some(({ kind }) => kind === "splat")) continue;
    yield suspected(node, (fix, context) => {
      if (attributeKind(context, address, steps) !== "set") return;
      const message = `\`${last.name}\` is a set, which has no indexes. As a list, its order may not be that of 0.11.`;
      fix.suggest("set-index", message, [insert(file, node.start, "tolist("), insert(file, last.end, ")")]);
    });
  }
}
