// Turns a transform's finding into what reports show: positions from before the run, and full help.
import { memoizePair } from "../core/memo.ts";
import { type Location, positionOf } from "../core/source.ts";
import type { Finding, Fix, Transform, Workspace } from "../core/transform.ts";
import type { Draft } from "./draft.ts";
import { reasonFor } from "../core/reasons.ts";
import type { Place, ReportedFinding } from "./result.ts";

const touchesOf = memoizePair((draft: Draft, edits: Fix["edits"]) =>
  edits.map((edit) => {
    const { start, end } = draft.origin(edit);
    return { file: draft.tree.display(edit.file), start, end };
  }),
);

export function describeFinding(
  original: Workspace,
  draft: Draft,
  transform: Transform,
  finding: Finding,
  status: ReportedFinding["status"],
): ReportedFinding {
  const placeOf = ({ file, start }: Location): Place => {
    const source = original.read(file);
    return { file: original.display(file), ...(source ? positionOf(source, start) : { line: 1, column: 1 }) };
  };
  const { code, message, fix } = finding;
  const site = draft.origin(finding.at);

  return {
    transform: transform.id,
    code,
    status,
    ...placeOf(site),
    message,
    help: finding.help ?? reasonFor(code, transform.reasons)?.help ?? "",
    notes: status === "fixed" ? [...new Set(finding.notes)] : [],
    unsafe: fix?.unsafe ?? false,
    related: (finding.related ?? []).map((related) => ({
      ...placeOf(draft.origin(related.at)),
      message: related.message,
    })),
    site: { text: original.read(site.file)?.text ?? "", start: site.start, end: site.end },
    touches: fix && status === "fixed" ? touchesOf(draft, fix.edits) : [],
  };
}

export function inReadingOrder(a: ReportedFinding, b: ReportedFinding): number {
  return a.file === b.file ? a.site.start - b.site.start : a.file < b.file ? -1 : 1;
}
