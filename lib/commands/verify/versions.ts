// The two versions of the code, each as what has to be done to a copy of the work tree.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../core/errors.ts";
import { type MigrationSettings, planPaths } from "../migration.ts";
import type { Migration } from "../../engine/result.ts";
import { ancestry } from "../../disk/paths.ts";
import { textAt } from "../../disk/text-file.ts";
import { isConfigFile, isOverrideFile } from "../../terraform/file-kinds.ts";
import { listOf } from "../../core/wording.ts";
import type { Mirror } from "./mirror.ts";
import { NO_GIT, runGit, SUBMODULE_MODE } from "../../system/git.ts";
import { configFilesIn, type RootModule } from "./root-module.ts";

export type Version = (mirror: Mirror) => void | Promise<void>;

export interface Versions {
  readonly original: Version;
  /** The same function as `original` if nothing differs. */
  readonly migrated: Version;
  readonly notes: readonly string[];
  /** The real paths of the files that differ and that the root module may read. */
  readonly touched: readonly string[];
  /** What changed and is the same in both versions all the same. */
  readonly doubts?: readonly string[];
}

/** A root module, or the top of a tree with all its modules. */
type Place = Pick<RootModule, "repository" | "directory" | "modules" | "neighbours" | "isUnit">;

/** Which files of a repository are the code that is verified. Paths are real. */
export interface Code {
  readonly noun: string;
  /** Whether a file that git does not track is part of the change. */
  isNew(file: string): boolean;
  readAmong(changed: readonly string[]): string[];
}

export const asItIs: Version = () => {};

export const NOTHING_PENDING =
  "No fix is pending here, so the code was compared with itself. To verify a migration that is already made, " +
  "pass --base with the commit before it, such as --base HEAD.";

const PROSE = /\.(?:md|adoc|rst)$|[/\\](?:README|LICENSE|CODEOWNERS|\.git\w*)(?:$|[/\\])/;

/** The fixes are those of a run over the whole repository: one in a shared module may need its other callers. */
export function pendingFixes(roots: readonly RootModule[], settings: MigrationSettings): Promise<Migration> {
  // A file stands for its module, and a linked one may be in none of `modules`.
  const paths = roots.flatMap((root) => [root.repository ?? [], root.modules, [...realFilesOf(root)]].flat());
  return planPaths([...new Set(paths)], settings);
}

function realFilesOf({ modules }: Place): Set<string> {
  const files = modules.flatMap(configFilesIn).filter(fs.existsSync);
  return new Set(files.map((file) => fs.realpathSync.native(file)));
}

