// What a variable file of 0.11 could hold beside values.
import { blocksOf } from "../../../../lib/hcl/syntax/query.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { nameSpan, terragruntItemOf } from "../../find/items.ts";
import { rejected } from "../../find/rule.ts";

export function* variableFileBlock({ file }: FileIndex) {
  for (const block of blocksOf(file.body).filter(({ labels }) => labels.length > 0)) {
    const help = 'Write `a "b" { … }` as `a = { b = { … } }`.';
    yield rejected(nameSpan(block), (fix) =>
      fix.refuse("no-modern-form", "A variable file cannot hold a block.", { help }),
    );
  }
}

export function* oldTerragrunt({ file }: FileIndex) {
  const item = terragruntItemOf(file);
  const message = "Terragrunt no longer reads its settings from a variable file, so this file is left as it is.";
  const help = "Move the settings to terragrunt.hcl, and the other values to its `inputs`.";
  if (item) yield rejected(nameSpan(item), (fix) => fix.refuse("no-modern-form", message, { help }));
}
