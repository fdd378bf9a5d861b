// Why a module may be given values that the tree does not show.
import { posix } from "node:path";
import { blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { entry, mapPer, memoize } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { ancestorsOf, filesFrom, moduleDirectories, sourcesIn } from "../../../lib/terraform/directories.ts";
import { isExampleDirectory } from "../../../lib/terraform/file-kinds.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import { remoteSource, uneditableCaller } from "./remote-callers.ts";

export interface OutsideCallers {
  /** Completes "The module …". */
  readonly cause: string;
  /** Whether `--no-outside-callers` would settle it. */
  readonly isPresumed: boolean;
}

const byModule = mapPer<Project, Module, OutsideCallers | undefined>();

/** Undefined if the tree holds every caller. */
export function outsideCallersOf(project: Project, module: Module): OutsideCallers | undefined {
  return entry(byModule(project), module, () => {
    const certain = whyRoot(project, module) ?? uneditableCaller(project.workspace, module.directory);
    if (certain) return { cause: certain, isPresumed: false };
    const presumed = project.workspace.options.outsideCallers ? whyShared(project, module) : undefined;
    return presumed === undefined ? undefined : { cause: presumed, isPresumed: true };
  });
}

function whyRoot(project: Project, module: Module): string | undefined {
  const { workspace } = project;
  if (project.callsTo(module).length === 0) return "has no caller in the tree, so its values come from elsewhere";
  const settings = module.blocksOfType("terraform");
  if (settings.some(({ block }) => blocksOf(block.body).some(({ type }) => type === "backend" || type === "cloud"))) {
    return "has a backend, so it also runs as a root module";
  }
  const values = workspace
    .filesIn(module.directory)
    .find((path) => /\.tfvars(?:\.json)?$|(?:^|\/)terragrunt\.hcl$/.test(path));
  if (values) return `also runs as a root module, with ${workspace.display(values)}`;
  const isTop = project.callsTo(module).every(({ caller }) => isInside(caller.directory, module.directory));
  return isTop ? "is a top-level module, which only its own examples call" : undefined;
}

function whyShared(project: Project, module: Module): string | undefined {
  const isExample = (caller: Module) =>
    isExampleDirectory(posix.relative(`/${module.directory}`, `/${caller.directory}`));
  if (project.callsTo(module).every(({ caller }) => isExample(caller))) return "is called only from examples and tests";
  const { root, names } = project.workspace.repositoryOf(module.files[0]?.path ?? module.directory);
  const name = names.find((candidate) => /^terraform-[a-z\d]+-./.test(candidate));
  if (name) return `is published: its repository is named ${name}`;
  for (const top of ancestorsOf(module.directory, root)) {
    const sign = isExampleDirectory(posix.relative(`/${top}`, `/${module.directory}`))
      ? undefined
      : signOfPublishing(project, top);
    if (sign) return `is published: ${sign}`;
  }
  return undefined;
}

function isInside(directory: string, ancestor: string): boolean {
  return ancestor === "." || directory.startsWith(`${ancestor}/`);
}

const directoriesWithExamples = memoize(
  (workspace: Workspace) => new Set([...moduleDirectories(workspace).keys()].flatMap(parentOfExamples)),
);

function docsUnder(workspace: Workspace, top: string): string[] {
  return filesFrom(workspace, top === "." ? "" : `${top}/`).filter((path) => /\.(?:md|markdown|adoc|rst)$/i.test(path));
}

function parentOfExamples(directory: string): string[] {
  const parts = directory.includes("example") ? directory.split("/") : [];
  return parts.flatMap((part, index) => (/^_?examples?$/.test(part) ? [parts.slice(0, index).join("/") || "."] : []));
}

const remoteSourcesIn = memoize(({ text }: SourceFile) =>
  sourcesIn(text).flatMap((source) => remoteSource(source) ?? []),
);

const signs = mapPer<Workspace, string, string | undefined>();

/** What shows that `top` is the top of a published repository, wherever it is checked out. */
function signOfPublishing({ workspace, directories }: Project, top: string): string | undefined {
  return entry(signs(workspace.original), top, () => {
    const isCalledModule = /(?:^|\/)modules\//.test(top);
    if (directories.has(top) && !isCalledModule && directoriesWithExamples(workspace.original).has(top))
      return "examples stand beside the top-level .tf files";
    for (const path of docsUnder(workspace, top)) {
      const file = workspace.read(path);
      const offered = file && remoteSourcesIn(file).find(({ folder }) => directories.has(posix.join(top, folder)));
      if (offered) return `${workspace.display(path)} gives a source that ends in //${offered.folder}`;
    }
    return undefined;
  });
}
