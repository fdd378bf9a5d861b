// Which changes have to be made together.
//
// Fixes build on each other: one rewrites what another wrote, two share an edit, and a provider goes only once its
// last user has. So the unit that is safe to apply alone is a whole module or Go package, that is a directory,
// together with every other directory that its fixes reach into.
import { posix } from "node:path";
import type { FileChange, Migration, ReportedFinding } from "../engine/result.ts";
import { groupBy } from "../core/memo.ts";
import { isFixed } from "./summary.ts";

export interface Batch {
  readonly findings: readonly ReportedFinding[];
  readonly changes: readonly FileChange[];
}

export function batchesOf({ findings, changes }: Migration): Batch[] {
  const joinedTo = new Map<string, string>();
  const batchOf = ({ file }: { file: string }) => {
    let directory = posix.dirname(file);
    for (let next; (next = joinedTo.get(directory)) !== undefined;) directory = next;
    return directory;
  };

  const fixed = findings.filter(isFixed);
  for (const finding of fixed) {
    for (const touch of finding.touches) {
      const [own, other] = [batchOf(finding), batchOf(touch)];
      if (own !== other) joinedTo.set(other, own);
    }
  }
  const changesByBatch = groupBy(changes, batchOf);
  return [...groupBy(fixed, batchOf)]
    .map(([batch, members]) => ({ findings: members, changes: changesByBatch.get(batch) ?? [] }))
    .filter((batch) => batch.changes.length > 0);
}
