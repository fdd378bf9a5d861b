// Chooses how Terraform renders a site's template: from a file, as a string of its own, or with templatestring.
import type { Conditional, Expression, Template } from "../../../hcl/syntax/ast.ts";
import { isNull, soleInterpolation, unwrap } from "../../../hcl/syntax/query.ts";
import { callsIn } from "../../../hcl/syntax/walk.ts";
import { kindOf } from "../../flow/kinds.ts";
import { sensitiveSource } from "../../flow/sensitivity.ts";
import type { PlacedExpression } from "../../refactor/json.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import type { LocalsWriter } from "../../refactor/to-local/writer.ts";
import type { Site } from "../find/site.ts";
import { resolveLocals, type SourceLocal } from "../find/source-locals.ts";
import { isSelfContained, type Texts, textsAtPaths } from "../find/texts.ts";
import { textsBehind } from "../find/texts-behind.ts";
import { entryOf } from "../find/var-entries.ts";
import { piecesOfText } from "../parse/literal.ts";
import { ODD_SIGNS } from "../parse/template.ts";
import { readsFiles } from "../prove/functions.ts";
import { isOnlyConverted } from "../prove/consumers.ts";
import { needsOldSigns } from "../prove/old-provider.ts";
import { hasOnlyLoneSigns, sequenceSource, splicedSequenceSource } from "../prove/sequences.ts";
import { refuseUnescapedName } from "../prove/unescaped.ts";
import { renderInline } from "./render-inline.ts";
import type { Rendering } from "./rendering.ts";
import { repairTemplateFiles } from "./template-files.ts";
import { isMarkedWhole, mayBeNull, needsOf, passedValues, varsArgument } from "./vars.ts";

const MAX_BRANCHES = 64;

const UNSEEN_FILE = "The path may name a file that is not in the tree, and only the files in the tree were checked.";

/** As code: what version 1 of the provider took for plain `%{` and `$`, and how Terraform spells each. */
const OLD_SIGNS = [
  ['"%%{"', '"%%%{"'],
  ['"$$"', '"$${\\"$\\"}"'],
] as const;

const EMPTY: Rendering = { how: "string", code: '""', texts: { templates: [], isOpen: false }, inputs: [], locals: [] };

/**
 * Undefined if the fix is refused. A local that only held the template goes too, unless `mayRemoveLocals` is false
 * because other code will read it.
 */
export function render(site: Site, writer: LocalsWriter, mayRemoveLocals: boolean): Rendering | undefined {
  const { template, filename } = site.args;
  if (filename)
    return renderFile(site, writer, { code: writer.copyBare(filename), paths: [filename.node], locals: [] });
  if (!template) return EMPTY;
  refuseUnescapedName(site, resolveLocals(site, template, false));
  if (site.fix.refusal) return undefined;
  const direct =
    hasFewBranches(site, template) &&
    site.fix.attempt((fix) => {
      const rendering = renderDirectly({ ...site, fix }, writer, template, mayRemoveLocals);
      // A file that is not in the tree can only be respelled as a string.
      return rendering?.texts.isOpen && needsOldSigns(site) ? undefined : rendering;
    });
  if (site.fix.refusal) return undefined;
  if (direct) return direct;
  writer.locals.clear();
  const isOnlyUnescaped = needsOldSigns(site) && hasOnlyLoneSigns(site, valueAt(site, template.node));
  return (isOnlyUnescaped ? renderUnescaped : renderString)(site, writer, template);
}

/** Locals can make conditionals multiply, or refer to themselves. */
function hasFewBranches(site: Site, template: PlacedExpression): boolean {
  const branches = [template];
  for (const branch of branches) {
    const { file, node } = resolveLocals(site, branch, false);
    if (node.kind === "conditional") branches.push({ file, node: node.whenTrue }, { file, node: node.whenFalse });
    if (branches.length > MAX_BRANCHES) return false;
  }
  return true;
}

/** Without templatestring, which few modules may use. Undefined if that cannot be done, or the fix is refused. */
function renderDirectly(
  site: Site,
  writer: LocalsWriter,
  given: PlacedExpression,
  mayRemove: boolean,
): Rendering | undefined {
  if (isNull(given.node)) return EMPTY;
  const path = asPath(site, writer, given, mayRemove);
  if (path) return renderFile(site, writer, path);
  if (
    unwrap(given.node).kind !== "template" &&
    sequenceSource(site, valueAt(site, given.node)) === undefined &&
    !mayBeNull(site, given.node)
  )
    return renderPlain(site, writer, given);

  const { file, node, locals, isUnshared } = resolveLocals(site, given, mayRemove);
  let rendering: Rendering | undefined;
  if (node.kind === "template")
    rendering =
      renderInline(site, writer, { file, node }) ?? renderFileInText(site, writer, { file, node }, isUnshared);
  else if (node.kind === "conditional") rendering = renderBranches(site, writer, { file, node }, isUnshared);
  return rendering && { ...rendering, locals: [...rendering.locals, ...locals] };
}

