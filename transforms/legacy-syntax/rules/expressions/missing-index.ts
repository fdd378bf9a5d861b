// `aws_instance.web.id` and `aws_instance.web.count`, where the resource has `count`.
import { insert, replace } from "../../../../lib/core/source.ts";
import { type Definition, sets } from "../../../../lib/terraform/module.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";
import { isOldReference, isOwnReference } from "../../find/values.ts";

export function* missingIndex({ file, references }: FileIndex) {
  for (const reference of references) {
    const { address, span, rest } = reference.referent;
    const step = rest[0];
    if (!step || !isOldReference(reference)) continue;
    if (step.kind === "index" && step.dotted && step.key.kind === "literal" && step.key.value === 0) {
      const isSingle = (definition?: Definition) =>
        definition && !sets(definition, "count") && !sets(definition, "for_each");
      yield suspected(span, (fix, { modules }) => {
        fix.isRejected = modules.every(
          (module) => module.broken.length === 0 && isSingle(module.definitions.get(address)),
        );
        if (fix.isRejected)
          fix.rewrite(
            "missing-step",
            `\`${address}\` has no \`count\`, so it takes no index.`,
            replace(file, step, ""),
          );
      });
    }
    if (step.kind !== "attribute") continue;
    yield suspected(span, (fix, { modules }) => {
      if (!modules.every((module) => sets(module.definitions.get(address), "count"))) return;
      fix.isRejected = true;
      const isOwn = isOwnReference(reference);
      if (step.name === "count" && isOwn)
        return fix.refuse("no-modern-form", "A resource cannot read its own `count`.", {
          help: "Repeat the expression of its `count`.",
        });
      if (step.name === "count") {
        const message = `\`${address}.count\` is now written \`length(${address})\`.`;
        return fix.rewrite("missing-step", message, [insert(file, span.start, "length("), replace(file, step, ")")]);
      }
      if (isOwn)
        return fix.rewrite(
          "missing-step",
          "A provisioner reads its own instance as `self`.",
          replace(file, span, "self"),
        );
      const message = `\`${address}\` has \`count\`, so a reference needs an index. 0.11 took the only instance.`;
      fix.rewrite("missing-step", message, insert(file, span.end, "[0]"));
    });
  }
}
