// Which modules this transform has to look at in each round. Most modern ones are parsed once and not kept.
import type { SourceFile } from "../../../lib/core/source.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import { parseBriefly } from "../../../lib/hcl/syntax/document.ts";
import { isReported } from "../../../lib/terraform/callers/reported.ts";
import { joinsOf } from "../../../lib/terraform/callers/unit-files.ts";
import { configFilesIn, sourcesAt } from "../../../lib/terraform/directories.ts";
import { moduleFrom, type ModuleMember } from "../../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { fixAt } from "../fix/syntax-fix.ts";
import { hasTodos } from "../fix/todos.ts";
import { NO_SCHEMAS } from "../prove/era.ts";
import { isOldBody } from "./old-style.ts";
import type { Context } from "./rule.ts";
import { survey, type Survey, surveyOf } from "./survey.ts";

export function isLookedAt(workspace: Workspace, directory: string): boolean {
  return configFilesIn(workspace, directory).some((path) => isReported(workspace, path));
}

/** For a variable file. */
export function hasSites(project: Project, directory: string, source: SourceFile | undefined): boolean {
  const found = source && surveyOf(project, directory, source);
  return !!found && (found.sites.length > 0 || hasTodos(found.file));
}

/** If a module that `isLookedAt` needs none, it is modern and has no finding. */
export function needsAttention(workspace: Workspace, paths: readonly string[], directory: string): boolean {
  if (!isLookedAt(workspace, directory)) return false;
  if (workspace.evidence.get("schema")?.length) return true;
  const project = projectOf(workspace);
  const surveys: Survey[] = [];
  const members: ModuleMember[] = [];
  const sources = sourcesAt(workspace, paths);
  for (const [index, path] of paths.entries()) {
    const source = sources[index];
    const parsed = source && parseBriefly(source);
    if (!parsed?.ok || hasTodos(parsed.root)) return true;
    const found = survey(project, directory, parsed.root);
    if (found.sites.some((site) => site.rejectedSince || site.wantsSchemas)) return true;
    surveys.push(found);
    members.push({ path, file: parsed.root });
  }
  if (surveys.every(({ file }) => isOldBody(file.body))) return true;
  if (surveys.every(({ sites }) => sites.length === 0)) return false;

  // A site in a file that others share, or beside the files of a Terragrunt unit, depends on more than this directory.
  const joins = joinsOf(workspace.original);
  const isShared = paths.some((path) => workspace.realPath(path) !== path || workspace.linksTo(path).length > 0);
  if (isShared || joins.homes.has(directory) || joins.paths.has(directory)) return true;
  const modules = [moduleFrom(directory, members)];
  const context: Context = { project, modules, era: "modern", schemas: NO_SCHEMAS, eraOf: () => "modern" };
  return surveys.some(({ file, sites }) => sites.some((site) => fixAt(file, site, context).hasFinding));
}
