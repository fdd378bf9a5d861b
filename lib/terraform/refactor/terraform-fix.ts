import { FixBuilder } from "../../core/fix-builder.ts";
import type { Edit, Location } from "../../core/source.ts";
import type { Finding } from "../../core/transform.ts";
import { isBelow } from "../constraints.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { requireVersion, type VersionRequirement } from "../versions.ts";
import { functionFloors } from "./function-floors.ts";
import { whyOffLimits } from "./off-limits.ts";
import { joinSettings } from "./settings.ts";

/** A fix to a configuration, which may need a newer Terraform than the module admits. */
export class TerraformFix<Code extends string> extends FixBuilder<Code> {
  /** The highest for each module. Its edits are added with the finding, when no higher one can follow. */
  readonly #floors = new Map<Module, VersionRequirement & { ok: true; version: string }>();
  readonly #settings = new Map<Module, readonly Edit[]>();
  #isSettled = false;

  constructor(
    readonly project: Project,
    at: Location,
  ) {
    super(at);
  }

  /**
   * Raises `required_version` or refuses the fix. `feature` names what needs the version, as the subject of a sentence.
   * The functions that the edits call are seen to without this.
   */
  requireVersion(module: Module, version: string, feature: string): void {
    const requirement = requireVersion(this.project, module, version, feature);
    if (requirement.ok) this.#raise(module, { ...requirement, version });
    else this.refuseWith(requirement.refusal);
  }

  /** For a module whose version the fix requires. They may share a place with the new `required_version`. */
  editSettings(module: Module, edits: readonly Edit[]): void {
    this.#settings.set(module, [...(this.#settings.get(module) ?? []), ...edits]);
  }

  #raise(module: Module, floor: VersionRequirement & { ok: true; version: string }): void {
    if (isBelow(this.#floors.get(module)?.version ?? "0", floor.version)) this.#floors.set(module, floor);
  }

  override include<Other extends string>(other: FixBuilder<Other>): this {
    if (#floors in other) for (const [module, floor] of other.#floors) this.#raise(module, floor);
    if (#settings in other) for (const [module, edits] of other.#settings) this.editSettings(module, edits);
    return super.include(other);
  }

  override finding(...words: Parameters<FixBuilder<Code>["finding"]>): Finding<Code> {
    if (!this.#isSettled && !this.refusal) this.#settle();
    return super.finding(...words);
  }

  #settle(): void {
    this.#isSettled = true;
    for (const { module, version, name } of this.edits.flatMap((edit) => functionFloors(this.project, edit)))
      this.requireVersion(module, version, `The rewrite calls ${name}(), which`);
    for (const [module, { edits, notes }] of this.#floors) {
      const settings = this.#settings.get(module);
      this.edit(settings ? joinSettings([...edits, ...settings]) : edits).note(...notes);
    }
    for (const edit of this.edits) this.refuseWith(whyOffLimits(this.project, edit));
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
