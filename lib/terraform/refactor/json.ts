// Between Terraform's JSON syntax and the native one, in which rewrites are worked out.
import { groupBy, memoize } from "../../core/memo.ts";
import { type Edit, indentAt, insert, lineEndAt, replace, type Span, spliced, textOf } from "../../core/source.ts";
import { jsonNodeAt } from "../../hcl/edit/json-removal.ts";
import {
  appendJsonProperty,
  endsInHeredoc,
  escapeQuoted,
  indentUnit,
  isMultiline,
  objectKey,
  startsLine,
} from "../../hcl/edit/layout.ts";
import { removeItems } from "../../hcl/edit/removal.ts";
import type { Block, Expression } from "../../hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../../hcl/syntax/document.ts";
import { parseLoneExpression } from "../../hcl/syntax/parser.ts";
import { attributesOf, blocksOf, keyOf, soleInterpolation } from "../../hcl/syntax/query.ts";

/** An expression in native syntax, with the text that its spans refer to. */
export interface PlacedExpression<Node extends Expression = Expression> {
  readonly file: Document;
  readonly node: Node;
}

function nativeText(file: Document, node: Expression): string {
  const decoded = (span: Span) => JSON.parse(`"${textOf(file, span)}"`) as string;
  const isJsonValue = /^["[{]/.test(textOf(file, node));
  if (!isJsonValue) return decoded(node);
  if (node.kind === "tuple") return `[${node.items.map((item) => nativeText(file, item)).join(", ")}]`;
  if (node.kind === "object") {
    const items = node.items.map((item) => {
      const name = keyOf(item);
      return `${name === undefined ? `(${nativeText(file, item.key)})` : objectKey(name)} = ${nativeText(file, item.value)}`;
    });
    return items.length === 0 ? "{}" : `{ ${items.join(", ")} }`;
  }
  if (node.kind !== "template") return decoded(node);
  const inner = soleInterpolation(node);
  if (inner && endsInHeredoc(inner)) return `(${decoded(inner)}\n)`;
  if (inner) return decoded(inner).includes("\n") ? `(${decoded(inner)})` : decoded(inner);
  return `"${node.parts.map((part) => (part.kind === "text" ? escapeQuoted(part.value) : decoded(part))).join("")}"`;
}

export function asNative(file: Document, node: Expression): PlacedExpression {
  if (file.syntax === "native") return { file, node };
  const parsed = parseDocument({ path: "argument.tf", text: `value = ${nativeText(file, node)}\n` });
  const [attribute] = parsed.ok ? attributesOf(parsed.root.body) : [];
  return parsed.ok && attribute ? { file: parsed.root, node: attribute.value } : { file, node };
}

/** A quoted string with nothing that JSON would have to escape again reads the same there. */
function asJson(code: string): string {
  const parsed = parseLoneExpression(code);
  const isPlainString = parsed.ok && parsed.root.kind === "template" && /^"(?:[^"\\\n\t]|\\n)*"$/.test(code);
  return isPlainString ? code : JSON.stringify(`\${${code}}`);
}

const blocksByType = memoize(({ body }: Document) => groupBy(blocksOf(body), ({ type }) => type));

/** Puts locals, given as native code, in the place of a data source or a resource. */
export function replaceJsonBlock(file: Document, block: Block, locals: ReadonlyMap<string, string>): Edit[] {
  const properties = [...locals].map(([name, code]) => `${JSON.stringify(name)}: ${asJson(code)}`);
  const existing = blocksByType(file).get("locals")?.at(-1);
  if (existing) {
    const additions = [...locals].map(([name, code]) => appendJsonProperty(file, existing.body, name, asJson(code)));
    const joined = additions
      .map((edit, index) => (index > 0 && !edit.text.startsWith(",") ? `,${edit.text}` : edit.text))
      .join("");
    return [
      ...removeItems(file, [block]),
      ...additions.slice(0, 1).map((edit) => ({ ...edit, text: joined, stacks: joined.startsWith(",") })),
    ];
  }
  return replaceWithProperty(file, block, "locals", properties);
}

