// Runs gofmt on the declarations that a fix has changed, which are a small part of most files.
import { lineEndAt, type SourceFile } from "../../core/source.ts";
import { gofmt } from "./gofmt.ts";
import { codeOf } from "../syntax/text.ts";

/** Layout never reaches across the blank line after an unindented closing bracket. */
const SECTION_END = /\n[})]\r?\n(?=\r?\n)/g;
const PACKAGE_CLAUSE = "package p\n";

/** The text of `after`, with each changed section formatted if it was before. Undefined if gofmt cannot read it. */
export function formatChanges(before: SourceFile, after: SourceFile): string | undefined {
  const lineEnd = lineEndAt(before.text, 0);
  const [old, fresh] = [sectionsOf(before), sectionsOf(after)];
  const [existed, remains] = [new Set(old), new Set(fresh)];
  const formatted = fresh.map((text, index) => (existed.has(text) ? text : formatSection(text, index === 0, lineEnd)));
  if (formatted.includes(undefined)) return undefined;
  // Whether a section was tidy matters only where gofmt would change it.
  const atStake = new Set(fresh.filter((text, index) => text !== formatted[index]).flatMap(headsIn));
  const isAtStake = (text: string) => !remains.has(text) && headsIn(text).some((head) => atStake.has(head));
  const untidy = old.filter((text, index) => isAtStake(text) && formatSection(text, index === 0, lineEnd) !== text);
  const untidyHeads = new Set(untidy.flatMap(headsIn));
  return fresh
    .map((text, index) => (headsIn(text).some((head) => untidyHeads.has(head)) ? text : formatted[index]))
    .join("");
}

/** The start of each declaration, by which it is known before and after a change. */
function headsIn(section: string): string[] {
  return section.match(/^\uFEFF?(?:package|import|func|var|const|type)\b *(?:\([^)\n]*\) *)?\w*/gm) ?? [];
}

function sectionsOf(file: SourceFile): string[] {
  const ends = Array.from(codeOf(file).matchAll(SECTION_END), (match) => match.index + match[0].length);
  return [0, ...ends].map((start, index) => file.text.slice(start, ends[index]));
}

/** What gofmt makes of a section, with the file's own byte order mark, line ends and last line. */
function formatSection(text: string, isFirst: boolean, lineEnd: string): string | undefined {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const head = isFirst ? "" : PACKAGE_CLAUSE;
  const result = gofmt(head + text.slice(mark.length).replaceAll("\r\n", "\n"));
  if (typeof result !== "string") return undefined;
  const formatted = result.slice(head.length);
  return mark + (text.endsWith("\n") ? formatted : formatted.trimEnd()).replaceAll("\n", lineEnd);
}
