// Which fixes go together in one round, and in what order they get their turn.
import { groupBy } from "../core/memo.ts";
import { type Location, overlaps } from "../core/source.ts";
import { SpanIndex } from "../core/span-index.ts";
import type { Finding, Fix } from "../core/transform.ts";
import { EditSet } from "./edit-set.ts";

export type Fixable = Finding & { readonly fix: Fix };

/** Fixes of which none changes what another edits or reads. Findings that share a fix share its `edits`. */
export class FixSet {
  readonly edits = new EditSet();
  private readonly added = new Set<Fix["edits"]>();
  private readonly changed = new SpanIndex<Location>();
  private readonly read = new SpanIndex<Location>();

  admits(fix: Fix): boolean {
    if (this.added.has(fix.edits)) return true;
    return this.edits.admits(fix.edits) && !meets(this.changed, fix.reads) && !meets(this.read, changedBy(fix));
  }

  add(fix: Fix): boolean {
    if (this.added.has(fix.edits)) return true;
    if (!this.admits(fix)) return false;
    this.added.add(fix.edits);
    this.edits.addAll(fix.edits);
    for (const at of changedBy(fix)) this.changed.add(at);
    for (const at of fix.reads ?? []) this.read.add(at);
    return true;
  }
}

function changedBy({ edits, removes = [] }: Fix): Location[] {
  return [...edits, ...removes];
}

function meets(index: SpanIndex<Location>, locations: readonly Location[] = []): boolean {
  return locations.some((at) => index.near(at).some((other) => overlaps(at, other)));
}

/** As offered, except that a fix which removes what another reads comes after the rest. */
export function readersFirst(findings: readonly Fixable[]): Fixable[] {
  const fixes = [...new Set(findings.map(({ fix }) => fix))];
  const read = new SpanIndex(fixes.flatMap(({ reads = [], edits }) => reads.map((at) => ({ ...at, edits }))));
  const waiting = new Set(
    fixes.filter(({ removes = [], edits }) =>
      removes.some((at) => read.near(at).some((other) => other.edits !== edits && overlaps(at, other))),
    ),
  );
  return findings.toSorted((a, b) => Number(waiting.has(a.fix)) - Number(waiting.has(b.fix)));
}

/** For each finding in a batch, the fix that the batch gives it in place of its own. */
export function combined(findings: readonly Fixable[]): Map<Fixable, Fix> {
  const fixes = new Map<Fixable, Fix>();
  for (const [combine, batch] of groupBy(findings, ({ fix }) => fix.batch?.combine)) {
    if (!combine) continue;
    const members = [...new Set(batch.map(({ fix }) => fix.batch?.member))];
    const results = new Map(combine(members).map((fix, index) => [members[index], fix]));
    for (const finding of batch) {
      const fix = results.get(finding.fix.batch?.member);
      if (fix) fixes.set(finding, { ...fix, unsafe: finding.fix.unsafe });
    }
  }
  return fixes;
}
