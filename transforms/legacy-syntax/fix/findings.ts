// From sites to findings, with what they need of `required_version`.
import { locate, type SourceFile } from "../../../lib/core/source.ts";
import type { Finding } from "../../../lib/core/transform.ts";
import { plural } from "../../../lib/core/wording.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { addRequiredVersion } from "../../../lib/terraform/refactor/settings.ts";
import { BASELINE, requireVersion } from "../../../lib/terraform/versions.ts";
import type { Context, Site } from "../find/rule.ts";
import { SyntaxFix } from "./syntax-fix.ts";
import { eraOf, isOldStyle } from "../prove/era.ts";
import type { Code } from "../reasons.ts";

export function fixesIn(project: Project, file: SourceFile, sites: readonly Site[]): SyntaxFix[] {
  const modules = project.modulesHolding(file);
  const context: Context = {
    project,
    modules,
    get era() {
      return eraOf(project, modules);
    },
    eraOf: (module) => eraOf(project, [module]),
  };
  const build = (site: Site, given: Context) => {
    const fix = new SyntaxFix(locate(file, site.span));
    site.build(fix, given);
    return fix;
  };
  return sites.flatMap((site) => {
    const fix = build(site, context);
    if (!fix.hasFinding && noLongerShowsEra(context) && build(site, { ...context, era: "either" }).hasFinding)
      stateVersion(fix, context);
    return fix.hasFinding ? fix : [];
  });
}

/** A fix may delete a module's last expression of 0.12, after which the next run would take it for code of 0.11. */
function noLongerShowsEra(context: Context): boolean {
  const { project, modules } = context;
  if (project.workspace.changed.length === 0) return false;
  return context.era === "modern" && modules.every((module) => isOldStyle(project, module));
}

function stateVersion(fix: SyntaxFix, { project, modules: [module] }: Context): void {
  const message = `No syntax is left to show that this was written for ${BASELINE} or later, so required_version says it.`;
  if (module) fix.rewrite("version-stated", message, addRequiredVersion(project, module, `>= ${BASELINE}`));
}

/** Each fix raises the version, and one of them says so. A module that has to stay on 0.11 gets one finding for all. */
export function findingsOf(project: Project, modules: readonly Module[], fixes: readonly SyntaxFix[]): Finding<Code>[] {
  const rewriting = fixes.filter((fix) => fix.rewrites);
  const first = rewriting.find((fix) => !fix.isSuggestion) ?? rewriting[0];
  if (!first) return fixes.map((fix) => fix.toFinding());
  const feature = `Rewriting the old syntax in ${plural(fixes.length, "place")} of this module`;
  for (const module of modules) {
    const requirement = requireVersion(project, module, BASELINE, feature);
    if (!requirement.ok) return [{ ...requirement.refusal, at: first.at }];
    first.note(...requirement.notes);
    for (const fix of rewriting) fix.edit(requirement.edits);
  }
  return fixes.map((fix) => fix.toFinding());
}
