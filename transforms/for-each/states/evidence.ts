// The plans and variable files that the user gave, by the directory that they are about.
import { UsageError } from "../../../lib/core/errors.ts";
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import type { Evidence, Workspace } from "../../../lib/core/transform.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { includedUnitsIn, unitsIn } from "../../../lib/terraform/callers/terragrunt.ts";
import { projectOf } from "../../../lib/terraform/project.ts";
import { SavedPlan } from "./saved-plan.ts";
import { givenVariables, type Layer, type Values } from "./variable-files.ts";

export type StateEvidence = { readonly name: string; readonly directory: string } & (
  { readonly plan: SavedPlan } | { readonly layers: readonly Layer[] }
);

export const evidenceOf = memoize((original: Workspace): ReadonlyMap<string, readonly StateEvidence[]> => {
  const project = projectOf(original);
  const modulesFor = ({ directory, path }: Evidence, flag: string) => {
    const units = [...unitsIn(original), ...[...includedUnitsIn(original).values()].flat()];
    const unit = units.find((one) => one.directory === directory);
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
  const given = (original.evidence.get("varFile") ?? []).map((file) => ({
    ...file,
    ...givenVariables(file, modulesFor(file, "--var-file")),
  }));
  const varFiles = [...groupBy(given, ({ directory }) => directory)].flatMap(([directory, files]) =>
    statesAmong(files).map((layers) => ({ name: listOf(layers.map(({ path }) => path)), directory, layers })),
  );
  return groupBy<StateEvidence, string>([...plans, ...varFiles], ({ directory }) => directory);
});

/**
 * Each file is a state. But Terraform layers its `-var-file`, and one that shares no variable with the others, as
 * common.tfvars beside prod.tfvars, may be meant so. Then the moves have to serve that reading too.
 */
function statesAmong<File extends Evidence & Values>(files: readonly File[]): (readonly File[])[] {
  if (files.some(({ isPartial }) => isPartial)) return [files];
  const filled = files.filter(({ values }) => values.size > 0);
  const settings = groupBy(
    filled.flatMap(({ values }) => [...values.keys()]),
    (name) => name,
  );
  const isApart = ({ values }: File) => [...values.keys()].every((name) => settings.get(name)?.length === 1);
  const [common, rivals] = [filled.filter(isApart), filled.filter((file) => !isApart(file))];
  const layered = rivals.length > 0 ? rivals.map((file) => [...common, file]) : [common];
  return [...files.map((file) => [file]), ...layered.filter(({ length }) => length > 1)];
}
