// The reasons that the shared rewrites give, for each transform that retires a provider.
import type { Reason } from "../../core/reasons.ts";

export const refactorReasons = {
  "provider-removed": {
    why: "Nothing uses the provider any more, so a declaration or a lock file entry goes.",
    help: "",
  },
  "provider-needed": {
    why: "Something still uses the provider, so its declaration or lock file entry stays.",
    help: "Deal with what is listed, then run again.",
  },
  "self-reference": {
    why: "The block refers to itself, which Terraform rejects.",
    help: "Take the reference out and run again.",
  },
  "broken-template": {
    why: "A heredoc or a template does not parse, or an inline template prints a name that `vars` lacks or has `${name}` for `$${name}`. It fails today too.",
    help: "Mend the template and run again. Text that is not meant for Terraform is written `$${` and `%%{`.",
  },
  "count-too-large": {
    why: "The loop that replaces `count` runs over `range`, which stops at 1024.",
    help: "Use `for_each` over the collection that is being counted, then run again.",
  },
  "custom-condition": {
    why: "The block has a precondition, a postcondition or OpenTofu's `enabled`. A local cannot hold one, and no plan would show that it was lost.",
    help: "Move the condition to a resource or an output that uses the value, or write `enabled` as a `count`, then run again.",
  },
  "ordering-lost": {
    why: "The block's `depends_on` also orders a module call, a data source or a provider. Moving it there defers reads and can break a plan from nothing.",
    help: "Refer to what it waits for in `vars` or `inputs`, or delete the `depends_on` if it is not needed, then run again.",
  },
  "mocked-in-test": {
    why: "A test overrides the block, mocks its provider or names it in `plan_options`. That would not carry over to what replaces the block.",
    help: "Take the `override_data`, `override_resource` or `mock_provider` out of the test, then run again.",
  },
  "override-conflict": {
    why: "An override has no base block, or a `.tofu` twin repeats the block differently, so one set of locals cannot stand for both.",
    help: "Merge the blocks into one and run again.",
  },
  "shared-file": {
    why: "Symbolic links share the file between modules, and it would have to be rewritten differently for each.",
    help: "Replace the link with a copy, then run again.",
  },
  "broken-neighbour": {
    why: "Another file of the module cannot be read and may refer to the block. A fix changes every reference or none.",
    help: "Mend that file and run again.",
  },
  "unknown-argument": {
    why: "The block has something that the provider does not take.",
    help: "Mend the block so that `terraform validate` accepts it, then run again.",
  },
} satisfies Record<string, Reason>;

export const IN_CHECK_BLOCK = {
  "in-check-block": {
    why: "The data source is scoped to a `check` block, where a failure only warns. In a local it would be an error.",
    help: "Work the value out in the check's assertion, as with `templatefile`, and delete the block.",
  },
} satisfies Record<string, Reason>;
