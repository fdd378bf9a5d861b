// Whether a module was written for 0.11. The fixes erase the evidence, so it is read from the tree as it first was.
import { entry, mapPer } from "../../lib/core/memo.ts";
import { floorOf, isBelow, reaches } from "../../lib/terraform/constraints.ts";
import type { Module } from "../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../lib/terraform/project.ts";
import { BASELINE, constraintsOf } from "../../lib/terraform/versions.ts";
import type { Era } from "./site.ts";
import { type Survey, surveyOf } from "./survey.ts";

const eras = mapPer<Project, string, Era>();
const stuckRoots = mapPer<Project, Module, boolean>();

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
  const isStuck = (root: Module) =>
    entry(stuckRoots(project), root, () => {
      const parts = project.withCallees(root);
      return parts.every((part) => isOldStyle(project, part)) && parts.some((part) => stopsModern(project, part));
    });
  return roots.length > 0 && roots.every(isStuck) ? "0.11" : "either";
}

export function isOldStyle(project: Project, module: Module): boolean {
  const needsNewer = constraintsOf(module).some(({ text }) => !isBelow(floorOf(text) ?? "0", BASELINE));
  return !needsNewer && surveysOf(project, module).every((survey) => survey.isOldStyle);
}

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
