// The plans and variable files that the user gave, by the directory that they are about.
import { UsageError } from "../../../lib/core/errors.ts";
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import type { Evidence, Workspace } from "../../../lib/core/transform.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { unitsIn } from "../../../lib/terraform/callers/terragrunt.ts";
import { projectOf } from "../../../lib/terraform/project.ts";
import { SavedPlan } from "./saved-plan.ts";
import { givenVariables, type Layer } from "./variable-files.ts";

export type StateEvidence = { readonly name: string; readonly directory: string } & (
  { readonly plan: SavedPlan } | { readonly layers: readonly Layer[] }
);

export const evidenceOf = memoize((original: Workspace): ReadonlyMap<string, readonly StateEvidence[]> => {
  const project = projectOf(original);
  const modulesFor = ({ directory, path }: Evidence, flag: string) => {
    const unit = unitsIn(original).find((one) => one.directory === directory);
    if (unit || project.directories.has(directory))
      return (unit?.modules ?? [directory]).map((module) => project.module(module));
    throw new UsageError(
      `${flag} ${path} is taken to be about ${original.display(directory)}, which is no module or Terragrunt unit of the paths given. Name the root as in ${flag} DIR=${path}.`,
    );
  };
  const plans = (original.evidence.get("plan") ?? []).map((file) => {
    const plan = new SavedPlan(file);
    modulesFor(file, "--plan");
    return { name: file.path, directory: file.directory, plan };
  });
  const states = groupBy(original.evidence.get("varFile") ?? [], (file) => (file.isPartial ? file.directory : file));
  const varFiles = Array.from(states.values(), (files) => ({
    name: listOf(files.map(({ path }) => path)),
    directory: files[0]?.directory ?? ".",
    layers: files.map((file) => givenVariables(file, modulesFor(file, "--var-file"))),
  }));
  return groupBy<StateEvidence, string>([...plans, ...varFiles], ({ directory }) => directory);
});