/** For a value that holds no template. */
function renderPlain(site: Site, writer: LocalsWriter, given: PlacedExpression): Rendering {
  const value = valueAt(site, given.node);
  const isString = kindOf(site.project, value) === "string";
  const code = isString ? writer.copy(given) : writer.call("tostring", writer.copyBare(given));
  return { ...EMPTY, code, inputs: [{ value, isCertain: false }] };
}

/** Plain text round a file can stay outside the call, unless the template's first or last sequence reaches into it. */
function renderFileInText(
  site: Site,
  writer: LocalsWriter,
  { file, node }: PlacedExpression<Template>,
  mayRemove: boolean,
): Rendering | undefined {
  const [part, other] = node.parts.filter(({ kind }) => kind !== "text");
  if (part?.kind !== "interpolation" || other || site.fix.refusal) return undefined;
  const around = piecesOfText(node).join("");
  if (around === "" || /[$%]|^\uFEFF/.test(around)) return undefined;
  const path = asPath(site, writer, { file, node: part.expression }, mayRemove);
  if (!path || !path.paths.every((one) => isSelfContained(site, one))) return undefined;
  const rendering = renderFile(site, writer, path, true);
  return (
    rendering && { ...rendering, code: writer.copy({ file, node }, [{ ...part.expression, text: rendering.code }]) }
  );
}

function renderBranches(
  site: Site,
  writer: LocalsWriter,
  { file, node }: PlacedExpression<Conditional>,
  mayRemove: boolean,
): Rendering | undefined {
  const condition = { file, node: node.condition };
  const [whenTrue, whenFalse] = [node.whenTrue, node.whenFalse].map((branch) =>
    renderDirectly(site, writer, { file, node: branch }, mayRemove),
  );
  if (!whenTrue || !whenFalse) return undefined;
  const renderings = [whenTrue, whenFalse];
  return {
    how: renderings.find(({ how }) => how !== "string")?.how ?? "string",
    code: `${writer.copyOperand(condition)} ? ${writer.branch(whenTrue.code)} : ${writer.branch(whenFalse.code)}`,
    texts: {
      templates: renderings.flatMap(({ texts }) => texts.templates),
      isOpen: renderings.some(({ texts }) => texts.isOpen),
      isChosen: renderings.some(({ texts }) => texts.isChosen),
    },
    inputs: [
      valueAt(site, condition.node),
      ...renderings.flatMap(({ inputs }) => inputs.map(({ value }) => value)),
    ].map((value) => ({ value, isCertain: false })),
    locals: renderings.flatMap(({ locals }) => locals),
  };
}

interface Path {
  readonly code: string;
  readonly paths: readonly Expression[];
  readonly locals: readonly SourceLocal[];
  readonly conditions?: readonly Expression[];
}

/** The path, where the template is always the content of some file. */
function asPath(site: Site, writer: LocalsWriter, given: PlacedExpression, mayRemove: boolean): Path | undefined {
  const { file, node, locals, isUnshared } = resolveLocals(site, given, mayRemove);
  const [path] =
    node.kind === "call" && node.name === "file" && node.args.length === 1 && !node.expands ? node.args : [];
  if (path) return { code: writer.copy({ file, node: path }), paths: [path], locals };
  if (node.kind !== "conditional") return undefined;
  const [a, b] = [node.whenTrue, node.whenFalse].map((branch) =>
    asPath(site, writer, { file, node: branch }, isUnshared),
  );
  if (!a || !b) return undefined;
  return {
    code: `${writer.copyOperand({ file, node: node.condition })} ? ${writer.branch(a.code)} : ${writer.branch(b.code)}`,
    paths: [...a.paths, ...b.paths],
    locals: [...locals, ...a.locals, ...b.locals],
    conditions: [node.condition, ...(a.conditions ?? []), ...(b.conditions ?? [])],
  };
}

function renderFile(
  site: Site,
  writer: LocalsWriter,
  { code, paths, locals, conditions = [] }: Path,
  isText = false,
): Rendering | undefined {
  const secret = [...paths, ...conditions]
    .map((node) => sensitiveSource(site.project, valueAt(site, node)))
    .find(Boolean);
  if (secret) return site.fix.refuse("sensitive-path", `The template's path depends on ${secret}, which is sensitive.`);
  const texts = textsAtPaths(site, paths);
  if (site.fix.refusal) return undefined;
  repairTemplateFiles(site, texts);
  if (texts.isOpen) site.fix.note(UNSEEN_FILE);
  return { ...rendered(site, writer, "templatefile", code, texts, isText), locals };
}

