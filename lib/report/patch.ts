// The patch that `git apply` takes.
import type { FileChange } from "../engine/result.ts";
import { type Hunk, hunksOf } from "./hunks.ts";

const SIGNS = { context: " ", removed: "-", added: "+" } as const;

/** With plain headers: under `diff --git` ones, `git apply` silently does nothing in a subdirectory. */
export function renderPatch(changes: readonly FileChange[]): string {
  return changes
    .map(
      (change) =>
        `--- ${fileName("a", change)}\n+++ ${fileName("b", change)}\n${hunksOf(change).map(renderHunk).join("")}`,
    )
    .join("");
}

function fileName(prefix: string, { file }: FileChange): string {
  const name = `${prefix}/${file}`;
  if (/["\\\t\n\r]/.test(name)) return JSON.stringify(name);
  return name.includes(" ") ? `${name}\t` : name;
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
    ({ kind, text }) => SIGNS[kind] + (text.endsWith("\n") ? text : `${text}\n\\ No newline at end of file\n`),
  );
  return `${hunkHeader(hunk)}\n${lines.join("")}`;
}
