// `{ m4.2xlarge = 1 }`, whose key is not even an expression.
import { type FileIndex, formsOf } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";
import { quoteKey } from "../../fix/edits.ts";

export function* invalidKey({ file }: FileIndex) {
  for (const form of formsOf(file, "invalid-key")) yield rejected(form, (fix) => quoteKey(fix, file, form));
}
