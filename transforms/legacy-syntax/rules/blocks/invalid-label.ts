// Labels that 1.x does not allow.
import { blocksOf } from "../../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../../lib/hcl/syntax/scanner.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { rejected } from "../../find/rule.ts";
import { refuseName } from "../../fix/edits.ts";

const NAMED_BLOCKS = new Set(["resource", "data", "module", "variable", "output"]);

export function* invalidLabel({ file }: FileIndex) {
  for (const { type, labels } of blocksOf(file.body)) {
    const label = labels.at(-1);
    if (!label || !NAMED_BLOCKS.has(type)) continue;
    if (!isName(label.value)) yield rejected(label, (fix) => refuseName(fix, label.value));
  }
}
