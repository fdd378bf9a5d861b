// The body of a data source that renders, as a slice holds it.
import type { Block } from "../../../../hcl/syntax/ast.ts";
import { blocksOf } from "../../../../hcl/syntax/query.ts";
import { argumentsOf, type Definition } from "../../../../terraform/module.ts";
import { type Bindings, copy, type CopyScope } from "./copy.ts";
import { sourceOf } from "./source.ts";

const RENDERER_ARGUMENTS = new Set([
  "count",
  "for_each",
  "template",
  "filename",
  "vars",
  "gzip",
  "base64_encode",
  "boundary",
  "inputs",
  "has_computed_default",
]);
const PART_ARGUMENTS = ["content", "content_type", "filename", "merge_type"];

/** Only what says how to render: no provider, no dependency and no condition. */
export function rendererBody(scope: CopyScope, definition: Definition): string {
  const own: Bindings = () => undefined;
  const items = [...argumentsOf(definition)].flatMap(([name, argument]) => {
    const value = () => copy(scope, sourceOf(argument), own);
    if (name !== "part") return RENDERER_ARGUMENTS.has(name) ? `${name} = ${value()}` : [];
    const content = PART_ARGUMENTS.map((one) => `${one} = try(part.value.${one}, null)`).join("\n");
    return `dynamic "part" {\nfor_each = flatten([\n${value()}\n])\ncontent {\n${content}\n}\n}`;
  });
  const isCopied = ({ type }: Block) => /^(?:vars|inputs|part|dynamic)$/.test(type);
  const { file, block } =
    definition.parts.findLast((part) => blocksOf(part.block.body).some(isCopied)) ?? definition.parts[0];
  const blocks = blocksOf(block.body).filter(isCopied);
  const header = (one: Block) => (one.type === "dynamic" ? 'dynamic "part"' : one.type);
  return [...items, ...blocks.map((node) => `${header(node)} ${copy(scope, { file, node }, own)}`)].join("\n");
}
