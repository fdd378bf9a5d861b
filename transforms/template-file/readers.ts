// Who else reads a template file, and so would notice an edit to it.
import { posix } from "node:path";
import type { Expression } from "../../lib/hcl/ast.ts";
import { unwrap } from "../../lib/hcl/query.ts";
import { visitsIn, walkAttributes } from "../../lib/hcl/walk.ts";
import { isHclFile } from "../../lib/terraform/file-kinds.ts";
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

export interface Readers {
  /** How many `template_file` blocks may render the file. */
  readonly templateFiles: number;
  /** Anything else that reads it, in words. */
  readonly other: string | undefined;
}

export function readersOf(project: Project, path: string): Readers {
  const { workspace } = project;
  const names = [path, ...workspace.files.filter((link) => link !== path && workspace.realPath(link) === path)];
  const mentions = ({ text }: { text: string }) => names.some((name) => text.includes(posix.basename(name)));
  const nearby = [...project.directories.keys()].filter(
    (directory) => directory === "." || path.startsWith(`${directory}/`),
  );
  const modules = new Set(
    [...project.modulesWhere(mentions), ...nearby.map((directory) => project.module(directory))].flatMap((module) =>
      project.withCallees(module),
    ),
  );

  const readers = [...modules].flatMap((module) => [
    ...readersIn(project, module, names),
    ...module.broken
      .filter(({ text }) => text === undefined || mentions({ text }))
      .map(({ finding }) => workspace.display(finding.at.file)),
  ]);
  const script = workspace.files.find((other) => {
    const isOutsideModules = !isHclFile(other) || !project.directories.get(posix.dirname(other))?.includes(other);
    const file = isOutsideModules && !names.includes(other) && !PROSE.test(other) ? workspace.read(other) : undefined;
    return file !== undefined && mentions(file);
  });
  const others = readers.filter((reader) => !reader.startsWith(TEMPLATE_FILE));
  return { templateFiles: readers.length - others.length, other: others[0] ?? (script && workspace.display(script)) };
}

/** The addresses of what reads one of `names`. Only a block that does nothing but render it counts as a template_file. */
function readersIn(project: Project, module: Module, names: readonly string[]): string[] {
  const readers: string[] = [];
  const isRead = (pattern: string) => pattern !== UNKNOWN && names.some(pathMatcher(pattern));
  for (const file of module.files) {
    walkAttributes(file.body, (attribute, blocks) => {
      const owner = ownerOf({ blocks, attribute });
      const each = argumentOf(module.definitions.get(owner), "for_each")?.attribute.value;
      const paths = (node: Expression) => possiblePaths(project, valueOf(module, node, each));
      const reads = visitsIn(attribute.value).some(
        ({ node }) =>
          node.kind === "call" &&
          /^(?:template)?file(?!set|exists)/.test(node.name) &&
          node.args.slice(0, 1).flatMap(paths).some(isRead),
      );
      if (reads) readers.push(...renderersOf(module, owner, attribute.name));
      else if (!/^(?:local|var|module|output)\./.test(owner)) {
        // Such as a provisioner's `source`, or the `source_dir` of an archive.
        const isTaken = (exact: string) =>
          names.some(
            (name) =>
              name === exact ||
              (isPathArgument(attribute.name) && `./${name}`.includes(`${exact.replace(/\/$/, "")}/`)),
          );
        const isPath = unwrap(attribute.value).kind !== "literal" && paths(attribute.value).some(isTaken);
        if (isPath) readers.push(...renderersOf(module, owner, attribute.name));
      }
    });
  }
  return readers;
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
