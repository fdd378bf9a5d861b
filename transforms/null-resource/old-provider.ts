// Before 3.2 the provider left a null trigger out of the state, and stored no triggers as null. terraform_data keeps both.
import { memoizePair } from "../../lib/core/memo.ts";
import { locate } from "../../lib/core/source.ts";
import { isNull } from "../../lib/hcl/syntax/query.ts";
import { reaches } from "../../lib/terraform/constraints.ts";
import { nullSource } from "../../lib/terraform/flow/kinds.ts";
import { tracer } from "../../lib/terraform/flow/trace.ts";
import { alternativesOf, ANY, type FlowValue, inputsOf, partOf, targetOf } from "../../lib/terraform/flow/value.ts";
import type { Module } from "../../lib/terraform/module.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { constraintsOn, lockedVersions } from "../../lib/terraform/providers.ts";
import { constraintOf, hasOptionalParts } from "../../lib/terraform/type-constraints.ts";
import type { NullFix } from "./reasons.ts";
import type { Strings } from "./strings.ts";

export function refuseIfStoredOtherwise(fix: NullFix, address: string, triggers: FlowValue, strings: Strings): void {
  const { project } = fix;
  const pin = isNull(triggers.node) ? undefined : oldPinOf(project, triggers.module);
  if (!pin) return;
  const isFilled = strings.hasEntry(triggers);
  if (isFilled && !writtenNull(project, partOf(triggers, triggers.node, [ANY]))) return;
  const related = [{ at: locate(pin.file, pin.node), message: "The version is held here." }];
  const doubt = isFilled ? `a trigger of ${address} may be null` : `the triggers of ${address} may be empty`;
  fix.refuse("unstored-trigger", `The null provider is held below 3.2, and ${doubt}.`, { related });
}

const oldPinOf = memoizePair((project: Project, module: Module) =>
  project
    .withCallers(module)
    .flatMap((one) => [...constraintsOn(one, "null"), ...lockedVersions(project.workspace, one.directory, "null")])
    .find(({ text }) => !reaches(text, "3.2")),
);

/** A null that the tree shows, such as the default of a variable. */
const writtenNull = tracer((project, value) => {
  const { node } = value;
  if (nullSource(project, value) === undefined) return [];
  if (isNull(node) || (node.kind === "call" && node.name === "one")) return "null";
  const target = targetOf(value);
  if (target?.address.startsWith("var.") && hasOptionalParts(constraintOf(target.definition))) return target.address;
  return alternativesOf(project, value) ?? inputsOf(project, value);
});
