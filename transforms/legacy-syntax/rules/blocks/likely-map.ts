// `tags { … }`, which is probably `tags = { … }`. Only the provider's schema can tell.
import type { FileIndex } from "../../find/file-index.ts";
import { isRepeated, nameOfItem, nameSpan } from "../../find/items.ts";
import { suspected } from "../../find/rule.ts";
import { objectEdits } from "../../fix/edits.ts";

/** Names that providers mostly, but not always, give to a map. */
const LIKELY_MAP = /^(?:(?:\w+_)?tags|labels|annotations|variables|dimensions|parameters|app_settings)$/;

/** The maps that nearly every resource of the big clouds has. */
const COMMON_MAP = /^(?:(?:aws|azurerm)_\w+\.tags|google_\w+\.labels)$/;

/** What a real block of such a name holds: one entry of the map. */
const ENTRY_FIELD = /^(?:key|name|label|values?|items|\w+_(?:key|name|values?))$/;

export function* likelyMap({ file, blocks: all }: FileIndex) {
  for (const { node, blocks } of all) {
    const [top] = blocks;
    if (top?.type !== "resource" && top?.type !== "data") continue;
    if (node.labels.length > 0 || !LIKELY_MAP.test(node.type)) continue;
    const { items } = node.body;
    if (items.length === 0 || items.some((item) => item.kind === "block") || isRepeated(node, blocks)) continue;
    // A schema's names are in lower case, so any other is a key.
    const hasKey = items.some((item) => !/^[a-z\d_]+$/.test(nameOfItem(item)));
    if (!hasKey && items.some((item) => ENTRY_FIELD.test(nameOfItem(item)))) continue;
    const isCommon = blocks.length === 1 && COMMON_MAP.test(`${top.labels[0]?.value}.${node.type}`);
    const message = `\`${node.type}\` is written as a block, but is probably a map.`;
    yield suspected(nameSpan(node), (fix, { era }) => {
      if (hasKey || isCommon || era === "0.11") fix.suggest("block-or-argument", message, objectEdits(file, node));
    });
  }
}
