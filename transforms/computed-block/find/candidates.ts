// A search of the bare text for blocks that may be computed-only, so that most files are never parsed.
import { codeOf } from "../../../lib/go/syntax/text.ts";
import { memoize } from "../../../lib/core/memo.ts";
import { lineStart, type SourceFile } from "../../../lib/core/source.ts";

const SCHEMA_IMPORT = /terraform-plugin-framework\/(resource|datasource|ephemeral)\/schema["`]/;
const CONFIGURABLE = /\b(?:Optional|Required)\s*:\s*true\b/;
const HELPER_CALL = /\b(?:Attributes|NestedObject): +((?:\w+\.)?\w+)\(\),/;
const BLOCK = /\b(?:List|Set|Single)NestedBlock\s*\{/g;
const TOKEN = new RegExp(`${BLOCK.source}|[{}]|${CONFIGURABLE.source}|${HELPER_CALL.source}`, "g");
/** A field that holds children, unless it is an empty map or the literal of a nested object, which has such fields too. */
const CHILDREN =
  /\b(?:Attributes|Blocks|NestedObject)\s*:(?!\s*(?:map\[string\][\w.]+\{\s*\}|[\w.]*NestedBlockObject\s*\{))/;

/** The offsets of the block literals that may have children, of which none is plainly optional or required. */
export const candidateOffsets = memoize((file: SourceFile): number[] => {
  if (!file.text.includes("NestedBlock") || !SCHEMA_IMPORT.test(file.text)) return [];
  const code = codeOf(file);
  const offsets: number[] = [];
  const open: { readonly offset: number; readonly isBlock: boolean; isConfigurable: boolean }[] = [];
  // Outside the blocks only the start of the next one matters.
  const tokenFrom = (offset: number) => {
    const pattern = open.length > 0 ? TOKEN : BLOCK;
    pattern.lastIndex = offset;
    return pattern.exec(code);
  };
  for (let match = tokenFrom(0); match; match = tokenFrom(match.index + match[0].length)) {
    const { 0: token, 1: callee, index: offset } = match;
    if (callee && !CONFIGURABLE.test(literalReturnedBy(code, callee, offset))) continue;
    if (token.endsWith("{")) {
      open.push({ offset, isBlock: token !== "{", isConfigurable: false });
      continue;
    }
    const closed = token === "}" ? open.pop() : undefined;
    if (closed?.isBlock && !closed.isConfigurable && !staysEmpty(code, closed.offset, offset))
      offsets.push(closed.offset);
    const outer = open.at(-1);
    if (outer && (closed?.isConfigurable ?? token !== "}")) outer.isConfigurable = true;
  }
  return [...offsets, ...open.filter(({ isBlock }) => isBlock).map(({ offset }) => offset)];
});

/** A literal straight after a string key, which `code` has blanked, cannot be filled later as one in a variable can. */
function staysEmpty(code: string, start: number, end: number): boolean {
  return /^\s*:\s*[\w.]*$/.test(code.slice(lineStart(code, start), start)) && !CHILDREN.test(code.slice(start, end));
}

/** The text of a helper in the same file that does nothing but return a literal, which counts as written in place. */
function literalReturnedBy(code: string, callee: string, offset: number): string {
  const caller = code.slice(code.lastIndexOf("\nfunc ", offset), offset);
  const [methodStart, receiver] = /^\nfunc \((\w+) [^)]*\) /.exec(caller) ?? [];
  const isOwnMethod = receiver !== undefined && callee.startsWith(`${receiver}.`);
  const start = code.indexOf(isOwnMethod ? `${methodStart}${callee.split(".")[1]}()` : `\nfunc ${callee}()`);
  const helper = start < 0 ? "" : code.slice(start, code.indexOf("\n}", start));
  return /^\n.*\{\s*\n\s*return [\w.[\]]+\{/.test(helper) ? helper : "";
}
