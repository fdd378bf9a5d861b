// What the variants and the quick fuzz let pass. Delete a line of KNOWN_FAULTS when its fault is mended.

/** As `saving: aspect of fixture`. */
const BY_DESIGN = [
  // A heredoc would take the file's CRLF into the value, so a string with line breaks gets `\n` instead.
  /^(?:CRLF|mixed).*: code of legacy-syntax\/strings$/,
  // `map(key, value)` is reported if a comment and a line break part a key from its value.
  /^comments .*: findings of legacy-syntax\/leftovers-in-0.12$/,
  // What stays of a duplicate on a shared line is its comment, so one more line break is needed.
  /^comments between tokens: findings of legacy-syntax\/odd-combinations$/,
  // A value with a comment is not spliced into a template, and the other ways need a newer Terraform.
  /^comments .*: findings of template-file\/inline-strip-markers-and-signs$/,
];

const KNOWN_FAULTS = [
  // The searches of the text do not expect comments, as in `variable /* a */ "b"` or `data./* a */template_file`.
  /^comments between tokens: .* of count-variable\//,
  /^comments inside references: findings of (?:count-variable|template-file)\//,
  // A comment inside an expression that is replaced goes with it, as in `var./* a */n` or `x[/* a */*].rendered`.
  /^comments (?:between tokens|inside references): (?:comments|code) of (?:count-variable|template-file)\//,
  // Comments go with a deleted item next to rewritten code, or a run of comments is split in another place.
  /^comments at line ends: (?:own )?comments of (?:count-variable\/|template-file\/cloudinit-config$)/,
  /^comments between tokens: own comments of template-file\/fixes-that-meet$/,

  // After a line that ends in `%`, a `%{~` strips the line end if it is LF, and not if it is CRLF.
  /^CRLF everywhere: code of template-file\/inline-two-levels$/,
  // `moved` blocks that are added at the end of a file bring a final newline.
  /^no final newline: style of count-variable\//,
  // On input that Terraform rejects: a block that refers to itself, or a label that is no name.
  /^fuzz: A fix of (?:template-file|count-variable) was dropped/,
];

export const isKnown = (label) => [...BY_DESIGN, ...KNOWN_FAULTS].some((pattern) => pattern.test(label));
