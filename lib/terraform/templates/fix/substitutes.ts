// What takes the place of each name in an inline template: its value, or a reference to a local that holds them all.
import { groupBy } from "../../../core/memo.ts";
import { textOf } from "../../../core/source.ts";
import { isMultiline } from "../../../hcl/edit/layout.ts";
import { commentsIn } from "../../../hcl/syntax/document.ts";
import { keyOf, unwrap } from "../../../hcl/syntax/query.ts";
import { visitsIn } from "../../../hcl/syntax/walk.ts";
import type { PlacedExpression } from "../../refactor/json.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import { carriesOrdering } from "../../refactor/to-local/ordering.ts";
import type { LocalsWriter } from "../../refactor/to-local/writer.ts";
import type { Site } from "../find/site.ts";
import { hasNoVars, writtenValue, writtenVars } from "../find/var-entries.ts";
import { boundNames, type Inline, type Piece, type Substitute } from "../parse/inline.ts";
import { decodedText } from "../parse/literal.ts";
import { freeNames, type Use } from "../parse/usage.ts";
import { asString, needsConversion, needsOf, varsArgument } from "./vars.ts";

/** A longer expression is not repeated through the text. */
const LONGEST_REPEATED = 60;

export function substitutes(site: Site, writer: LocalsWriter, inline: Inline): (name: string, use: Use) => Substitute {
  const { template } = inline;
  const written = writtenVars(site);
  if (template.usages.size > 0 && !hasNoVars(site) && !(written && fitsInText(site, written, inline))) {
    const values = writer.define(
      "values",
      varsArgument(site, writer, needsOf({ templates: [template], isOpen: false })),
      isBelowTemplate(site),
    );
    return (name) => ({ code: `${values}.${name}`, tight: `${values}.${name}`, pieces: undefined });
  }
  return (name, use) => {
    const value = writtenValue(site, name);
    if (!value) return { code: "null", tight: "null", pieces: undefined };
    const pieces = piecesOf(writer, value);
    const isCollection = template.usages.get(name)?.uses.has("collection");
    if (isCollection || !needsConversion(site, valueAt(site, value.node), new Set([use])))
      return { code: writer.copyBare(value), tight: writer.copyTight(value), pieces };
    return { code: asString(writer, value), tight: asString(writer, value), pieces };
  };
}

/** The locals keep the order of the arguments, so that no line moves. */
function isBelowTemplate({ args: { template, vars } }: Site): boolean {
  return template !== undefined && vars?.file === template.file && vars.node.start > template.node.start;
}

/** A literal or a quoted string as it would stand in the text. Space at either end, or a line break, could be stripped there. */
function piecesOf(writer: LocalsWriter, { file, node: wrapped }: PlacedExpression): Piece[] | undefined {
  const node = unwrap(wrapped);
  if (/^(?:true|false|0|[1-9]\d*)$/.test(textOf(file, node))) return [{ text: textOf(file, node) }];
  if (node.kind !== "template" || node.form !== "quoted" || !/^\S(?:.*\S)?$/.test(decodedText(node))) return undefined;
  const pieces = node.parts.flatMap((part): Piece[] => {
    if (part.kind === "text") return [{ text: part.value }];
    if (part.kind === "directive" || part.stripsBefore || part.stripsAfter) return [];
    return [{ code: `\${${writer.copy({ file, node: part.expression })}}` }];
  });
  return pieces.length === node.parts.length ? pieces : undefined;
}

/** Whether the values can go into the text with nothing lost: no comment, no ordering and no legibility. */
function fitsInText(
  site: Site,
  { file, node }: NonNullable<ReturnType<typeof writtenVars>>,
  { outer, template }: Inline,
): boolean {
  const bound = [outer, template.tree].flatMap(boundNames);
  const uses = groupBy(freeNames(template.tree), ({ name }): string | undefined => name);
  return (
    commentsIn(file, node).length === 0 &&
    node.items.every((item) => {
      const { value } = item;
      const count = uses.get(keyOf(item))?.length ?? 0;
      if (count === 0) return !carriesOrdering(site, value);
      const isCaptured = visitsIn(value).some(
        (visit) => visit.node.kind === "variable" && bound.includes(visit.node.name),
      );
      return (
        !isCaptured && !isMultiline(file.text, value) && (count === 1 || value.end - value.start <= LONGEST_REPEATED)
      );
    })
  );
}
