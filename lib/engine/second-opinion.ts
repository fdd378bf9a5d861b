// HashiCorp's own parser checks what ours has passed. It is slow to load, so it runs only before a write.
import { requireWasmMemory } from "../core/wasm.ts";
import { isHclFile } from "../terraform/file-kinds.ts";
import type { FileChange } from "./result.ts";

/** The parser takes some ten seconds for a file of this length, and minutes for one at the size limit. */
const MAX_LENGTH = 1024 * 1024;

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

  const errors: string[] = [];
  for (const { file, before, after } of native) {
    const complaint = await complaintOf(file, after);
    if (complaint === undefined || (await complaintOf(file, before)) !== undefined) continue;
    errors.push(
      `${file}: HashiCorp's parser rejects the rewritten file (${complaint}). This is a bug in tfshift: please report it, and pass --exclude for this file to migrate the rest.`,
    );
  }
  return errors;
}
