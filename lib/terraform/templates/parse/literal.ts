// A template that is written in the block, as the provider receives it: with one level of escaping gone.
import type { Template, TemplatePart } from "../../../hcl/syntax/ast.ts";
import { stringValue } from "../../../hcl/syntax/query.ts";

const FIRST_PLACEHOLDER = 0xe000;

/** Stands, in a decoded text, for a sequence that Terraform evaluated before the provider saw it. */
export const PLACEHOLDER = /[\uE000-\uF8FF]/g;

export const MAX_PLACEHOLDERS = 0xf8ff - FIRST_PLACEHOLDER;

/** A part's text, if it is text. So is `${"$"}`, by which people keep a sign from the brace after it. */
function constantText(part: TemplatePart): string | undefined {
  if (part.kind === "text") return part.value;
  const isPlain = part.kind === "interpolation" && !part.stripsBefore && !part.stripsAfter;
  const text = isPlain ? stringValue(part.expression) : undefined;
  return text !== undefined && /^[$%{}]+$/.test(text) ? text : undefined;
}

export function outerSequences({ parts }: Template): TemplatePart[] {
  return parts.filter((part) => constantText(part) === undefined);
}

/** The text before each of the `outerSequences`, and that after the last. */
export function piecesOfText({ parts }: Template): string[] {
  const texts = [""];
  for (const part of parts) {
    const text = constantText(part);
    texts.push(text === undefined ? "" : `${texts.pop()}${text}`);
  }
  return texts;
}

export function placeholderIndex(char: string): number {
  return char.charCodeAt(0) - FIRST_PLACEHOLDER;
}

/** A `<<-` heredoc keeps its indentation here; see `dedent`. */
export function decodedText({ parts }: Template): string {
  let placeholder = FIRST_PLACEHOLDER;
  return parts.map((part) => constantText(part) ?? String.fromCharCode(placeholder++)).join("");
}

/** What `<<-` does: it takes the least indentation off every line that is not blank. */
export function dedent(text: string): string {
  const lines = text.split(/(?<=\n)/);
  const isBlank = (line: string) => line.trim() === "";
  const least = lines.reduce(
    (most, line) => (isBlank(line) ? most : Math.min(most, line.length - line.trimStart().length)),
    Infinity,
  );
  return lines.map((line) => (isBlank(line) ? line : line.slice(least))).join("");
}
