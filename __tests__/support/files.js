import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const projectRoot = path.resolve(import.meta.dirname, "../..");

const scratchDirectories = [];
afterAll(() => scratchDirectories.forEach((directory) => fs.rmSync(directory, { recursive: true, force: true })));

/** A temporary directory, gone after the test file. It starts as a copy of a directory, or with the given texts. */
export function scratch(contents = {}) {
  const directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "tfshift-")));
  scratchDirectories.push(directory);
  if (typeof contents === "string") fs.cpSync(contents, directory, { recursive: true, verbatimSymlinks: true });
  else writeTree(directory, contents);
  return directory;
}

export function writeTree(directory, texts) {
  for (const [file, text] of Object.entries(texts)) {
    fs.mkdirSync(path.dirname(path.join(directory, file)), { recursive: true });
    fs.writeFileSync(path.join(directory, file), text);
  }
}

/** Relative path to text, for every file outside .git. A symbolic link reads as `-> target`. */
export function readTree(directory) {
  const entries = fs
    .readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory());
  const files = entries.map((entry) => {
    const file = path.join(entry.parentPath, entry.name);
    const text = entry.isSymbolicLink() ? `-> ${fs.readlinkSync(file)}` : fs.readFileSync(file, "utf8");
    return [path.relative(directory, file).split(path.sep).join("/"), text];
  });
  return Object.fromEntries(files.filter(([file]) => !file.startsWith(".git/")).sort(([a], [b]) => (a < b ? -1 : 1)));
}
