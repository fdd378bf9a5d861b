// Finds the fixes that a transform should not have offered.
import { memoizePair } from "../core/memo.ts";
import type { Edit } from "../core/source.ts";
import type { Finding, Workspace } from "../core/transform.ts";
import type { Draft } from "./draft.ts";
import { EditSet } from "./edit-set.ts";

/** What is wrong with a fix's edits in themselves. */
export const flawOf = memoizePair((workspace: Workspace, edits: readonly Edit[]): string | undefined => {
  let changesText = false;
  for (const { file, start, end, text } of edits) {
    const source = workspace.read(file);
    if (!source) return `The fix edits ${workspace.display(file)}, which cannot be read.`;
    const isInRange = [start, end].every(Number.isInteger) && start >= 0 && start <= end && end <= source.text.length;
    if (!isInRange) return `The fix edits a span that is not in ${workspace.display(file)}.`;
    changesText ||= source.text.slice(start, end) !== text;
  }
  if (!changesText) return "The fix changes nothing.";
  return EditSet.of(edits) ? undefined : "The edits of this fix overlap.";
});

/**
 * Which of the fixes, that together break a file, to drop. It halves them, so that one bad fix among thousands
 * costs a few parses. Where two halves are sound apart, the fix that tips the first one over is to blame.
 */
export async function culpritsAmong(draft: Draft, path: string, suspects: readonly Finding[]): Promise<Finding[]> {
  const breaks = async (findings: readonly Finding[]) => {
    const edits = EditSet.of(findings.flatMap(({ fix }) => fix?.edits.filter(({ file }) => file === path) ?? []));
    return !edits || (await draft.apply(edits)).broken.has(path);
  };
  const search = async (sound: readonly Finding[], doubtful: readonly Finding[]): Promise<Finding[]> => {
    if (doubtful.length <= 1) return [...doubtful];
    const middle = doubtful.length >>> 1;
    const [first, second] = [doubtful.slice(0, middle), doubtful.slice(middle)];
    const early = new Set((await breaks([...sound, ...first])) ? await search(sound, first) : []);
    const kept = [...sound, ...first.filter((finding) => !early.has(finding))];
    const late = early.size === 0 || (await breaks([...kept, ...second])) ? await search(kept, second) : [];
    return [...early, ...late];
  };
  return search([], suspects);
}
