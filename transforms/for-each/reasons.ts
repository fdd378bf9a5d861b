import type { Reason } from "../../lib/core/reasons.ts";
import type { TerraformFix } from "../../lib/terraform/refactor/terraform-fix.ts";

export const reasons = {
  "count-to-for-each": {
    why: "The block has an instance for each entry of a list, and in every state the entries give fixed, distinct keys. It now uses `for_each`, and moves keep its state.",
    help: "Apply the moves before you change the list. They are planned with nothing to add, change or destroy.",
  },
  "keys-unseen": {
    why: "The keys depend on a root variable or a data source, so the code does not show them. A default or a tfvars file does not say what a state was applied with.",
    help: "Pass `--plan DIR=FILE` or `--var-file DIR=FILE` for each state of the root, or `--no-outside-vars` if it runs on its defaults and the files that Terraform loads by itself.",
  },
  "keys-computed": {
    why: "The keys depend on the workspace, or on a function or a construct that tfshift does not work out. No evidence holds the entries of such a list.",
    help: "Write the entries out, or pass them in as a root variable, and run again.",
  },
  "keys-unknown": {
    why: "A plan from nothing may not know the keys, as with attributes of resources. `for_each` would work on today's state and fail in a new one.",
    help: "Make the list a map with written keys, or give each entry a written `name`, and run again.",
  },
  "keys-sensitive": {
    why: "The list, a key or the switch is sensitive or ephemeral, or may be. `for_each` does not take that, and moves would publish the keys.",
    help: "Keep the count, or mark only the attributes that are secret and run again.",
  },
  "keys-unfit": {
    why: "An entry is repeated or null, no attribute tells the entries apart, or the list is always empty, so that nothing shows what would.",
    help: "Give each entry a distinct `name` and run again, or keep the count.",
  },
  "keys-clash": {
    why: "Two states of one root have different keys at one index, or one key at different indices. No set of `moved` blocks serves both.",
    help: "Run again with `--moves commands`, and run the printed commands in each state.",
  },
  "keys-outside": {
    why: "The module is published, or has a caller whose values cannot be seen. That caller would get no moves, and lose every instance.",
    help: "If the tree holds every caller, run again with `--no-outside-callers`.",
  },
  "plan-pending": {
    why: "A saved plan shows other entries at these indices than the list has, as when the list was edited and not yet applied.",
    help: "Apply or undo that edit, save a new plan and run again.",
  },
  "needs-count": {
    why: "Something needs the index or cannot be rewritten, such as a destroy provisioner, `replace_triggered_by`, an override or JSON syntax. Blocks that share the list or follow it by index stay with it.",
    help: "Remove what the message names and run again, or convert the blocks by hand.",
  },
} as const satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;

export type ForEachFix = TerraformFix<Code>;
