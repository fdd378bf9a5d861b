// Which fixes go together in one round, and in what order they get their turn.
import { lazy } from "../core/lazy.ts";
import { groupBy, memoize } from "../core/memo.ts";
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
  /** What the fixes read that have to wait. It must still be there when their turn comes. */
  private readonly reserved = new SpanIndex<Location>();

  admits(fix: Fix): boolean {
    if (this.added.has(fix.edits)) return true;
    if (meets(this.reserved, fix.removes)) return false;
    return this.edits.admits(fix.edits) && !meets(this.changed, fix.reads) && !meets(this.read, changedBy(fix));
  }

  add(fix: Fix): boolean {
    if (this.added.has(fix.edits)) return true;
    if (!this.admits(fix)) {
      for (const at of fix.reads ?? []) this.reserved.add(at);
      return false;
    }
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

/** As offered, except that a fix which removes what others read comes after them. */
export function readersFirst(findings: readonly Fixable[]): Fixable[] {
  const fixes = [...new Set(findings.map(({ fix }) => fix))];
  const read = new SpanIndex(fixes.flatMap((fix) => (fix.reads ?? []).map((at) => ({ ...at, fix }))));
  const rankOf: (fix: Fix) => () => number = memoize(({ removes = [], edits }: Fix) =>
    lazy(() => {
      const readers = removes.flatMap((at) =>
        read.near(at).filter((one) => one.fix.edits !== edits && overlaps(at, one)),
      );
      return readers.reduce((rank, { fix }) => Math.max(rank, rankOf(fix)() + 1), 0);
    }, 0),
  );
  return findings.toSorted((a, b) => rankOf(a.fix)() - rankOf(b.fix)());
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
