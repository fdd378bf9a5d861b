import type { Reason } from "../../lib/core/reasons.ts";

export const reasons = {
  "count-to-length": {
    why: "The variable is meant to be the length of a list, every call keeps the two in step, and a plan from nothing knows the length.",
    help: "",
  },
  "count-unread": {
    why: "The variable is meant to be the length of a list and calls pass it, but the module never reads it. It is removed, whatever its value.",
    help: "",
  },
  "outside-callers": {
    why: "The module is a root module, is published, or is set up by something that cannot be rewritten. Callers that the tree does not show would stop working without the variable.",
    help: "Run with `--unsafe` to make the variable an optional override that falls back to the length of the list.",
  },
  "count-mismatch": {
    why: "A call gives a count that is not the length of its list. Too small a count ignores entries in silence, so this is often a live bug.",
    help: "Set the count to the length of the list, or shorten the list. Review that plan, apply it and run again.",
  },
  "count-unproved": {
    why: "The count and the list of a call come from different places, such as two root variables, so they may disagree. Defaults of root variables and tfvars files prove nothing.",
    help: "If they always agree, pass `length(...)` of the list as the count and run again.",
  },
  "count-unnamed": {
    why: "The count is the length of an indexed list in every call, but no name, description or check says that one is the length of the other.",
    help: 'If it is, describe the variable as "Length of LIST" and run again.',
  },
  "count-not-understood": {
    why: "The count or the list depends on a function, an argument, a type or a kind of block that the proof does not cover, such as a provider's function or syntax of a later Terraform. Or the count is read by `init`, which may not have the list.",
    help: "If a call computes the list that way, put it in a local and pass `length(...)` of that local as the count. Otherwise replace the variable by hand.",
  },
  "length-unknown": {
    why: "A plan from nothing may not know the length of the list: it is a computed attribute, or went through a function such as `compact`, `distinct`, `split` or `toset` with unknown values. A plan on existing state would not show the failure.",
    help: "Keep the count, or pass the list as `[a, b]` or as a splat of counted resources and run again.",
  },
  "list-in-brackets": {
    why: "A call wraps a list in brackets. Terraform 0.11 flattened that, and later versions see one entry.",
    help: "Remove the brackets, or join the lists with `concat`, and run again.",
  },
  "length-cycle": {
    why: "The list depends on something that uses the count, so taking its length would close a dependency cycle.",
    help: "Keep the count, or move what the list is built from into a module of its own.",
  },
  "count-orders": {
    why: "The count is computed from a resource that the list does not depend on. Without it Terraform would stop waiting for that resource.",
    help: "Pass `length(...)` of the list itself, add `depends_on` if the order matters, and run again.",
  },
  "length-sensitive": {
    why: "The length of a sensitive list is sensitive. The count reaches an argument or an output, where a change of sensitivity plans an update or fails.",
    help: "Mark the elements as sensitive instead of the whole list, or keep the count.",
  },
  "list-ephemeral": {
    why: "The length of an ephemeral list is ephemeral, which `count` does not accept.",
    help: "Keep the count.",
  },
  "count-type-varies": {
    why: 'The variable has no type and reaches a place where the string "2" is not the number 2, and the calls do not all pass the same type.',
    help: "Give the variable `type = number`, review that plan and run again.",
  },
  "count-passed-on": {
    why: "The module uses the count, and also passes it on to another whose own count has to stay.",
    help: "Settle the finding in the inner module and run again.",
  },
  "count-uneditable": {
    why: "The rewrite would have to edit a call to a module outside the tree, a file that other modules share through a symbolic link, or a validation in JSON syntax.",
    help: "Replace the variable by hand.",
  },
  "too-many-instances": {
    why: "The modules call each other in a circle, or make more than 100,000 module instances, so not every call can be checked.",
    help: "Replace the variable by hand.",
  },
} as const satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;
