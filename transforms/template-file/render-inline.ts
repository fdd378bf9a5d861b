// A template that is written in the block needs no function: its values go straight into the string.
import type { Expression, Template, TemplatePart } from "../../lib/hcl/ast.ts";
import { commentsIn } from "../../lib/hcl/document.ts";
import { isMultiline } from "../../lib/hcl/layout.ts";
import { parseLoneExpression } from "../../lib/hcl/parser.ts";
import { keyOf, soleInterpolation, stringValue, unwrap } from "../../lib/hcl/query.ts";
import { childrenOf, visitsIn } from "../../lib/hcl/walk.ts";
import { textOf } from "../../lib/source.ts";
import { ANY, partOf, type Value } from "../../lib/terraform/flow.ts";
import { possibleStrings } from "../../lib/terraform/possible-strings.ts";
import { kindOf } from "../../lib/terraform/value-kinds.ts";
import { boundNames, type Inline, readInline, type Substitute, writeInline } from "./inline.ts";
import { outerSequences } from "./literal.ts";
import { carriesOrdering } from "./ordering.ts";
import { isRefusal, type Refusal } from "./refusal.ts";
import type { Rendering } from "./rendering.ts";
import { isFreeOfSequences, sequenceSource } from "./sequences.ts";
import { type Code, type Site, valueAt } from "./site.ts";
import type { Reading } from "./template.ts";
import { hazardIn } from "./texts.ts";
import { freeNames, type Use } from "./usage.ts";
import { entryOf, hasNoVars, writtenVars } from "./var-entries.ts";
import { absentNames, asString, needsConversion, needsOf, varsArgument } from "./vars.ts";
import { spliced, type Writer } from "./writer.ts";

export const RENDERED_ONCE =
  "The string is no longer rendered twice: a `$${` or `%{` inside one of its values now stays as it is.";

/** A longer expression is not repeated through the text. */
const LONGEST_REPEATED = 60;

