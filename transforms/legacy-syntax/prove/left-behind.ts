// Any fix makes a configuration look modern to the next run. A file that this run cannot rewrite would then keep text
// that meant something else to 0.11, with nothing left to show it.
import { memoizePair } from "../../../lib/core/memo.ts";
import type { Explanation } from "../../../lib/core/transform.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { isFetchedPath } from "../../../lib/terraform/callers/fetched.ts";
import { variableFilesFor } from "../../../lib/terraform/callers/tfvars.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { isMisnamedJson } from "../find/items.ts";
import { type Context, type Era, mayBeOld, type Site } from "../find/rule.ts";
import { surveyOf } from "../find/survey.ts";
import { fixAt } from "../fix/syntax-fix.ts";
import { changesIn } from "../meaning/arguments.ts";
import { assuming, changesOf } from "./era.ts";

/** A sequence, a heredoc, a map or a number with a leading zero. */
const MAY_DIFFER = /\$[${]|<<|\b0\d|=\s*\{/;

export const LEFT_BEHIND = "may be written for 0.11, and was not rewritten to keep the values that 0.11 gave it.";

interface LeftBehind extends Explanation<never> {
  readonly path: string;
}

export function whyLeftBehind({ project, modules, era }: Context): LeftBehind | undefined {
  const start = projectOf(project.workspace.original);
  return modules
    .flatMap(({ directory }) => start.rootsOf(start.module(directory)))
    .filter((root) => mayBeOld(era) || hasTodo(start, root))
    .map((root) => leftBehindIn(start, root))
    .find((reason) => reason !== undefined);
}

/** Once another transform has erased the signs of 0.11, the todo that it led to stands for them. */
const hasTodo = memoizePair((project: Project, root: Module): boolean =>
  project.withCallees(root).some(({ files }) => files.some(({ text }) => text.includes(LEFT_BEHIND))),
);

const leftBehindIn = memoizePair((project: Project, root: Module): LeftBehind | undefined => {
  const { workspace } = project;
  const parts = project.withCallees(root).filter(({ directory }) => !isFetchedPath(directory));
  const lead = (path: string) =>
    `The old syntax here stays, since it shows that ${workspace.display(path)} may be of 0.11, and that file`;
  const broken = [...parts, ...variableFilesFor(project, root)]
    .flatMap((part) => part.broken)
    .concat(project.brokenCallersOf(root).filter(({ text }) => text !== undefined))
    .find((file) => file.text === undefined || (MAY_DIFFER.test(file.text) && !isMisnamedJson(file)));
  if (broken) {
    const { code, at } = broken.finding;
    return { code, path: at.file, message: `${lead(at.file)} cannot be read.` };
  }
  const given = variableFilesFor(project, root).flatMap(({ values }) => [...values.values()].flat());
  const isKept = ({ path }: Document) => !workspace.isTarget(path);
  const kept =
    parts.flatMap(({ files }) => files).find((file) => isKept(file) && dependsOnEra(project, file)) ??
    [...new Set(given.map(({ file }) => file))].find(
      (file) => isKept(file) && changesIn(file, assuming("0.11", project, [root])).length > 0,
    );
  return (
    kept && {
      code: "not-writable",
      path: kept.path,
      message: `${lead(kept.path)} may not be rewritten to keep its meaning.`,
    }
  );
});

function dependsOnEra(project: Project, file: Document): boolean {
  const modules = project.modulesHolding(file);
  const source = project.workspace.read(file.path);
  const sites = source && surveyOf(project, modules[0]?.directory ?? ".", source)?.allSites();
  const isFound = (site: Site, era: Era) => fixAt(file, site, assuming(era, project, modules)).hasFinding;
  return (
    changesOf(project, file).length > 0 || !!sites?.some((site) => isFound(site, "0.11") && !isFound(site, "modern"))
  );
}
