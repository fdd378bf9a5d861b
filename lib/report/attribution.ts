// Which fixes each hunk of the diff comes from.
import type { FileChange, Migration, ReportedFinding } from "../engine/result.ts";
import { memoize } from "../core/memo.ts";
import { countWhile, positionOf, type SourceFile, type Span } from "../core/source.ts";
import { type Hunk, hunksOf } from "./hunks.ts";

export interface ExplainedHunk extends Hunk {
  /** The fixes that are described here: each at its site or, if that did not change, at the first hunk that it made. */
  readonly own: ReportedFinding[];
  /** Those that are described elsewhere and reach into this hunk, as a renamed block does into its references. */
  readonly following: ReportedFinding[];
}

export interface ExplainedChange {
  readonly file: string;
  readonly source: SourceFile;
  readonly hunks: readonly ExplainedHunk[];
}

export function explainChanges({ findings, changes }: Migration): ExplainedChange[] {
  const byFile = new Map(changes.map((change) => [change.file, unexplained(change)]));
  const hunksAt = (file: string, span: Span) => {
    const change = byFile.get(file);
    return change ? hunksOver(change, span) : [];
  };
  for (const finding of findings) {
    const touched = new Set(finding.touches.flatMap((touch) => hunksAt(touch.file, touch)));
    const home = hunksAt(finding.file, finding.site).find((hunk) => touched.has(hunk)) ?? [...touched][0];
    for (const hunk of touched) (hunk === home ? hunk.own : hunk.following).push(finding);
  }
  return [...byFile.values()];
}

function unexplained(change: FileChange): ExplainedChange {
  const hunks = hunksOf(change).map((hunk) => ({ ...hunk, own: [], following: [] }));
  return { file: change.file, source: { path: change.file, text: change.before }, hunks };
}

/** The hunks that a span overlaps or, if there are none, the one before it. */
function hunksOver({ source, hunks }: ExplainedChange, { start, end }: Span): ExplainedHunk[] {
  const [first, last] = [positionOf(source, start).line, positionOf(source, end).line];
  const from = countWhile(hunks, (hunk) => hunk.beforeLine + linesBefore(hunk) <= first);
  const to = countWhile(hunks, ({ beforeLine }) => beforeLine <= last);
  return from < to ? hunks.slice(from, to) : hunks.slice(Math.max(0, to - 1), Math.max(1, to));
}

const linesBefore = memoize(({ lines }: Hunk) => lines.filter(({ kind }) => kind !== "added").length);
