// `"%{code}"`, which was text to 0.11.
import { insert } from "../../../../lib/core/source.ts";
import { type FileIndex, formsOf } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";

export function* plainPercent({ file }: FileIndex) {
  const message = "`%{` starts a directive, unless it is doubled.";
  for (const form of formsOf(file, "plain-percent"))
    yield rejected(form, (fix) => fix.rewrite("legacy-string", message, insert(file, form.start, "%")));
}
