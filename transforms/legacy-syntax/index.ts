// Rewrites the syntax of Terraform 0.11 that 1.x rejects or warns of, where no provider schema is needed:
//
//   type = "list"                     type = list(string)
//   tags = { a = "1" b = "2" }        tags = { a = "1", b = "2" }
//   depends_on = ["aws_vpc.main"]     depends_on = [aws_vpc.main]
//
// What 1.x accepts in silence stays, with one exception: a list in brackets changes its meaning, so it is
// unwrapped in a module that can only have run on 0.11. Mere style is left to `terraform fmt`.
import { entry } from "../../lib/core/memo.ts";
import { locate, type SourceFile } from "../../lib/core/source.ts";
import { directoriesWhere, sourcesAt } from "../../lib/terraform/directories.ts";
import { loadFile, type Module } from "../../lib/terraform/module.ts";
import { type Project, projectOf } from "../../lib/terraform/project.ts";
import { BASELINE, requireVersion } from "../../lib/terraform/versions.ts";
import type { Finding, Transform, Workspace } from "../../lib/core/transform.ts";
import { plural } from "../../lib/core/wording.ts";
import { eraOf } from "./era.ts";
import { stateEra } from "./lost-evidence.ts";
import { reasons } from "./reasons.ts";
import type { Site, Surroundings } from "./site.ts";
import { surveyOf } from "./survey.ts";

export const legacySyntax: Transform = {
  id: "legacy-syntax",
  summary: "Rewrites Terraform 0.11 syntax that 1.x rejects or warns of.",
  reasons,
  keepsComments: true,
  run,
};

function needsAttention(workspace: Workspace, paths: readonly string[], directory: string): boolean {
  if (!workspace.isTarget(".") && !workspace.isTarget(directory)) return false;
  const project = projectOf(workspace);
  return sourcesAt(workspace, paths).some((file) => !file || surveyOf(project, directory, file)?.sites.length !== 0);
}

function run(workspace: Workspace): Finding[] {
  const project = projectOf(workspace);

  const seen = new Set<SourceFile>();
  return directoriesWhere(workspace, needsAttention).flatMap((directory) => {
    const broken: Finding[] = [];
    const byHolders = new Map<string, { modules: Module[]; findings: Finding[] }>();
    for (const path of project.directories.get(directory) ?? []) {
      const file = workspace.read(path);
      const sites = file && surveyOf(project, directory, file)?.sites;
      if (sites?.length === 0 || !workspace.isTarget(path)) continue;
      if (!file || !sites) {
        const loaded = loadFile(workspace, path);
        if (loaded && "finding" in loaded) broken.push(loaded.finding);
      } else if (!seen.has(file)) {
        seen.add(file);
        const modules = project.modulesHolding(file);
        const key = modules.map((module) => module.directory).join("\n");
        const group = entry(byHolders, key, () => ({ modules, findings: [] }));
        group.findings = group.findings.concat(judge(project, modules, file, sites));
      }
    }
    return broken.concat(
      ...[...byHolders.values()].map((group) => withVersion(project, group.modules, group.findings)),
    );
  });
}

function judge(project: Project, modules: readonly Module[], file: SourceFile, sites: readonly Site[]): Finding[] {
  const around: Surroundings = {
    project,
    modules,
    get era() {
      return eraOf(project, modules);
    },
    eraOf: (module) => eraOf(project, [module]),
  };
  return sites.flatMap((site) => {
    const { span, verdict } = site;
    const given = typeof verdict === "function" ? (verdict(around) ?? stateEra(site, around)) : verdict;
    if (!given) return [];
    const { code, message, help, notes, edits, unsafe } = given;
    return { code, message, help, notes, at: locate(file, span), fix: edits && { edits, unsafe } };
  });
}

/** Adds what the fixes need of `required_version`. A module that has to stay on 0.11 gets one finding for all. */
function withVersion(project: Project, modules: readonly Module[], findings: Finding[]): Finding[] {
  const first = findings.find(({ fix }) => fix && !fix.unsafe) ?? findings.find(({ fix }) => fix);
  if (!first) return findings;
  const feature = `Rewriting the old syntax in ${plural(findings.length, "place")} of this module`;
  const requirements = modules.map((module) => requireVersion(project, module, BASELINE, feature));
  const refused = requirements.find((requirement) => !requirement.ok);
  if (refused) return [{ ...refused.refusal, at: first.at }];

  const granted = requirements.filter((requirement) => requirement.ok);
  const edits = granted.flatMap((requirement) => requirement.edits);
  const notes = [...(first.notes ?? []), ...new Set(granted.flatMap((requirement) => requirement.notes))];
  if (edits.length === 0) return findings;
  return findings.map((finding) => ({
    ...finding,
    ...(finding === first && { notes }),
    fix: finding.fix && { ...finding.fix, edits: [...finding.fix.edits, ...edits] },
  }));
}
