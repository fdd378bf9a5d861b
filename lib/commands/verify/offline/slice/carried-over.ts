// The values in a template's `vars` that both versions work out in the same way. Where the real one cannot be had, as of
// a key file that is not in the tree, one sample can stand for it on both sides.
import { memoizePair } from "../../../../core/memo.ts";
import type { Expression } from "../../../../hcl/syntax/ast.ts";
import { visitsIn, walkAttributes } from "../../../../hcl/syntax/walk.ts";
import { argumentOf, localOf, type Module } from "../../../../terraform/module.ts";
import { referentAt, referentsIn } from "../../../../terraform/references.ts";
import { isTemplateFile } from "../../../../terraform/templates/find/site.ts";
import { spelling } from "../sites/written.ts";

/** The addresses of such locals, and the spellings of such calls of `file`. */
export const carriedOver = memoizePair((before: Module, after: Module): ReadonlySet<string> => {
  const values: Expression[] = [];
  const sources = new Set<string>();
  for (const [address, definition] of before.definitions) {
    if (!isTemplateFile(address)) continue;
    const template = argumentOf(definition, "template")?.attribute.value;
    for (const { address: read } of template ? referentsIn(template) : []) sources.add(read);
    for (const { block } of definition.parts)
      walkAttributes(
        block.body,
        ({ name, value }, blocks) => (name === "vars" || blocks.length > 0) && values.push(value),
      );
  }
  const reads = new Set<string>();
  for (const { block } of after.blocksOfType("locals"))
    walkAttributes(block.body, ({ value }) => {
      for (const { node } of visitsIn(value)) if (isFileCall(node)) reads.add(spelling(node));
    });

  const found = values.flatMap(visitsIn).flatMap((at) => {
    if (isFileCall(at.node)) return reads.has(spelling(at.node)) ? spelling(at.node) : [];
    const address = referentAt(at)?.address ?? "";
    if (!address.startsWith("local.") || sources.has(address)) return [];
    const [old, now] = [before, after].map(
      (module) => localOf(module, address.slice("local.".length))?.attribute.value,
    );
    return old && now && spelling(old) === spelling(now) ? address : [];
  });
  return new Set(found);
});

export function isFileCall(node: Expression): boolean {
  return node.kind === "call" && node.name === "file";
}
