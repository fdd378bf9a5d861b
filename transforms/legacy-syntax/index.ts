// Takes code of Terraform 0.11 to what 1.x loads, with the values that 0.11 gave it:
//
//   type = "list"                     type = list(string)
//   tags { a = "1" b = "2" }          tags = { a = "1", b = "2" }
//   depends_on = ["aws_vpc.main"]     depends_on = [aws_vpc.main]
//   count = "${length(var.x) / 2}"    count = "${floor(length(var.x) / 2)}"
//
// What 1.x accepts with another meaning is rewritten only in a module that can only have run on 0.11, and is reported
// where that is in doubt. Mere style is left to `terraform fmt`.
import { entry, memoize } from "../../lib/core/memo.ts";
import type { Finding, Transform, Workspace } from "../../lib/core/transform.ts";
import { isReported } from "../../lib/terraform/callers/reported.ts";
import { ownVariableFiles } from "../../lib/terraform/callers/tfvars.ts";
import {
  ancestorsOf,
  directoriesEverWhere,
  directoriesWhere,
  moduleDirectories,
} from "../../lib/terraform/directories.ts";
import { loadFile, type Module } from "../../lib/terraform/module.ts";
import { projectOf } from "../../lib/terraform/project.ts";
import { hasSites, isLookedAt, needsAttention } from "./find/attention.ts";
import { isMisnamedJson } from "./find/items.ts";
import { mayBeOld } from "./find/rule.ts";
import { type Survey, surveyOf } from "./find/survey.ts";
import { findingsIn, isHeldBack } from "./fix/findings.ts";
import { changedOldModules, todosForLostEra } from "./fix/lost-era.ts";
import { options } from "./options.ts";
import { contextOf, prepareSchemas } from "./prove/era.ts";
import { type Code, reasons } from "./reasons.ts";

export const legacySyntax: Transform<Code> = {
  id: "legacy-syntax",
  summary: "Rewrites Terraform 0.11 code so that 1.x loads it with the same meaning.",
  reasons,
  options,
  keepsComments: true,
  run,
  whenSkipped,
};

const MISNAMED_JSON = {
  message: "This variable file holds JSON, which only 0.11 read under such a name.",
  help: "Add `.json` to its name, here and wherever `-var-file` names it.",
};

/** By each variable file, its own module, or else those below it. */
const variableFileHomes = memoize((original: Workspace) => {
  const homes = new Map<string, string[]>();
  const directories = moduleDirectories(original);
  for (const directory of directories.keys()) {
    for (const home of ancestorsOf(directory).filter((at) => at === directory || !directories.has(at)))
      for (const path of ownVariableFiles(original, home)) entry(homes, path, () => []).push(directory);
  }
  return homes;
});

async function run(workspace: Workspace): Promise<Finding<Code>[]> {
  const project = projectOf(workspace);
  const atFirst = directoriesWhere(workspace.original, needsAttention);
  await prepareSchemas(workspace, atFirst);
  const broken: Finding<Code>[] = [];
  const seen = new Set<string>();
  const byHolders = new Map<string, { modules: Module[]; surveys: Survey[] }>();
  const add = (path: string, directory: string, holders?: Module[]) => {
    if (!isReported(workspace, path)) return;
    const file = workspace.read(path);
    const survey = file && surveyOf(project, directory, file);
    if (!survey) {
      const loaded = loadFile(workspace, path);
      const isOfInterest = !holders || mayBeOld(contextOf(project, holders, projectOf(workspace.original)).era);
      if (!loaded || !("finding" in loaded) || !isOfInterest) return;
      broken.push(isMisnamedJson(loaded) ? { ...loaded.finding, ...MISNAMED_JSON } : loaded.finding);
    } else if (!seen.has(file.path)) {
      seen.add(file.path);
      const modules = holders ?? project.modulesHolding(file);
      const key = modules.map((module) => module.directory).join("\n");
      entry(byHolders, key, () => ({ modules, surveys: [] })).surveys.push(survey);
    }
  };
  const attended = directoriesEverWhere(workspace, needsAttention);
  for (const directory of attended) for (const path of project.directories.get(directory) ?? []) add(path, directory);
  const isModern = (directory: string) => !attended.has(directory) && isLookedAt(workspace, directory);
  for (const [path, homes] of variableFileHomes(workspace.original)) {
    const [home = "."] = homes;
    if (homes.every(isModern) && !hasSites(project, home, workspace.read(path))) continue;
    const holders = homes.map((directory) => project.module(directory));
    add(path, home, holders);
  }
  const found = Array.from(byHolders.values(), ({ modules, surveys }) => findingsIn(project, modules, surveys));
  return [
    ...found.flatMap(({ first }) => first),
    ...broken,
    ...found.flatMap(({ rest }) => rest),
    ...todosForLostEra(project, isHeldBack),
  ];
}

async function whenSkipped(workspace: Workspace): Promise<Finding<Code>[]> {
  const project = projectOf(workspace);
  if (changedOldModules(project).length === 0) return [];
  await prepareSchemas(workspace, directoriesWhere(workspace.original, needsAttention));
  return todosForLostEra(project, () => true);
}
