// Turns a template that is written in the block into a string that Terraform renders itself.
import type { FixBuilder } from "../../../core/fix-builder.ts";
import { groupBy } from "../../../core/memo.ts";
import { type SourceFile, type Splice, spliced, textOf } from "../../../core/source.ts";
import { escapeQuoted, isMultiline } from "../../../hcl/edit/layout.ts";
import type { Template, TemplatePart } from "../../../hcl/syntax/ast.ts";
import { visitsIn } from "../../../hcl/syntax/walk.ts";
import type { Code } from "../reasons.ts";
import { decodedText, dedent, MAX_PLACEHOLDERS, outerSequences, PLACEHOLDER, placeholderIndex } from "./literal.ts";
import { type ParsedTemplate, readTemplateFor } from "./template.ts";
import { freeNames, partIndexOf, type Use, useOf } from "./usage.ts";

export interface Inline {
  readonly outer: Template;
  readonly template: ParsedTemplate;
  /** Whether the indentation of a `<<-` heredoc has been taken off, so that it has to become a `<<` one. */
  readonly isDedented: boolean;
}

/** The code for one name. `pieces` are its value, where that can simply be written into the string. */
export interface Substitute {
  readonly code: string;
  readonly tight: string;
  readonly pieces: readonly Piece[] | undefined;
}

export type Piece = { readonly text: string } | { readonly code: string };

const strips = (part: TemplatePart | undefined, side: "stripsBefore" | "stripsAfter") =>
  part !== undefined && part.kind !== "text" && part[side];
const hasStrips = ({ parts }: Template) =>
  parts.some((part) => strips(part, "stripsBefore") || strips(part, "stripsAfter"));

