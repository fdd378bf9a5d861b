export const MOVE_STEP =
  "The moves to terraform_data need Terraform 1.9 or OpenTofu 1.10. Start from a state with nothing pending: the plan then shows only moves, and runs no provisioner.";

export const APPLY_STEP =
  "Each existing state needs the null provider for one more `init` and `apply`, so lock files keep their entry. Once nothing uses the provider, the next `init` takes that out.";

export const IGNORED_KEY_STEP =
  "A trigger that was named in `ignore_changes` as soon as it was added never reached the state, and terraform_data would be replaced for it. If the plan shows that, take the key out of both places for the apply that moves the resource.";
