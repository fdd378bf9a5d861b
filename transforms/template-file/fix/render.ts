// Chooses how Terraform renders a site's template: from a file, as a string of its own, or with templatestring.
import type { Conditional, Expression } from "../../../lib/hcl/syntax/ast.ts";
import { isNull, soleInterpolation, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { partOf } from "../../../lib/terraform/flow/value.ts";
import { sensitiveSource } from "../../../lib/terraform/flow/sensitivity.ts";
import { kindOf } from "../../../lib/terraform/flow/kinds.ts";
import { borrow, type Loan } from "../find/source-locals.ts";
import { callsIn, readsFiles } from "../prove/functions.ts";
import { allOf, isRefusal, type Refusal } from "../refusal.ts";
import { RENDERED_ONCE, renderInline } from "./render-inline.ts";
import type { Rendering } from "./rendering.ts";
import { isFreeOfSequences, sequenceSource } from "../prove/sequences.ts";
import { type Code, type Site, valueAt } from "../find/site.ts";
import { repairsOf, type Texts, textsAtPaths, textsBehind } from "../find/texts.ts";
import { entryOf, hasNoVars } from "../find/var-entries.ts";
import { mayBeNull, needsOf, passedValues, varsArgument } from "./vars.ts";
import type { Writer } from "../writer.ts";

const MAX_BRANCHES = 64;

const ASSEMBLES_TEXT = new Set(["format", "join", "jsonencode", "yamlencode"]);

const NO_TEXTS: Texts = { readings: [], isOpen: false };
const NOTHING = { how: "string", texts: NO_TEXTS, inputs: [], edits: [], loans: [], notes: [] } as const;
const EMPTY: Rendering = { ...NOTHING, code: '""' };

/** A local that only held the template goes too, unless `mayRemoveLocals` is false because other code will read it. */
export function render(site: Site, writer: Writer, mayRemoveLocals: boolean): Rendering | Refusal {
  const { template, filename } = site.args;
  if (filename) return renderFile(site, writer, { code: writer.copyBare(filename), paths: [filename.node], loans: [] });
  if (!template) return EMPTY;
  const direct = hasFewBranches(site, template) && renderDirectly(site, writer, template, mayRemoveLocals);
  if (direct) return direct;
  writer.locals.clear();
  return renderString(site, writer, template);
}

/** Locals can make conditionals multiply, or refer to themselves. */
function hasFewBranches(site: Site, template: Code): boolean {
  const branches = [template];
  for (const branch of branches) {
    const { file, node } = borrow(site, branch, false);
    if (node.kind === "conditional") branches.push({ file, node: node.whenTrue }, { file, node: node.whenFalse });
    if (branches.length > MAX_BRANCHES) return false;
  }
  return true;
}

/** Without templatestring, which few modules may use. */
function renderDirectly(site: Site, writer: Writer, given: Code, mayRemove: boolean): Rendering | Refusal | undefined {
  if (isNull(given.node)) return EMPTY;
  const path = asPath(site, writer, given, mayRemove);
  if (path) return renderFile(site, writer, path);
  if (
    unwrap(given.node).kind !== "template" &&
    isFreeOfSequences(site, valueAt(site, given.node)) &&
    !mayBeNull(site, given.node)
  )
    return renderPlain(site, writer, given);

  const { file, node, loans, isUnshared } = borrow(site, given, mayRemove);
  let rendering: Rendering | Refusal | undefined;
  if (node.kind === "template") rendering = renderInline(site, writer, { file, node });
  else if (node.kind === "conditional") rendering = renderBranches(site, writer, { file, node }, isUnshared);
  else if (isAssembledText(site, node)) return { ...renderPlain(site, writer, given), notes: [RENDERED_ONCE] };
  return rendering && !isRefusal(rendering) ? { ...rendering, loans: [...rendering.loans, ...loans] } : rendering;
}

/** For a value that holds no template. */
function renderPlain(site: Site, writer: Writer, given: Code): Rendering {
  const value = valueAt(site, given.node);
  const isString = kindOf(site.project, value) === "string";
  const code = isString ? writer.copy(given) : writer.call("tostring", writer.copyBare(given));
  return { ...NOTHING, code, inputs: [{ value, isCertain: false }] };
}

/** Like a string with values spliced in and no `vars`: a `${name}` among the values would have failed. */
function isAssembledText(site: Site, node: Expression): boolean {
  const value = valueAt(site, node);
  return (
    node.kind === "call" &&
    ASSEMBLES_TEXT.has(node.name) &&
    hasNoVars(site) &&
    !callsIn(node).some(readsFiles) &&
    sequenceSource(site.project, value) === undefined
  );
}

function renderBranches(
  site: Site,
  writer: Writer,
  { file, node }: Code & { node: Conditional },
  mayRemove: boolean,
): Rendering | Refusal | undefined {
  const condition = { file, node: node.condition };
  const attempts = [node.whenTrue, node.whenFalse].map((branch) =>
    renderDirectly(site, writer, { file, node: branch }, mayRemove),
  );
  const renderings = allOf(attempts.filter((attempt) => attempt !== undefined));
  if (isRefusal(renderings)) return renderings;
  const [whenTrue, whenFalse] = renderings;
  if (!whenTrue || !whenFalse) return undefined;
  return {
    how: renderings.find(({ how }) => how !== "string")?.how ?? "string",
    code: `${writer.copyOperand(condition)} ? ${writer.branch(whenTrue.code)} : ${writer.branch(whenFalse.code)}`,
    texts: {
      readings: renderings.flatMap(({ texts }) => texts.readings),
      isOpen: renderings.some(({ texts }) => texts.isOpen),
    },
    inputs: [
      valueAt(site, condition.node),
      ...renderings.flatMap(({ inputs }) => inputs.map(({ value }) => value)),
    ].map((value) => ({ value, isCertain: false })),
    edits: renderings.flatMap(({ edits }) => edits),
    loans: renderings.flatMap(({ loans }) => loans),
    notes: renderings.flatMap(({ notes }) => notes),
  };
}

interface Path {
  readonly code: string;
  readonly paths: readonly Expression[];
  readonly loans: readonly Loan[];
  readonly conditions?: readonly Expression[];
}

/** The path, where the template is always the content of some file. */
function asPath(site: Site, writer: Writer, given: Code, mayRemove: boolean): Path | undefined {
  const { file, node, loans, isUnshared } = borrow(site, given, mayRemove);
  const [path] =
    node.kind === "call" && node.name === "file" && node.args.length === 1 && !node.expands ? node.args : [];
  if (path) return { code: writer.copy({ file, node: path }), paths: [path], loans };
  if (node.kind !== "conditional") return undefined;
  const [a, b] = [node.whenTrue, node.whenFalse].map((branch) =>
    asPath(site, writer, { file, node: branch }, isUnshared),
  );
  if (!a || !b) return undefined;
  return {
    code: `${writer.copyOperand({ file, node: node.condition })} ? ${writer.branch(a.code)} : ${writer.branch(b.code)}`,
    paths: [...a.paths, ...b.paths],
    loans: [...loans, ...a.loans, ...b.loans],
    conditions: [node.condition, ...(a.conditions ?? []), ...(b.conditions ?? [])],
  };
}

function renderFile(site: Site, writer: Writer, { code, paths, loans, conditions = [] }: Path): Rendering | Refusal {
  const secret = [...paths, ...conditions]
    .map((node) => sensitiveSource(site.project, valueAt(site, node)))
    .find(Boolean);
  if (secret)
    return { code: "sensitive-path", message: `The template's path depends on ${secret}, which is sensitive.` };
  const texts = textsAtPaths(
    site,
    paths.map((node) => valueAt(site, node)),
  );
  const repairs = isRefusal(texts) ? texts : repairsOf(site, texts);
  if (isRefusal(texts)) return texts;
  if (isRefusal(repairs)) return repairs;
  const unseen =
    "The path is computed or the file is not in the tree, so its text was not checked; confirm with `tfshift verify`.";
  const notes = [...repairs.notes, ...(texts.isOpen ? [unseen] : [])];
  return { edits: repairs.edits, loans, notes, ...rendered(site, writer, "templatefile", code, texts) };
}

function renderString(site: Site, writer: Writer, template: Code): Rendering | Refusal {
  const value = valueAt(site, template.node);
  const texts = textsBehind(site, value);
  if (isRefusal(texts)) return texts;
  const [repair] = texts.readings.flatMap(({ repairs }) => repairs);
  if (repair)
    return {
      code: "template-needs-edit",
      message: `The template has ${repair}, and is passed round as a string, so it cannot be edited safely.`,
    };
  const fileRead = texts.readings.flatMap(({ tree }) => callsIn(tree)).find(readsFiles);
  if (fileRead)
    return {
      code: "changed-function",
      message: `The template calls ${fileRead.name}(), which templatestring does not allow.`,
    };

  const node = unwrap(template.node);
  const isString = kindOf(site.project, value) === "string";
  const isNullable = mayBeNull(site, node);
  const isReference =
    node.kind === "traversal" && node.source.kind === "variable" && node.steps.every(({ kind }) => kind !== "splat");
  const whole = node.kind === "template" || isReference ? writer.copyBare(template) : writer.copy(template);
  const text = isString || !isReference ? whole : writer.call("tostring", whole);
  // Terraform takes nothing but a reference for the template.
  const reference =
    isReference && isString && !isNullable
      ? whole
      : writer.hoist("source", isNullable ? `${writer.copyTight(template)} == null ? "" : ${text}` : text);
  const rendering = rendered(site, writer, "templatestring", reference, texts);
  return {
    ...rendering,
    inputs: [...rendering.inputs, { value, isCertain: false }],
    edits: [],
    loans: [],
    notes: ["A text that is supplied from outside the tree was not checked; confirm with `tfshift verify`."],
  };
}

function rendered(
  site: Site,
  writer: Writer,
  how: Rendering["how"],
  source: string,
  texts: Texts,
): Omit<Rendering, "edits" | "loans" | "notes"> {
  const call = writer.call(how, source, varsArgument(site, writer, needsOf(texts)));
  const { vars } = site.args;
  // A template that is one interpolation and nothing else gives that value, where the provider gave a string.
  const isString =
    !texts.isOpen &&
    texts.readings.every(({ tree }) => {
      const only = soleInterpolation(tree);
      if (only?.kind === "variable")
        return vars !== undefined && kindOf(site.project, entryOf(site, vars, only.name)) === "string";
      return !only || kindOf(site.project, partOf(valueAt(site, only), only)) === "string";
    });
  const inputs = passedValues(site, needsOf(texts));
  return { how, code: isString ? call : writer.call("tostring", call), texts, inputs };
}
