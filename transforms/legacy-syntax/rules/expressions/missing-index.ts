// `aws_instance.web.id` and `aws_instance.web.count`, where the resource has `count`.
import { insert, replace } from "../../../../lib/core/source.ts";
import { argumentOf } from "../../../../lib/terraform/module.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";
import { oldReferencesIn } from "../../find/values.ts";

const NOT_A_RESOURCE = /^(?:var|local|module|path|self|count|terraform)\./;

export function* missingIndex(index: FileIndex) {
  const { file } = index;
  for (const { address, span, rest } of oldReferencesIn(index)) {
    const [step] = rest;
    if (step?.kind !== "attribute" || NOT_A_RESOURCE.test(address)) continue;
    yield suspected(span, (fix, { modules }) => {
      if (!modules.every((module) => argumentOf(module.definitions.get(address), "count"))) return;
      fix.isRejected = true;
      if (step.name === "count") {
        const message = `\`${address}.count\` is now written \`length(${address})\`.`;
        return fix.rewrite("missing-step", message, [insert(file, span.start, "length("), replace(file, step, ")")]);
      }
      const message = `\`${address}\` has \`count\`, so a reference needs an index. 0.11 took the only instance.`;
      fix.rewrite("missing-step", message, insert(file, span.end, "[0]"));
    });
  }
}
