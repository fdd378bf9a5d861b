// Picks the modules worth parsing, by their text alone. Most fail the first few tests, so each clue waits until asked for.
import { tokenPattern } from "../../../lib/hcl/edit/comments.ts";
import { memoize } from "../../../lib/core/memo.ts";
import { captures, lineStart, matchesOf, nextLineStart, type SourceFile } from "../../../lib/core/source.ts";
import { directoriesWhere, sourcesAt } from "../../../lib/terraform/directories.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import { countedStem, describedAsLength, hasListFor } from "./names.ts";

/** V8 is quickest at finding up to six letters. */
const PART_OF_KEYWORD = "variab";
const DECLARATION = tokenPattern(/variable\b(?= "?([\w-]+))/g);
const JSON_KEY = /"([\w-]+)"\s*:\s*[{[]/g;
const MEASURING =
  /(?:length|size|cardinality|number|count) of\b|how many\b|length\(|in (?:step|sync) with|must match|one (?:per|for each) /gi;
const OTHER_ARGUMENT = /^\s*(?!description)[\w-]+\s*=/;
const COMPARISON = tokenPattern(/\bvar \. [\w-]+ (?:(?:\) )*== (?:\( )*length \(|(?:\) )+== (?:\( )*var \.)/);
const COUNT_ARGUMENT = tokenPattern(/\bcount"? [=:] (?:\( )*((?:\/\*[^]*?\*\/|.)*)/g);
const INDEXED = tokenPattern(/\bvar \. [\w-]+ (?:\) )*[,[] count \. index/);
const VARIABLE = tokenPattern(/\bvar \. ([\w-]+)/g);
const LOCAL = tokenPattern(/\blocal \./);

function declaredNames({ path, text }: SourceFile): string[] {
  if (!path.endsWith(".json")) return text.includes(PART_OF_KEYWORD) ? captures(text, DECLARATION) : [];
  return text.includes("variable") ? captures(text, JSON_KEY) : [];
}

function compares({ text }: SourceFile): boolean {
  return text.includes("==") && /\bcondition\b/.test(text) && COMPARISON.test(text);
}

/** Whether a check of the module may compare a variable with a length. */
export const mayCompare = memoize(({ files }: Module) => files.some(compares));

/** Whether something takes its own element from a list, and a count variable may say how many there are. */
function walksList({ text }: SourceFile): boolean {
  const mayUseCount = (code: string) =>
    LOCAL.test(code) || captures(code, VARIABLE).some((name) => countedStem(name) !== undefined);
  return /\bindex\b/.test(text) && INDEXED.test(text) && captures(text, COUNT_ARGUMENT).some(mayUseCount);
}

function describesLength({ text }: SourceFile, isDeclared: (name: string) => boolean): boolean {
  return matchesOf(text, MEASURING).some(({ index }) => {
    const passage = passageAt(text, index);
    if (OTHER_ARGUMENT.test(passage)) return false;
    return describedAsLength(passage.replace(/"\s*\n[^]*/, ""), isDeclared);
  });
}

/** The line at `offset` and the next, on which a description may go on. */
function passageAt(text: string, offset: number): string {
  const start = Math.max(lineStart(text, offset), offset - 200);
  return text.slice(start, Math.min(nextLineStart(text, nextLineStart(text, offset)), offset + 200));
}

function mayHoldPair(workspace: Workspace, paths: readonly string[]): boolean {
  const files = sourcesAt(workspace, paths).filter((file) => file !== undefined);
  const declared = files.map(declaredNames);
  const names = declared.flat();
  if (names.length < 2) return false;
  const stems = names.map(countedStem).filter((stem) => stem !== undefined);
  if (stems.length > 0 && (hasListFor(stems, names) || files.some(walksList))) return true;
  let known: Set<string> | undefined;
  const isDeclared = (name: string) => (known ??= new Set(names)).has(name);
  return files.some((file, index) => compares(file) || (declared[index]?.length && describesLength(file, isDeclared)));
}

/** Only this transform's own fixes add clues, and to modules that it knows, so the first tree is enough. */
export function directoriesWorthParsing({ original }: Workspace): string[] {
  return directoriesWhere(original, mayHoldPair);
}
