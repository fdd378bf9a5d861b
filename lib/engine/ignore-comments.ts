// The `tfshift-ignore` comments by which users keep a site or a file as it is.
import { memoize } from "../core/memo.ts";
import { lineStart, type SourceFile } from "../core/source.ts";
import type { Finding } from "../core/transform.ts";
import { languageOf } from "./languages.ts";

const MARK = "tfshift-ignore";
const FILE_COMMENT = /^[ \t\uFEFF]*(?:#|\/\/|\/\*)[ \t]*tfshift-ignore-file\b/m;
const SITE_COMMENT = /tfshift-ignore(?![\w-])(?::[ \t]*([\w-]+(?:[ \t]*,[ \t]*[\w-]+)*))?/;
/** Not a line on which code follows a comment. */
const COMMENT_LINE = /^\s*(?:#|\/\/|(?!.*\*\/\s*[^\s#/])\/?\*)/;

const hasMark = memoize(({ text }: SourceFile) => text.includes(MARK));
export const isIgnoredFile = memoize((file: SourceFile) => hasMark(file) && FILE_COMMENT.test(file.text));

export async function isIgnoredSite(
  file: SourceFile,
  transform: string,
  { at, code }: Pick<Finding, "at" | "code">,
): Promise<boolean> {
  if (!hasMark(file)) return false;
  if (isIgnoredFile(file)) return true;
  const language = await languageOf(file.path);
  return [at.start, ...language.enclosingStarts(file, at.start)]
    .flatMap((start) => commentLinesAbove(file.text, start))
    .some((line) => {
      const match = SITE_COMMENT.exec(line);
      const ids = match?.[1]?.split(/\s*,\s*/);
      return match !== null && (ids?.some((id) => id === transform || id === code) ?? true);
    });
}

function commentLinesAbove(text: string, offset: number): string[] {
  const lines: string[] = [];
  for (let end = lineStart(text, offset); end > 1; end = lineStart(text, end - 1)) {
    const line = text.slice(lineStart(text, end - 1), end);
    if (!COMMENT_LINE.test(line)) break;
    lines.push(line);
  }
  return lines;
}
