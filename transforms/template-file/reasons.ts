import type { Reason } from "../../lib/core/reasons.ts";
import { reasons as shared } from "../../lib/terraform/templates/reasons.ts";

export const reasons = {
  ...shared,
  "managed-resource": {
    why: "A `template_file`, `template_cloudinit_config` or `template_dir` resource is in the state as a managed object, so removing it plans a destroy.",
    help: "Run again with `--also template-resource`, which rewrites it and has Terraform forget the object.",
  },
  "in-check-block": {
    why: "The data source is scoped to a `check` block, where a failure only warns. In a local it would be an error.",
    help: "Call `templatefile` in the check's assertion and delete the block.",
  },
} satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;
