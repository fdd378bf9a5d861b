// `"\x41"`, `"\a"` and the other escapes that 1.x dropped.
import { replace, textOf } from "../../../../lib/core/source.ts";
import { escapeQuoted } from "../../../../lib/hcl/edit/layout.ts";
import { decodeOldEscape } from "../../../../lib/hcl/syntax/template-parser.ts";
import { type FileIndex, formsOf } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

export function* oldEscape({ file }: FileIndex) {
  for (const form of formsOf(file, "old-escape")) {
    const char = decodeOldEscape(textOf(file, form).slice(1));
    // Written as itself, one of these could join its neighbours in a `${`.
    const text = /[$%{]/.test(char) ? `\\u00${char.charCodeAt(0).toString(16)}` : escapeQuoted(char);
    const message = `\`${textOf(file, form)}\` is no longer an escape sequence.`;
    yield rejected(form, (fix) => fix.rewrite("legacy-string", message, replace(file, form, text)));
  }
}
