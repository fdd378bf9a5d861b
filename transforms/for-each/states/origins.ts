// All that sets a module up besides the calls in the tree: states, tests, and callers that cannot be seen.
import { posix } from "node:path";
import { blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { unseenCallerOf, whyRoot, whyShared } from "../../../lib/terraform/callers/outside.ts";
import { includedUnitsIn, type Unit, unitsRunning } from "../../../lib/terraform/callers/terragrunt.ts";
import { ownVariableFiles } from "../../../lib/terraform/callers/tfvars.ts";
import { isExampleDirectory } from "../../../lib/terraform/file-kinds.ts";
import { defaultOf, testRunsOf } from "../../../lib/terraform/module-calls.ts";
import { type Module, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import type { Origin } from "../../../lib/terraform/symbolic/instance.ts";
import { evidenceOf } from "./evidence.ts";
import { State } from "./state.ts";
import { throughEnvironment, unitVariables } from "./unit-inputs.ts";
import { automaticVariables } from "./variable-files.ts";

export function originsOf(project: Project, module: Module): Origin[] {
  const units = unitsRunning(project.workspace, module.directory).filter(isFollowed);
  const included = includedUnitsIn(project.workspace.original).get(module.directory) ?? [];
  const states = [
    ...ownStates(project, module, units),
    ...units.flatMap((unit) => statesOf(project, module, unit)),
    // Most of these are never run, so they need no evidence. One that has all its values may be.
    ...included.flatMap((unit) => statesOf(project, module, unit, false)).filter((state) => !lacksValue(module, state)),
  ];
  const isOpen = (whyPublished(project, module) ?? whyUnseen(project, module)) !== undefined;
  return [
    ...(isOpen ? [{ kind: "unseen" } as const] : []),
    ...states.map((given) => ({ kind: "root", given }) as const),
    ...testRunsOf(project, module),
  ];
}

/** What `--no-outside-callers` settles. Completes "The module …". */
export function whyPublished(project: Project, module: Module): string | undefined {
  const { workspace } = project;
  const { directory } = module;
  if (!workspace.options.outsideCallers) return undefined;
  if (project.callsTo(module).length > 0) return whyShared(project, module);
  const isTop = workspace.repositoryOf(module.files[0]?.path ?? directory).root === directory;
  const isNamedRoot =
    evidenceOf(workspace.original).has(directory) || ownVariableFiles(workspace, directory).length > 0;
  if (backendsOf(module).length > 0 || isExampleDirectory(directory) || (isNamedRoot && !isTop)) return undefined;
  const isLibrary = /(?:^|\/)modules\//.test(directory) && unitsRunning(workspace, directory).length === 0;
  return whyShared(project, module) ?? (isLibrary ? "is under modules/, and nothing in the tree calls it" : undefined);
}

/** What no flag settles. Completes "The module …". */
export function whyUnseen(project: Project, module: Module): string | undefined {
  const unit = unitsRunning(project.workspace, module.directory).find((one) => !isFollowed(one));
  const byUnit =
    unit && `may be run from ${project.workspace.display(unit.path)}, whose source is not a path in the tree`;
  return unseenCallerOf(project, module) ?? byUnit;
}

function isFollowed({ isCertain, path }: Unit): boolean {
  return isCertain && posix.basename(path).startsWith("terragrunt.hcl");
}

function backendsOf(module: Module) {
  return module
    .blocksOfType("terraform")
    .flatMap(({ block }) => [...blocksOf(block.body, "backend"), ...blocksOf(block.body, "cloud")]);
}

function ownStates(project: Project, module: Module, units: readonly Unit[]): State[] {
  if (units.some(({ directory }) => directory === module.directory)) return [];
  if (evidenceOf(project.workspace.original).has(module.directory)) return statesOf(project, module);
  // Terragrunt fills in an empty backend.
  const hasBackend = backendsOf(module).some(({ body }) => units.length === 0 || body.items.length > 0);
  if (!hasBackend && (units.length > 0 || !whyRoot(project, module))) return [];
  // A module that others call, and that cannot run on its defaults, is no root that does.
  const isOnlyCalled = (state: State) => !hasBackend && project.callsTo(module).length > 0 && lacksValue(module, state);
  return statesOf(project, module).filter((state) => !isOnlyCalled(state));
}

function lacksValue(module: Module, state: State): boolean {
  const variables = [...module.definitions.ofType("variable").values()];
  return variables.some((one) => state.variable(nameOf(one)) === "default" && !defaultOf(module, one));
}

function statesOf(
  { workspace }: Project,
  module: Module,
  unit?: Unit,
  outsideVars = workspace.options.outsideVars,
): State[] {
  const { directory } = unit ?? module;
  const place = workspace.display(directory);
  const root = place === "." ? "the root" : place;
  const given = evidenceOf(workspace.original).get(directory);
  if (!given && outsideVars) return [new State(root, directory, unit?.path, {})];
  const { inputs = [], overrides = [] } = unit ? unitVariables(unit) : {};
  const loaded = [
    ...inputs.map((layer) => throughEnvironment(layer, module)),
    ...automaticVariables(workspace, [module.directory, directory]),
    ...overrides,
  ];
  if (!given)
    return [new State(`${root} on its ${unit ? "inputs" : "own values"}`, directory, unit?.path, { layers: loaded })];
  return given.map(
    (one) => new State(one.name, directory, unit?.path, "plan" in one ? one : { layers: [...loaded, ...one.layers] }),
  );
}
