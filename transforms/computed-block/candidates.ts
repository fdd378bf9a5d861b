// A search of the bare text for blocks that may be computed-only, so that most files are never parsed.
import { codeOf } from "../../lib/go/text.ts";
import { memoize } from "../../lib/memo.ts";
import type { SourceFile } from "../../lib/source.ts";

const SCHEMA_IMPORT = /terraform-plugin-framework\/(resource|datasource|ephemeral)\/schema["`]/;
const TOKEN = /\b(?:List|Set|Single)NestedBlock\s*\{|[{}]|\b(?:Optional|Required)\s*:\s*true\b/g;

/** The offsets of the block literals in which nothing is plainly optional or required. */
export const candidateOffsets = memoize((file: SourceFile): number[] => {
  if (!file.text.includes("NestedBlock") || !SCHEMA_IMPORT.test(file.text)) return [];
  const offsets: number[] = [];
  const open: { readonly offset: number; readonly isBlock: boolean; isConfigurable: boolean }[] = [];
  for (const { 0: token, index: offset } of codeOf(file).matchAll(TOKEN)) {
    if (token.endsWith("{")) {
      open.push({ offset, isBlock: token !== "{", isConfigurable: false });
      continue;
    }
    const closed = token === "}" ? open.pop() : undefined;
    if (closed?.isBlock && !closed.isConfigurable) offsets.push(closed.offset);
    const outer = open.at(-1);
    if (outer && (closed?.isConfigurable ?? token !== "}")) outer.isConfigurable = true;
  }
  return [...offsets, ...open.filter(({ isBlock }) => isBlock).map(({ offset }) => offset)];
});
