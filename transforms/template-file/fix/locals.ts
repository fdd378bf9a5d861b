// Plans the locals that take the place of one block.
import { copiesIn } from "../../../lib/hcl/edit/comments.ts";
import { commentsIn } from "../../../lib/hcl/syntax/document.ts";
import { parseLoneExpression } from "../../../lib/hcl/syntax/parser.ts";
import { type Edit, encloses, indentAt, replace, textOf } from "../../../lib/core/source.ts";
import { possibleStrings } from "../../../lib/terraform/flow/possible-strings.ts";
import { type Reference, referentsIn } from "../../../lib/terraform/references.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { templateAttribute, varsAttribute, wholeObject } from "./attributes.ts";
import { loanEdits } from "../find/source-locals.ts";
import { callsIn, readsFiles } from "../prove/functions.ts";
import { replaceJsonBlock } from "../json.ts";
import type { Namer } from "../names.ts";
import { oldProviderHazard } from "../prove/old-provider.ts";
import { waitsForResource } from "../ordering.ts";
import type { Stand } from "../references.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import { render } from "./render.ts";
import type { Rendering } from "./rendering.ts";
import { isMarkHarmless, type Unmarking, unmarkingOf } from "../prove/sensitivity.ts";
import { type Site, valueAt } from "../find/site.ts";
import { absentNames, needsOf, printedCollection } from "./vars.ts";
import { Writer } from "../writer.ts";

/** `range` refuses more, where `count` had no limit. */
const RANGE_LIMIT = 1024;

export interface Replacement extends Pick<Rendering, "how" | "edits" | "notes"> {
  readonly writer: Writer;
  /** Whether the rendered text refers to what a reference in `vars` does, and so waits for it. */
  readonly mentions: (reference: Reference) => boolean;
  readonly unmarks: boolean;
}

export function planLocals(site: Site, nameOf: Namer, stands: ReadonlySet<Stand>): Replacement | Refusal {
  const { count } = site.args;
  const largest = Math.max(
    0,
    ...(count ? possibleStrings(site.project, valueAt(site, count.node)) : []).map((text) => Number(text) || 0),
  );
  if (largest > RANGE_LIMIT)
    return { code: "count-too-large", message: `The count can be ${largest}, and range() stops at ${RANGE_LIMIT}.` };

  const countUnmarking = count && unmarkingOf(site, [{ value: valueAt(site, count.node), isCertain: false }]);
  const writer: Writer = new Writer(site, nameOf, (code) => unmarked(writer, code, countUnmarking));
  const showsTemplate = stands.has("template") || stands.has("object");
  const rendering = render(
    site,
    writer,
    !showsTemplate && !site.isOverride && site.module.definitions.get(site.address)?.parts.length === 1,
  );
  if (isRefusal(rendering)) return rendering;
  const needs = needsOf(rendering.texts);
  const hazard =
    printedCollection(site, needs) ?? oldProviderHazard(site, rendering.texts) ?? lateFileHazard(site, rendering);
  if (hazard) return hazard;

  const found = unmarkingOf(site, rendering.inputs);
  const unmarking = found && !isMarkHarmless(site) ? found : undefined;
  writer.define(nameOf("rendered"), unmarked(writer, rendering.code, unmarking));
  const mentions = mentionsOf(writer, rendering);
  const template = showsTemplate ? writer.hoist("template", templateAttribute(site, writer)) : "";
  const vars = stands.has("vars") || stands.has("object") ? writer.hoist("vars", varsAttribute(site, writer)) : "";
  if (stands.has("object"))
    writer.hoist(
      "object",
      wholeObject(site, writer, { rendered: writer.instanceOf(nameOf("rendered")), template, vars }),
    );

  const { missing } = absentNames(site, needs);
  const notes = [
    ...rendering.notes,
    ...[unmarking, countUnmarking].flatMap((used) =>
      used ? [`nonsensitive() keeps ${used.source} exactly as visible in plans as it was.`] : [],
    ),
    ...(missing.length > 0
      ? [`The template reads ${listOf(missing)}, which vars lacks: it fails now as it did before.`]
      : []),
  ];
  const edits = [...rendering.edits, ...loanEdits(site, rendering.loans)];
  return { how: rendering.how, edits, notes, writer, mentions, unmarks: Boolean(unmarking ?? countUnmarking) };
}

function mentionsOf({ site, repetition, locals }: Writer, { code }: Rendering): Replacement["mentions"] {
  const { vars } = site.args;
  // Mostly `vars` is passed on as it stands, and then the new code need not be parsed.
  const isPassedOn = vars && repetition === "single" && code.endsWith(`, ${textOf(vars.file, vars.node)})`);
  const codes = [...locals.values()];
  let addresses: ReadonlySet<string> | undefined;
  return ({ file, node, address }) =>
    (isPassedOn && file === vars.file && encloses(vars.node, node)) ||
    (addresses ??= new Set(codes.flatMap(addressesIn))).has(address);
}

function addressesIn(code: string): string[] {
  // A heredoc's marker has to end its line.
  const parsed = parseLoneExpression(`${code}\n`);
  return parsed.ok ? referentsIn(parsed.root).map(({ address }) => address) : [];
}

function unmarked(writer: Writer, code: string, unmarking: Unmarking | undefined): string {
  return (unmarking?.calls ?? []).reduceRight((inner, name) => writer.call(name, inner), code);
}

/** The data source could wait for a file that is made during the apply. A local reads it while planning. */
function lateFileHazard(site: Site, { texts }: Rendering): Refusal | undefined {
  const read = texts.readings.flatMap(({ tree }) => callsIn(tree)).find(readsFiles);
  if (!read || !waitsForResource(site.project, site.module, [site.address])) return undefined;
  return {
    code: "late-file",
    message: `The template calls ${read.name}() and the block waits for a resource, which may be what makes that file.`,
  };
}

/** One edit for the whole block, so that a fix for anything that it refers to waits for the next round. */
export function blockEdits({ site, lineEnd, indent }: Writer, locals: ReadonlyMap<string, string>): Edit[] {
  const { file, block } = site;
  if (file.syntax === "json") return replaceJsonBlock(file, block, locals);
  const assignments = [...locals].map(([name, code]) => `${indent}${name} = ${code}${lineEnd}`).join(lineEnd);
  // A comment that was not copied with an expression goes above the locals.
  const comments = commentsIn(file, block).map((span) => textOf(file, span));
  const takeCopy = copiesIn(assignments, comments);
  const lines = comments.flatMap((comment) => (takeCopy(comment) ? [] : indent + comment + lineEnd)).join("");
  return [replace(file, block, `locals {${lineEnd}${lines}${assignments}${indentAt(file.text, block.start)}}`)];
}
