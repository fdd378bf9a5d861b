// The locals that take the place of a `template_file`.
import type { Explanation } from "../../../core/transform.ts";
import { listOf } from "../../../core/wording.ts";
import { FUNCTIONS } from "../../functions.ts";
import { mendMentions } from "../../refactor/mentions/comments.ts";
import type { Member } from "../../refactor/shared-files.ts";
import type { TerraformFix } from "../../refactor/terraform-fix.ts";
import { convertToLocals } from "../../refactor/to-local/convert.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import type { LocalsWriter } from "../../refactor/to-local/writer.ts";
import { SCHEMA, type Site } from "../find/site.ts";
import { removeSourceLocals } from "../find/source-locals.ts";
import { refuseLateFile } from "../prove/late-file.ts";
import { refuseIfOldProviderDiffers } from "../prove/old-provider.ts";
import { isMarkHarmless, type Unmarking, unmarkingOf } from "../prove/sensitivity.ts";
import type { Code } from "../reasons.ts";
import { templateAttribute, varsAttribute, wholeObject } from "./attributes.ts";
import { render } from "./render.ts";
import type { Rendering } from "./rendering.ts";
import { absentNames, needsOf, refusePrintedCollection, remedyForMissing } from "./vars.ts";

const FIXES = {
  templatefile: { code: "to-templatefile", becomes: "calls templatefile()" },
  templatestring: { code: "to-templatestring", becomes: "calls templatestring()" },
  string: { code: "to-string", becomes: "is a plain string" },
} as const;

/** A bare "data source" means the block only after "this", or where it starts a sentence and its line. */
const OLD_NOUN =
  /(?:(?<![\w`])(?:`template_file`|[Tt]emplate(?:[_ ][Ff]ile)?) [Dd]ata ?(?:[Ss]ource|block)|`?template_file`? (?:resource|block)|(?<=\b[Tt]his )data ?source|(?<=^\W*)Data ?[Ss]ource\b)s?\b/gm;

export function convertTemplateFile(fix: TerraformFix<Code>, group: readonly Member[]): Explanation<Code> {
  const [first] = group;
  let how: Rendering["how"] = "string";
  const local = convertToLocals(fix, group, SCHEMA, (writer, roles) => {
    const site = { ...writer.source, fix };
    const defined = defineLocals(site, writer, roles);
    if (defined && site.module === first?.module) how = defined.how;
    if (defined?.cause) return [FUNCTIONS.templatestring.since, `${defined.cause}, and templatestring()`];
    if (!defined?.secret) return undefined;
    return [
      FUNCTIONS.nonsensitive.since,
      `The template is given ${defined.secret}, which may be sensitive, and nonsensitive()`,
    ];
  });
  const successor = {
    address: `local.${local}`,
    attribute: "rendered",
    noun: [OLD_NOUN, "rendered template"],
  } as const;
  for (const member of group) mendMentions(fix, member, successor);
  const { code, becomes } = FIXES[how];
  return { code, message: `\`${first?.definition.address}\` becomes \`local.${local}\`, which ${becomes}.` };
}

function defineLocals(site: Site, writer: LocalsWriter, roles: ReadonlySet<string>) {
  const { fix, module, address, args } = site;
  const unmarked = (code: string, unmarking: Unmarking | undefined) =>
    (unmarking?.calls ?? []).reduceRight((inner, name) => writer.call(name, inner), code);
  const countUnmarking = args.count && unmarkingOf(site, [{ value: valueAt(site, args.count.node), isCertain: false }]);
  writer.count &&= unmarked(writer.count, countUnmarking);

  const isRead = (role: string) => roles.has(role) || roles.has("object");
  const rendering = render(site, writer, !isRead("template") && module.definitions.get(address)?.parts.length === 1);
  if (!rendering) return undefined;
  const needs = needsOf(rendering.texts);
  refusePrintedCollection(site, needs);
  refuseIfOldProviderDiffers(site, rendering);
  refuseLateFile(site, rendering.texts);
  if (fix.refusal) return undefined;

  const found = unmarkingOf(site, rendering.inputs);
  const unmarking = found && !isMarkHarmless(site) ? found : undefined;
  const rendered = writer.define("rendered", unmarked(rendering.code, unmarking));
  const template = isRead("template") ? writer.define("template", templateAttribute(site, writer)) : "";
  const vars = isRead("vars") ? writer.define("vars", varsAttribute(site, writer)) : "";
  if (isRead("object")) writer.define("object", wholeObject(site, writer, { rendered, template, vars }));
  removeSourceLocals(site, rendering.locals);

  for (const used of [unmarking, countUnmarking])
    if (used) fix.note(`nonsensitive() keeps ${used.source} exactly as visible in plans as it was.`);
  const { missing } = absentNames(site, needs);
  const [first] = missing;
  if (first !== undefined) {
    const isInFile = rendering.texts.templates.some(({ original, usages }) => original.path && usages.has(first));
    const remedy = remedyForMissing(first, isInFile ? "file" : "inline");
    fix.note(`The template reads ${listOf(missing)}, which vars lacks: it fails now as it did before. ${remedy}`);
  }
  return { how: rendering.how, cause: rendering.cause, secret: (unmarking ?? countUnmarking)?.source };
}
