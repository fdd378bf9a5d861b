// Plans the locals that take the place of one block.
import { commentsIn } from "../../lib/hcl/document.ts";
import { stringValue, unwrap } from "../../lib/hcl/query.ts";
import { type Edit, indentAt, replace, textOf } from "../../lib/source.ts";
import { possibleStrings } from "../../lib/terraform/possible-strings.ts";
import { listOf } from "../../lib/wording.ts";
import { callsIn, readsFiles } from "./functions.ts";
import { replaceJsonBlock } from "./json.ts";
import { oldProviderHazard } from "./old-provider.ts";
import { waitsForResource } from "./ordering.ts";
import type { Stand } from "./references.ts";
import { isRefusal, type Refusal } from "./refusal.ts";
import { render } from "./render.ts";
import type { Rendering } from "./rendering.ts";
import { isMarkHarmless, type Unmarking, unmarkingOf } from "./secrets.ts";
import { type Site, valueAt } from "./site.ts";
import { absentNames, needsOf, printedCollection, varsAttribute } from "./vars.ts";
import { type Role, Writer } from "./writer.ts";

/** `range` refuses more, where `count` had no limit. */
const RANGE_LIMIT = 1024;

export interface Replacement extends Pick<Rendering, "how" | "dropsVars" | "edits" | "notes"> {
  readonly names: readonly string[];
  readonly unmarks: boolean;
}

export function replaceBlock(
  site: Site,
  nameOf: (role: Role | "rendered") => string,
  stands: ReadonlySet<Stand>,
): Replacement | Refusal {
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
  const edits = [...blockEdits(site, writer), ...rendering.edits];
  return {
    ...rendering,
    edits,
    notes,
    names: [...writer.locals.keys()],
    unmarks: Boolean(unmarking ?? countUnmarking),
  };
}

function unmarked(writer: Writer, code: string, unmarking: Unmarking | undefined): string {
  return (unmarking?.calls ?? []).reduceRight((inner, name) => writer.call(name, inner), code);
}

/** The data source could wait for a file that is made during the apply. A local reads it while planning. */
function lateFileHazard(site: Site, { texts }: Rendering): Refusal | undefined {
  const read = texts.readings.flatMap(({ tree }) => callsIn(tree)).find(readsFiles);
  if (!read || !waitsForResource(site)) return undefined;
  return {
    code: "late-file",
    message: `The template calls ${read.name}() and the block waits for a resource, which may be what makes that file.`,
  };
}

function templateAttribute({ args: { template } }: Site, writer: Writer): string {
  return !template || stringValue(unwrap(template.node)) === "" ? "tostring(null)" : writer.copy(template);
}

function wholeObject(
  { args: { filename }, file }: Site,
  writer: Writer,
  known: Record<"rendered" | "template" | "vars", string>,
): string {
  const fields = {
    filename: filename ? writer.copy(filename) : "tostring(null)",
    id: `sha256(${known.rendered})`,
    ...known,
  };
  const lines = Object.entries(fields).map(
    ([name, code]) => `${writer.newline(1)}${name.padEnd("filename".length)} = ${code}`,
  );
  return `{${lines.join(file.syntax === "json" ? "," : "")}${writer.newline()}}`;
}

/** One edit for the whole block, so that a fix for anything that it refers to waits for the next round. */
function blockEdits({ file, block }: Site, { locals, lineEnd, indent }: Writer): Edit[] {
  if (file.syntax === "json") return replaceJsonBlock(file, block, locals);
  const assignments = [...locals].map(([name, code]) => `${indent}${name} = ${code}${lineEnd}`).join(lineEnd);
  // A comment that was not copied with an expression goes above the locals.
  let uncopied = assignments;
  const comments = commentsIn(file, block)
    .map((span) => textOf(file, span))
    .filter((comment) => {
      const isCopied = uncopied.includes(comment);
      if (isCopied) uncopied = uncopied.replace(comment, "");
      return !isCopied;
    });
  const lines = comments.map((comment) => indent + comment + lineEnd).join("");
  return [replace(file, block, `locals {${lineEnd}${lines}${assignments}${indentAt(file.text, block.start)}}`)];
}
