// Whether a module was written for 0.11. The fixes erase the evidence, so it is read from the tree as it first was.
import { entry, mapPer, memoizePair } from "../../../lib/core/memo.ts";
import { floorOf, isBelow, reaches } from "../../../lib/terraform/constraints.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { BASELINE, constraintsOf } from "../../../lib/terraform/versions.ts";
import type { Era } from "../find/rule.ts";
import { type Survey, surveyOf } from "../find/survey.ts";

const eras = mapPer<Project, string, Era>();

/** The newest era among the modules. */
export function eraOf(project: Project, modules: readonly Module[]): Era {
  const start = projectOf(project.workspace.original);
  const found = modules.map(({ directory }) => entry(eras(start), directory, () => eraAtStart(start, directory)));
  return found.includes("modern") ? "modern" : found.includes("either") ? "either" : "0.11";
}

function eraAtStart(project: Project, directory: string): Era {
  const module = project.module(directory);
  if (!isOldStyle(project, module)) return "modern";
  const roots = project.rootsOf(module);
  return roots.length > 0 && roots.every((root) => isStuck(project, root)) ? "0.11" : "either";
}

/** Whether a root has nothing of 0.12 and cannot run on 1.x. */
const isStuck = memoizePair((project: Project, root: Module) => {
  const parts = project.withCallees(root);
  return parts.every((part) => isOldStyle(project, part)) && parts.some((part) => stopsModern(project, part));
});

export const isOldStyle = memoizePair((project: Project, module: Module): boolean => {
  const needsNewer = constraintsOf(module).some(({ text }) => !isBelow(floorOf(text) ?? "0", BASELINE));
  return !needsNewer && surveysOf(project, module).every((survey) => survey.isOldStyle);
});

function stopsModern(project: Project, module: Module): boolean {
  return (
    constraintsOf(module).some(({ text }) => !reaches(text, BASELINE)) ||
    surveysOf(project, module).some(({ sites }) => sites.some(({ isRejected }) => isRejected))
  );
}

function surveysOf(project: Project, { directory }: Module): Survey[] {
  return (project.directories.get(directory) ?? []).flatMap((path) => {
    const file = project.workspace.read(path);
    return (file && surveyOf(project, directory, file)) ?? [];
  });
}
