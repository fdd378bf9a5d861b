// Names in quotes, keys with dots, and labels that 1.x does not allow.
import type { Attribute, Block, BodyItem, Expression } from "../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { quote } from "../../lib/hcl/edit/layout.ts";
import { isName } from "../../lib/hcl/syntax/scanner.ts";
import { replace, type Span, textOf } from "../../lib/core/source.ts";
import { rejected, type Site, suspected, type Verdict } from "./site.ts";

export const RESERVED_VARIABLES = new Set(
  "source version provider providers count for_each lifecycle depends_on locals".split(" "),
);
const NAMED_BLOCKS = new Set(["resource", "data", "module", "variable", "output"]);
const REFERENCE = /^(?:var|local|module|data|each|count|path|self|terraform)\./;

export function nameOfItem(item: BodyItem): string {
  return item.kind === "block" ? item.type : item.name;
}

export function nameSpan(item: BodyItem): Span {
  return { start: item.start, end: item.kind === "block" ? item.typeEnd : item.nameEnd };
}

export function nameSites(file: Document, item: BodyItem): Site[] {
  const [name, span] = [nameOfItem(item), nameSpan(item)];
  if (!isName(name)) return [invalidName(span, name)];
  if (file.text[span.start] !== '"') return [];
  const edits = [replace(file, span, name)];
  return [rejected(span, { code: "legacy-name", message: `The name \`${name}\` cannot be in quotes.`, edits })];
}

export function labelSites({ type, labels }: Block): Site[] {
  const label = NAMED_BLOCKS.has(type) ? labels.at(-1) : undefined;
  if (!label) return [];
  if (!isName(label.value)) return [invalidName(label, label.value)];
  if (type !== "variable" || !RESERVED_VARIABLES.has(label.value)) return [];
  const message = `The variable name \`${label.value}\` is reserved since 0.12.`;
  return [rejected(label, { code: "no-modern-form", message, help: "Rename the variable, here and in every caller." })];
}

function invalidName(span: Span, name: string): Site {
  return rejected(span, {
    code: "no-modern-form",
    message: `${quote(name)} is not a valid name: one starts with a letter or \`_\`, and has no dots, slashes or spaces.`,
    help: "Rename it and its references. A resource or a module also has to be moved in the state, while still on 0.11.",
  });
}

/** `{ a.b = 1 }` had the key `a.b`; now that reads as a reference. */
export function dottedKeySites(file: Document, { name, value }: Attribute): Site[] {
  if (name === "providers") return [];
  return dottedKeysIn(value).flatMap((key) => {
    const text = textOf(file, key);
    if (!/^[\w.-]+$/.test(text) || REFERENCE.test(text)) return [];
    const verdict = quotedKey(file, key);
    return suspected(key, ({ era }) => (era === "modern" ? undefined : verdict));
  });
}

export function quotedKey(file: Document, key: Span): Verdict {
  const text = textOf(file, key);
  return {
    code: "legacy-name",
    message: `The key \`${text}\` needs quotes.`,
    edits: [replace(file, key, quote(text))],
  };
}

function dottedKeysIn(node: Expression): Expression[] {
  if (node.kind === "tuple") return node.items.flatMap(dottedKeysIn);
  if (node.kind !== "object") return [];
  return node.items.flatMap(({ key, value }) => [...(key.kind === "traversal" ? [key] : []), ...dottedKeysIn(value)]);
}
