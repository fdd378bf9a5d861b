// A template that is written in the block needs no function: its values go straight into the string.
import type { Template, TemplatePart } from "../../lib/hcl/ast.ts";
import { commentsIn } from "../../lib/hcl/document.ts";
import { isMultiline } from "../../lib/hcl/layout.ts";
import { keyOf, soleInterpolation, stringValue, unwrap } from "../../lib/hcl/query.ts";
import { visitsIn } from "../../lib/hcl/walk.ts";
import { textOf } from "../../lib/source.ts";

import { kindOf } from "../../lib/terraform/value-kinds.ts";
import { boundNames, type Inline, readInline, type Substitute, writeInline } from "./inline.ts";
import { outerSequences } from "./literal.ts";
import { carriesOrdering } from "./ordering.ts";
import { isRefusal, type Refusal } from "./refusal.ts";
import type { Rendering } from "./rendering.ts";
import { type Code, type Site, valueAt } from "./site.ts";
import type { Reading } from "./template.ts";
import { hazardIn, isFreeOfSequences, sequenceSource } from "./texts.ts";
import { freeNames, type Use } from "./usage.ts";
import {
  absentNames,
  asString,
  entryOf,
  hasNoVars,
  needsConversion,
  needsOf,
  varsArgument,
  writtenVars,
} from "./vars.ts";
import { spliced, type Writer } from "./writer.ts";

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
  const splices = outerSequences(outer).flatMap((part) =>
    part.kind === "interpolation" ? [valueAt(site, part.expression)] : [],
  );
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
  const substitute = substitutes(site, writer, reading);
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
    dropsVars: reading.usages.size === 0,
    edits: [],
    notes:
      unproved.length > 0
        ? ["The string is no longer rendered twice: a `$${` or `%{` inside one of its values now stays as it is."]
        : [],
  };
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
  const only = outer.form === "quoted" ? soleInterpolation(reading.tree) : undefined;
  if (!only || !/^"\$\{[^]*\}"$/.test(code)) return code;

  // `"${x}"` would keep the type of x, and `terraform fmt` would take the quotes off.
  const { vars } = site.args;
  const value = only.kind === "variable" && vars ? entryOf(site, vars, only.name) : valueAt(site, only);
  const bare = code.slice(3, -2).trim();
  return kindOf(site.project, value) === "string" && !bare.includes("\n") ? bare : writer.call("tostring", bare);
}

function substitutes(site: Site, writer: Writer, reading: Reading): (name: string, use: Use) => Substitute {
  const written = writtenVars(site);
  if (reading.usages.size > 0 && !hasNoVars(site) && !(written && fitsInText(site, written, reading))) {
    const values = writer.hoist("values", varsArgument(site, writer, needsOf({ readings: [reading], isOpen: false })));
    return (name) => ({ code: `${values}.${name}`, tight: `${values}.${name}` });
  }
  return (name, use) => {
    const node = written?.node.items.findLast((item) => keyOf(item) === name)?.value;
    if (!written || !node) return { code: "null", tight: "null" };
    const value = { file: written.file, node };
    const literal = stringValue(unwrap(node)) ?? /^(?:true|false|0|[1-9]\d*)$/.exec(textOf(written.file, node))?.[0];
    const text = literal !== undefined && /^\S(?:.*\S)?$/.test(literal) ? literal : undefined;
    if (!needsConversion(site, valueAt(site, node), new Set([use])))
      return { code: writer.copyBare(value), tight: writer.copyTight(value), text };
    return { code: asString(writer, value), tight: asString(writer, value), text };
  };
}

/** Whether the values can go into the text with nothing lost: no comment, no ordering and no legibility. */
function fitsInText(
  site: Site,
  { file, node }: NonNullable<ReturnType<typeof writtenVars>>,
  reading: Reading,
): boolean {
  const bound = boundNames(reading);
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
