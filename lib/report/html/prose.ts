// Messages and next steps as HTML.
import { escapeHtml } from "../escape.ts";
import { passagesOf, renderInline } from "../prose.ts";

export function code(text: string): string {
  return `<code>${escapeHtml(text)}</code>`;
}

export function inline(text: string): string {
  return renderInline(text, words, code);
}

/** A long address may wrap at its dots. */
function words(text: string): string {
  return escapeHtml(text).replace(/(?<=\w\.)(?=[a-z])/gi, "<wbr>");
}

export function paragraphs(prose: string): string {
  return passagesOf(prose)
    .map(({ kind, text }) => (kind === "commands" ? `<pre tabindex="0">${code(text)}</pre>` : `<p>${inline(text)}</p>`))
    .join("");
}
