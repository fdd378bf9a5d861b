// `security_groups = "${aws_security_group.web.id}"` and `tags = [{ … }]`: 0.11 put brackets on and took them off as needed.
import { insert, replace } from "../../../../lib/core/source.ts";
import { endsInHeredoc } from "../../../../lib/hcl/edit/layout.ts";
import { unwrap } from "../../../../lib/hcl/syntax/query.ts";
import { argumentOf, type Module } from "../../../../lib/terraform/module.ts";
import { referentOf } from "../../../../lib/terraform/references.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { schemaPlaceOf } from "../../find/items.ts";
import { suspected } from "../../find/rule.ts";
import { Shapes } from "../../prove/shapes.ts";

export function* singleValue({ file, attributes }: FileIndex) {
  for (const { node, blocks } of attributes) {
    const { value, name } = node;
    const only = value.kind === "tuple" && value.items.length === 1 ? value.items[0] : value;
    const isCandidate =
      only?.kind === "template" ? only !== value || only.parts.some(({ kind }) => kind !== "text") : only !== value;
    const place = isCandidate ? schemaPlaceOf(node, blocks) : undefined;
    if (!place || !only || endsInHeredoc(only)) continue;
    yield suspected(value, (fix, context) => {
      const kind = context.schemas.kindOf(...place);
      const is = (shape: string) =>
        context.modules.every((module) => new Shapes(context, module).of(only).kind === shape);
      if (only === value && (kind === "list" || kind === "set") && is("string")) {
        fix.rewrite("list-or-value", `\`${name}\` takes a list.`, [
          insert(file, value.start, "["),
          insert(file, value.end, "]"),
        ]);
      } else if (only === value && (kind === "string" || kind === "number" || kind === "bool") && is("list")) {
        const { address = "", rest: [step] = [] } = referentOf(unwrap(value)) ?? {};
        const isSingle = (module: Module) =>
          module.definitions.has(address) && !argumentOf(module.definitions.get(address), "count");
        const message = `\`${name}\` takes one value, not a list.`;
        if (step?.kind === "splat" && context.modules.every(isSingle))
          fix.rewrite("list-or-value", message, replace(file, step, ""));
        else
          fix.refuse("no-modern-form", message, {
            help: "Pick the element that is meant, as in `element(list, count.index)`.",
          });
      } else if (only !== value && kind === "map" && place[0] !== "aws_autoscaling_group" && is("map")) {
        const brackets = [
          { start: value.start, end: only.start },
          { start: only.end, end: value.end },
        ];
        fix.rewrite(
          "list-or-value",
          `\`${name}\` takes a map, not a list of one.`,
          brackets.map((span) => replace(file, span, "")),
        );
      }
    });
  }
}
