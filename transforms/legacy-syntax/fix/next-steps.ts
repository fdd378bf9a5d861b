// What is left to do once a configuration of 0.11 has been rewritten.
import { isBelow } from "../../../lib/terraform/constraints.ts";
import { projectOf } from "../../../lib/terraform/project.ts";
import { BASELINE } from "../../../lib/terraform/versions.ts";
import type { Context } from "../find/rule.ts";
import { versionFilesOf } from "../prove/version-files.ts";

const STATE_STEPS = [
  "Terraform 1.x cannot read a state of 0.11. Back up each one, and check that 0.11.14 plans no change with the old code. Then take it through the next three steps; if the new code needs more than 0.12, take the first two with the result of `--only legacy-syntax`.",
  "With Terraform 0.12.31 and providers that run on both it and 0.11, run `terraform init` and `terraform apply`, which should change no resource.",
  "With Terraform 0.13.7 and the same providers, run `terraform state replace-provider registry.terraform.io/-/NAME hashicorp/NAME` for each provider in the state, with its new namespace if it has moved. Then run `terraform init` and `terraform apply`.",
  "With today's Terraform, run `terraform init -upgrade` and `terraform plan`.",
];

const OUTSIDE =
  'Migrate the callers and variable files that are kept outside this tree together with it. To 0.11 a bare `true` or `false` in one was "1" or "0", and a map for a root variable was merged with its default.';

export function nextStepsFor({ project, modules, era }: Context): string[] {
  if (era !== "0.11") return [];
  const start = projectOf(project.workspace.original);
  const raises = modules
    .flatMap(({ directory }) => start.rootsOf(start.module(directory)))
    .flatMap(({ directory }) => versionFilesOf(start.workspace, directory))
    .filter(({ version }) => isBelow(version, BASELINE))
    .map(
      ({ path, version }) =>
        `Raise Terraform ${version} in ${start.workspace.display(path)}: the code now needs ${BASELINE} or later.`,
    );
  return [...STATE_STEPS, ...raises, OUTSIDE];
}
