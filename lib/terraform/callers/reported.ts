// Which files the user is told about.
import { posix } from "node:path";
import type { Workspace } from "../../core/transform.ts";
import { projectOf } from "../project.ts";
import { stacksRunning } from "./stacks.ts";
import { unitsRunning } from "./terragrunt.ts";

/** The targets, and the modules that are not written only since they are ignored or vendored, if a target calls them. */
export function isReported(workspace: Workspace, path: string): boolean {
  if (workspace.isTarget(path)) return true;
  if (!workspace.isIgnoredOrVendored(path)) return false;
  const project = projectOf(workspace.original);
  const directory = posix.dirname(path);
  if (!project.directories.has(directory)) return false;
  const module = project.module(directory);
  return project
    .withCallers(module)
    .some((caller) =>
      [
        ...(caller === module ? [] : caller.files),
        ...unitsRunning(workspace, caller.directory).filter(({ isCertain }) => isCertain),
        ...stacksRunning(workspace, caller.directory).components.map(({ at }) => ({ path: at.file })),
      ].some((file) => workspace.isTarget(file.path)),
    );
}
