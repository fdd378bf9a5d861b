import type { Reason } from "../../core/reasons.ts";

export const TEMPLATE_DIR_RECIPE =
  'Replace it with a `local_file` for each of `fileset(source_dir, "**")`, with `templatefile` as its content and the source\'s mode as its `file_permission`. Add a `removed` block with `lifecycle { destroy = false }`, or the apply deletes the directory. The plan creates each file once.';

export const reasons = {
  "to-templatefile": {
    why: "The template is a file, so the block becomes a local that calls `templatefile`.",
    help: "",
  },
  "to-string": {
    why: "The template is written in the block, so it becomes a string with the values in place.",
    help: "",
  },
  "to-templatestring": {
    why: "The template's text is only known when Terraform runs, so the block becomes a local that calls `templatestring`.",
    help: "",
  },
  "to-cloudinit": {
    why: "`template_cloudinit_config` becomes `cloudinit_config`, which renders the same bytes.",
    help: "",
  },
  "provider-removed": {
    why: "Nothing uses the template provider any more, so a declaration or a lock file entry goes.",
    help: "",
  },
  "provider-needed": {
    why: "Something still uses the template provider, so its declaration or lock file entry stays.",
    help: "Deal with what is listed, then run again.",
  },
  "collection-as-text": {
    why: "A list or a map is passed where the template prints a string. That fails today and would fail afterwards.",
    help: 'Pass what was meant, such as `join(",", list)` or `list[0]`, and run again.',
  },
  "broken-template": {
    why: "The template does not parse, or an inline one prints a name that `vars` lacks or has `${name}` for `$${name}`. It fails today too.",
    help: "Mend the template and run again. Text that is not meant for Terraform is written `$${` and `%%{`.",
  },
  "self-reference": {
    why: "The block refers to itself, which Terraform rejects.",
    help: "Take the reference out and run again.",
  },
  "template-needs-edit": {
    why: "The template has to be edited to keep its meaning, but something else reads the same text and would see the change.",
    help: "Give the block a copy of the template in a file of its own, and run again.",
  },
  "set-order": {
    why: "The provider went through a set in hash order, and Terraform sorts it, so the text would change with no error.",
    help: "Use a list, or `sort(...)`, in the template. Apply that change on its own, then run again.",
  },
  "changed-function": {
    why: "The template calls a function that Terraform has dropped or changed, and the arguments do not rule the difference out.",
    help: "Work the value out in the configuration and pass it through `vars`, then run again.",
  },
  "impure-function": {
    why: "The provider evaluated `timestamp`, `uuid` and `bcrypt` while planning. In a function call they are unknown until apply, so every plan would show a change.",
    help: "Pass the value through `vars`, from `plantimestamp()` or a `time_static` or `random_uuid` resource, then run again.",
  },
  "nested-templatefile": {
    why: "The provider let a template call `templatefile`, and Terraform does not.",
    help: "Render the inner template in the configuration and pass the result through `vars`, then run again.",
  },
  "late-file": {
    why: "The template reads a file, and the block waits for a resource that may create it. A local would read it too early in a fresh checkout.",
    help: "Pass the content through `vars`, from the resource that makes the file, then run again.",
  },
  "old-provider": {
    why: "The provider is held below 2.0, whose template language differs: `$$` gave `$`, `%{` was text, 5/2 gave 2 and true gave 1.",
    help: "Bring the template in line with version 2 of the provider and lift the pin, then run again.",
  },
  "sensitive-path": {
    why: "The template's path is sensitive, which makes `templatefile` crash some versions of Terraform.",
    help: "Wrap the sensitive part of the path in `nonsensitive()` and run again.",
  },
  "count-too-large": {
    why: "The loop that replaces `count` runs over `range`, which stops at 1024.",
    help: "Use `for_each` over the collection that is being counted, then run again.",
  },
  "custom-condition": {
    why: "The block has a precondition, a postcondition or OpenTofu's `enabled`. A local cannot hold one, and no plan would show that it was lost.",
    help: "Move the condition to a resource or an output that uses the text, or write `enabled` as a `count`, then run again.",
  },
  "ordering-lost": {
    why: "The block's `depends_on` also orders a module call, a data source or a provider. Moving it there defers reads and can break a plan from nothing.",
    help: "Refer to what it waits for in `vars`, or delete the `depends_on` if it is not needed, then run again.",
  },
  "mocked-in-test": {
    why: "A test overrides the block or mocks its provider, which cannot be done to a local.",
    help: "Take the `override_data`, `override_resource` or `mock_provider` out of the test, then run again.",
  },
  "override-conflict": {
    why: "An override has no base block, or a `.tofu` twin repeats the block differently, so one set of locals cannot stand for both.",
    help: "Merge the blocks into one and run again.",
  },
  "shared-file": {
    why: "Symbolic links share the file between modules, and it would have to be rewritten differently for each.",
    help: "Give the variables that it uses the same types in each module, or replace the link with a copy, then run again.",
  },
  "broken-neighbour": {
    why: "Another file of the module cannot be read and may refer to the block. A fix changes every reference or none.",
    help: "Mend that file and run again.",
  },
  "unknown-argument": {
    why: "The block has something that the provider does not take.",
    help: "Mend the block so that `terraform validate` accepts it, then run again.",
  },
  "cloudinit-object": {
    why: "`cloudinit_config` has a `boundary` and other defaults in its parts, so whatever reads more than `rendered` and `id` would change.",
    help: "Read only `rendered` or `id`, then run again.",
  },
  "cloudinit-version": {
    why: "The rewrite needs hashicorp/cloudinit 2.3.2 or newer, and a requirement in the tree rules that out.",
    help: "Widen that requirement and run again.",
  },
} satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;
