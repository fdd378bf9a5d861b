// Who else reads a template file, and so would notice an edit to it.
import { posix } from "node:path";
import { entry, mapPer, memoize, memoizePair } from "../../../core/memo.ts";
import { mentionsIn } from "../../../core/mentions.ts";
import type { Workspace } from "../../../core/transform.ts";
import { ownVariableFiles } from "../../callers/tfvars.ts";
import { ancestorsOf, filesOfCheckout, moduleDirectories } from "../../directories.ts";
import { isConfigFile } from "../../file-kinds.ts";
import type { Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import { readsOf } from "../../refactor/attribute-reads.ts";
import { ownerOf, referencesTo } from "../../references.ts";
import { isTemplateFile } from "../find/site.ts";
import { PathUses } from "./path-uses.ts";

export const PROSE = /\.(?:md|markdown|rst|adoc)$|(?:^|\/)(?:README|CHANGELOG|CODEOWNERS|\.git\w+)$/i;

export interface Readers {
  /** How many `template_file` blocks may render the file. */
  readonly templateFiles: number;
  /** Those of them that are resources, which any edit to the file replaces. */
  readonly managed: readonly string[];
  /** Anything else that reads it, in words. */
  readonly other: string | undefined;
}

const variableFilesOf = memoize(
  (original: Workspace) =>
    new Set([...moduleDirectories(original).keys()].flatMap((directory) => ownVariableFiles(original, directory))),
);

/** Scripts, CI files and the like: whatever is neither prose nor part of a module, as its variable files are. */
const outsidersNaming = memoizePair((workspace: Workspace, files: readonly string[]) => {
  const variableFiles = variableFilesOf(workspace.original);
  return mentionsIn(
    files
      .filter((path) => !PROSE.test(path) && !isConfigFile(path) && !variableFiles.has(path))
      .map((path) => [path, workspace.read(path)?.text ?? ""]),
  );
});

const directoriesNaming = memoize(({ workspace, directories }: Project) =>
  mentionsIn(
    [...directories].flatMap(([directory, paths]) =>
      [...paths, ...ownVariableFiles(workspace, directory)].map(
        (path) => [directory, workspace.read(path)?.text ?? ""] as const,
      ),
    ),
  ),
);

/** A configuration file whose text is not known may name any template. */
const unreadableFile = memoize(({ workspace, directories }: Project) => {
  const path = [...directories.values()].flat().find((file) => workspace.whyUnreadable(file) !== undefined);
  return path && workspace.display(path);
});

const pathUsesOf = memoize((project: Project) => new PathUses(project));

/** Thousands of templates may have one name, and with it the same set. */
const addAllBelow = memoizePair((project: Project, directories: ReadonlySet<string>) => {
  for (const directory of directories) pathUsesOf(project).addBelow(project.module(directory));
});

const directoriesOver = memoizePair(
  (project: Project, module: Module) => new Set(project.withCallers(module).map(({ directory }) => directory)),
);

const known = mapPer<Project, string, Readers>();

export function readersOf(project: Project, path: string): Readers {
  return entry(known(project), path, () => {
    const names = [path, ...project.workspace.linksTo(path)];
    const readers = readersInModules(project, path, names);
    const others = readers.filter((reader) => !isTemplateFile(reader));
    return {
      templateFiles: readers.length - others.length,
      managed: readers.filter((reader) => reader.startsWith("template_file.")),
      other: others[0] ?? outsiderNaming(project, names) ?? unreadableFile(project),
    };
  });
}

/**
 * What reads one of `names` in the modules that mention one or stand above the file, and in those that they call.
 * Only a block that does nothing but render the file counts as a template_file.
 */
function readersInModules(project: Project, path: string, names: readonly string[]): string[] {
  const baseNames = names.map((name) => posix.basename(name));
  const nearby = new Set(ancestorsOf(posix.dirname(path)).filter((directory) => project.directories.has(directory)));
  const tops = [...baseNames.map(directoriesNaming(project)), nearby];
  for (const directories of tops) addAllBelow(project, directories);
  // The index also holds what was added for other templates.
  const isConcerned = (module: Module) =>
    tops.some((directories) => meet(directories, directoriesOver(project, module)));

  const pathUses = pathUsesOf(project);
  const uses = [...new Set(names.flatMap((name) => pathUses.of(name)))]
    .filter(({ module }) => isConcerned(module))
    .toSorted((a, b) => (a.module === b.module ? a.index - b.index : a.module.directory < b.module.directory ? -1 : 1));
  const unread = pathUses.broken
    .filter(isConcerned)
    .flatMap(({ broken }) => broken)
    .filter(({ text }) => text === undefined || baseNames.some((name) => text.includes(name)));
  return [
    ...uses.flatMap(({ module, owner, argument }) => renderersOf(module, owner, argument)),
    ...unread.map(({ finding }) => project.workspace.display(finding.at.file)).toSorted(),
  ];
}

function meet(a: ReadonlySet<string>, b: ReadonlySet<string>): boolean {
  return a.size > b.size ? meet(b, a) : [...a].some((member) => b.has(member));
}

function outsiderNaming({ workspace }: Project, names: readonly string[]): string | undefined {
  for (const name of names) {
    const naming = outsidersNaming(workspace, filesOfCheckout(workspace, posix.dirname(name)));
    for (const path of naming(posix.basename(name))) if (!names.includes(path)) return workspace.display(path);
  }
  return undefined;
}

/** Whether the block's `template` attribute is read, alone or with the whole object. */
function showsTemplate(module: Module, address: string): boolean {
  return referencesTo(module, address)
    .filter(({ blocks }) => blocks[0]?.type !== "moved")
    .some((reference) => readsOf(module, reference)?.some(({ name }) => name === "template") ?? true);
}

function renderersOf(module: Module, owner: string, argument: string, seen = new Set<string>()): string[] {
  if (isTemplateFile(owner)) {
    const isTemplate = argument === "template" || argument === "filename";
    return [isTemplate && !showsTemplate(module, owner) ? owner : `the ${argument} of ${owner}`];
  }
  if (!owner.startsWith("local.") || seen.has(owner)) return [owner];
  seen.add(owner);
  return referencesTo(module, owner).flatMap((reference) =>
    renderersOf(module, ownerOf(reference), reference.attribute.name, seen),
  );
}
