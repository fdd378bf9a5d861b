// Replaces files, all or none: lock, stage each new text beside its file, record a journal, rename, drop the journal.
// Whatever stops it between the journal's two steps leaves what recovery.ts needs.
import path from "node:path";
import { about, CHANGED, checkReplaceable, create, flush, remove, rename, swapText, WriteFailure } from "./durable.ts";
import { Locks } from "./locks.ts";
import { relative } from "./paths.ts";
import { changedSince, directoriesRead, type Reads } from "./reads.ts";
import type { Recovery } from "./recovery.ts";
import { asRun, isAlive } from "./runs.ts";
import { stampAt } from "./text-file.ts";
import { journalText, type Replacement, workFile, type WorkKind } from "./work-files.ts";

const NOTHING_WRITTEN = "Nothing was written.";
const UNFINISHED = "The write is unfinished: mend that and run `tfshift migrate` again to recover.";
const NOT_TIDIED = "Every file was written, and the next `tfshift migrate` removes the .tfshift-* files that are left.";

/** What a plan took from the disk. */
export interface Basis {
  readonly cwd: string;
  readonly reads: readonly Reads[];
  /** The plan saw the tree as these leave it. */
  readonly recoveries: readonly Recovery[];
}

/** An error for each file that has changed or may not be written. The write checks again, but stops at the first. */
export async function unreplaceable(replacements: readonly Replacement[], basis: Basis): Promise<string[]> {
  const refusals: string[] = [];
  for (const { file, before } of replacements) {
    const failure = await failureOf(() => checkReplaceable(file, before));
    if (failure) refusals.push(describe(failure, basis, NOTHING_WRITTEN));
  }
  return refusals;
}

/** Returns the errors. */
export async function writeFiles(replacements: readonly Replacement[], basis: Basis): Promise<string[]> {
  if (replacements.length === 0) return [];
  return asRun(async (run) => {
    const write = new Write(run, replacements, basis);
    const failure = await failureOf(() => write.apply());
    if (!failure) {
      const untidy = await failureOf(() => write.finish());
      return untidy ? [describe(untidy, basis, NOT_TIDIED)] : [];
    }
    if (await failureOf(() => write.undo())) return [describe(failure, basis, UNFINISHED)];
    await failureOf(() => write.finish());
    return [describe(failure, basis, NOTHING_WRITTEN)];
  });
}

/** Settles the writes that earlier runs left. It can itself be stopped and repeated. Returns the errors. */
export async function recover(basis: Basis): Promise<string[]> {
  const failure = await failureOf(async () => {
    for (const recovery of basis.recoveries) await asRun((run) => settle(run, recovery));
  });
  return failure ? [describe(failure, basis, UNFINISHED)] : [];
}

async function settle(run: string, { journal, found, repairs, leftovers }: Recovery): Promise<void> {
  if (journal !== undefined) {
    const locks = new Locks(run, [journal, ...repairs.map(({ file }) => file)]);
    try {
      await locks.acquire();
      for (const [file, stamp] of found) if (stampAt(file) !== stamp) throw new WriteFailure(file, CHANGED);
      for (const { file, before, after } of repairs)
        swapText(file, before, after, workFile(path.dirname(file), run, "draft"));
      flush(locks.directories);
      dropJournal(journal);
    } finally {
      locks.release();
    }
  }
  for (const file of leftovers) remove(file);
}

class Write {
  private readonly locks: Locks;
  private readonly anchor: string;
  private readonly replaced: Replacement[] = [];
  private hasJournal = false;

  constructor(
    private readonly run: string,
    private readonly replacements: readonly Replacement[],
    private readonly basis: Basis,
  ) {
    const files = replacements.map(({ file }) => file);
    this.anchor = files[0] ?? "";
    this.locks = new Locks(run, files);
  }

  async apply(): Promise<void> {
    await this.locks.acquire(this.basis.reads.flatMap(directoriesRead));
    for (const [index, { file, before, after }] of this.replacements.entries())
      about(file, () => create(this.beside(file, index), after, checkReplaceable(file, before)));
    this.checkBasis();
    this.recordJournal();
    for (const [index, replacement] of this.replacements.entries()) {
      const { file, before } = replacement;
      checkReplaceable(file, before);
      about(file, () => rename(this.beside(file, index), file));
      this.replaced.push(replacement);
    }
    flush(this.locks.directories);
  }

  undo(): void {
    for (const { file, before, after } of this.replaced) swapText(file, after, before, this.beside(file, "draft"));
    flush(new Set(this.replaced.map(({ file }) => path.dirname(file))));
  }

  finish(): void {
    if (this.hasJournal) dropJournal(this.beside(this.anchor, "journal"));
    this.locks.release();
  }

  private checkBasis(): void {
    const { cwd, reads, recoveries } = this.basis;
    const ours = [...this.replacements, ...recoveries.flatMap(({ repairs }) => repairs)];
    const comparedByText = new Set(ours.map(({ file }) => file));
    const stale = about(cwd, () => reads.flatMap(changedSince)).find((file) => !comparedByText.has(file));
    if (stale !== undefined) throw new WriteFailure(stale, CHANGED);
    for (const directory of this.locks.directories) {
      if (this.locks.othersIn(directory).some((other) => !isAlive(other)))
        throw new WriteFailure(directory, "another tfshift run has been writing here");
    }
  }

  private recordJournal(): void {
    const home = path.dirname(this.anchor);
    flush(this.locks.directories);
    about(home, () => {
      create(this.beside(this.anchor, "draft"), journalText(home, this.replacements));
      rename(this.beside(this.anchor, "draft"), this.beside(this.anchor, "journal"));
    });
    this.hasJournal = true;
    flush([home]);
  }

  private beside(file: string, kind: WorkKind): string {
    return workFile(path.dirname(file), this.run, kind);
  }
}

/** Flushed, so that no power cut brings it back without the files that tell how far the run got. */
function dropJournal(journal: string): void {
  remove(journal);
  flush([path.dirname(journal)]);
}

async function failureOf(step: () => unknown): Promise<WriteFailure | undefined> {
  try {
    await step();
    return undefined;
  } catch (error) {
    if (error instanceof WriteFailure) return error;
    throw error;
  }
}

function describe({ file, message }: WriteFailure, { cwd }: Basis, outcome: string): string {
  return `${relative(cwd, file)}: ${message.charAt(0).toUpperCase()}${message.slice(1)}. ${outcome}`;
}