/** Undefined where only templatestring will do. */
export function renderInline(
  site: Site,
  writer: Writer,
  { file, node: outer }: Code & { node: Template },
): Rendering | Refusal | undefined {
  const inline = readInline(outer);
  if (!inline || isRefusal(inline)) return inline;
  const { reading } = inline;
  const hazard = hazardIn(site, reading);
  if (hazard) return hazard;

  // What Terraform splices in is rendered again, so a `${name}` inside it would be expanded.
  const splices = outerSequences(outer).flatMap((part) => splicedValues(site, part));
  const isOpenEnded = /[\uE000-\uF8FF][$%]*\{/.test(reading.text);
  if (isOpenEnded && splices.some((value) => mayEndInSign(site, value))) return undefined;
  const unproved = splices.filter((value) => !isFreeOfSequences(site, value));
  if (unproved.some((value) => !hasNoVars(site) || sequenceSource(site.project, value) !== undefined)) return undefined;

  const texts = { readings: [reading], isOpen: false };
  const [missing] = absentNames(site, needsOf(texts)).missing;
  if (missing !== undefined) {
    return {
      code: "broken-template",
      message: `The template prints \`${missing}\`, which is not in vars.`,
    };
  }
  const substitute = substitutes(site, writer, inline);
  const { vars } = site.args;
  const used =
    vars && !hasNoVars(site)
      ? [...reading.usages].map(([name, usage]) => ({ value: entryOf(site, vars, name), usage }))
      : [];
  const isStraight = [...reading.tree.parts, ...outer.parts].every(({ kind }) => kind !== "directive");
  return {
    how: "string",
    code: write(site, writer, file, inline, substitute),
    texts,
    inputs: [
      ...used.map(({ value, usage }) => ({
        value,
        isCertain: isStraight && usage.isAlwaysRead && usage.uses.has("text"),
      })),
      ...(outerSequences(outer).length > 0 ? [{ value: valueAt(site, outer), isCertain: true }] : []),
    ],
    edits: [],
    notes: unproved.length > 0 ? [RENDERED_ONCE] : [],
  };
}

/** What a sequence of the outer string puts into the text. */
function splicedValues(site: Site, part: TemplatePart): Value[] {
  if (part.kind === "text" || !part.expression) return [];
  const value = valueAt(site, part.expression);
  if (part.kind === "interpolation") return [value];
  if (part.keyword !== "for") return [];
  return [part.symbols.length === 1 ? partOf(value, value.node, [ANY]) : value];
}

/** Such a value would open or escape a sequence together with the text after it. */
function mayEndInSign({ project }: Site, value: Value): boolean {
  return possibleStrings(project, value).some((text) => /[$%]$/.test(text));
}

function write(
  site: Site,
  writer: Writer,
  file: Code["file"],
  inline: Inline,
  substitute: (name: string, use: Use) => Substitute,
): string {
  const { outer, reading } = inline;
  const isPlain = reading.repairs.length === 0 && !/[$%]\{/.test(reading.text);
  if (isPlain) return writer.copy({ file, node: outer });

  const copySequence = (part: TemplatePart) =>
    part.kind === "text" || !part.expression
      ? textOf(file, part)
      : spliced(file, part, [{ ...part.expression, text: writer.copy({ file, node: part.expression }) }]);
  const code = writeInline(file, inline, substitute, copySequence);
  const parsed = outer.form === "quoted" ? parseLoneExpression(code) : undefined;
  const only = parsed?.ok ? soleInterpolation(parsed.root) : undefined;
  if (!only) return code;

  // `"${x}"` would keep the type of x, and `terraform fmt` would take the quotes off.
  const bare = code.slice(3, -2).trim();
  return isString(site, reading, only) && !bare.includes("\n") ? bare : writer.call("tostring", bare);
}

/** `written` is what became of the template's only interpolation. */
function isString(site: Site, { tree }: Reading, written: Expression): boolean {
  const { vars } = site.args;
  const [original] = childrenOf(tree);
  const value = original?.kind === "variable" && vars ? entryOf(site, vars, original.name) : valueAt(site, written);
  return kindOf(site.project, value) === "string";
}

function substitutes(site: Site, writer: Writer, inline: Inline): (name: string, use: Use) => Substitute {
  const { reading } = inline;
  const written = writtenVars(site);
  if (reading.usages.size > 0 && !hasNoVars(site) && !(written && fitsInText(site, written, inline))) {
    const values = writer.hoist("values", varsArgument(site, writer, needsOf({ readings: [reading], isOpen: false })));
    return (name) => ({ code: `${values}.${name}`, tight: `${values}.${name}` });
  }
  return (name, use) => {
    const node = written?.node.items.findLast((item) => keyOf(item) === name)?.value;
    if (!written || !node) return { code: "null", tight: "null" };
    const value = { file: written.file, node };
    const literal = stringValue(unwrap(node)) ?? /^(?:true|false|0|[1-9]\d*)$/.exec(textOf(written.file, node))?.[0];
    const text = literal !== undefined && /^\S(?:.*\S)?$/.test(literal) ? literal : undefined;
    const isCollection = reading.usages.get(name)?.uses.has("collection");
    if (isCollection || !needsConversion(site, valueAt(site, node), new Set([use])))
      return { code: writer.copyBare(value), tight: writer.copyTight(value), text };
    return { code: asString(writer, value), tight: asString(writer, value), text };
  };
}

/** Whether the values can go into the text with nothing lost: no comment, no ordering and no legibility. */
function fitsInText(
  site: Site,
  { file, node }: NonNullable<ReturnType<typeof writtenVars>>,
  { outer, reading }: Inline,
): boolean {
  const bound = [outer, reading.tree].flatMap(boundNames);
  const names = freeNames(reading.tree).map(({ name }) => name);
  return (
    commentsIn(file, node).length === 0 &&
    node.items.every((item) => {
      const { value } = item;
      const count = names.filter((name) => name === keyOf(item)).length;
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
