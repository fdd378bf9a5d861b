import type { Reason } from "../../lib/core/reasons.ts";
import { IN_CHECK_BLOCK, refactorReasons } from "../../lib/terraform/refactor/reasons.ts";
import type { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";

export const reasons = {
  "to-terraform-data": {
    why: "`terraform_data` is built in and does what `null_resource` did. A `moved` block keeps the object, so no provisioner runs.",
    help: "Apply once where the null provider can be installed.",
  },
  "to-local": {
    why: "`null_data_source` only passed its inputs on, so it becomes a local that holds them as a map of strings.",
    help: "",
  },
  "sensitive-trigger": {
    why: "The move loses the mark of a sensitive trigger, even of a hash of one. That plans an update, which replaces whatever names the resource in `replace_triggered_by`.",
    help: "If plans may show the value, as with a hash, wrap it in `nonsensitive()`, apply and run again. Or move the resource by hand and accept one update, which runs no provisioner.",
  },
  "unstored-trigger": {
    why: "Before 3.2 the provider left a null trigger out of the state, and stored empty triggers as null. `terraform_data` keeps both, so it would be replaced.",
    help: "Move it by hand. In `triggers_replace`, leave out what is null and write `null` where nothing is left. Check that the plan shows only the move.",
  },
  "whole-resource": {
    why: "Something reads the whole object, or an attribute that its replacement does not have.",
    help: "Read only `id`, `triggers`, `inputs` or `outputs`, then run again. To wait for the block, use `depends_on`.",
  },
  "numeric-id": {
    why: "The id of a `null_resource` is a number, and that of a new `terraform_data` is a UUID.",
    help: "Take the number from a `random_integer`, then run again.",
  },
  "trigger-key": {
    why: 'A `lifecycle` block names one trigger. `terraform_data` takes only `triggers_replace.key` there, for a key that it has, and `null_resource` took only `triggers["key"]`.',
    help: 'Write `triggers["key"]` with a plain name that is written out in `triggers`, or name all of `triggers`. Then run again.',
  },
  "other-provider": {
    why: "Terraform moves a `null_resource` only from hashicorp/null, and only to its own `terraform` provider.",
    help: "Switch to hashicorp/null with `terraform state replace-provider`, or give the other provider another local name. Then run again.",
  },
  "sensitive-inputs": {
    why: "`outputs` loses the sensitive marks that `inputs` keeps. One local cannot do both, and marks are taken off only values that are written out.",
    help: "Write the inputs out as an object and read only `outputs`, then run again.",
  },
  "read-barrier": {
    why: "The data source waits for a resource, and its results are unknown until then. With a local, a data source, a provider or a module that reads them could start sooner.",
    help: "Have the reader refer to the resource itself, or give it a `depends_on`. Then read `inputs` in place of `outputs` and run again.",
  },
  ...IN_CHECK_BLOCK,
  ...refactorReasons,
} as const satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;

export type NullFix = TerraformFix<Code>;
