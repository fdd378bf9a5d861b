// Who else reads a template file, and so would notice an edit to it.
import { posix } from "node:path";
import type { Attribute, Block, Expression } from "../../lib/hcl/ast.ts";
import { unwrap } from "../../lib/hcl/query.ts";
import { visitsIn, walkAttributes } from "../../lib/hcl/walk.ts";
import { entry, mapPer, memoize } from "../../lib/memo.ts";
import { ancestorsOf } from "../../lib/terraform/directories.ts";
import { isConfigFile } from "../../lib/terraform/file-kinds.ts";
import { valueOf } from "../../lib/terraform/flow.ts";
import { argumentOf, type Module } from "../../lib/terraform/module.ts";
import { pathMatcher, possiblePaths, UNKNOWN } from "../../lib/terraform/possible-strings.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { ownerOf, referencesTo } from "../../lib/terraform/references.ts";
import { isDependency } from "./references.ts";
import { TEMPLATE_FILE } from "./site.ts";
import { readsOf } from "./uses.ts";
import { repetitionIn } from "./writer.ts";

const PROSE = /\.(?:md|markdown|rst|adoc)$|(?:^|\/)(?:README|CHANGELOG|CODEOWNERS|\.git\w+)$/i;

const READS_FILE = /^(?:template)?file(?!set|exists)/;

export interface Readers {
  /** How many `template_file` blocks may render the file. */
  readonly templateFiles: number;
  /** Anything else that reads it, in words. */
  readonly other: string | undefined;
}

/** Scripts, CI files and the like: whatever is neither prose nor part of a module. */
const outsiders = memoize(({ workspace }: Project) =>
  workspace.files
    .filter((path) => !PROSE.test(path) && !isConfigFile(path))
    .map((path) => ({ path, text: workspace.read(path)?.text ?? "" })),
);

const moduleTexts = memoize(({ workspace, directories }: Project) =>
  [...directories].flatMap(([directory, paths]) =>
    paths.map((path) => ({ directory, text: workspace.read(path)?.text ?? "" })),
  ),
);

export function readersOf(project: Project, path: string): Readers {
  const { workspace } = project;
  const names = [path, ...workspace.linksTo(path)];
  const baseNames = names.map((name) => posix.basename(name));
  const mentions = ({ text }: { text: string }) => baseNames.some((name) => text.includes(name));
  const mentioning = moduleTexts(project)
    .filter(mentions)
    .map(({ directory }) => directory)
    .toSorted();
  const nearby = ancestorsOf(posix.dirname(path)).filter((directory) => project.directories.has(directory));
  const modules = new Set(
    [...new Set([...mentioning, ...nearby])].flatMap((directory) => project.withCallees(project.module(directory))),
  );

  const readers = [...modules].flatMap((module) => [
    ...readersIn(project, module, names),
    ...module.broken
      .filter(({ text }) => text === undefined || mentions({ text }))
      .map(({ finding }) => workspace.display(finding.at.file)),
  ]);
  const others = readers.filter((reader) => !reader.startsWith(TEMPLATE_FILE));
  const script =
    others.length > 0 ? undefined : outsiders(project).find((file) => mentions(file) && !names.includes(file.path));
  return {
    templateFiles: readers.length - others.length,
    other: others[0] ?? (script && workspace.display(script.path)),
  };
}

/** An argument, and whether it may read a file. */
interface PathUse {
  readonly owner: string;
  readonly argument: string;
  readonly reads: (path: string) => boolean;
}

const pathUses = mapPer<Project, Module, PathUse[]>();

/** The addresses of what reads one of `names`. Only a block that does nothing but render it counts as a template_file. */
function readersIn(project: Project, module: Module, names: readonly string[]): string[] {
  return entry(pathUses(project), module, () => pathUsesIn(project, module))
    .filter(({ reads }) => names.some(reads))
    .flatMap(({ owner, argument }) => renderersOf(module, owner, argument));
}

function pathUsesIn(project: Project, module: Module): PathUse[] {
  const uses: PathUse[] = [];
  const visit = (attribute: Attribute, blocks: readonly Block[]) => {
    const owner = ownerOf({ blocks, attribute });
    const each = argumentOf(module.definitions.get(owner), "for_each")?.attribute.value;
    const paths = (node: Expression) => possiblePaths(project, valueOf(module, node, each));
    const matchers = visitsIn(attribute.value)
      .flatMap(({ node }) => (node.kind === "call" && READS_FILE.test(node.name) ? node.args.slice(0, 1) : []))
      .flatMap(paths)
      .filter((pattern) => pattern !== UNKNOWN)
      .map(pathMatcher);
    // Such as a provisioner's `source`, or the `source_dir` of an archive.
    const mayBePath = !/^(?:local|var|module|output)\./.test(owner) && unwrap(attribute.value).kind !== "literal";
    const exact = mayBePath ? paths(attribute.value) : [];
    const folders = isPathArgument(attribute.name) ? exact.map((path) => `${path.replace(/\/$/, "")}/`) : [];
    const reads = (path: string) =>
      matchers.some((matches) => matches(path)) ||
      exact.includes(path) ||
      folders.some((folder) => `./${path}`.includes(folder));
    uses.push({ owner, argument: attribute.name, reads });
  };
  for (const file of module.files) walkAttributes(file.body, visit);
  return uses;
}

function isPathArgument(name: string): boolean {
  return /^(?:source|path|context|chart)$|_(?:dir|directory|path)$/.test(name) && name !== "working_dir";
}

/** Whether the block's `template` attribute is read, alone or with the whole object. */
function showsTemplate(module: Module, address: string): boolean {
  const repetition = repetitionIn(module.definitions.get(address));
  return referencesTo(module, address)
    .filter(({ blocks }) => blocks[0]?.type !== "moved")
    .some((reference) => {
      const reads = isDependency(reference) ? [] : readsOf(module, reference, repetition);
      return reads?.some(({ name }) => name === "template") ?? true;
    });
}

function renderersOf(module: Module, owner: string, argument: string, seen = new Set<string>()): string[] {
  if (owner.startsWith(TEMPLATE_FILE)) {
    const isTemplate = argument === "template" || argument === "filename";
    return [isTemplate && !showsTemplate(module, owner) ? owner : `the ${argument} of ${owner}`];
  }
  if (!owner.startsWith("local.") || seen.has(owner)) return [owner];
  seen.add(owner);
  return referencesTo(module, owner).flatMap((reference) =>
    renderersOf(module, ownerOf(reference), reference.attribute.name, seen),
  );
}
