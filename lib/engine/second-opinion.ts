// HashiCorp's own parser checks what ours has passed. It is slow to load, so it runs only before a write.
import { groupBy } from "../core/memo.ts";
import { countWhile, type Span, type Splice, spliced } from "../core/source.ts";
import { requireWasmMemory } from "../core/wasm.ts";
import type { Body } from "../hcl/syntax/ast.ts";
import { parseConfig } from "../hcl/syntax/parser.ts";
import { isHclFile } from "../terraform/file-kinds.ts";
import type { FileChange } from "./result.ts";

/** The parser takes some ten seconds for a file of this length, and minutes for one at the size limit. */
const MAX_LENGTH = 1024 * 1024;

/**
 * Two blocks that have no form in JSON. The library parses a text and then converts it, which is of no use here and
 * takes a fifth of its time. With these in front, a text that parses fails at the first step of the conversion.
 */
const UNCONVERTIBLE = "a {}\na b {}\n";

let isLoaded = false;

/** An error for each changed file that HashiCorp's parser read before and no longer reads. */
export async function secondOpinion(changes: readonly FileChange[]): Promise<string[]> {
  const native = changes.filter(
    ({ file, after }) => isHclFile(file) && !file.endsWith(".json") && after.length <= MAX_LENGTH,
  );
  if (native.length === 0) return [];
  if (!isLoaded) requireWasmMemory();
  isLoaded = true;
  const { parse } = await import("@cdktf/hcl2json");
  const complaintOf = (file: string, text: string) => parse(file, text).then(() => undefined, String);
  const parses = async (text: string) =>
    (await complaintOf("", UNCONVERTIBLE + text.replace(/^\uFEFF/, "")))?.startsWith("Error: convert to");

  const errors: string[] = [];
  for (const [part, alike] of groupBy(native, changedPart)) {
    if (await parses(part)) continue;
    for (const { file, before, after } of alike) {
      const complaint = await complaintOf(file, after);
      if (complaint === undefined || (await complaintOf(file, before)) !== undefined) continue;
      errors.push(
        `${file}: HashiCorp's parser rejects the rewritten file (${complaint}). This is a bug in tfshift: please report it, and pass --exclude for this file to migrate the rest.`,
      );
    }
  }
  return errors;
}

/** The new text without the blocks and the values that no fix touched, which are most of the parser's time. */
function changedPart({ file, after: text, regions = [] }: Partial<FileChange> & Pick<FileChange, "file" | "after">) {
  const parsed = regions.length > 0 ? parseConfig(text) : undefined;
  if (!parsed?.ok) return text;
  const isTouched = ({ start, end }: Span) =>
    (regions[countWhile(regions, ({ after }) => after.end < start)]?.after.start ?? Infinity) <= end;
  const cuts = ({ items }: Body): Splice[] =>
    items.flatMap((item) => {
      if (isTouched(item)) return item.kind === "block" ? cuts(item.body) : [];
      // The name and what stands round it stay, since a fix may have repeated it or made a block of an object.
      const isBlock = item.kind === "block";
      return { start: isBlock ? item.start : item.value.start, end: item.end, text: isBlock ? "" : "0" };
    });
  return spliced({ path: file, text }, { start: 0, end: text.length }, cuts(parsed.root));
}
