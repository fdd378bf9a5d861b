// Where a state may be kept, and which program keeps it.
import { posix } from "node:path";
import { blocksOf } from "../../hcl/syntax/query.ts";
import { isExampleDirectory, isTofuFile, LOCK_FILE } from "../file-kinds.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { requirementsOf } from "../providers.ts";
import { isFetchedPath } from "./fetched.ts";
import { isRunOtherwise, whyPublished } from "./outside.ts";
import { type Unit, unitsIn, unitsRunning } from "./terragrunt.ts";
import { ownVariableFiles } from "./tfvars.ts";

export interface Root {
  /** Where the program is run. */
  readonly directory: string;
  readonly program: "terraform" | "tofu" | "terragrunt";
  /** Undefined for a unit whose source is not in the tree. */
  readonly module: Module | undefined;
  readonly unit?: Unit;
}

export function namesOpenTofu(lockFile: string | undefined): boolean {
  return lockFile?.includes("registry.opentofu.org/") ?? false;
}

/** Every root module and Terragrunt unit of the tree. */
export function allRoots(project: Project): Root[] {
  const modules = [...project.directories.keys()].flatMap((directory) => ownRoot(project, project.module(directory)));
  return [...modules, ...unitRoots(project, unitsIn(project.workspace.original))].toSorted((a, b) =>
    a.directory < b.directory ? -1 : 1,
  );
}

/** Those that run this very module. None for a module that is only there to be called. */
export function rootsRunning(project: Project, module: Module): Root[] {
  const units = unitRoots(project, unitsRunning(project.workspace, module.directory));
  return [...ownRoot(project, module), ...units.map((root) => ({ ...root, module }))];
}

/** Whether the tree shows that OpenTofu runs the module or one of its callers. */
export function isRunByOpenTofu(project: Project, module: Module): boolean {
  const isTofu = (caller: Module) =>
    caller.members.some(({ path }) => isTofuFile(path)) ||
    rootsRunning(project, caller).some(({ program }) => program === "tofu");
  return project.withCallers(module).some(isTofu);
}

/** By name, the source of each provider that the modules declare. */
export function providerSourcesOf(modules: readonly Module[]): Map<string, string> {
  const requirements = modules.flatMap(requirementsOf);
  // One that states a source wins over one that does not.
  const isImplied = ({ source }: { source: string }) => Number(source.startsWith("hashicorp/"));
  return new Map(
    requirements
      .toSorted((a, b) => isImplied(b) - isImplied(a))
      .map(({ attribute, source }) => [attribute.name, source]),
  );
}

function unitRoots(project: Project, units: readonly Unit[]): Root[] {
  return units
    .filter(({ path }) => posix.basename(path).startsWith("terragrunt.hcl"))
    .map((unit) => {
      const [only] = unit.isCertain ? unit.modules : [];
      return {
        directory: unit.directory,
        program: "terragrunt",
        module: only === undefined ? undefined : project.module(only),
        unit,
      };
    });
}

function ownRoot(project: Project, module: Module): Root[] {
  const { workspace } = project;
  const { directory } = module;
  const isUnit = unitsRunning(workspace, directory).some((unit) => unit.directory === directory);
  if (isUnit || isFetchedPath(directory) || !mayHaveState(project, module)) return [];
  const lockFile = workspace.read(posix.join(directory, LOCK_FILE))?.text;
  const isTofu =
    namesOpenTofu(lockFile) ||
    module.members.some(({ path }) => isTofuFile(path)) ||
    (lockFile === undefined && [directory, "."].some((at) => workspace.exists(posix.join(at, ".opentofu-version"))));
  return [{ directory, program: isTofu ? "tofu" : "terraform", module }];
}

function mayHaveState(project: Project, module: Module): boolean {
  const { workspace } = project;
  const { directory } = module;
  if (["terraform.tfstate", "terraform.tfstate.d"].some((name) => workspace.exists(posix.join(directory, name))))
    return true;
  // A module that Terragrunt runs may have an empty backend block, which the unit fills in.
  if (isRunOtherwise(project, module)) return false;
  const hasBackend = module
    .blocksOfType("terraform")
    .some(({ block }) => blocksOf(block.body).some(({ type }) => type === "backend" || type === "cloud"));
  if (hasBackend) return true;
  if (project.callsTo(module).length > 0 || isExampleDirectory(directory)) return false;
  if (ownVariableFiles(workspace, directory).some((path) => posix.dirname(path) === directory)) return true;
  if (/(?:^|\/)_?modules\//.test(directory)) return false;
  return module.blocksOfType("provider").length > 0 || whyPublished(project, module) === undefined;
}
