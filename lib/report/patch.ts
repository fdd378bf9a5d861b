// The patch that `git apply` takes.
import type { FileChange } from "../engine/result.ts";
import { type Hunk, hunksOf } from "./hunks.ts";

const SIGNS = { context: " ", removed: "-", added: "+" } as const;

export const NO_LINE_END = "\\ No newline at end of file";

/** With plain headers: under `diff --git` ones, `git apply` silently does nothing in a subdirectory. */
export function renderPatch(changes: readonly FileChange[]): string {
  return changes
    .map((change) => `--- ${fileName("a", change)}\n+++ ${fileName("b", change)}\n${renderHunks(change)}`)
    .join("");
}

export function renderHunks(change: FileChange): string {
  return hunksOf(change).map(renderHunk).join("");
}

/** Quoted as git does it. A tab ends a name that has spaces, which `patch` would otherwise cut short. */
function fileName(prefix: string, { file }: FileChange): string {
  const name = `${prefix}/${file}`;
  const escaped = name
    .replace(/["\\]/g, "\\$&")
    .replace(/\p{Cc}/gu, (control) => Array.from(Buffer.from(control), octalEscape).join(""));
  if (escaped !== name) return `"${escaped}"`;
  return name.includes(" ") ? `${name}\t` : name;
}

function octalEscape(byte: number): string {
  return `\\${byte.toString(8).padStart(3, "0")}`;
}

export function hunkHeader({ beforeLine, afterLine, lines }: Hunk): string {
  const range = (first: number, absent: string) => {
    const count = lines.filter(({ kind }) => kind !== absent).length;
    return `${count === 0 ? first - 1 : first},${count}`;
  };
  return `@@ -${range(beforeLine, "added")} +${range(afterLine, "removed")} @@`;
}

function renderHunk(hunk: Hunk): string {
  const lines = hunk.lines.map(
    ({ kind, text }) => SIGNS[kind] + (text.endsWith("\n") ? text : `${text}\n${NO_LINE_END}\n`),
  );
  return `${hunkHeader(hunk)}\n${lines.join("")}`;
}
