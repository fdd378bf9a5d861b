// Rewrites the syntax of Terraform 0.11 that 1.x rejects or warns of, where no provider schema is needed:
//
//   type = "list"                     type = list(string)
//   tags = { a = "1" b = "2" }        tags = { a = "1", b = "2" }
//   depends_on = ["aws_vpc.main"]     depends_on = [aws_vpc.main]
//
// What 1.x accepts in silence stays, with one exception: a list in brackets changes its meaning, so it is
// unwrapped in a module that can only have run on 0.11. Mere style is left to `terraform fmt`.
import { entry } from "../../lib/core/memo.ts";
import type { SourceFile } from "../../lib/core/source.ts";
import type { Finding, Transform, Workspace } from "../../lib/core/transform.ts";
import { isReported } from "../../lib/terraform/callers/reported.ts";
import { directoriesWhere, sourcesAt } from "../../lib/terraform/directories.ts";
import { loadFile, type Module } from "../../lib/terraform/module.ts";
import { projectOf } from "../../lib/terraform/project.ts";
import { surveyOf } from "./find/survey.ts";
import { findingsOf, fixesIn } from "./fix/findings.ts";
import type { SyntaxFix } from "./fix/syntax-fix.ts";
import { type Code, reasons } from "./reasons.ts";

export const legacySyntax: Transform<Code> = {
  id: "legacy-syntax",
  summary: "Rewrites Terraform 0.11 syntax that 1.x rejects or warns of.",
  reasons,
  keepsComments: true,
  run,
};

function needsAttention(workspace: Workspace, paths: readonly string[], directory: string): boolean {
  if (!paths.some((path) => isReported(workspace, path))) return false;
  const project = projectOf(workspace);
  return sourcesAt(workspace, paths).some((file) => !file || surveyOf(project, directory, file)?.sites.length !== 0);
}

function run(workspace: Workspace): Finding<Code>[] {
  const project = projectOf(workspace);
  const seen = new Set<SourceFile>();
  return directoriesWhere(workspace, needsAttention).flatMap((directory) => {
    const broken: Finding<Code>[] = [];
    const byHolders = new Map<string, { modules: Module[]; fixes: SyntaxFix[][] }>();
    for (const path of project.directories.get(directory) ?? []) {
      const file = workspace.read(path);
      const sites = file && surveyOf(project, directory, file)?.sites;
      if (sites?.length === 0 || !isReported(workspace, path)) continue;
      if (!file || !sites) {
        const loaded = loadFile(workspace, path);
        if (loaded && "finding" in loaded) broken.push(loaded.finding);
      } else if (!seen.has(file)) {
        seen.add(file);
        const modules = project.modulesHolding(file);
        const key = modules.map((module) => module.directory).join("\n");
        entry(byHolders, key, () => ({ modules, fixes: [] })).fixes.push(fixesIn(project, file, sites));
      }
    }
    return broken.concat(
      ...Array.from(byHolders.values(), ({ modules, fixes }) => findingsOf(project, modules, fixes.flat())),
    );
  });
}
