// The root modules and Terragrunt units below the paths that the user gave.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../core/errors.ts";
import { declaredOptions, withDefaults } from "../core/options.ts";
import { DiskTree } from "../disk/disk-tree.ts";
import { ancestry } from "../disk/paths.ts";
import { scopesOf } from "../disk/scopes.ts";
import { workspaceOver } from "../engine/workspace.ts";
import { allRoots, providerSourcesOf, type Root } from "../terraform/callers/roots.ts";
import { isConfigFile } from "../terraform/file-kinds.ts";
import { projectOf } from "../terraform/project.ts";
import { describeUses, TEMPLATE_PROVIDER } from "../terraform/provider-uses.ts";
import { forgottenBelow } from "../terraform/refactor/removed.ts";

/** Paths are real and absolute. */
export interface FoundRoot {
  readonly directory: string;
  /** The directory as the user would type it. */
  readonly name: string;
  readonly program: Root["program"];
  readonly unit: { readonly module: string | undefined; readonly files: readonly string[] } | undefined;
  providerSources(): ReadonlyMap<string, string>;
  /** What still needs the template provider there; empty if nothing does. */
  templateUses(): string;
  /** What `removed` blocks with `destroy = false` name, as addresses without keys. */
  forgotten(): readonly string[];
}

export async function findRoots(paths: readonly string[], exclude: readonly string[] = []): Promise<FoundRoot[]> {
  const cwd = fs.realpathSync.native(process.cwd());
  const found: FoundRoot[] = [];
  for (const scope of scopesOf(paths, cwd)) {
    const tree = await DiskTree.open(scope, cwd, { exclude });
    const workspace = workspaceOver(
      tree,
      { options: withDefaults(declaredOptions([]), {}), evidence: new Map() },
      new Map(),
    );
    const project = projectOf(workspace);
    const absolute = (inner: string) => path.resolve(scope.root, inner);
    for (const root of allRoots(project)) {
      const { module, unit, program } = root;
      const directory = absolute(root.directory);
      const files = unit ? [unit.path] : (project.directories.get(root.directory) ?? []);
      const isGiven = scope.targets.some((target) => ancestry(directory).includes(target.directory));
      // A linked file is a target by its real path.
      if (!isGiven || !files.some((file) => workspace.isTarget(file) || workspace.realPath(file) !== file)) continue;
      found.push({
        directory,
        name: workspace.display(root.directory),
        program,
        unit: unit && {
          module: module && absolute(module.directory),
          files: [unit, ...unit.files].map((file) => absolute(file.path)),
        },
        providerSources: () => providerSourcesOf(module ? project.withCallees(module) : []),
        forgotten: () => (module ? forgottenBelow(project, module) : []),
        templateUses: () => describeUses(workspace, module ? TEMPLATE_PROVIDER.needsBelow(project, module) : []),
      });
    }
  }
  return found;
}

/** The root in that very directory, if it is one. */
export async function rootAt(given: string): Promise<FoundRoot | undefined> {
  const directory = fs.realpathSync.native(given);
  if (!fs.readdirSync(directory).some((name) => isConfigFile(name) || name.startsWith("terragrunt.hcl")))
    return undefined;
  return (await findRoots([directory])).find((root) => root.directory === directory);
}

export function noRootError(given: string): UsageError {
  return new UsageError(
    `${given}: There is no root module or Terragrunt unit here. Modules that have no state are not counted.`,
  );
}
