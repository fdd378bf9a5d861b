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

  /** Takes a step that may turn out not to apply. Its refusal counts in any case, and the rest only if it has a result. */
  attempt<Result>(step: (fix: TerraformFix<Code>) => Result | undefined): Result | undefined {
    const trial = new TerraformFix<Code>(this.project, this.at);
    const result = step(trial);
    if (trial.refusal || result === undefined) return this.refuseWith(trial.refusal);
    this.include(trial);
    return result;
  }
}

/** What a shared operation takes: the fix of any transform that has a reason for each of its codes. */
export interface FixWithCodes<Code extends string> extends Omit<TerraformFix<string>, "refuse"> {
  refuse: (...args: Parameters<TerraformFix<Code>["refuse"]>) => undefined;
}
