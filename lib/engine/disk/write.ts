// Puts changed files on disk.
import fs from "node:fs";
import type { FileChange } from "../result.ts";
import { causeOf } from "./text-file.ts";

/** Writes every file beside its place and only then renames them all. Returns the errors. */
export function writeChanges(changes: readonly FileChange[]): string[] {
  const staged: [temporary: string, path: string][] = [];
  for (const { file, absolutePath, before, after } of changes) {
    try {
      if (absolutePath === undefined) throw new Error("it is not on disk");
      if (fs.readFileSync(absolutePath, "utf8") !== before) throw new Error("it changed after it was read");
      const temporary = `${absolutePath}.tfshift-${process.pid}`;
      staged.push([temporary, absolutePath]);
      fs.writeFileSync(temporary, after, { flag: "wx" });
      fs.chmodSync(temporary, fs.statSync(absolutePath).mode);
    } catch (error) {
      for (const [temporary] of staged) fs.rmSync(temporary, { force: true });
      return [`${file}: Nothing was written, because this file cannot be: ${causeOf(error)}.`];
    }
  }
  for (const [temporary, path] of staged) fs.renameSync(temporary, path);
  return [];
}
