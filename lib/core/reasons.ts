/** The one text behind `tfshift explain` and the docs. */
export interface Reason {
  readonly why: string;
  /** Empty for a fix that leaves the user nothing to do. */
  readonly help: string;
}

const common = {
  "parse-error": {
    why: "The file does not parse, even with the leniency for Terraform 0.11. Only the fixes that might need it are held back.",
    help: "Mend the syntax at this position and run again.",
  },
  "unreadable-file": {
    why: "The file or its name is not UTF-8 text, or it is larger than the limit or cannot be opened. It is left untouched.",
    help: "Save and name the file in UTF-8, or make it readable, and run again.",
  },
  "old-terraform": {
    why: "The rewrite needs a newer Terraform than the oldest that `required_version` admits.",
    help: "Run again with `--target VERSION` to raise `required_version` to what the rewrite needs.",
  },
  "unknown-construct": {
    why: "The fix would have to edit or replace a type of block, or a setting of a variable, an output or a `lifecycle`, that neither Terraform 1.15 nor OpenTofu 1.11 has.",
    help: "Rewrite the site by hand, or run a newer tfshift.",
  },
  "unit-code": {
    why: "Code that a Terragrunt unit adds to the module depends on the site, and cannot be rewritten with it: it is generated, or it is not certain that the unit runs this module. Or the site is in a unit's own file, and the module that the file joins cannot be read.",
    help: "Move that code into a `.tf` file of the module, or of a unit whose source is a path, and run again.",
  },
  "cannot-move": {
    why: "The rewrite needs a `moved` or `removed` block, but a `moved` or `import` block that is there would contradict it, or the module has no native file of its own to hold it.",
    help: "Delete the older block once every state has applied it, or add a `.tf` file to the module, and run again.",
  },
  ignored: {
    why: "A `tfshift-ignore` comment covers the site, or a `tfshift-ignore-file` comment covers a file that the fix has to edit.",
    help: "Remove the comment to have the site rewritten.",
  },
  "not-writable": {
    why: "The fix has to edit a file that is outside the paths given, matches `--exclude`, is ignored by git, is under `vendor` or is left out of a sparse checkout. A fix is made whole or not at all.",
    help: "Run again with paths that include that file.",
  },
  declined: {
    why: "The answer to this fix in `--interactive` was no.",
    help: "Run again to be asked again, or add a `tfshift-ignore` comment to keep the site for good.",
  },
  "unfinished-write": {
    why: "An earlier run was stopped while it wrote, and left `.tfshift-*` files that record how far it got.",
    help: "Run `tfshift migrate` on the same paths: it rolls the write back or completes it, and then goes on.",
  },
  "invalid-fix": {
    why: "The rewritten file would not parse, or the fix's own edits overlap, so the fix was dropped. This is a bug in the transform.",
    help: "Rewrite the site by hand, and please report it with the code.",
  },
} satisfies Record<string, Reason>;

export type CommonCode = keyof typeof common;

/** The reasons that any transform's finding may carry. */
export const commonReasons: Readonly<Record<string, Reason>> = common;

export function reasonFor(code: string, own: Readonly<Record<string, Reason>> = {}): Reason | undefined {
  return own[code] ?? commonReasons[code];
}
