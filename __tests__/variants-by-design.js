// Where a way of saving a fixture rightly changes the result.

/** As `saving: aspect of fixture`. */
const BY_DESIGN = [
  // A heredoc would take the file's CRLF into the value, so a string with line breaks gets `\n` instead.
  /^(?:CRLF|mixed).*: code of legacy-syntax\/strings$/,
  // 0.11 read the line ends of a heredoc as LF, so there they are rewritten.
  /^(?:CRLF|mixed).*: \w+ of legacy-syntax\/(?:heredocs|old-tokens|strings)$/,
  // The moves in a `generate` block are indented as the file is, and there that is text.
  /^tabs: code of for-each\/terragrunt-units$/,
  // A comment of several lines is indented with its entry, if that joins a block.
  /^(?:tabs|comments .*): own comments of template-file\/neighbours-join$/,
  // The lines inside a string are not saved with tabs, and here they come out of it.
  /^tabs: style of template-file\/needless-quotes$/,
  // A key that is added to a map on one line needs a comma.
  /^one-line blocks: code of legacy-syntax\/old-tokens$/,
  // After a line that ends in `%`, the provider's own `%{~` stripped an LF and kept a CRLF.
  /^CRLF everywhere: code of template-file\/inline-two-levels$/,
  // `map(key, value)` is reported if a comment and a line break part a key from its value.
  /^comments .*: findings of legacy-syntax\/leftovers-in-0.12$/,
  // What stays of a duplicate on a shared line is its comment, so one more line break is needed.
  /^comments between tokens: findings of legacy-syntax\/odd-combinations$/,
  // Each line of a block is a finding, and these comments make more lines.
  /^comments of two lines: findings of legacy-syntax\/(?:crlf-and-tabs|odd-combinations|old-tokens|punctuation|schemas)$/,
  // A value with a comment is not spliced into a template, and the other ways need a newer Terraform.
  /^comments .*: findings of template-file\/inline-strip-markers-and-signs$/,
  // A local that held a template stays if it has a comment.
  /^comments .*: code of template-file\/(?:fixes-that-meet|single-interpolation-and-computed-path)$/,
  // The parentheses of a `tomap` that goes stay round a comment.
  /^comments .*: code of null-resource\/untyped-nulls$/,
  // A comment in place of a blank line joins the head of the file to the comment above a variable that goes.
  /^comments at line ends: own comments of count-variable\/prose-about-the-count$/,
  // The comments inside a deleted item go with it, also where a moved validation or a new provider takes its place.
  /^comments .*: comments of count-variable\/validations-mention-count$/,
  /^comments at line ends: comments of template-file\/cloudinit-config$/,
  /^comments at line ends: comments of template-resource\/(?:forgotten|same-names-and-moves)$/,
];

export const isByDesign = (label) => BY_DESIGN.some((pattern) => pattern.test(label));