/** Undefined if the two levels of template are too entangled to become one, or the fix is refused. */
export function readInline(fix: FixBuilder<Code>, outer: Template, isOld: boolean): Inline | undefined {
  const sequences = outerSequences(outer);
  const decoded = decodedText(outer);
  if (sequences.length > MAX_PLACEHOLDERS || (decoded.match(PLACEHOLDER) ?? []).length !== sequences.length)
    return undefined;
  if (/[$%][\uE000-\uF8FF]+[$%]*\{/.test(decoded)) return undefined;

  const read = (text: string) => readTemplateFor(isOld ? "version 1" : "terraform", { path: "", text });
  let template = read(decoded);
  if ("code" in template) return sequences.length > 0 ? undefined : fix.refuseWith(template);
  const { text, tree } = template;
  const inner = tree.parts.filter(({ kind }) => kind !== "text");
  const isMultilined = inner.some((part) => isMultiline(text, part));
  const isEntangled =
    inner.some((part) => text.slice(part.start, part.end).match(PLACEHOLDER)) ||
    !nestsProperly(tree, sequences) ||
    loopsClash(outer, tree) ||
    (hasStrips(outer) && (hasStrips(tree) || isMultilined)) ||
    (hasStrips(tree) && /[\uE000-\uF8FF]\s*[$%]\{~|~\}\s*[\uE000-\uF8FF]/.test(text));
  if (isEntangled) return undefined;

  const isDedented = outer.form === "indented" && (hasStrips(tree) || isMultilined);
  if (isDedented) template = read(dedent(decoded));
  return "code" in template ? fix.refuseWith(template) : { outer, template, isDedented };
}

/** Whether each level's `if` and `for` lie wholly inside or wholly outside those of the other. */
function nestsProperly(tree: Template, sequences: readonly TemplatePart[]): boolean {
  const parts = tree.parts.flatMap((part) =>
    part.kind === "text"
      ? (part.value.match(PLACEHOLDER) ?? []).flatMap((char) => sequences[placeholderIndex(char)] ?? [])
      : [part],
  );
  const openLevels: boolean[] = [];
  return parts.every((part) => {
    if (part.kind !== "directive") return true;
    const isOuter = sequences.includes(part);
    if (part.keyword === "if" || part.keyword === "for") return openLevels.push(isOuter) > 0;
    return (part.keyword === "else" ? openLevels.at(-1) : openLevels.pop()) === isOuter;
  });
}

/** Whether a loop of the inner level would capture a name of the outer one. */
function loopsClash(outer: Template, tree: Template): boolean {
  const bound = boundNames(tree);
  return visitsIn(outer).some(({ node }) => node.kind === "variable" && bound.includes(node.name));
}

/** The names that a template's loops bind, which a substitute must not mention. */
export function boundNames(tree: Template): string[] {
  return visitsIn(tree)
    .flatMap(({ node }) =>
      node.kind === "for"
        ? node.symbols
        : node.kind === "template"
          ? node.parts.flatMap((part) => (part.kind === "directive" ? part.symbols : []))
          : [],
    )
    .map(({ name }) => name);
}

export function writeInline(
  file: SourceFile,
  { outer, template, isDedented }: Inline,
  substitute: (name: string, use: Use) => Substitute,
  copySequence: (part: TemplatePart) => string,
): string {
  const isQuoted = outer.form === "quoted";
  const source = { path: "", text: template.text };
  const { parts } = template.tree;
  const names = groupBy(freeNames(template.tree), ({ node }) => partIndexOf(template.tree, node));
  const sequences = outerSequences(outer);
  const closer = textOf(file, { start: outer.contentEnd, end: outer.end });

  const pieces = parts.flatMap((part, index): Piece[] => {
    if (part.kind === "text") {
      const value = isQuoted ? stripped(part.value, parts[index - 1], parts[index + 1]) : part.value;
      return value.split(/([\uE000-\uF8FF])/).map((piece, position) => {
        const sequence = position % 2 === 1 ? sequences[placeholderIndex(piece)] : undefined;
        return sequence ? { code: copySequence(sequence) } : { text: piece };
      });
    }
    const splices: Splice[] = [];
    for (const visit of names.get(index) ?? []) {
      const { code, tight, pieces: printed } = substitute(visit.name, useOf(visit));
      const isWhole = part.expression === visit.node;
      const isPrinted =
        isWhole && part.kind === "interpolation" && (isQuoted || !(part.stripsBefore || part.stripsAfter));
      const mayClose = printed?.some((piece) => "text" in piece && piece.text === closer.trim());
      if (isPrinted && printed && !mayClose) return [...printed];
      const standsAlone =
        isWhole || ["call", "tuple", "parentheses", "template"].includes(visit.parent?.node.kind ?? "");
      splices.push({ ...visit.node, text: standsAlone ? code : tight });
    }
    const code = spliced(source, part, splices);
    return [{ code: isQuoted ? code.replace(/^([$%]\{)~/, "$1").replace(/~\}$/, "}") : code }];
  });

  const body = encode(pieces, isQuoted);
  if (isQuoted) return `"${body}"`;
  const opener = textOf(file, { start: outer.start, end: outer.contentStart });

  return isDedented ? opener.replace("<<-", "<<") + body + closer.trimStart() : opener + body + closer;
}

/** The provider's `~` stops at the end of a line, where that of a quoted string would go on. */
function stripped(value: string, before: TemplatePart | undefined, after: TemplatePart | undefined): string {
  const lines = value.split(/(?<=\n)/);
  if (strips(before, "stripsAfter")) lines[0] = lines[0]?.trimStart() ?? "";
  if (strips(after, "stripsBefore")) lines.push(lines.pop()?.trimEnd() ?? "");
  return lines.join("");
}

function encode(pieces: readonly Piece[], isQuoted: boolean): string {
  let [result, text] = ["", ""];
  const flush = (next: string) => {
    // A sign right before a sequence of its own kind would escape it.
    const signs = next.startsWith("$") ? /\$*$/.exec(text)?.[0] : next.startsWith("%") ? /%*$/.exec(text)?.[0] : "";
    const plain = text.slice(0, text.length - (signs?.length ?? 0));
    result +=
      (isQuoted ? escapeQuoted(plain) : plain.replace(/([$%])\{/g, "$1$1{")) + (signs ? `\${"${signs}"}` : "") + next;
    text = "";
  };
  for (const piece of pieces) {
    if ("text" in piece) text += piece.text;
    else flush(piece.code);
  }
  flush("");
  return result;
}
