import type { Reason } from "../../lib/core/reasons.ts";

const fixed = (why: string): Reason => ({ why, help: "" });

export const reasons = {
  "legacy-punctuation": fixed("A comma, an equals sign or a line break was missing, or stood where 1.x allows none."),
  "legacy-string": fixed("A string or a heredoc held something that 1.x cannot read. Its value is the same as before."),
  "legacy-name": fixed("A name had quotes that 1.x rejects, or a key with dots in it had none."),
  "legacy-block": fixed("A block that can only be an argument, or the reverse. 0.11 did not tell the two apart."),
  "quoted-type": fixed("A variable's type was in quotes."),
  "quoted-reference": fixed("A reference or a keyword was in quotes."),
  "bare-source": fixed("The path of a local module did not start with `./`."),
  "list-or-map-call": fixed("`list()` and `map()`, which Terraform 0.15 removed, become `tolist()` and `tomap()`."),
  "duplicate-argument": fixed("An argument was set more than once. The value that 0.11 used stays."),
  "missing-step": fixed(
    "A reference lacked the index of a counted resource or the `.outputs` of a remote state, or had an index too many.",
  ),
  "wrapped-list": fixed("A list stood in brackets. 0.11 flattened it, and later versions make a list of lists."),
  "legacy-number": fixed("A number was hexadecimal, or had no digit before its point."),
  "list-or-value": fixed("A single value stood where the provider wants a list, or a list where it wants one value."),
  "reserved-name": fixed("A variable had a name that 0.12 reserved. It is renamed, in its callers too."),
  "kept-meaning": fixed(
    "Later versions give the code another value than 0.11 did, or none. It now gives that of 0.11.",
  ),
  "todo-added": fixed("A `tfshift-todo` comment was written at a site that needs a look. The site is reported too."),
  "version-stated": fixed(
    "Other fixes removed all that showed code to be newer than 0.11, where it meant something else.",
  ),
  "block-or-argument": {
    why: "The block looks like a map, which 1.x wants as an argument. The provider has no schema here that would tell.",
    help: "Pass the provider's schema with `--schema`, or put `=` before the brace if `terraform validate` calls the block unsupported. `--unsafe` does so.",
  },
  "maybe-wrapped-list": {
    why: "0.11 flattened a list in brackets and later versions do not. The code does not show that the value is a list, or that the module still runs on 0.11.",
    help: "If the value is a list and a flat list is wanted, remove the brackets or put `flatten()` round them.",
  },
  "source-or-registry": {
    why: "The source is both a directory in the tree and a valid registry address, which is how 1.x reads it.",
    help: "If the directory is meant, put `./` before the path. `--unsafe` does so.",
  },
  "repeated-definition": {
    why: "A name is set more than once, and no one value won in 0.11: it joined lists and maps, read repeated objects as blocks and rejected repeated locals and the expressions of 0.12.",
    help: "Merge the values into one argument, or write blocks if the provider expects blocks.",
  },
  "changed-meaning": {
    why: "The code may have had another value in 0.11, and the tree does not show the types, or the version, that decide it.",
    help: "Compare the value with that of 0.11, mend the code if need be, and delete the `tfshift-todo` comment.",
  },
  "set-index": {
    why: "The code takes an element of a set by its place. 0.11 ordered a set by hashes, and `tolist` sorts it.",
    help: "If any element will do, or there is only one, put `tolist()` round the set. `--unsafe` does so.",
  },
  "missing-host": {
    why: "Since 0.12 a `connection` has to name its host, and only the author knows which address can be reached.",
    help: "Give the `connection` block a `host`, such as `self.public_ip`.",
  },
  "destroy-time-reference": {
    why: "A destroy provisioner and its connection may read only `self`, `count.index` and `each.key`. Moving the value into the resource would update or replace it.",
    help: "Keep the value in an attribute of the resource, such as `triggers`, and read it from `self`. Read the plan: the resource may be replaced.",
  },
  "missing-source": {
    why: "Since 0.13, each module has to give the `source` of a provider that is not in the `hashicorp` namespace.",
    help: 'Add `NAME = { source = "NAMESPACE/NAME" }` to `required_providers`, with the address that the registry shows.',
  },
  "no-modern-form": {
    why: "Terraform 1.x rejects this, and no rewrite is sure to mean the same.",
    help: "Rewrite it by hand as the finding says.",
  },
} satisfies Record<string, Reason>;

export type Code = keyof typeof reasons;
