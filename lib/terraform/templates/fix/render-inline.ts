// A template that is written in the block needs no function: its values go straight into the string.
import { spliced, textOf } from "../../../core/source.ts";
import type { Expression, Template, TemplatePart } from "../../../hcl/syntax/ast.ts";
import { parseLoneExpression } from "../../../hcl/syntax/parser.ts";
import { soleInterpolation } from "../../../hcl/syntax/query.ts";
import { childrenOf } from "../../../hcl/syntax/walk.ts";
import { kindOf } from "../../flow/kinds.ts";
import type { PlacedExpression } from "../../refactor/json.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import type { LocalsWriter } from "../../refactor/to-local/writer.ts";
import type { Site } from "../find/site.ts";
import { hazardIn } from "../find/texts.ts";
import { entryOf, hasNoVars } from "../find/var-entries.ts";
import { type Inline, readInline, type Substitute, writeInline } from "../parse/inline.ts";
import { outerSequences } from "../parse/literal.ts";
import type { ParsedTemplate } from "../parse/template.ts";
import type { Use } from "../parse/usage.ts";
import { hasOnlyOldProvider } from "../prove/old-provider.ts";
import { splicedSequenceSource } from "../prove/sequences.ts";
import type { Rendering } from "./rendering.ts";
import { substitutes } from "./substitutes.ts";
import { absentNames, mayBeNull, needsOf, remedyForMissing } from "./vars.ts";

/** Undefined where only templatestring will do, or the fix is refused. */
export function renderInline(
  site: Site,
  writer: LocalsWriter,
  { file, node: outer }: PlacedExpression<Template>,
): Rendering | undefined {
  const { fix } = site;
  const inline = readInline(fix, outer, hasOnlyOldProvider(site));
  if (!inline) return undefined;
  const { template } = inline;
  const hazard = hazardIn(site, template);
  if (hazard) return fix.refuseWith(hazard);

  // What Terraform splices in is rendered again, so a `${name}` inside it would be expanded.
  if (splicedSequenceSource(site, valueAt(site, outer), outer) !== undefined) return undefined;

  const texts = { templates: [template], isOpen: false };
  const [missing] = absentNames(site, needsOf(texts)).missing;
  if (missing !== undefined) {
    const help = remedyForMissing(missing, "inline");
    return fix.refuse("broken-template", `The template prints \`${missing}\`, which is not in vars.`, { help });
  }
  const code = write(site, writer, file, inline, substitutes(site, writer, inline));
  return { how: "string", code, texts, inputs: inlineInputs(site, inline), locals: [] };
}

function inlineInputs(site: Site, { outer, template }: Inline): Rendering["inputs"] {
  const { vars } = site.args;
  const splices = outerSequences(outer).length > 0 ? [{ value: valueAt(site, outer), isCertain: true }] : [];
  if (!vars || hasNoVars(site) || template.usages.size === 0) return splices;

  const isStraight = [...template.tree.parts, ...outer.parts].every(({ kind }) => kind !== "directive");
  const used = [...template.usages].map(([name, { isAlwaysRead, uses }]) => ({
    value: entryOf(site, vars, name),
    isCertain: isStraight && isAlwaysRead && uses.has("text"),
  }));
  // The guard against null takes on the mark of every value in the map.
  const guarded = mayBeNull(site, vars.node) ? [{ value: valueAt(site, vars.node), isCertain: false }] : [];
  return [...used, ...guarded, ...splices];
}

function write(
  site: Site,
  writer: LocalsWriter,
  file: PlacedExpression["file"],
  inline: Inline,
  substitute: (name: string, use: Use) => Substitute,
): string {
  const { outer, template } = inline;
  const isPlain = template.repairs.length === 0 && !/[$%]\{/.test(template.text);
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
  return isString(site, template, only) && !bare.includes("\n") ? bare : writer.call("tostring", bare);
}

/** `written` is what became of the template's only interpolation. */
function isString(site: Site, { tree }: ParsedTemplate, written: Expression): boolean {
  const { vars } = site.args;
  const [original] = childrenOf(tree);
  const value = original?.kind === "variable" && vars ? entryOf(site, vars, original.name) : valueAt(site, written);
  return kindOf(site.project, value) === "string";
}
