// Picks the modules worth parsing, by their text alone.
import { tokenPattern } from "../../lib/hcl/comments.ts";
import { memoize } from "../../lib/memo.ts";
import { lineStart, nextLineStart, type SourceFile } from "../../lib/source.ts";
import { directoriesWhere } from "../../lib/terraform/directories.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import type { Workspace } from "../../lib/transform.ts";
import { countedStem, describedAsLength, listStems } from "./names.ts";

const DECLARATION = tokenPattern(/\bvariable\b "?([\w-]+)/g);
const JSON_KEY = /"([\w-]+)"\s*:\s*[{[]/g;
const MEASURING =
  /(?:length|size|cardinality|number|count) of\b|how many\b|length\(|in (?:step|sync) with|must match|one (?:per|for each) /gi;
const COMPARISON = tokenPattern(/\bvar \. [\w-]+ (?:(?:\) )*== (?:\( )*length \(|(?:\) )+== (?:\( )*var \.)/);
const COUNT_ARGUMENT = tokenPattern(/\bcount"? [=:] (?:\( )*((?:\/\*[^]*?\*\/|.)*)/g);
const INDEXED = tokenPattern(/\bvar \. [\w-]+ (?:\) )*[,[] count \. index/);
const VARIABLE = tokenPattern(/\bvar \. ([\w-]+)/g);
const LOCAL = tokenPattern(/\blocal \./);

const cluesIn = memoize(({ path, text }: SourceFile) => {
  const declares = text.includes("variable");
  const names = declares ? captures(text, path.endsWith(".json") ? JSON_KEY : DECLARATION) : [];
  const phrases = declares ? Array.from(text.matchAll(MEASURING), ({ index }) => passageAt(text, index)) : [];
  const isWalking = text.includes("index") && INDEXED.test(text);
  return {
    names,
    counts: names.flatMap((name) => countedStem(name) ?? []),
    phrases: phrases.filter((passage) => !/^\s*(?!description)[\w-]+\s*=/.test(passage)),
    compares: text.includes("condition") && COMPARISON.test(text),
    /** The counts of a file in which something takes its own element from a list. */
    walkingCounts: isWalking ? captures(text, COUNT_ARGUMENT) : [],
  };
});

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, name = ""]) => name);
}

/** The line at `offset` and the next, on which a description may go on. */
function passageAt(text: string, offset: number): string {
  const start = Math.max(lineStart(text, offset), offset - 200);
  return text.slice(start, Math.min(nextLineStart(text, nextLineStart(text, offset)), offset + 200));
}

/** Whether a check of the module may compare a variable with a length. */
export const mayCompare = memoize(({ files }: Module) => files.some((file) => cluesIn(file).compares));

function mayHoldPair(workspace: Workspace, paths: readonly string[]): boolean {
  const clues = paths.flatMap((path) => workspace.read(path) ?? []).map(cluesIn);
  if (clues.some(({ compares }) => compares)) return true;
  const counts = new Set(clues.flatMap((clue) => clue.counts));
  const phrases = clues.flatMap((clue) => clue.phrases);
  if (counts.size === 0 && phrases.length === 0) return false;
  const mayUseCount = (code: string) =>
    LOCAL.test(code) || captures(code, VARIABLE).some((name) => countedStem(name) !== undefined);
  if (counts.size > 0 && clues.some(({ walkingCounts }) => walkingCounts.some(mayUseCount))) return true;
  const names = new Set(clues.flatMap((clue) => clue.names));
  if (phrases.some((passage) => describedAsLength(passage.replace(/"\s*\n[^]*/, ""), (name) => names.has(name))))
    return true;
  return counts.size > 0 && [...names].some((name) => listStems(name).some((stem) => counts.has(stem)));
}

export function modulesWorthParsing(project: Project): Module[] {
  return directoriesWhere(project.workspace, mayHoldPair).map((directory) => project.module(directory));
}
