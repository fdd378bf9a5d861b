// To 0.11, `a { … }` and `a = { … }` were the same. These are the items of which 1.x is sure to take only one form.
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import type { Span } from "../../../lib/core/source.ts";
import type { Attribute, Block, Body, BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";

/** The maps of Terraform's own data source and of the utility providers, by the type of what holds them. */
const KNOWN_MAPS: ReadonlyMap<string, RegExp> = new Map([
  ["vars", /^template_(?:file|dir)$/],
  ["triggers", /^null_resource$/],
  ["inputs", /^null_data_source$/],
  ["keepers", /^random_(?:id|integer|password|pet|shuffle|string|uuid)$/],
  ["query", /^external$/],
  ["config", /^terraform_remote_state$/],
  ["defaults", /^terraform_remote_state$/],
]);

/** Blocks that a module call has, or that are reserved in one. */
const MODULE_BLOCKS = new Set(["lifecycle", "_", "dynamic"]);

/** Where each of the language's own blocks without labels can stand. */
const OWN_BLOCKS: ReadonlyMap<string, readonly string[]> = new Map([
  ["terraform", [""]],
  ["locals", [""]],
  ["required_providers", ["terraform"]],
  ["lifecycle", ["resource"]],
  ["connection", ["resource", "resource provisioner"]],
]);

export function nameOfItem(item: BodyItem): string {
  return item.kind === "block" ? item.type : item.name;
}

export function nameSpan(item: BodyItem): Span {
  return { start: item.start, end: item.kind === "block" ? item.typeEnd : item.nameEnd };
}

export const itemsByName = memoize(({ items }: Body) => groupBy(items, nameOfItem));

/** `blocks` are those round the item, outermost first. */
export function isRepeated(item: BodyItem, blocks: readonly Block[]): boolean {
  const parent = blocks.at(-1);
  return !!parent && itemsByName(parent.body).get(nameOfItem(item))?.length !== 1;
}

export function isCollection(item: BodyItem): boolean {
  return item.kind === "block" || item.value.kind === "tuple" || item.value.kind === "object";
}

export function mustBeArgument(block: Block, blocks: readonly Block[]): boolean {
  if (blocks.length === 0 || block.labels.length > 0 || block.type === "content") return false;
  // No block has an argument such as `"k8s.io/x"`.
  const hasMapKey = !OWN_BLOCKS.has(block.type) && block.body.items.some((item) => !isName(nameOfItem(item)));
  return hasMapKey || isOwnMap(block, blocks);
}

function isOwnMap({ type }: Block, blocks: readonly Block[]): boolean {
  const [top] = blocks;
  if (!top || blocks.length > 1) return false;
  if (top.type === "resource" || top.type === "data") return !!KNOWN_MAPS.get(type)?.test(top.labels[0]?.value ?? "");
  if (top.type === "module") return !MODULE_BLOCKS.has(type);
  if (top.type === "variable") return type === "default";
  return top.type === "locals" || (top.type === "output" && type === "value");
}

export function mustBeBlock({ name, value }: Attribute, blocks: readonly Block[]): boolean {
  if (value.kind !== "object" && value.kind !== "tuple") return false;
  return OWN_BLOCKS.get(name)?.includes(placeOf(blocks)) ?? false;
}

/** Such as `resource lifecycle`. */
export function placeOf(blocks: readonly Block[]): string {
  return blocks.map(({ type }) => type).join(" ");
}
