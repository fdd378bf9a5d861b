// Picks the modules worth parsing, by their text alone.
import { tokenPattern } from "../../../lib/hcl/edit/comments.ts";
import { captures, lineStart, matchesOf, nextLineStart, type SourceFile } from "../../../lib/core/source.ts";
import { directoriesWhere, sourcesAt } from "../../../lib/terraform/directories.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import { countedStem, describedAsLength, ListNames, listStems } from "./names.ts";

const DECLARATION = tokenPattern(/variable\b(?= "?([\w-]+))/g);
const JSON_KEY = /"([\w-]+)"\s*:\s*[{[]/g;
const MEASURING =
  /\b(?:number|num|no\.?|amount|quantity) of\b|\b(?:how|as) many\b|\b(?:len(?:gth|ght|th)?|size|cardinality|count)\b(?![.\x22]?\s*[=:]|\.index)|in (?:step|sync) with|must match|one (?:per|for each) /gi;
const OTHER_ARGUMENT = /^\s*(?!description)[\w-]+\s*=/;
const COMPARISON = tokenPattern(/\bvar \. [\w-]+ (?:(?:\) )*== (?:\( )*length \(|(?:\) )+== (?:\( )*var \.)/);
const COUNT_ARGUMENT = tokenPattern(/\bcount"? [=:] (?:\( )*((?:\/\*[^]*?\*\/|.)*)/g);
const INDEXED = tokenPattern(/\bvar \. [\w-]+ (?:\) )*[,[] count \. index/);
const VARIABLE = tokenPattern(/\bvar \. ([\w-]+)/g);
const LOCAL = tokenPattern(/\blocal \./);

function declaredNames({ path, text }: SourceFile): string[] {
  return text.includes("variable") ? captures(text, path.endsWith(".json") ? JSON_KEY : DECLARATION) : [];
}

function compares({ text }: SourceFile): boolean {
  return text.includes("==") && /\bcondition\b/.test(text) && COMPARISON.test(text);
}

/** Whether something takes its own element from a list, and a count variable may say how many there are. */
function walksList({ text }: SourceFile): boolean {
  const mayUseCount = (code: string) =>
    LOCAL.test(code) || captures(code, VARIABLE).some((name) => countedStem(name) !== undefined);
  return /\bindex\b/.test(text) && INDEXED.test(text) && captures(text, COUNT_ARGUMENT).some(mayUseCount);
}

function describesLength({ text }: SourceFile, lists: () => ListNames): boolean {
  return matchesOf(text, MEASURING).some(({ index }) => {
    const passage = passageAt(text, index);
    if (OTHER_ARGUMENT.test(passage)) return false;
    return describedAsLength(passage.replace(/"\s*\n[^]*/, ""), lists);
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
  const stems = new Set(names.flatMap((name) => countedStem(name) ?? []));
  if (stems.size > 0 && (names.flatMap(listStems).some((stem) => stems.has(stem)) || files.some(walksList)))
    return true;
  let known: ListNames | undefined;
  const lists = () => (known ??= new ListNames(names));
  return files.some((file, index) => compares(file) || (declared[index]?.length && describesLength(file, lists)));
}

/** Only this transform's own fixes add such text, and to modules that it knows, so the first tree is enough. */
export function directoriesWorthParsing({ original }: Workspace): string[] {
  return directoriesWhere(original, mayHoldPair);
}
