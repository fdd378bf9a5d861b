// `type = "list"`. Up to 0.14 that meant `list(any)`, so `list(string)` is written only where the code shows strings.
import { replace } from "../../../../lib/core/source.ts";
import { attributeOf, blocksOf, stringValue } from "../../../../lib/hcl/syntax/query.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { outdated } from "../../find/rule.ts";
import { collectionType } from "../../prove/collection-type.ts";

const TYPE = /^(?:(?:list|map|set)\()*(?:string|number|bool|any)\)*$/;

export function* quotedType({ file }: FileIndex) {
  for (const { labels, body } of blocksOf(file.body, "variable")) {
    const [name] = labels;
    const node = attributeOf(body, "type")?.value;
    const quoted = stringValue(node);
    if (!node || !name || quoted === undefined) continue;
    yield outdated(node, (fix, context) => {
      const isListOrMap = quoted === "list" || quoted === "map";
      if (!isListOrMap && !(TYPE.test(quoted) && quoted.split("(").length === quoted.split(")").length)) {
        const help = "Write a type without quotes, such as `string` or `list(string)`.";
        return fix.refuse("no-modern-form", "No version of Terraform knows this type.", { help });
      }
      const text = isListOrMap ? collectionType(quoted, `var.${name.value}`, context) : quoted;
      fix.rewrite("quoted-type", `The type "${quoted}" is now written \`${text}\`.`, replace(file, node, text));
    });
  }
}
