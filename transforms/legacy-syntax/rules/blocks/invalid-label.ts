// Labels that 1.x does not allow.
import { blocksOf } from "../../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../../lib/hcl/syntax/scanner.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";
import { refuseName } from "../../fix/edits.ts";

const RESERVED_VARIABLES = new Set(
  "source version provider providers count for_each lifecycle depends_on locals".split(" "),
);
const NAMED_BLOCKS = new Set(["resource", "data", "module", "variable", "output"]);

export function* invalidLabel({ file }: FileIndex) {
  for (const { type, labels } of blocksOf(file.body)) {
    const label = labels.at(-1);
    if (!label || !NAMED_BLOCKS.has(type)) continue;
    if (!isName(label.value)) yield rejected(label, (fix) => refuseName(fix, label.value));
    if (type !== "variable" || !RESERVED_VARIABLES.has(label.value)) continue;
    const message = `The variable name \`${label.value}\` is reserved since 0.12.`;
    const help = "Rename the variable, here and in every caller.";
    yield rejected(label, (fix) => fix.refuse("no-modern-form", message, { help }));
  }
}
