// An argument that is set more than once keeps the value that 0.11 used.
import { removeItems } from "../../../../lib/hcl/edit/removal.ts";
import { duplicatesIn } from "../../find/duplicates.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { nameSpan } from "../../find/items.ts";
import { rejected } from "../../find/rule.ts";

export function* duplicateArgument(index: FileIndex) {
  const { file } = index;
  for (const { second, count, isFirstUsed, areEqual, unused, conflict } of duplicatesIn(index)) {
    yield rejected(nameSpan(second), (fix) => {
      const lead = `\`${second.name}\` is set ${count} times`;
      if (conflict) return fix.refuse("repeated-definition", `${lead}, ${conflict}.`);
      if (!areEqual) fix.note(`The values differ. The ${isFirstUsed ? "first" : "last"} stays, which 0.11 used.`);
      fix.rewrite("duplicate-argument", `${lead}.`, removeItems(file, unused));
    });
  }
}
