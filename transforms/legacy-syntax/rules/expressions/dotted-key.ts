// `{ a.b = 1 }` had the key `a.b`; now that reads as a reference.
import { textOf } from "../../../../lib/core/source.ts";
import type { Expression } from "../../../../lib/hcl/syntax/ast.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { suspected } from "../../find/rule.ts";
import { quoteKey } from "../../fix/edits.ts";

const REFERENCE = /^(?:var|local|module|data|each|count|path|self|terraform)\./;

export function* dottedKey({ file, attributes }: FileIndex) {
  for (const key of attributes.flatMap(({ node }) => (node.name === "providers" ? [] : dottedKeysIn(node.value)))) {
    const text = textOf(file, key);
    if (!/^[\w.-]+$/.test(text) || REFERENCE.test(text)) continue;
    yield suspected(key, (fix, { era }) => {
      if (era !== "modern") quoteKey(fix, file, key);
    });
  }
}

function dottedKeysIn(node: Expression): Expression[] {
  if (node.kind === "tuple") return node.items.flatMap(dottedKeysIn);
  if (node.kind !== "object") return [];
  return node.items.flatMap(({ key, value }) => [...(key.kind === "traversal" ? [key] : []), ...dottedKeysIn(value)]);
}
