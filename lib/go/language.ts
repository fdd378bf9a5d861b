import { diffArrays, diffChars } from "diff";
import MagicString from "magic-string";
import { replace, textOf, type Edit, type SourceFile } from "../core/source.ts";
import type { Language } from "../core/transform.ts";
import { formatChanges } from "./edit/format.ts";
import { loadGoParser, type GoParser } from "./syntax/parser.ts";
import { codeOf, NAME } from "./syntax/text.ts";
import { mayHaveUnused, removeEmptiedGroups, removeUnused } from "./edit/unused.ts";

/** Each pass can free only what the last one's removals used. */
const MAX_CLEANUP_PASSES = 8;

const UNQUALIFIED_NAME = new RegExp(String.raw`(?<![\p{L}\p{Nd}_.])(?!\d)${NAME}`, "gu");

/** The latest text of each path whose changes gofmt has read, so that they need no second parse. */
const lastFormatted = new Map<string, string>();

export async function loadGoLanguage(): Promise<Language> {
  const parse = await loadGoParser();
  return {
    check: (file) => (lastFormatted.get(file.path) === file.text ? undefined : parse(file).problem),
    tidy(before, after, edits) {
      const cleaned = withoutUnused(parse, before, after, edits);
      const formatted = formatChanges(before, cleaned);
      if (formatted !== undefined) lastFormatted.set(before.path, formatted);
      return editsTo(after, formatted ?? cleaned.text);
    },
    enclosingStarts(file, offset) {
      const node = parse(file).root?.at(offset);
      return node ? [node, ...node.ancestors()].filter(({ parent }) => parent).map(({ start }) => start) : [];
    },
  };
}

/**
 * Drops the imports and local variables that the edits have left unused. No single fix can do that, since it depends
 * on which of the fixes to a file are made.
 */
function withoutUnused(parse: GoParser, before: SourceFile, after: SourceFile, edits: readonly Edit[]): SourceFile {
  const wordsIn = (texts: readonly string[]) => new Set(texts.join(" ").match(UNQUALIFIED_NAME));
  let file = after;
  let names = wordsIn(
    edits.flatMap((edit) => [
      codeOf(before).slice(edit.start, edit.end),
      /^[\s\w]*"\S+"\s*$/m.test(edit.text) ? edit.text.replaceAll(".", " ") : "",
    ]),
  );
  for (let pass = 0; pass < MAX_CLEANUP_PASSES && mayHaveUnused(file, names); pass++) {
    const { root } = parse(file);
    const removals = root ? [...removeUnused(root, names), ...removeEmptiedGroups(root, before)] : [];
    if (removals.length === 0) break;
    const text = new MagicString(file.text);
    for (const { start, end, text: replacement } of removals) text.remove(start, end).appendLeft(start, replacement);
    names = wordsIn(removals.map((removal) => textOf(file, removal)));
    file = { path: file.path, text: text.toString() };
  }
  return file;
}

/** The smallest edits, so that what is only realigned can still be traced to its first place. */
function editsTo(file: SourceFile, text: string): Edit[] {
  if (file.text === text) return [];
  const [from, to] = [file.text.split(/(?<=\n)/), text.split(/(?<=\n)/)];
  const unspaced = (lines: string[]) => lines.map((line) => line.replaceAll(/[ \t]+/g, ""));
  const edits: Edit[] = [];
  let offset = 0;
  const record = (removed: string, added: string) => {
    if (removed === added) return void (offset += removed.length);
    const last = edits.at(-1)?.end === offset ? edits.pop() : undefined;
    edits.push(
      replace(file, { start: last?.start ?? offset, end: (offset += removed.length) }, (last?.text ?? "") + added),
    );
  };
  const recordSpacing = (old: string, fresh: string) => {
    if (old === fresh) return record(old, fresh);
    for (const { added, removed, value } of diffChars(old, fresh)) record(added ? "" : value, removed ? "" : value);
  };
  for (const { added, removed, count } of diffArrays(unspaced(from), unspaced(to))) {
    const [old, fresh] = [from.splice(0, added ? 0 : count), to.splice(0, removed ? 0 : count)];
    if (added || removed) record(old.join(""), fresh.join(""));
    else for (const [index, line] of old.entries()) recordSpacing(line, fresh[index] ?? "");
  }
  return edits;
}
