// 0.11 never evaluated a description, so `${` was text there.
import { insert, textOf } from "../../../../lib/core/source.ts";
import { attributeOf, blocksOf } from "../../../../lib/hcl/syntax/query.ts";
import { visitsIn } from "../../../../lib/hcl/syntax/walk.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

export function* interpolatedDescription({ file }: FileIndex) {
  for (const { type, body } of blocksOf(file.body)) {
    const node = type === "variable" || type === "output" ? attributeOf(body, "description")?.value : undefined;
    if (node?.kind !== "template") continue;
    const sequences = node.parts.filter((part) => part.kind !== "text");
    const refers = sequences.some(
      (part) => part.kind === "interpolation" && visitsIn(part.expression).some((at) => at.node.kind === "variable"),
    );
    if (!refers) continue;
    yield rejected(node, (fix) => {
      const message = "A description cannot hold an interpolation.";
      if (!sequences.every((part) => /^\$\{[^"\\\n{]*$/.test(textOf(file, part))))
        return fix.refuse("no-modern-form", message, { help: "Write `$${` to keep it as text." });
      const edits = sequences.map(({ start }) => insert(file, start, "$"));
      fix.rewrite("legacy-string", message, edits);
    });
  }
}
