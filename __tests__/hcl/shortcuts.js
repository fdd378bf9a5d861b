// Skimming and the clues of legacy-syntax only save work: whatever they give, a full parse has to give too.
import { isDeepStrictEqual } from "node:util";
import { parseDocument } from "../../lib/hcl/syntax/document.ts";
import { parseConfig } from "../../lib/hcl/syntax/parser.ts";
import { attributeOf, blocksOf } from "../../lib/hcl/syntax/query.ts";
import { survey } from "../../transforms/legacy-syntax/survey.ts";

const plain = (value) =>
  JSON.stringify(value, (key, inner) => (key === "body" ? [inner.start, inner.end, inner.items] : inner));

function sitesOf(file) {
  const { sites, isOldStyle } = survey(file, { isDirectory: () => true, hasCount: (name) => name.length % 2 === 0 });
  return { isOldStyle, sites: sites.map(({ span, verdict }) => [span, verdict.code]) };
}

function findsTheSame(quick, full) {
  return full.items.every(({ name, type, body }, index) => {
    const found = (within) =>
      plain([attributeOf(within, name ?? type), blocksOf(within, name ?? type).map(({ start }) => start)]);
    return found(quick) === found(full) && (!body || findsTheSame(quick.items[index].body, body));
  });
}

/** In words, how the quick reading of a text differs from the full one. */
export function shortcutFault(text) {
  const [quick, full] = [parseDocument({ path: "main.tf", text }), parseConfig(text)];
  if (!quick.ok || !full.ok) return plain(quick) === plain(full) ? undefined : "Skimming changes what is an error.";
  if (!findsTheSame(quick.root.body, full.root)) return "An item that is asked for by name differs.";
  if (!isDeepStrictEqual(sitesOf(quick.root), sitesOf({ ...quick.root, body: full.root })))
    return "A site has no clue.";
  return plain({ ...quick, root: quick.root.body }) === plain(full) ? undefined : "Skimming changes the tree.";
}
