// The `terraform test` files of a tree, and the module that each of their blocks is about.
import { posix } from "node:path";
import type { Block } from "../hcl/syntax/ast.ts";
import type { Document } from "../hcl/syntax/document.ts";
import { attributeOf, blocksOf, stringValue } from "../hcl/syntax/query.ts";
import { entry, groupBy, memoize } from "../core/memo.ts";
import { fittingDirectories } from "./callers/sources.ts";
import { possibleSources } from "./directories.ts";
import { isTestFile } from "./file-kinds.ts";
import { type BrokenFile, loadFile, type Module } from "./module.ts";
import { UNKNOWN } from "./patterns.ts";
import type { Project } from "./project.ts";

export interface Tests {
  /** The `run` blocks aimed at the module, and the other top-level blocks of their files. */
  readonly blocks: { readonly file: Document; readonly block: Block }[];
  readonly broken: BrokenFile[];
}

const NO_TESTS: Tests = { blocks: [], broken: [] };

export const testFiles = memoize((files: readonly string[]) => files.filter(isTestFile));

const testsByDirectory = memoize((project: Project) => {
  const tests = new Map<string, Tests>();
  const testsAt = (directory: string) => entry(tests, directory, () => ({ blocks: [], broken: [] }));
  for (const path of testFiles(project.workspace.files)) {
    const file = loadFile(project.workspace, path);
    const owner = moduleDirectoryOf(project, path);
    if (!file || owner === undefined) continue;
    if ("finding" in file) {
      const loaded = (file.text === undefined ? [UNKNOWN] : possibleSources({ text: file.text })).flatMap(
        (source) => project.resolveSource(owner, source) ?? fittingDirectories(project.workspace, owner, source),
      );
      for (const subject of new Set([owner, ...loaded])) testsAt(subject).broken.push(file);
      continue;
    }
    const subjectOf = (run: Block) => {
      const [module] = blocksOf(run.body, "module");
      return module
        ? project.resolveSource(owner, stringValue(attributeOf(module.body, "source")?.value) ?? "")
        : owner;
    };
    const subjects = new Set([owner, ...blocksOf(file.body, "run").map(subjectOf)]);
    for (const block of blocksOf(file.body)) {
      for (const subject of block.type === "run" ? [subjectOf(block)] : subjects) {
        if (subject !== undefined) testsAt(subject).blocks.push({ file, block });
      }
    }
  }
  return tests;
});

/** The directory in which `terraform test` is run for this file: the nearest module, but never `tests/` itself. */
function moduleDirectoryOf({ directories }: Project, path: string): string | undefined {
  for (let directory = posix.dirname(path); ; directory = posix.dirname(directory)) {
    const isTestsFolder = posix.basename(directory) === "tests" && directories.has(posix.dirname(directory));
    if (directories.has(directory) && !isTestsFolder) return directory;
    if (directory === ".") return undefined;
  }
}

const subjectsByFile = memoize((project: Project) =>
  groupBy(
    [...testsByDirectory(project)].flatMap(([directory, { blocks }]) =>
      Array.from(new Set(blocks.map(({ file }) => file)), (file) => ({ file, directory })),
    ),
    ({ file }) => file,
  ),
);

/** The module that a test file belongs to, and those that its runs load. */
export function subjectsOf(project: Project, file: Document): Module[] {
  return (subjectsByFile(project).get(file) ?? []).map(({ directory }) => project.module(directory));
}

export function testsOf(project: Project, { directory }: Module): Tests {
  return testsByDirectory(project).get(directory) ?? NO_TESTS;
}
