// Users' text stays text, wherever a report puts it.

/** Control characters but tab and line feed, and the marks that reorder or break the text round them. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u202A-\u202E\u2066-\u2069\u2028\u2029]/gu;

const HTML_ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

/** Shows control characters as escapes such as `\x1b`, so that a terminal does not obey them. Lines and tabs stay. */
export function forTerminal(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** The same for a name, in which a line end or a tab is as strange as any other control character. */
export function singleLine(text: string): string {
  return forTerminal(text.replaceAll("\r", "\\r").replaceAll("\n", "\\n").replaceAll("\t", "\\t"));
}

/** For an element's content or a quoted attribute. */
export function escapeHtml(text: string): string {
  return forTerminal(text).replace(/[&<>"']/g, (character) => HTML_ENTITIES[character] ?? character);
}

/** One line of plain text, safe in a paragraph, a heading, a list item or a table cell. */
export function escapeMarkdown(text: string): string {
  return (
    forTerminal(text)
      .replace(/[\t\n]+/g, " ")
      .replace(/^ +/, " ")
      .replace(
        /[\\`*[\]<>&~$#]|(?<![a-z\d])_|_(?![a-z\d])|(?<=^ ?)[-+=]|(?<=^ ?\d+)[.)](?= |$)|:(?=\/\/)|(?<=www)\./gi,
        "\\$&",
      )
      // GitHub finds mentions and issue numbers after it has undone escapes; only a word joiner stops it.
      .replace(/@|#(?=\d)|\bGH-(?=\d)|\/(?:issues|pull)\/(?=\d)/gi, "$&&#8288;")
      .replaceAll("|", "&#124;")
  );
}

/** An inline code span, safe in the same places. */
export function markdownCode(text: string): string {
  const code = singleLine(text);
  // A table takes a bar for the end of a cell even between backticks.
  if (code.includes("|") || code.trim() === "") return `<code>${escapeMarkdown(code)}</code>`;
  const ticks = "`".repeat(longestBacktickRun(code) + 1);
  const padding = /^[` ]|[` ]$/.test(code) ? " " : "";
  return ticks + padding + code + padding + ticks;
}

/** A code block whose fence is longer than any in the text. */
export function markdownBlock(text: string, language = ""): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}${language}\n${forTerminal(text).replace(/\n$/, "")}\n${fence}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
