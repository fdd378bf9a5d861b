// Asks for Terraform 0.12 without walking a long chain of callers once for each of its modules.
import { attributeOf, stringValue } from "../../lib/hcl/query.ts";
import { entry, mapPer } from "../../lib/memo.ts";
import { floorOf, isBelow, reaches } from "../../lib/terraform/constraints.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { lazy } from "../../lib/terraform/values/lazy.ts";
import { BASELINE, requireVersion, type VersionRequirement } from "../../lib/terraform/versions.ts";

export function requireBaseline(project: Project, module: Module, feature: string): VersionRequirement {
  return mayBeOld(project, module)
    ? requireVersion(project, module, BASELINE, feature)
    : { ok: true, edits: [], notes: [] };
}

const answers = mapPer<Project, Module, () => boolean>();

/** Whether the module, or one that calls it at any remove, has a constraint from the days of 0.11. */
function mayBeOld(project: Project, module: Module): boolean {
  const answer = () =>
    hasOldConstraint(module) || project.callsTo(module).some(({ caller }) => mayBeOld(project, caller));
  return entry(answers(project), module, () => lazy(answer, true))();
}

function hasOldConstraint({ blocks }: Module): boolean {
  return blocks.some(({ block }) => {
    const text =
      block.type === "terraform" ? stringValue(attributeOf(block.body, "required_version")?.value) : undefined;
    if (text === undefined) return false;
    const floor = floorOf(text);
    return floor === undefined ? !reaches(text, "1.0") : isBelow(floor, BASELINE);
  });
}
