import type { Reason } from "../../lib/core/reasons.ts";
import { IN_CHECK_BLOCK } from "../../lib/terraform/refactor/reasons.ts";
import { reasons as shared } from "../../lib/terraform/templates/reasons.ts";

export const reasons = {
  ...shared,
  "managed-resource": {
    why: "A `template_file`, `template_cloudinit_config` or `template_dir` resource is in the state as a managed object, so removing it plans a destroy.",
    help: "Run again with `--also template-resource`, which rewrites it and has Terraform forget the object.",
  },
  ...IN_CHECK_BLOCK,
} satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;
