// Decides what to do about the writes that earlier runs left unfinished. It only reads.
import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../core/memo.ts";
import { listOf, shellWord } from "../core/wording.ts";
import type { DiskTree } from "./disk-tree.ts";
import { relative } from "./paths.ts";
import { isAlive, PRESUMED_ALIVE_MINUTES } from "./runs.ts";
import { stampAt, textAt } from "./text-file.ts";
import { readAnchor, readJournal, type Replacement, runOf, UnusableWorkFile, workFile } from "./work-files.ts";

/** Paths are absolute. */
export interface Recovery {
  /** With `tidy`, the files are already all old or all new. */
  readonly action: "roll-back" | "complete" | "tidy";
  readonly journal: string | undefined;
  /** The stamps of the files that the decision rests on. */
  readonly found: ReadonlyMap<string, string>;
  /** From the text that is there now. */
  readonly repairs: readonly Replacement[];
  /** The files that differ from what the stopped run found by its doing alone. */
  readonly ownWork: readonly string[];
  readonly leftovers: readonly string[];
}

/** The work files of one run in one directory. */
interface Trace {
  readonly run: string;
  readonly directory: string;
  readonly files: readonly string[];
}

/** Which side of the write a file is on, and whether someone has edited it since. */
type State = "old" | "new" | "old-edited" | "new-edited" | "unclear";

class PathsTooNarrow extends Error {}

export function planRecoveries(trees: readonly DiskTree[], cwd: string): { recoveries: Recovery[]; errors: string[] } {
  const recoveries: Recovery[] = [];
  const errors: string[] = [];
  const leftovers = trees.flatMap((tree) => tree.workFiles());
  for (const [run = "", files] of groupBy(leftovers, (file) => runOf(path.basename(file)))) {
    const place = relative(cwd, path.dirname(files[0] ?? cwd));
    if (isAlive(run)) {
      errors.push(
        `${place}: Another tfshift run is writing here. Run again when it has ended or, if it was stopped on another machine or in a container, in ${PRESUMED_ALIVE_MINUTES} minutes.`,
      );
      continue;
    }
    // A run that ended after the listing has taken its files with it.
    const remaining = files.filter((file) => fs.lstatSync(file, { throwIfNoEntry: false }));
    const traces = Array.from(groupBy(remaining, path.dirname), ([directory, own]) => ({ run, directory, files: own }));
    try {
      // A copy of the tree beside the original holds the same run with another home.
      for (const [home, group] of groupBy(traces, homeOf)) recoveries.push(recoveryOf(run, home, group, trees, cwd));
    } catch (error) {
      if (error instanceof PathsTooNarrow) errors.push(`${place}: An earlier write is unfinished. ${error.message}`);
      else if (error instanceof UnusableWorkFile) errors.push(`${place}: ${deadEnd(error.message)}`);
      else throw error;
    }
  }
  return { recoveries, errors };
}

function deadEnd(cause: string): string {
  return `An earlier write is unfinished and cannot be recovered: ${cause}. Some of its files may be rewritten and others not. Put them right, with git for instance, then delete the .tfshift-* files.`;
}

/** Where the run's journal is, if it has one. */
function homeOf({ run, directory }: Trace): string {
  const anchor = readAnchor(directory, run);
  if (anchor === undefined) return directory;
  const home = path.dirname(anchor);
  const isReachable = home === directory || [anchor, workFile(home, run, "journal")].some(fs.existsSync);
  if (!isReachable) throw new UnusableWorkFile("this directory was moved away from the others that it wrote to");
  return home;
}

function recoveryOf(
  run: string,
  home: string,
  traces: readonly Trace[],
  trees: readonly DiskTree[],
  cwd: string,
): Recovery {
  const leftovers = traces.flatMap(({ files }) => files);
  const entries = readJournal(home, run);
  if (!entries) return { action: "tidy", journal: undefined, found: new Map(), repairs: [], ownWork: [], leftovers };

  const journal = workFile(home, run, "journal");
  const shown = (files: readonly Replacement[]) => listOf(files.map(({ file }) => relative(cwd, file)));
  const directories = new Set(entries.map(({ file }) => path.dirname(file)));
  if (!directories.has(home) || traces.some(({ directory }) => !directories.has(directory)))
    throw new UnusableWorkFile("its directories were renamed or copied one by one");
  const gone = entries.filter(({ file }) => !fs.existsSync(path.dirname(file)));
  if (gone.length > 0) throw new UnusableWorkFile(`there is no longer a directory for ${shown(gone)}`);
  const outside = entries.filter(({ file }) => !trees.some((tree) => tree.mayWrite(file)));
  if (outside.length > 0 || !leftovers.includes(journal)) {
    const paths = [...directories].map((directory) => shellWord(relative(cwd, directory)));
    throw new PathsTooNarrow(
      `It takes in ${shown(outside.length > 0 ? outside : entries)}, which this run may not write. To recover, run \`tfshift migrate\` without --exclude on paths that include ${listOf(paths)}.`,
    );
  }

  const found = new Map([journal, ...entries.map(({ file }) => file)].map((file) => [file, stampAt(file)]));
  const byState = groupBy(entries.entries(), ([index, entry]) =>
    stateOf(entry, workFile(path.dirname(entry.file), run, index)),
  );
  const having = (...states: State[]) => states.flatMap((state) => byState.get(state) ?? []).map(([, entry]) => entry);
  const recovery = (action: Recovery["action"], repairs: Replacement[]): Recovery => {
    const ownWork = [...having("new"), ...repairs].map(({ file }) => file);
    return { action, journal, found, repairs, ownWork, leftovers };
  };

  if (having("old", "old-edited").length === 0 || having("new", "new-edited", "unclear").length === 0)
    return recovery("tidy", []);
  // Rolling back comes first, since the run then makes and reports every fix afresh.
  if (having("new-edited", "unclear").length === 0) return recovery("roll-back", having("new").map(reversed));
  if (having("old-edited", "unclear").length === 0) return recovery("complete", having("old"));
  throw new UnusableWorkFile(`there have been edits to ${shown(having("old-edited", "new-edited", "unclear"))} since`);
}

function stateOf({ file, before, after }: Replacement, staged: string): State {
  const text = textAt(file);
  if (text === after) return "new";
  if (text === before) return "old";
  if (fs.existsSync(staged)) return "old-edited";
  return text !== undefined && holdsChange(text, before, after) ? "new-edited" : "unclear";
}

/** Whether a text has every line that the change brought in, and none that it took out. */
function holdsChange(text: string, before: string, after: string): boolean {
  const linesOf = (whole: string) => new Set(whole.split("\n").map((line) => line.trim().replace(/\s+/g, " ")));
  const [now, was, became] = [linesOf(text), linesOf(before), linesOf(after)];
  const differing = [...was, ...became].filter((line) => was.has(line) !== became.has(line));
  return differing.length > 0 && differing.every((line) => now.has(line) === became.has(line));
}

function reversed({ file, before, after }: Replacement): Replacement {
  return { file, before: after, after: before };
}
