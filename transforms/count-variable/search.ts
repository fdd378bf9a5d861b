// Picks the modules worth parsing, by their text alone.
import { memoize } from "../../lib/memo.ts";
import type { SourceFile } from "../../lib/source.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { countedStem, listStems, mayDescribeLength } from "./names.ts";

const DECLARATION = /\bvariable\s+"?([\w-]+)/g;
const JSON_KEY = /"([\w-]+)"\s*:\s*[{[]/g;
const COMPARISON = /length\(\s*var\.[\w-]+\s*\)\s*==\s*[\w(]*var\.|var\.[\w-]+\)?\s*==\s*length\(/;
const COUNTED_BY = /\bcount"?\s*[=:].*\b(?:var|local)\./;
const INDEXED = /var\.[\w-]+\)?\s*[,[]\s*count\.index/;

const cluesIn = memoize(({ path, text }: SourceFile) => {
  const declarations = text.includes("variable") ? text.matchAll(path.endsWith(".json") ? JSON_KEY : DECLARATION) : [];
  const names = Array.from(declarations, ([, name = ""]) => name);
  const isCounted = text.includes("count") && COUNTED_BY.test(text);
  return {
    names,
    counts: names.flatMap((name) => countedStem(name) ?? []),
    isStated:
      (names.length > 0 && mayDescribeLength(text, names)) || (text.includes("length(") && COMPARISON.test(text)),
    walksList: isCounted && INDEXED.test(text),
  };
});

export function modulesWorthParsing(project: Project): Module[] {
  const mayHoldPair = (paths: readonly string[]) => {
    const clues = paths.flatMap((path) => project.workspace.read(path) ?? []).map(cluesIn);
    if (clues.some(({ isStated }) => isStated)) return true;
    const counts = new Set(clues.flatMap((clue) => clue.counts));
    if (counts.size === 0) return false;
    return clues.some(({ walksList, names }) => walksList || names.flatMap(listStems).some((stem) => counts.has(stem)));
  };
  return [...project.directories]
    .filter(([, paths]) => mayHoldPair(paths))
    .map(([directory]) => project.module(directory));
}
