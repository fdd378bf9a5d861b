// To 0.11, `a { … }` and `a = { … }` were the same. These are the items of which 1.x is sure to take only one form.
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import type { Span } from "../../../lib/core/source.ts";
import type { Attribute, Block, Body, BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import type { BrokenFile } from "../../../lib/terraform/module.ts";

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

/** Names that providers mostly, but not always, give to a map. */
export const LIKELY_MAP = /^(?:(?:\w+_)?tags|labels|annotations|variables|dimensions|parameters|app_settings)$/;

/** What the language itself has in a resource or a provider. */
const META = /^(?:count|for_each|provider|depends_on|lifecycle|provisioner|connection|alias)$/;

export function isVariableFile(path: string): boolean {
  return /\.tfvars(?:\.json)?$/.test(path);
}

/** 0.11 told JSON from its text, and later versions go by the name. Its values read the same in both. */
export function isMisnamedJson({ text = "", finding }: BrokenFile): boolean {
  return finding.at.file.endsWith(".tfvars") && /^\s*\{/.test(text);
}

/** Before 0.12, Terragrunt kept its settings in a variable file. */
export function terragruntItemOf({ body }: Document): BodyItem | undefined {
  return itemsByName(body).get("terragrunt")?.find(isCollection);
}

/** As the schemas name it. */
export function schemaTypeOf({ type, labels: [label] }: Block): string | undefined {
  return type === "resource"
    ? label?.value
    : type === "data" || type === "provider"
      ? `${type}.${label?.value}`
      : undefined;
}

/** Where to look an item up in the schemas, if it is a provider's. */
export function schemaPlaceOf(item: BodyItem, blocks: readonly Block[]): [type: string, path: string[]] | undefined {
  const type = blocks[0] && schemaTypeOf(blocks[0]);
  if (type === undefined) return undefined;
  const path = namesBelowTop(item, blocks);
  return META.test(path[0] ?? "") || path.includes("dynamic") ? undefined : [type, path];
}

/** The types of the nested blocks round an item, and then its own name. */
export function namesBelowTop(item: BodyItem, blocks: readonly Block[]): string[] {
  return blocks.map((_, at) => nameOfItem(blocks[at + 1] ?? item));
}

export function nameOfItem(item: BodyItem): string {
  return item.kind === "block" ? item.type : item.name;
}

export function nameSpan(item: BodyItem): Span {
  return { start: item.start, end: item.kind === "block" ? item.typeEnd : item.nameEnd };
}

export const itemsByName = memoize(({ items }: Body) => groupBy(items, nameOfItem));

/** `blocks` are those round the item, outermost first. At the top level it is looked for in `top`, if that is given. */
export function isRepeated(item: BodyItem, blocks: readonly Block[], top?: Body): boolean {
  const body = blocks.at(-1)?.body ?? top;
  return !!body && itemsByName(body).get(nameOfItem(item))?.length !== 1;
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
  if (type === "environment" && placeOf(blocks) === "resource provisioner") return true;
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
