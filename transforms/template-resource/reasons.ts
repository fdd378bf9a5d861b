import type { Reason } from "../../lib/core/reasons.ts";
import { reasons as shared, TEMPLATE_DIR_RECIPE } from "../../lib/terraform/templates/reasons.ts";

export const reasons = {
  "template-dir": {
    why: "No rewrite of `template_dir` plans clean: `local_file` plans a create for each file, and nothing gives the same `id`.",
    help: TEMPLATE_DIR_RECIPE,
  },
  "has-provisioner": {
    why: "The resource runs a provisioner when its text changes, which a local or a data source cannot.",
    help: "Move the provisioner to a `terraform_data` that has the text in `triggers_replace`, then run again. It runs once when that is created.",
  },
  "lifecycle-setting": {
    why: "A `lifecycle` setting would be lost. With `ignore_changes` the state may hold another text than the code renders; `prevent_destroy` and `replace_triggered_by` need an object; and `create_before_destroy` also holds for what the resource depends on.",
    help: "Take the setting out, or move it to the resources that it is meant for. Check that the plan shows no change, then run again.",
  },
  "triggers-replacement": {
    why: "A `replace_triggered_by` names the resource, and takes nothing but managed resources.",
    help: "Put the text in the `input` of a `terraform_data`, apply, and name that in `replace_triggered_by`. Then run again.",
  },
  "deferred-read": {
    why: "A data source waits for the module through `depends_on`. Forgetting an object counts as a pending change, so the data source would be read during that apply, and what uses it would plan a change.",
    help: "Run again with `--unsafe`, and take the objects out of each state with `terraform state rm` before the next plan.",
  },
  ...shared,
} satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;
