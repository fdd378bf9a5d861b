// `{ a.b = 1 }` had the key `a.b`; now that reads as a reference.
import { textOf } from "../../../../lib/core/source.ts";
import type { Expression } from "../../../../lib/hcl/syntax/ast.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";
import { quoteKey } from "../../fix/edits.ts";

const REFERENCE = /^(?:var|local|module|data|each|count|path|self|terraform)\./;

export function* dottedKey({ file, collections }: FileIndex) {
  const keys: Expression[] = [];
  for (const { node } of collections) if (node.name !== "providers") addDottedKeys(node.value, keys);
  for (const key of keys) {
    const text = textOf(file, key);
    if (!/^[\w.-]+$/.test(text) || REFERENCE.test(text)) continue;
    yield suspected(key, (fix, { era }) => {
      if (era !== "modern") quoteKey(fix, file, key);
    });
  }
}

function addDottedKeys(node: Expression, keys: Expression[]): void {
  if (node.kind === "tuple") for (const item of node.items) addDottedKeys(item, keys);
  if (node.kind !== "object") return;
  for (const { key, value } of node.items) {
    if (key.kind === "traversal") keys.push(key);
    addDottedKeys(value, keys);
  }
}
