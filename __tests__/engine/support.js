// Small transforms, and the means to run them on a directory.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { planPaths, writeMigration } from "../../lib/commands/migration.ts";
import { scratch } from "../support/files.js";

export function transformOf(run, id = "demo") {
  return { id, summary: "", reasons: { demo: { why: "", help: "Do it by hand." } }, run };
}

/** An edit for each match in each readable file. */
export function matches(workspace, pattern, text = "") {
  const sources = new Set(workspace.files.flatMap((file) => workspace.read(file) ?? []));
  return [...sources].flatMap((source) =>
    Array.from(source.text.matchAll(new RegExp(pattern, "g")), (match) => ({
      file: source.path,
      start: match.index,
      end: match.index + match[0].length,
      text: typeof text === "function" ? text(...match) : text,
    })),
  );
}

export function findingOf(edits, more = {}) {
  return { code: "demo", at: edits[0], message: "Found.", fix: { edits }, ...more };
}

/** One fix for each match. */
export function each(pattern, text, id) {
  return transformOf((workspace) => matches(workspace, pattern, text).map((edit) => findingOf([edit])), id);
}

/** One fix for all matches together. */
export function together(pattern, text) {
  return transformOf((workspace) => {
    const edits = matches(workspace, pattern, text);
    return edits.length === 0 ? [] : [findingOf(edits)];
  });
}

export function planIn(cwd, { paths = ["."], transforms = [together("OLD", "NEW")], ...settings } = {}) {
  return planPaths(paths, { cwd, transforms, ...settings });
}

/** The errors of planning and of writing. */
export async function migrate(cwd, settings = {}) {
  const migration = await planIn(cwd, settings);
  return [...migration.errors, ...(await writeMigration(migration, settings))];
}

export function git(cwd, ...args) {
  const settings = ["user.name=Test", "user.email=test@example.invalid", "protocol.file.allow=always"];
  return execFileSync("git", [...settings.flatMap((one) => ["-c", one]), ...args], { cwd, stdio: "pipe" }).toString();
}

export function commitAll(directory) {
  if (!fs.existsSync(path.join(directory, ".git"))) git(directory, "init");
  git(directory, "add", "--all");
  git(directory, "commit", "--no-gpg-sign", "--message", "Save");
  return directory;
}

export function repository(texts) {
  return commitAll(scratch(texts));
}

/** For what Windows lacks or reserves for administrators: modes, links and pipes. */
export const posixTest = process.platform === "win32" ? test.skip : test;

export function systemError(code, message) {
  return Object.assign(new Error(`${code}: ${message}, call`), { code });
}
