import { format } from "@wasm-fmt/gofmt";
import { diffArrays } from "diff";
import { lineEndAt, replace, type Edit, type SourceFile } from "../source.ts";
import type { Language } from "../transform.ts";
import { loadGoParser } from "./parser.ts";

export async function loadGoLanguage(): Promise<Language> {
  const parse = await loadGoParser();
  return {
    check: (file) => parse(file).problem,
    tidy: (before, after) =>
      parse(after).root && gofmt(before) === before.text ? editsTo(after, gofmt(after) ?? after.text) : [],
    enclosingStarts(file, offset) {
      const node = parse(file).root?.at(offset);
      return node ? [node, ...node.ancestors()].filter(({ parent }) => parent).map(({ start }) => start) : [];
    },
  };
}

/** What gofmt makes of a file, with the file's own byte order mark, line ends and last line. */
function gofmt({ text }: SourceFile): string | undefined {
  const mark = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  try {
    const formatted = format(text.slice(mark.length).replaceAll("\r\n", "\n"));
    return mark + (text.endsWith("\n") ? formatted : formatted.trimEnd()).replaceAll("\n", lineEndAt(text, 0));
  } catch {
    return undefined;
  }
}

function editsTo(file: SourceFile, text: string): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffArrays(file.text.split(/(?<=\n)/), text.split(/(?<=\n)/))) {
    const lines = value.join("");
    const end = added ? offset : offset + lines.length;
    if (added || removed) {
      const start = edits.at(-1)?.end === offset ? (edits.pop()?.start ?? offset) : offset;
      edits.push(replace(file, { start, end }, added ? lines : ""));
    }
    offset = end;
  }
  return edits;
}
