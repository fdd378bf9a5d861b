import { FixBuilder } from "../../core/fix-builder.ts";
import type { Location } from "../../core/source.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { requireVersion } from "../versions.ts";

/** A fix to a configuration, which may need a newer Terraform than the module admits. */
export class TerraformFix<Code extends string> extends FixBuilder<Code> {
  constructor(
    readonly project: Project,
    at: Location,
  ) {
    super(at);
  }

  /** Raises `required_version` or refuses the fix. `feature` names what needs the version, as the subject of a sentence. */
  requireVersion(module: Module, version: string, feature: string): void {
    const requirement = requireVersion(this.project, module, version, feature);
    if (requirement.ok) this.edit(requirement.edits).note(...requirement.notes);
    else this.refuseWith(requirement.refusal);
  }
}
