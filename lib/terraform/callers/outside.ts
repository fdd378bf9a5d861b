// Why a module may be given values that the tree does not show.
import { posix } from "node:path";
import { blocksOf } from "../../hcl/syntax/query.ts";
import { entry, mapPer, memoize } from "../../core/memo.ts";
import type { SourceFile } from "../../core/source.ts";
import { ancestorsOf, filesFrom, moduleDirectories, possibleCalls, sourcesIn } from "../directories.ts";
import { isExampleDirectory } from "../file-kinds.ts";
import type { BrokenFile, Module } from "../module.ts";
import type { ModuleCall, Project } from "../project.ts";
import type { Workspace } from "../../core/transform.ts";
import { isFetchedPath } from "./fetched.ts";
import { ownRemote, remoteSource } from "./sources.ts";
import { stacksRunning } from "./stacks.ts";
import { unitsRunning } from "./terragrunt.ts";
import { ownVariableFiles } from "./tfvars.ts";

export interface OutsideCallers {
  /** Completes "The module …". */
  readonly cause: string;
  /** Whether `--no-outside-callers` would settle it. */
  readonly isPresumed: boolean;
}

const byModule = mapPer<Project, Module, OutsideCallers | undefined>();

/**
 * Undefined if the module's variables get nothing but their defaults and what `project.callsTo` passes. Otherwise
 * `variableSources` can show a hazard, but never rule one out.
 */
export function outsideCallersOf(project: Project, module: Module): OutsideCallers | undefined {
  return entry(byModule(project), module, () => {
    // A fetched module is a copy that only its own call loads.
    if (isFetchedPath(module.directory)) return undefined;
    const certain = whyRoot(project, module) ?? otherCaller(project, module);
    if (certain) return { cause: certain, isPresumed: false };
    const presumed = project.workspace.options.outsideCallers ? whyShared(project, module) : undefined;
    return presumed === undefined ? undefined : { cause: presumed, isPresumed: true };
  });
}

/** The files that cannot be read or parsed, and may set the module up: calls, Terragrunt units and Stacks. */
export function unreadCallersOf(project: Project, module: Module): BrokenFile[] {
  const { workspace } = project;
  return [
    ...project.brokenCallersOf(module),
    ...unitsRunning(workspace, module.directory).flatMap(({ broken }) => broken),
    ...stacksRunning(workspace, module.directory).broken,
  ];
}

/** Whether Terragrunt or a Stack runs the module, which then owes nothing to the modules that call it. */
export function isRunOtherwise({ workspace }: Project, { directory }: Module): boolean {
  return unitsRunning(workspace, directory).length + stacksRunning(workspace, directory).components.length > 0;
}

export function whyRoot(project: Project, module: Module): string | undefined {
  const { workspace } = project;
  if (project.callsTo(module).length === 0)
    return unfollowedCaller(project, module) ?? "has no caller in the tree, so its values come from elsewhere";
  const settings = module.blocksOfType("terraform");
  if (settings.some(({ block }) => blocksOf(block.body).some(({ type }) => type === "backend" || type === "cloud"))) {
    return "has a backend, so it also runs as a root module";
  }
  const values = [
    ...ownVariableFiles(workspace, module.directory).filter(
      (path) => !isExampleDirectory(posix.relative(`/${module.directory}`, `/${path}`)),
    ),
    ...workspace.filesIn(module.directory).filter((path) => posix.basename(path) === "terragrunt.hcl"),
  ][0];
  if (values) return `also runs as a root module, with ${workspace.display(values)}`;
  const isTop = project.callsTo(module).every(({ caller }) => isInside(caller.directory, module.directory));
  return isTop ? "is a top-level module, which only its own examples call" : undefined;
}

function otherCaller(project: Project, module: Module): string | undefined {
  const { workspace } = project;
  const unit = unitsRunning(workspace, module.directory).at(-1);
  const byUnit = unit && `is run by Terragrunt, from ${workspace.display(unit.path)}`;
  return remoteCaller(project, module) ?? byUnit ?? unseenCallerOf(project, module);
}

/** A caller, other than a Terragrunt unit, whose values cannot be worked out. Completes "The module …". */
export function unseenCallerOf(project: Project, module: Module): string | undefined {
  const { workspace } = project;
  const [component] = stacksRunning(workspace, module.directory).components;
  const byStack = component && `is run by ${component.address} in ${workspace.display(component.at.file)}`;
  return remoteCaller(project, module) ?? byStack ?? unfollowedCaller(project, module);
}

function remoteCaller({ workspace }: Project, module: Module): string | undefined {
  const remote = remoteCallers(workspace.original).get(module.directory);
  return remote && `is called by its remote address in ${workspace.display(remote)}`;
}

function unfollowedCaller(project: Project, module: Module): string | undefined {
  const { workspace } = project;
  const [call] = project.unresolvedCallsTo(module);
  if (call) return `may be called by ${describeCall(project, call)}, whose source cannot be followed`;
  const [broken] = unreadCallersOf(project, module);
  return broken && `may be called from ${workspace.display(broken.finding.at.file)}, which cannot be read`;
}

/** By the module's directory, a file that calls it by the address of their own repository. */
const remoteCallers = memoize(
  (original: Workspace) =>
    new Map(possibleCalls(original).map(({ path, source }) => [ownRemote(original, path, source), path])),
);

function describeCall({ workspace }: Project, { name, definition }: ModuleCall): string {
  return `module.${name} in ${workspace.display(definition.parts[0].file.path)}`;
}

/** A sign that other repositories call the module. Completes "The module …". */
export function whyShared(project: Project, module: Module): string | undefined {
  const calls = project.callsTo(module);
  const isExample = (caller: Module) =>
    isExampleDirectory(posix.relative(`/${module.directory}`, `/${caller.directory}`));
  if (calls.length > 0 && calls.every(({ caller }) => isExample(caller)))
    return "is called only from examples and tests";
  return whyPublished(project, module);
}

export function whyPublished(project: Project, module: Module): string | undefined {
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
