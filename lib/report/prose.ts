// Messages and next steps are plain text with `code` in backticks, and commands on lines indented by two spaces.

export interface Passage {
  readonly kind: "words" | "commands";
  /** Commands come without their indent. */
  readonly text: string;
}

const COMMAND_LINES = /((?:^ {2}.*(?:\n|$))+)/m;

export function passagesOf(prose: string): Passage[] {
  return prose
    .split(COMMAND_LINES)
    .map((text, index): Passage =>
      index % 2 === 0
        ? { kind: "words", text: text.trim() }
        : { kind: "commands", text: text.replace(/^ {2}|\n$(?![^])/gm, "") },
    )
    .filter(({ text }) => text !== "");
}

/** Renders the words and the code spans of a text, each in its own way. */
export function renderInline(text: string, words: (text: string) => string, code: (text: string) => string): string {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 0 ? words(part) : code(part)))
    .join("");
}