/** A file of code has to be in one of its modules. Any other file may be read, unless it is another module's. */
function filesReadBy(root: Place, changed: readonly string[]): string[] {
  const own = realFilesOf(root);
  const near = new Set([...root.modules, ...root.neighbours]);
  const texts = [...own, ...root.neighbours].map((file) => textAt(file) ?? "");
  const readsFiles = root.isUnit || texts.some((text) => /file\w*\s*\(/.test(text));
  const isModule = (directory: string) => directory !== root.repository && configFilesIn(directory).length > 0;
  return changed.filter((file) => {
    if (isConfigFile(file)) return own.has(file) || root.modules.includes(path.dirname(file));
    if (PROSE.test(file)) return texts.some((text) => text.includes(`${path.basename(file)}"`));
    const above = ancestry(file);
    return above.some((place) => near.has(place)) || (readsFiles && !above.slice(1).some(isModule));
  });
}

function terraformCode(root: Place): Code {
  return {
    noun: "root module",
    // Variable files and overrides are the user's setting.
    isNew: (file) => isConfigFile(file) && !isOverrideFile(file) && root.modules.includes(path.dirname(file)),
    readAmong: (changed) => filesReadBy(root, changed),
  };
}

export function pendingVersions(root: RootModule, { changes, errors }: Migration): Versions {
  const files = realFilesOf(root);
  const own = changes.filter(({ absolutePath }) => files.has(absolutePath ?? "")).map(({ file }) => file);
  if (own.length === 0) {
    if (errors.length > 0) throw new UsageError(errors.join("\n"));
    return { original: asItIs, migrated: asItIs, notes: [NOTHING_PENDING], touched: [] };
  }
  const migrated: Version = (mirror) => {
    for (const { absolutePath, after } of changes) if (absolutePath !== undefined) mirror.write(absolutePath, after);
  };
  return {
    original: asItIs,
    migrated,
    notes: [...errors, `The migrated code has the pending fixes to ${listOf(own)}.`],
    touched: filesReadBy(
      root,
      changes.flatMap(({ absolutePath }) => absolutePath ?? []),
    ),
  };
}

/** Git works on indexes in `scratch` and checks out into the mirror, so the repository is only read. */
export async function committedVersions(
  root: Place,
  base: string,
  scratch: string,
  signal: AbortSignal,
  code = terraformCode(root),
): Promise<Versions> {
  const { repository } = root;
  if (repository === undefined) throw new UsageError(`--base needs git, and ${root.directory} is in no repository.`);
  const git = async (args: readonly string[], index?: string, input?: string) => {
    const settings = ["-c", "core.splitIndex=false", "-c", `core.hooksPath=${scratch}`];
    const env = index === undefined ? {} : { GIT_INDEX_FILE: path.join(scratch, index) };
    const result = await runGit([...settings, ...args], { cwd: repository, env, input, signal });
    if (!result) throw new UsageError(NO_GIT);
    const { stdout, stderr } = result;
    if (result.code !== 0) throw new UsageError(`--base ${base}: ${stderr.trim() || "Git knows no such commit."}`);
    return stdout;
  };

  const commit = (await git(["rev-parse", "--verify", "--quiet", "--end-of-options", `${base}^{commit}`])).trim();
  const index = path.resolve(repository, (await git(["rev-parse", "--git-path", "index"])).trim());
  // Git trusts an entry only if it is older than the index, so the copy keeps its time.
  if (fs.existsSync(index)) fs.cpSync(index, path.join(scratch, "work.index"), { preserveTimestamps: true });
  await git(["read-tree", commit], "base.index");
  const raw = await git(
    ["diff", "--raw", "-z", "--no-renames", "--ignore-submodules=none", commit, "--"],
    "work.index",
  );
  const changed = Array.from(
    raw.matchAll(/:(\d+) (\d+) [^\0]*\0([^\0]+)\0/g),
    ([, oldMode = "", newMode, file = ""]) => ({
      file,
      isInBase: Number(oldMode) !== 0,
      isSubmodule: oldMode === SUBMODULE_MODE || newMode === SUBMODULE_MODE,
    }),
  );
  const files = changed.filter(({ isSubmodule }) => !isSubmodule);
  const restored = files.filter(({ isInBase }) => isInBase).map(({ file }) => file);
  // A new file of code is part of the change. Ignored files are the user's setting.
  const untracked = (await git(["ls-files", "-z", "--others", "--exclude-standard"], "work.index"))
    .split("\0")
    .filter((file) => code.isNew(path.join(repository, file)) && !restored.includes(file));

  const original: Version = async (mirror) => {
    for (const file of [...untracked, ...files.map(({ file }) => file)]) mirror.vacate(path.join(repository, file));
    const checkout = ["checkout-index", "--force", "-z", "--stdin", `--prefix=${mirror.pathOf(repository)}/`];
    await git(checkout, "base.index", restored.map((file) => `${file}\0`).join(""));
    if (
      !root.isUnit &&
      root.modules.includes(root.directory) &&
      configFilesIn(mirror.pathOf(root.directory)).length === 0
    )
      throw new UsageError(`--base ${base}: That commit has no Terraform files in ${root.directory}.`);
  };
  const beyondGit = [
    ...changed.filter(({ isSubmodule }) => isSubmodule).map(({ file }) => file),
    ...root.modules
      .map((module) => path.relative(repository, module))
      .filter((module) => module.split(path.sep)[0] === ".."),
  ];
  const isUnchanged = files.length + untracked.length === 0;
  const differing = [...untracked, ...files.map(({ file }) => file)].map((file) => path.join(repository, file));
  const touched = code.readAmong(differing);
  const earlier = `Pass --base the commit before the migration, such as ${base}~.`;
  const notes = [
    isUnchanged && `The work tree does not differ from ${base}, so the code was compared with itself. ${earlier}`,
    !isUnchanged && touched.length === 0 && `No file of this ${code.noun} differs from ${base}. ${earlier}`,
    files.length > 0 && `The work tree differs from ${base} in ${listOf(files.map(({ file }) => file))}.`,
    untracked.length > 0 && `Untracked code counts as part of the migration: ${listOf(untracked)}.`,
    beyondGit.length > 0 && `Both plans use today's ${listOf(beyondGit)}, whose files are not in this repository.`,
  ].filter((note) => note !== false);
  // A submodule at another commit is a change that neither plan has.
  const unseen = changed
    .filter(({ isSubmodule }) => isSubmodule)
    .map(({ file }) => path.join(repository, file))
    .filter((place) => [...root.modules, ...root.neighbours].some((used) => ancestry(used).includes(place)));
  const doubts = unseen.map(
    (place) =>
      `The submodule ${path.relative(repository, place)} has changed. Compare a plan of each checkout with --plans.`,
  );
  return { original: isUnchanged ? asItIs : original, migrated: asItIs, notes, touched, doubts };
}
