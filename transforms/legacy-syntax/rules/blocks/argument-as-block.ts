// `lifecycle = { … }`, which can only be `lifecycle { … }`.
import { replace } from "../../../../lib/core/source.ts";
import { keyOf } from "../../../../lib/hcl/syntax/query.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { nameSpan } from "../../find/items.ts";
import { rejected } from "../../find/rule.ts";

export function* argumentAsBlock({ file, misfits }: FileIndex) {
  for (const { node } of misfits) {
    if (node.kind !== "attribute") continue;
    const { name, nameEnd, value } = node;
    yield rejected(nameSpan(node), (fix) => {
      const message = `\`${name}\` can only be a block, so it takes no \`=\`.`;
      if (value.kind !== "object" || value.items.some((item) => keyOf(item) === undefined))
        return fix.refuse("no-modern-form", message, { help: "Write it as a block." });
      fix.rewrite("legacy-block", message, replace(file, { start: nameEnd, end: value.start }, " "));
      for (const { key, equals } of value.items.filter((item) => file.text[item.equals] === ":"))
        fix.edit(replace(file, { start: equals, end: equals + 1 }, key.end === equals ? " =" : "="));
    });
  }
}
