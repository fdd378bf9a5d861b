// `"$${on ? "a" : "b"}"`, which was one string to 0.11.
import { insert } from "../../../../lib/core/source.ts";
import { type FileIndex, formsOf } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

export function* bareQuote({ file }: FileIndex) {
  const message = "A quote inside `$${ }` ends the string, unless it has a backslash.";
  const forms = formsOf(file, "bare-quote");
  // With only some of them mended, the file might parse as something else.
  const edits = forms.map(({ start }) => insert(file, start, "\\"));
  for (const form of forms.slice(0, 1)) yield rejected(form, (fix) => fix.rewrite("legacy-string", message, edits));
}
