// An entry of a map that a variable or a helper gives gets a declaration of its own, where its text cannot simply move:
// if several schemas need it, or if it depends on the helper's parameters or package.
//
//   var siteBlocks = map[string]schema.Block{"items": schema.ListNestedBlock{...}}
//   var siteItemsAttribute = schema.ListNestedAttribute{...}
import { entry } from "../../../../lib/core/memo.ts";
import { textOf } from "../../../../lib/core/source.ts";
import { commentsIn, tailOf, withLeadingComments } from "../../../../lib/go/edit/layout.ts";
import type { MapEntry } from "../../../../lib/go/maps.ts";
import { directoryOf, isExported } from "../../../../lib/go/module.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import {
  assignedTo,
  elementNamed,
  nameNodeOf,
  resultsOf,
  statementOf,
  statementsOf,
} from "../../../../lib/go/syntax/query.ts";
import { hasWord } from "../../../../lib/go/syntax/text.ts";
import { termOf } from "../../../../lib/go/terms.ts";
import { hopsBetween, type Body } from "../../find/blocks.ts";
import { schemaPackage, type Mode } from "../../find/framework.ts";
import type { BlockFix } from "../block-fix.ts";
import { strayComments } from "./emptied-blocks.ts";
import type { MovedEntry } from "./entry-text.ts";

/** The entries as references to their new declarations. Undefined if the map is more than a literal under a name. */
export function nameEntries(
  fix: BlockFix,
  mode: Mode,
  body: Body,
  entries: readonly MapEntry[],
  isEmptied: boolean,
): MovedEntry[] | undefined {
  const { blockMap, term } = body;
  const given = elementNamed(term.node, "Blocks")?.value;
  const [hop, further] = hopsBetween(term, blockMap);
  const declaration = hop && declarationOf(hop.holder, blockMap.node);
  if (!given || !hop || further || !declaration || !given.contains(hop.reference)) return undefined;
  if (!entries.every(({ key = "", node }) => blockMap.node.contains(node) && /^[a-z]\w*$/.test(key))) return undefined;

  if (fix.isFirst("name", declaration)) {
    const texts = entries.map((one) => declare(fix, mode, hop.holder, declaration, one));
    if (isEmptied) {
      // The new declarations take the place of the old one.
      const text = [...strayComments(blockMap.node, entries), texts.join("\n\n")].join("\n");
      fix.editor.replace(declaration, text, withLeadingComments(declaration));
      for (const node of [declaration, ...entries.map((one) => one.node)]) fix.isFirst("remove", node);
    } else fix.editor.insertBefore(declaration, `${texts.join("\n\n")}\n`);
  }
  const old = nameNodeOf(hop.reference);
  return entries.map((one) => {
    const name = fix.entryNames.get(one.node) ?? "";
    const text = given.text.slice(0, old.start - given.start) + name + given.text.slice(old.end - given.start);
    // A constant of another file may not be in reach.
    const key = one.node.file === given.file ? one.keyNode.text : `"${one.key}"`;
    const keyNode = one.node.file === given.file ? one.keyNode : given;
    return { ...one, keyNode, node: given, value: termOf(given), reference: { key, value: text } };
  });
}

/** The declaration of a variable that is given the literal, or of a function that does nothing but return it. */
function declarationOf(holder: GoNode, literal: GoNode): GoNode | undefined {
  const { parent } = holder;
  if (parent?.field("body")) {
    const [only, second] = statementsOf(parent.field("body"));
    return only && !second && resultsOf(only).length === 1 && resultsOf(only)[0] === literal ? parent : undefined;
  }
  if (assignedTo(holder)?.value !== literal || literal.parent?.children.length !== 1) return undefined;
  return parent?.parent?.type === "var_spec_list" ? parent : (statementOf(holder) ?? parent?.parent);
}

function declare(fix: BlockFix, mode: Mode, holder: GoNode, declaration: GoNode, one: MapEntry): string {
  const { editor } = fix;
  const { node, value } = one;
  const name = entry(fix.entryNames, node, () => freeName(fix, holder, one.key ?? ""));
  const above = commentsIn(node, { start: withLeadingComments(node).start, end: value.node.start });
  const comments = [...above.map((span) => textOf(node.file, span)), tailOf(node).comment].filter(Boolean);
  const before = editor.render(declaration, { start: declaration.start, end: holder.start });
  const [parameters, rendered] = [declaration.field("parameters"), editor.render(value.node)];
  const signature = parameters && editor.render(declaration, { start: holder.end, end: parameters.end });
  const text = signature
    ? `${signature} ${editor.qualify(node, schemaPackage(mode), "Attribute")} {${editor.indent(node, `\nreturn ${rendered}`)}\n}`
    : ` ${declaration.type === "short_var_declaration" ? ":=" : "="} ${rendered}`;
  return [...comments, before + name + text].join("\n");
}

function freeName({ module, entryNames }: BlockFix, holder: GoNode, key: string): string {
  const stem = holder.text.replace(/(^b|B)locks?$/, "");
  const words = camelCase(`_${key}`);
  const isTaken = (name: string) =>
    [...entryNames.values()].includes(name) ||
    [module.sources(directoryOf(holder)), module.tests(directoryOf(holder))].flat().some((file) => hasWord(file, name));
  const plain = `${words.toLowerCase().startsWith(stem.toLowerCase()) ? "" : stem}${words}Attribute`;
  let name = isExported(holder.text) ? plain : plain.charAt(0).toLowerCase() + plain.slice(1);
  for (let count = 2; isTaken(name); count++) name = name.replace(/\d*$/, `${count}`);
  return name;
}

export function camelCase(key: string): string {
  return key.replaceAll(/_+(.?)/g, (_, letter: string) => letter.toUpperCase());
}
