// Shows pending recoveries in the terms that every report knows.
import { listOf } from "../core/wording.ts";
import type { FileChange, Migration, ReportedFinding } from "../engine/result.ts";
import { relative } from "./paths.ts";
import type { Recovery } from "./recovery.ts";
import type { Replacement } from "./work-files.ts";

/** Some reports only count fixed findings, while all of them show the next steps. */
const REVIEW_STEP =
  "Review the diff with care: an earlier run left a write unfinished, which `tfshift migrate` recovers.";

/** Adds a finding for each stopped run, and a change for each repaired file that the plan does not change again. */
export function withRecoveries(migration: Migration, recoveries: readonly Recovery[], cwd: string): Migration {
  const planned = new Set(migration.changes.map(({ absolutePath }) => absolutePath));
  const repairs = recoveries.flatMap((recovery) => recovery.repairs).filter(({ file }) => !planned.has(file));
  return {
    ...migration,
    findings: [...recoveries.map((recovery) => findingOf(recovery, cwd)), ...migration.findings],
    changes: [...migration.changes, ...repairs.map((repair) => changeOf(repair, cwd))],
    nextSteps: [...(recoveries.length > 0 ? [REVIEW_STEP] : []), ...migration.nextSteps],
  };
}

function findingOf({ action, repairs, leftovers }: Recovery, cwd: string): ReportedFinding {
  const files = listOf(repairs.map(({ file }) => relative(cwd, file)));
  const remedies = {
    "roll-back": `first rolls back ${files}`,
    complete: `first completes it in ${files}`,
    tidy: "removes its .tfshift-* files, and no file is half done",
  };
  return {
    transform: "common",
    code: "unfinished-write",
    status: "fixed",
    file: relative(cwd, repairs[0]?.file ?? leftovers[0] ?? cwd),
    line: 1,
    column: 1,
    message: "An earlier run was stopped and left a write unfinished.",
    help: `\`tfshift migrate\` ${remedies[action]}. The other findings are for the tree as that leaves it.`,
    notes: [],
    unsafe: false,
    related: [],
    site: { text: repairs[0]?.before ?? "", start: 0, end: 0 },
    touches: [],
  };
}

function changeOf({ file, before, after }: Replacement, cwd: string): FileChange {
  const whole = { before: { start: 0, end: before.length }, after: { start: 0, end: after.length } };
  return { file: relative(cwd, file), absolutePath: file, before, after, regions: [whole] };
}
