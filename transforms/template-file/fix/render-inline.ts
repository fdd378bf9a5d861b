// A template that is written in the block needs no function: its values go straight into the string.
import type { Expression, Template, TemplatePart } from "../../../lib/hcl/syntax/ast.ts";
import { parseLoneExpression } from "../../../lib/hcl/syntax/parser.ts";
import { soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { childrenOf } from "../../../lib/hcl/syntax/walk.ts";
import { spliced, textOf } from "../../../lib/core/source.ts";
import { ANY, partOf, type FlowValue } from "../../../lib/terraform/flow/value.ts";
import { possibleStrings } from "../../../lib/terraform/flow/possible-strings.ts";
import { kindOf } from "../../../lib/terraform/flow/kinds.ts";
import { type Inline, readInline, type Substitute, writeInline } from "../parse/inline.ts";
import { outerSequences } from "../parse/literal.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { Rendering } from "./rendering.ts";
import { isFreeOfSequences, sequenceSource } from "../prove/sequences.ts";
import { type Code, type Site, valueAt } from "../find/site.ts";
import { substitutes } from "./substitutes.ts";
import type { Reading } from "../parse/template.ts";
import { hazardIn } from "../find/texts.ts";
import type { Use } from "../parse/usage.ts";
import { entryOf, hasNoVars } from "../find/var-entries.ts";
import { absentNames, mayBeNull, needsOf } from "./vars.ts";
import type { Writer } from "../writer.ts";

export const RENDERED_ONCE =
  "The string is no longer rendered twice: a `$${` or `%{` inside one of its values now stays as it is.";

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
  return {
    how: "string",
    code: write(site, writer, file, inline, substitute),
    texts,
    inputs: inlineInputs(site, inline),
    edits: [],
    loans: [],
    notes: unproved.length > 0 ? [RENDERED_ONCE] : [],
  };
}

function inlineInputs(site: Site, { outer, reading }: Inline): Rendering["inputs"] {
  const { vars } = site.args;
  const splices = outerSequences(outer).length > 0 ? [{ value: valueAt(site, outer), isCertain: true }] : [];
  if (!vars || hasNoVars(site) || reading.usages.size === 0) return splices;

  const isStraight = [...reading.tree.parts, ...outer.parts].every(({ kind }) => kind !== "directive");
  const used = [...reading.usages].map(([name, { isAlwaysRead, uses }]) => ({
    value: entryOf(site, vars, name),
    isCertain: isStraight && isAlwaysRead && uses.has("text"),
  }));
  // The guard against null takes on the mark of every value in the map.
  const guarded = mayBeNull(site, vars.node) ? [{ value: valueAt(site, vars.node), isCertain: false }] : [];
  return [...used, ...guarded, ...splices];
}

/** What a sequence of the outer string puts into the text. */
function splicedValues(site: Site, part: TemplatePart): FlowValue[] {
  if (part.kind === "text" || !part.expression) return [];
  const value = valueAt(site, part.expression);
  if (part.kind === "interpolation") return [value];
  if (part.keyword !== "for") return [];
  return [part.symbols.length === 1 ? partOf(value, value.node, [ANY]) : value];
}

/** Such a value would open or escape a sequence together with the text after it. */
function mayEndInSign({ project }: Site, value: FlowValue): boolean {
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
