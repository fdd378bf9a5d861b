// The files that the `generate` blocks of Terragrunt write, read in place: their spans are those of the block's text.
import { posix } from "node:path";
import { memoize } from "../../core/memo.ts";
import { captures, locate, type Span } from "../../core/source.ts";
import type { Workspace } from "../../core/transform.ts";
import type { Body, Expression, Template, TemplatePart } from "../../hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../../hcl/syntax/document.ts";
import { attributeOf, attributesOf, blocksOf, isTrue, keyOf, stringValue, unwrap } from "../../hcl/syntax/query.ts";
import { moveSpans, visitsIn, walkAttributes } from "../../hcl/syntax/walk.ts";
import { ancestorsOf } from "../directories.ts";
import { isConfigFile } from "../file-kinds.ts";
import { builtInOf } from "../functions.ts";
import type { BrokenFile, GeneratedFile } from "../module.ts";
import type { Unit } from "./terragrunt.ts";

export interface Generate {
  readonly holder: Document;
  readonly label: string;
  readonly span: Span;
  /** Of the file that it writes. */
  readonly name: string;
  /** Whether it leaves a file of that name as it is. */
  readonly skipsExisting: boolean;
  readonly contents: Expression;
  /** Undefined if the text is computed or does not parse. */
  readonly file: GeneratedFile | undefined;
}

/** Stands for an interpolation. It reads as a name that nothing declares, and so as an unknown value. */
const PLACEHOLDER = "terragrunt_value";

/** Those that write configuration. */
export const generatesIn = memoize((holder: Document) => allGeneratesIn(holder).filter(writesConfiguration));

function writesConfiguration({ name }: Pick<Generate, "name">): boolean {
  return isConfigFile(name) && !name.includes("/");
}

/** As blocks or as the entries of a `generate` argument. */
export const allGeneratesIn = memoize((holder: Document): Generate[] => {
  // What is computed, such as `local.common.generate`, may have any contents.
  const fieldsOf = (node: Expression, computed: string) =>
    node.kind === "object"
      ? node.items.map((item) => ({ ...item, name: keyOf(item) ?? "" }))
      : [{ start: node.start, end: node.end, name: computed, value: node }];
  const argument = attributeOf(holder.body, "generate");
  const written = [
    ...blocksOf(holder.body, "generate").map((block) => ({
      label: block.labels[0]?.value ?? "",
      span: block,
      fields: attributesOf(block.body),
    })),
    ...(argument ? fieldsOf(argument.value, "*") : []).map((item) => ({
      label: item.name,
      span: item,
      fields: fieldsOf(item.value, "contents"),
    })),
  ];
  return written.flatMap(({ label, span, fields }) => {
    const field = (name: string) => fields.find((one) => one.name === name)?.value;
    const name = posix.normalize(stringValue(field("path")) ?? `${label}.generated.tf`);
    const contents = field("contents");
    if (!contents || isTrue(field("disable"))) return [];
    const text = unwrap(localAt(holder, contents) ?? contents);
    const file =
      text.kind === "template" && writesConfiguration({ name }) ? parseGenerated(holder, label, name, text) : undefined;
    return [{ holder, label, span, name, skipsExisting: stringValue(field("if_exists")) === "skip", contents, file }];
  });
});

function localAt({ body }: Document, node: Expression): Expression | undefined {
  const isLocal = node.kind === "traversal" && node.source.kind === "variable" && node.source.name === "local";
  const [step, further] = isLocal ? node.steps : [];
  if (step?.kind !== "attribute" || further) return undefined;
  return blocksOf(body, "locals").flatMap((block) => attributeOf(block.body, step.name) ?? [])[0]?.value;
}

