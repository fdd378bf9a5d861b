// Finds what would stop a write, without writing. Nobody should answer fifty questions only to be refused.
import { checkReplaceable, WriteFailure } from "../lib/engine/disk/durable.ts";
import { guard } from "../lib/engine/disk/guard.ts";
import type { FileChange, Migration } from "../lib/engine/result.ts";
import type { WriteSettings } from "../lib/migration.ts";

export async function foreseeRefusals({ changes, basis }: Migration, { allowDirty }: WriteSettings): Promise<string[]> {
  // What a stopped run left is mended before the write, and so stands in nobody's way.
  const recovered = new Set(
    basis?.recoveries.flatMap(({ ownWork, repairs }) => [...ownWork, ...repairs.map(({ file }) => file)]),
  );
  const pending = changes.filter(({ absolutePath = "" }) => !recovered.has(absolutePath));
  const guarded = allowDirty ? [] : pending.flatMap(({ absolutePath }) => absolutePath ?? []);
  return [...(await guard(guarded, basis?.cwd ?? process.cwd())), ...pending.flatMap(whyNotReplaceable)];
}

function whyNotReplaceable({ file, absolutePath = "", before }: FileChange): string[] {
  try {
    checkReplaceable(absolutePath, before);
    return [];
  } catch (error) {
    if (error instanceof WriteFailure) return [`${file} cannot be written: ${error.message}.`];
    throw error;
  }
}