/** All that version 1 of the provider did to a text with no sequence was to make `$` of `$$`. */
function renderUnescaped(site: Site, writer: LocalsWriter, template: PlacedExpression): Rendering {
  const value = valueAt(site, template.node);
  const text = writer.copyBare(template);
  const given = mayBeNull(site, template.node) ? `${writer.copyTight(template)} == null ? "" : ${text}` : text;
  const code = writer.call("replace", given, '"$$"', '"$"');
  return { ...EMPTY, code, inputs: [{ value, isCertain: false }] };
}

function renderString(site: Site, writer: LocalsWriter, template: PlacedExpression): Rendering | undefined {
  const value = valueAt(site, template.node);
  const texts = textsBehind(site, value);
  const { fix } = site;
  // For version 1 of the provider, the rewrite itself respells the signs.
  const repair = texts.templates
    .flatMap(({ repairs }) => repairs)
    .find((one) => one !== ODD_SIGNS || !needsOldSigns(site));
  if (repair) {
    const message = `The template has ${repair}, and is passed round as a string, so it cannot be edited safely.`;
    fix.refuse("template-needs-edit", message);
  }
  const read = texts.templates.flatMap(({ tree }) => callsIn(tree)).find(readsFiles);
  if (read) fix.refuse("changed-function", `The template calls ${read.name}(), which templatestring does not allow.`);
  if (fix.refusal) return undefined;
  fix.note("Text from outside the tree may be rendered too, and only the texts in the tree were checked.");

  const { reference, isNullable } = textReference(site, writer, template);
  const { code, inputs, ...rendering } = rendered(
    site,
    writer,
    "templatestring",
    reference,
    texts,
    isAlwaysText(template.node),
  );
  return {
    ...rendering,
    code: isNullable ? `${reference} == null ? "" : ${code}` : code,
    inputs: [...inputs, { value, isCertain: false }],
    cause: whyNoPlainString(site, template),
  };
}

/** Terraform takes nothing but a reference for the template, and neither a number nor null, as the provider did. */
function textReference(site: Site, writer: LocalsWriter, template: PlacedExpression) {
  const node = unwrap(template.node);
  const isString = kindOf(site.project, valueAt(site, node)) === "string";
  const isNullable = mayBeNull(site, node);
  const isReference =
    node.kind === "traversal" && node.source.kind === "variable" && node.steps.every(({ kind }) => kind !== "splat");
  const whole = node.kind === "template" || isReference ? writer.copyBare(template) : writer.copy(template);
  const text = isString ? whole : writer.call("tostring", writer.copyBare(template));
  const guarded = isNullable ? `${writer.copyTight(template)} == null ? "" : ${text}` : text;
  if (needsOldSigns(site)) {
    const respelled = OLD_SIGNS.reduce((inner, signs) => writer.call("replace", inner, ...signs), guarded);
    return { reference: writer.define("source", respelled), isNullable: false };
  }
  // A longer expression is not written twice.
  if (!isReference) return { reference: writer.define("source", text), isNullable };
  return { reference: guarded === whole ? whole : writer.define("source", guarded), isNullable: false };
}

/** Whether the code shows text at either end of the template, which then cannot be one interpolation. */
function isAlwaysText(wrapped: Expression): boolean {
  const node = unwrap(wrapped);
  const texts = node.kind === "template" ? piecesOfText(node) : [];
  const isJson = node.kind === "call" && node.name === "jsonencode";
  return isJson || /^\s*[^\s$%]/.test(texts[0] ?? "") || /[^\s}]\s*$/.test(texts.at(-1) ?? "");
}

function whyNoPlainString(site: Site, template: PlacedExpression): string {
  const { node } = resolveLocals(site, template, false);
  const spliced = node.kind === "template" && splicedSequenceSource(site, valueAt(site, node), node);
  return spliced
    ? `The provider also rendered what is spliced into the template, where ${spliced} may put \`$\${\` or \`%{\``
    : "The template is not always a file or a literal";
}

function rendered(
  site: Site,
  writer: LocalsWriter,
  how: Rendering["how"],
  source: string,
  texts: Texts,
  isText = false,
): Rendering {
  const values = varsArgument(site, writer, needsOf(texts));
  // OpenTofu before 1.13 panics in templatestring on a map that is sensitive as a whole.
  const isUnmarked = how === "templatestring" && isMarkedWhole(site);
  const call = writer.call(how, source, isUnmarked ? writer.call("nonsensitive", values) : values);
  const { vars } = site.args;
  // A template that is one interpolation and nothing else gives that value, where the provider gave a string.
  const isString =
    !texts.isOpen &&
    texts.templates.every(({ tree }) => {
      const only = soleInterpolation(tree);
      if (only?.kind === "variable")
        return vars !== undefined && kindOf(site.project, entryOf(site, vars, only.name)) === "string";
      return !only || kindOf(site.project, valueAt(site, only)) === "string";
    });
  const inputs = passedValues(site, needsOf(texts));
  return {
    how,
    code: isText || isString || writer.isBesideText || isOnlyConverted(site) ? call : writer.call("tostring", call),
    texts,
    inputs,
    locals: [],
  };
}