/** Takes the block out, and puts an object with `properties` at the top level, next to where it was. */
function replaceWithProperty(file: Document, block: Block, key: string, properties: readonly string[]): Edit[] {
  const { text } = file;
  const data = jsonNodeAt(file, block.typeEnd - 1).parent;
  const whole = { start: data?.offset ?? block.start, end: data ? data.offset + data.length : block.end };
  const [lineEnd, indent] = [lineEndAt(text, whole.start), indentAt(text, whole.start)];
  const [outer, inner] = isMultiline(text, whole)
    ? [lineEnd + indent, lineEnd + indent + indentUnit(file)]
    : [" ", " "];
  const property = `"${key}": {${inner}${properties.join(`,${inner}`)}${outer}}`;
  const isOnlyBlock = blocksByType(file)
    .get(block.type)
    ?.every((other) => other === block || other.typeEnd !== block.typeEnd);
  if (isOnlyBlock) return [replace(file, whole, property)];
  return [...removeItems(file, [block]), insert(file, whole.end, `,${outer}${property}`)];
}

/** Adds a block without labels as the first of its type, or at the top of a file that keeps something else. */
export function addJsonBlock(file: Document, type: string, body: string): Edit[] | undefined {
  const root = jsonNodeAt(file, file.text.search(/\S/));
  const [first] = root.type === "object" ? (root.children ?? []) : [];
  if (!first) return undefined;
  const spanOf = ({ offset, length }: typeof first) => ({ start: offset, end: offset + length });
  const existing = root.children?.find(({ children }) => children?.[0]?.value === type)?.children?.[1];
  const gap = gapBefore(file, spanOf(first));
  const inner = gap === " " ? gap : gap + indentUnit(file);
  if (!existing) return [insert(file, root.offset + 1, `${gap}"${type}": [${inner}${body}${gap}],`)];
  if (existing.type === "array")
    return [insert(file, existing.offset + 1, `${inner}${body}${existing.children?.length ? "," : gap}`)];
  const { start, end } = spanOf(existing);
  return [insert(file, start, `[${body}, `), insert(file, end, "]")];
}

/** Makes a resource a data source with these labels. */
export function jsonResourceToData(
  file: Document,
  block: Block,
  names: readonly [string, string],
  inner: readonly Edit[],
): Edit[] {
  const [type, name] = names.map((label) => JSON.stringify(label));
  const [outer, gap] = block.labels.map((label) => gapBefore(file, label));
  const own = `${name}: ${spliced(file, block.body, inner)}`;
  const typed = `${type}: {${gap}${own}${outer}}`;
  const sources = blocksByType(file).get("data") ?? [];
  const peer = sources.find(({ labels }) => labels[0]?.value === names[0])?.labels[1];
  const next = peer ?? sources[0]?.labels[0];
  if (!next) return replaceWithProperty(file, block, "data", [typed]);
  return [insert(file, next.start, `${peer ? own : typed},${gapBefore(file, next)}`), ...removeItems(file, [block])];
}

function gapBefore({ text }: Document, { start }: Span): string {
  return startsLine(text, start) ? lineEndAt(text, start) + indentAt(text, start) : " ";
}

/** Gives a block other labels. It moves to the others of its new type, or to a property of its own, unless it is alone. */
export function renameJsonBlock(
  file: Document,
  block: Block,
  names: readonly [string, string],
  inner: readonly Edit[],
): Edit[] {
  const [type, name] = block.labels;
  if (!type || !name) return [];
  const others = blocksOf(file.body, block.type).filter((other) => other !== block);
  const [newType, newName] = names.map((label) => JSON.stringify(label));
  const body = spliced(file, block.body, inner);

  // Terraform takes a key twice, but other readers of JSON keep only the last.
  const peer = others.find(({ labels }) => labels[0]?.value === names[0])?.labels[1];
  if (peer)
    return [insert(file, peer.start, `${newName}: ${body},${gapBefore(file, peer)}`), ...removeItems(file, [block])];
  if (others.every(({ labels }) => labels[0]?.start !== type.start))
    return [replace(file, type, `${newType}`), replace(file, name, `${newName}`), ...inner];
  const outer = lineEndAt(file.text, type.start) + indentAt(file.text, type.start);
  const property = `${newType}: {${outer}${indentUnit(file)}${newName}: ${body}${outer}},${outer}`;
  return [insert(file, type.start, property), ...removeItems(file, [block])];
}
