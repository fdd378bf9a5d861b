// Which Terraform a module last ran on. Any sign of 0.12 or later in a configuration outranks the signs of 0.11.
import { posix } from "node:path";
import { memoize, memoizePair } from "../../../lib/core/memo.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { unitsRunning } from "../../../lib/terraform/callers/terragrunt.ts";
import { ownVariableFiles } from "../../../lib/terraform/callers/tfvars.ts";
import { floorOf, isBelow, reaches } from "../../../lib/terraform/constraints.ts";
import { isTestFile, isTofuFile, LOCK_FILE } from "../../../lib/terraform/file-kinds.ts";
import { loadFile, type Module } from "../../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { requirementsOf } from "../../../lib/terraform/providers.ts";
import { compactSchemas, loadSchemas, type Schemas } from "../../../lib/terraform/schemas/kinds.ts";
import { BASELINE, constraintsOf } from "../../../lib/terraform/versions.ts";
import { isOldBody } from "../find/old-style.ts";
import type { Context, Era } from "../find/rule.ts";
import { type Survey, surveyOf } from "../find/survey.ts";
import { fixAt } from "../fix/syntax-fix.ts";
import { type Change, changesIn } from "../meaning/arguments.ts";
import { localStateOf, versionFilesOf } from "./version-files.ts";

export const NO_SCHEMAS: Schemas = { kindOf: () => undefined };
const schemasByTree = new WeakMap<Workspace, Schemas>();

/** Has to come before any question about the era, since code that a schema rejects shows 0.11. */
export async function prepareSchemas({ original }: Workspace, directories: readonly string[]): Promise<void> {
  if (schemasByTree.has(original)) return;
  const files = original.evidence.get("schema") ?? [];
  files.forEach(compactSchemas);
  const project = projectOf(original);
  const isNeeded = directories.some((directory) => needsSchemas(project, project.module(directory)));
  schemasByTree.set(original, isNeeded ? await loadSchemas(files) : NO_SCHEMAS);
}

const needsSchemas = memoizePair(
  (project: Project, module: Module): boolean =>
    !!project.workspace.evidence.get("schema")?.length ||
    surveysOf(project, module).some(({ sites }) => sites.some((site) => site.rejectedSince || site.wantsSchemas)) ||
    !(isModern(project, module) || project.rootsOf(module).every((root) => isModernRoot(project, root))),
);

/** The era and the schemas are those of `evidence`. For a whole run that is the tree as it first was: fixes erase signs. */
export function contextOf(project: Project, modules: readonly Module[], evidence: Project): Context {
  const eraOf = ({ directory }: Module) => eraIn(evidence, evidence.module(directory));
  const eras = new Set(modules.map(eraOf));
  const isNeeded = modules.some(({ directory }) => needsSchemas(evidence, evidence.module(directory)));
  const newest = (["modern", "either", "doubtful", "0.11"] as const).find((era) => eras.has(era)) ?? "modern";
  const era = eras.size > 1 && eras.has("0.11") ? "doubtful" : newest;
  return { project, modules, era, schemas: isNeeded ? schemasOf(project) : NO_SCHEMAS, eraOf };
}

/** For a question whose answer may decide the era. */
export function assuming(era: Era, project: Project, modules: readonly Module[]): Context {
  return { project, modules, era, schemas: schemasOf(project), eraOf: () => era };
}

function schemasOf({ workspace }: Project): Schemas {
  return schemasByTree.get(workspace.original) ?? NO_SCHEMAS;
}

/** What a file would mean otherwise, if it was of 0.11. */
export const changesOf = memoizePair((project: Project, file: Document): Change[] =>
  changesIn(file, assuming("0.11", project, project.modulesHolding(file))),
);

const eraIn = memoizePair((project: Project, module: Module): Era => {
  if (isModern(project, module)) return "modern";
  const eras = new Set(project.rootsOf(module).map((root) => eraOfRoot(project, root)));
  if (eras.has("modern")) return eras.has("0.11") || isRejected(project, module) ? "doubtful" : "modern";
  return eras.has("0.11") ? "0.11" : eras.has("doubtful") && !eras.has("either") ? "doubtful" : "either";
});

const eraOfRoot = memoizePair((project: Project, root: Module): Era => {
  if (isModernRoot(project, root)) return "modern";
  const parts = project.withCallees(root);
  const isPinned = parts.flatMap(constraintsOf).some(({ text }) => !reaches(text, BASELINE));
  if (isPinned || statedVersions(project, root).length > 0 || parts.some((part) => isRejected(project, part)))
    return "0.11";
  const surveys = parts.flatMap((part) => surveysOf(project, part));
  return surveys.some(({ sites }) => sites.some(({ rejectedSince }) => rejectedSince)) ? "doubtful" : "either";
});

function statedVersions({ workspace }: Project, { directory }: Module): string[] {
  return [...versionFilesOf(workspace, directory), ...localStateOf(workspace, directory)].map(({ version }) => version);
}

const isModernRoot = memoizePair(
  (project: Project, root: Module): boolean =>
    project.withCallees(root).some((part) => isModern(project, part)) ||
    statedVersions(project, root).some((version) => !isBelow(version, BASELINE)),
);

export const isModern = memoizePair((project: Project, module: Module): boolean => {
  const { workspace } = project;
  const isNewKind = (path: string) => posix.basename(path) === LOCK_FILE || isTestFile(path) || isTofuFile(path);
  return (
    module.members.some(({ path }) => hasNewSyntax(workspace, path)) ||
    constraintsOf(module).some(({ text }) => !isBelow(floorOf(text) ?? "0", BASELINE)) ||
    requirementsOf(module).some(({ attribute }) => attribute.value.kind === "object") ||
    workspace.filesIn(module.directory).some(isNewKind) ||
    // Terragrunt took its own file name when it began to need 0.12.
    unitsRunning(workspace, module.directory).some(({ isCertain }) => isCertain)
  );
});

function hasNewSyntax(workspace: Workspace, path: string): boolean {
  const file = loadFile(workspace, path);
  return !!file && "body" in file && !isOldFile(file);
}

const isOldFile = memoize(({ body }: Document) => isOldBody(body));

/** Whether 0.12 refuses the module. */
const isRejected = memoizePair((project: Project, module: Module): boolean => {
  const surveys = surveysOf(project, module);
  const given = ownVariableFiles(project.workspace, module.directory).map((path) => ({ path }));
  if (
    [...surveys, ...surveysOf(project, { ...module, members: given })].some(({ sites }) =>
      sites.some(({ rejectedSince }) => rejectedSince === "0.12"),
    )
  )
    return true;
  const context = assuming("either", project, [module]);
  return surveys.some(
    ({ file, allSites }) =>
      allSites().some((site) => fixAt(file, site, context).isRejected) ||
      changesOf(project, file).some(({ found }) => found.isRejected),
  );
});

function surveysOf(
  project: Project,
  { directory, members }: { directory: string; members: readonly { path: string }[] },
): Survey[] {
  return members.flatMap(({ path }) => {
    const file = project.workspace.read(path);
    return (file && surveyOf(project, directory, file)) ?? [];
  });
}