/** An interpolation has to be inside a string or give JSON: anywhere else it may write any code. */
function parseGenerated(holder: Document, label: string, name: string, template: Template): GeneratedFile | undefined {
  if (template.parts.some(({ kind }) => kind === "directive")) return undefined;
  let text = "";
  const offsets: number[] = [];
  const hasBackslashes = template.form === "quoted" || template.form === "json";
  const escapes = hasBackslashes ? /^(?:\\u.{4}|\\U.{8}|\\.|\$\$(?=\{)|%%(?=\{))/ : /^(?:\$\$|%%)(?=\{)/;
  for (const part of template.parts) {
    const isJson =
      part.kind === "interpolation" && part.expression.kind === "call" && part.expression.name === "jsonencode";
    const value = part.kind === "text" ? part.value : isJson ? PLACEHOLDER : `\${${PLACEHOLDER}}`;
    // Each character comes from itself or from an escape: `$${`, `%%{` or one that starts with a backslash.
    let at = part.start;
    for (let index = 0; index < value.length; index++) {
      offsets.push(at);
      if (part.kind !== "text") continue;
      at += escapes.exec(holder.text.slice(at, at + 10))?.[0].length ?? 1;
    }
    // An edit at offsets that have drifted would cut the text in the wrong place.
    if (part.kind === "text" && at !== part.end) return undefined;
    text += value;
  }
  const parsed = parseDocument({ path: name, text });
  if (!parsed.ok || parsed.legacy.length > 0) return undefined;
  const body: Body = moveSpans(parsed.root.body, (offset) => offsets[offset] ?? template.contentEnd);
  return { ...holder, syntax: parsed.root.syntax, body, comments: [], legacy: [], generatedBy: { label, template } };
}

/** For a block whose text cannot be parsed: all that the unit's files show of it. */
export function unreadGenerate(
  workspace: Workspace,
  unit: Unit,
  { holder, label, span, contents }: Generate,
): BrokenFile {
  const values = [contents];
  if (visitsIn(contents).some(({ node }) => node.kind === "variable"))
    for (const { body } of unit.files)
      for (const block of blocksOf(body, "locals")) walkAttributes(block.body, ({ value }) => values.push(value));
  const stringsIn = (root: Expression) =>
    visitsIn(root).flatMap(({ node }) =>
      node.kind === "template" ? node.parts.flatMap((part) => (part.kind === "text" ? part.value : [])) : [],
    );
  const read = visitsIn(contents).flatMap(({ node }) => {
    if (node.kind !== "call" || !node.args[0] || !(builtInOf(node)?.readsFiles ?? node.name === "run_cmd")) return [];
    // The start of such a path is mostly a call that gives the unit's directory or one above it.
    const ending = stringsIn(node.args[0]).at(-1) ?? "";
    const paths = [unit.directory, posix.dirname(holder.path)].flatMap((directory) => ancestorsOf(directory));
    return [paths.map((directory) => workspace.read(posix.join(directory, ending))?.text).find(Boolean)];
  });
  const keys = visitsIn(contents).flatMap(({ node }) => (node.kind === "object" ? node.items.map(keyOf) : []));
  const templates = values.flatMap(visitsIn).flatMap(({ node }) => (node.kind === "template" ? [node] : []));
  const texts = [...templates.map(textWithPlaceholders), ...read, keys.map((key) => `"${key}" =`).join(" ")];
  const message = `The text of generate "${label}" is computed or does not parse.`;
  return {
    text: read.includes(undefined) ? undefined : mentionsIn(texts.join("\n")),
    finding: { code: "unit-code", at: locate(holder, span), message },
  };
}

function textWithPlaceholders({ parts }: Template): string {
  const shown = (part: TemplatePart) => (part.kind === "directive" ? "\n" : `\${${PLACEHOLDER}}`);
  return parts.map((part) => (part.kind === "text" ? part.value : shown(part))).join("");
}

const ADDRESS = /\b((?:data\.[\w-]+|local|var|module|[a-z\d]+_[\w-]+)\.[\w-]+|provider\s+"?[\w-]+"?)/g;

/** What in a text may name something of a module. Any word may, if it declares names or calls of its own. */
function mentionsIn(text: string): string {
  return /\b(?:locals|data|required_providers)["\s]|\bmodule(?:\s+"|"|\s+\S+\s*\{)/.test(text)
    ? text
    : captures(text, ADDRESS).join("\n");
}
