// To 0.11, `a { … }` and `a = { … }` were the same. Now the schema decides which of the two is right.
import type { Attribute, Block, Body, BodyItem } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { quote } from "../../lib/hcl/edit/layout.ts";
import { blocksOf, keyOf } from "../../lib/hcl/syntax/query.ts";
import { isName } from "../../lib/hcl/syntax/scanner.ts";
import { groupBy, memoize } from "../../lib/core/memo.ts";
import { type Edit, insert, replace } from "../../lib/core/source.ts";
import { nameOfItem, nameSpan } from "./names.ts";
import { rejected, type Site, suspected, type Verdict } from "./site.ts";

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

/** Names that providers mostly, but not always, give to a map. */
const LIKELY_NAMES = String.raw`(?:\w+_)?tags|labels|annotations|variables|dimensions|parameters|app_settings`;
const LIKELY_MAP = new RegExp(`^(?:${LIKELY_NAMES})$`);

/** The maps that nearly every resource of the big clouds has. */
const COMMON_MAP = /^(?:(?:aws|azurerm)_\w+\.tags|google_\w+\.labels)$/;

/** What a real block of such a name holds: one entry of the map. */
const ENTRY_FIELD = /^(?:key|name|label|values?|items|\w+_(?:key|name|values?))$/;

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

const itemsByName = memoize(({ items }: Body) => groupBy(items, nameOfItem));

/** `blocks` are those round `block`, outermost first, and `parent` is the body of the last. */
export function blockAsArgument(
  file: Document,
  block: Block,
  parent: Body,
  blocks: readonly Block[],
): Site | undefined {
  const [top] = blocks;
  if (!top || block.labels.length > 0 || block.type === "content") return undefined;
  const span = nameSpan(block);
  const isRepeated = () => itemsByName(parent).get(block.type)?.length !== 1;
  if (isOwnMap(block, blocks) || (!OWN_BLOCKS.has(block.type) && hasMapKey(file, block))) {
    return rejected(span, conversion(file, block, isRepeated()));
  }
  if (!LIKELY_MAP.test(block.type) || (top.type !== "resource" && top.type !== "data")) return undefined;
  const { items } = block.body;
  if (items.length === 0 || items.some((item) => item.kind === "block") || isRepeated()) return undefined;
  // A schema's names are in lower case, so any other is a key.
  const hasKey = items.some((item) => !/^[a-z\d_]+$/.test(nameOfItem(item)));
  if (!hasKey && items.some((item) => ENTRY_FIELD.test(nameOfItem(item)))) return undefined;
  const verdict: Verdict = {
    code: "block-or-argument",
    message: `\`${block.type}\` is written as a block, but is probably a map.`,
    edits: objectEdits(file, block),
    unsafe: true,
  };
  const isCommon = blocks.length === 1 && COMMON_MAP.test(`${top.labels[0]?.value}.${block.type}`);
  return suspected(span, ({ era }) => (hasKey || isCommon || era === "0.11" ? verdict : undefined));
}

function isOwnMap({ type }: Block, blocks: readonly Block[]): boolean {
  const [top] = blocks;
  if (!top || blocks.length > 1) return false;
  if (top.type === "resource" || top.type === "data") return !!KNOWN_MAPS.get(type)?.test(top.labels[0]?.value ?? "");
  if (top.type === "module") return !MODULE_BLOCKS.has(type);
  if (top.type === "variable") return type === "default";
  return top.type === "locals" || (top.type === "output" && type === "value");
}

/** No block has an argument such as `"k8s.io/x"`. */
function hasMapKey({ legacy }: Document, { body }: Block): boolean {
  return legacy.length > 0 && body.items.some((item) => !isName(nameOfItem(item)));
}

function conversion(file: Document, block: Block, isRepeated: boolean): Verdict {
  const lead = `\`${block.type}\` can only be an argument`;
  if (isRepeated || someBody(block.body, joinsValues)) {
    return { code: "repeated-definition", message: `${lead}, but it or one of its keys is set more than once.` };
  }
  if (someBody(block.body, (body) => blocksOf(body).some(({ labels }) => labels.length > 0))) {
    const help = 'Write `a "b" { … }` as `a = { b = { … } }`, and put `=` before the outer brace.';
    return { code: "no-modern-form", message: `${lead}, but it holds a block with labels.`, help };
  }
  return { code: "legacy-block", message: `${lead}, so it needs \`=\`.`, edits: objectEdits(file, block) };
}

function someBody(body: Body, test: (body: Body) => boolean): boolean {
  return test(body) || blocksOf(body).some((block) => someBody(block.body, test));
}

/** Of a repeated key an object keeps the last value, as 0.11 did unless the values were lists or maps. */
function joinsValues(body: Body): boolean {
  return [...itemsByName(body).values()].some((twins) => twins.length > 1 && twins.some(isCollection));
}

export function isCollection(item: BodyItem): boolean {
  return item.kind === "block" || item.value.kind === "tuple" || item.value.kind === "object";
}

function objectEdits(file: Document, { typeEnd, body }: Block): Edit[] {
  return [
    insert(file, typeEnd, typeEnd === body.start ? " = " : " ="),
    ...body.items.flatMap((item) => {
      const [name, span] = [nameOfItem(item), nameSpan(item)];
      const needsQuotes = file.text[span.start] !== '"' && (!isName(name) || name === "for");
      return [
        ...(needsQuotes ? [replace(file, span, quote(name))] : []),
        ...(item.kind === "block" ? objectEdits(file, item) : []),
      ];
    }),
  ];
}

export function argumentAsBlock(file: Document, attribute: Attribute, blocks: readonly Block[]): Site | undefined {
  if (!isOwnBlock(attribute, blocks)) return undefined;
  const { name, nameEnd, value } = attribute;
  if (value.kind !== "object" && value.kind !== "tuple") return undefined;
  const message = `\`${name}\` can only be a block, so it takes no \`=\`.`;
  const gap = { start: nameEnd, end: value.start };
  if (value.kind === "tuple" || value.items.some((item) => keyOf(item) === undefined)) {
    return rejected(nameSpan(attribute), { code: "no-modern-form", message, help: "Write it as a block." });
  }
  const colons = value.items.filter(({ equals }) => file.text[equals] === ":");
  const edits = [
    replace(file, gap, " "),
    ...colons.map(({ key, equals }) =>
      replace(file, { start: equals, end: equals + 1 }, key.end === equals ? " =" : "="),
    ),
  ];
  return rejected(nameSpan(attribute), { code: "legacy-block", message, edits });
}

function isOwnBlock({ name }: Attribute, blocks: readonly Block[]): boolean {
  return OWN_BLOCKS.get(name)?.includes(blocks.map(({ type }) => type).join(" ")) ?? false;
}
