// `tags { … }`, which is `tags = { … }` if the provider's schema says so, or probably is where there is none.
import { locate } from "../../../../lib/core/source.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { isRepeated, LIKELY_MAP, nameOfItem, nameSpan, schemaPlaceOf } from "../../find/items.ts";
import { mayBeOld, type Site } from "../../find/rule.ts";
import { objectEdits } from "../../fix/edits.ts";
import { toArgument } from "./block-as-argument.ts";

/** The maps that nearly every resource of the big clouds has. */
const COMMON_MAP = /^(?:(?:aws|azurerm)_\w+\.tags|google_\w+\.labels)$/;

/** What a real block of such a name holds: one entry of the map. */
const ENTRY_FIELD = /^(?:key|name|label|values?|items|\w+_(?:key|name|values?))$/;

export function* likelyMap({ file, blocks: all }: FileIndex): Iterable<Site> {
  for (const { node, blocks } of all) {
    const place = node.labels.length === 0 ? schemaPlaceOf(node, blocks) : undefined;
    if (!place) continue;
    const [type] = place;
    const { items } = node.body;
    // A schema's names are in lower case, so any other is a key.
    const hasKey = () => items.some((item) => !/^[a-z\d_]+$/.test(nameOfItem(item)));
    const isEntry = () => !hasKey() && items.some((item) => ENTRY_FIELD.test(nameOfItem(item)));
    const isFlat = () => items.every((item) => item.kind === "attribute");
    const isLikely =
      LIKELY_MAP.test(node.type) && items.length > 0 && isFlat() && !isEntry() && !isRepeated(node, blocks);
    const isSuspect =
      isLikely && (hasKey() || (blocks.length === 1 && COMMON_MAP.test(`${type.replace("data.", "")}.${node.type}`)));
    yield {
      span: nameSpan(node),
      wantsSchemas: isSuspect,
      build(fix, { era, schemas }) {
        const kind = schemas.kindOf(...place);
        // Such blocks are of a version of the provider that the schema is not.
        const isOfOtherVersion = () => !isFlat() || (isEntry() && isRepeated(node, blocks));
        if (kind === "object" || (kind === "map" && !isOfOtherVersion())) {
          fix.isRejected = kind === "map";
          // An object was a block in earlier versions of its provider, which modern code may still use.
          if (kind === "map" || mayBeOld(era)) toArgument(fix.reads(locate(file, node)), file, node, blocks);
        } else if (!kind && (isSuspect || (isLikely && mayBeOld(era)))) {
          const message = `\`${node.type}\` is written as a block, but is probably a map.`;
          fix.suggest("block-or-argument", message, objectEdits(file, node));
        }
      },
    };
  }
}
