import { memoizePair } from "../../core/memo.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { unitsRunning } from "./terragrunt.ts";

/** Where a relative path may start: in a root, also one with a call that cannot be read or one that Terragrunt runs. */
export const workingDirectoriesOf = memoizePair((project: Project, module: Module): string[] => {
  const modules = project.withCallers(module);
  const unread = modules
    .flatMap((callee) => project.brokenCallersOf(callee))
    .flatMap(({ finding }) => project.modulesHolding({ path: finding.at.file }));
  const roots = [module, ...unread].flatMap((called) => project.rootsOf(called));
  const run = modules.filter(({ directory }) => unitsRunning(project.workspace, directory).length > 0);
  return [...new Set([...roots, ...run].map(({ directory }) => directory))];
});
