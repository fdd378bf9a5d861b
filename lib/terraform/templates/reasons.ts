import type { Reason } from "../../core/reasons.ts";
import { refactorReasons } from "../refactor/reasons.ts";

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
  "collection-as-text": {
    why: "A list or a map is passed where the template prints a string. That fails today and would fail afterwards.",
    help: 'Pass what was meant, such as `join(",", list)` or `list[0]`, and run again.',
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
  "cloudinit-object": {
    why: "`cloudinit_config` has a `boundary` and other defaults in its parts, so whatever reads more than `rendered` and `id` would change.",
    help: "Read only `rendered` or `id`, then run again.",
  },
  "cloudinit-version": {
    why: "The rewrite needs hashicorp/cloudinit 2.3.2 or newer, and a requirement in the tree rules that out.",
    help: "Widen that requirement and run again.",
  },
  ...refactorReasons,
} satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;
