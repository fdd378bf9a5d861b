// The variable files of a tree, and the modules that they may be for.
import { posix } from "node:path";
import { groupBy, memoize, memoizePair } from "../../core/memo.ts";
import type { Workspace } from "../../core/transform.ts";
import { attributesOf } from "../../hcl/syntax/query.ts";
import { ancestorsOf, moduleDirectories } from "../directories.ts";
import { type Argument, type BrokenFile, loadFile, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { unitsRunning } from "./terragrunt.ts";

export interface VariableFiles {
  readonly values: ReadonlyMap<string, readonly Argument[]>;
  readonly broken: readonly BrokenFile[];
}

/** By the nearest directory that is a module or has one below it. */
const pathsByHome = memoize((original: Workspace) => {
  const paths = original.files.filter((path) => /\.tfvars(?:\.json)?$/.test(path));
  const modules = paths.length > 0 ? [...moduleDirectories(original).keys()] : [];
  const homes = new Set(modules.flatMap((directory) => ancestorsOf(directory)));
  return groupBy(paths, (path) => ancestorsOf(posix.dirname(path)).find((directory) => homes.has(directory)));
});

/** Those beside the module, or in a folder of it such as `env/`. */
export function ownVariableFiles({ original }: Workspace, directory: string): readonly string[] {
  return pathsByHome(original).get(directory) ?? [];
}

const read = memoizePair((workspace: Workspace, paths: readonly string[]): VariableFiles => {
  const files = paths.flatMap((path) => (/\.tfvars(?:\.json)?$/.test(path) && loadFile(workspace, path)) || []);
  const settings = files.flatMap((file) =>
    "finding" in file ? [] : attributesOf(file.body).map((attribute) => ({ file, attribute })),
  );
  const broken = files.filter((file) => "finding" in file);
  return { values: groupBy(settings, ({ attribute }) => attribute.name), broken };
});

/** Its own and those of its Terragrunt units. A root may also be given, by `-var-file`, one that is no module's own. */
export const variableFilesFor = memoizePair((project: Project, module: Module): VariableFiles[] => {
  const { workspace, directories } = project;
  const { directory } = module;
  const above = project.callsTo(module).length === 0 ? ancestorsOf(directory).filter((at) => !directories.has(at)) : [];
  const units = unitsRunning(workspace, directory).filter((unit) => unit.directory !== directory);
  const lists = [
    ...[directory, ...above].map((home) => ownVariableFiles(workspace, home)),
    ...units.map((unit) => workspace.filesIn(unit.directory)),
  ];
  return lists.filter(({ length }) => length > 0).map((paths) => read(workspace, paths));
});
