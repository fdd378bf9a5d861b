// The text of quoted strings, heredocs and template files. The expression parser reads the sequences in it.
import type { Directive, Interpolation, Template, TemplatePart } from "./ast.ts";
import { matchAt, type Scanner, trimmed } from "./scanner.ts";

const SPECIAL_IN_QUOTES = /["\\$%\r\n]/g;
const PLAIN_REST_OF_STRING = /[^"\\$%\r\n]*"/y;
const SPECIAL_IN_LINES = /[$%\n]|\r(?!\n)/g;
/** By Go's idea of white space, which is not that of `trim`. */
const BLANK_LINE = /^[^\P{White_Space}\r]*\r?$/u;
const UNICODE_ESCAPE = /u[\da-fA-F]{4}|U[\da-fA-F]{8}/y;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };
const OLD_ESCAPE = /[abfv]|x[0-7][\da-fA-F]|[01][0-7]{2}/y;
const OLD_ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, f: 12, v: 11 };
const ESCAPED_SEQUENCE = /\$\$\{(?:[^{}\n]|\{[^{}\n]*\})*\}/y;
const DIRECTIVE = /%\{~?\s*(?:if|for|else|endif|endfor)(?![\w-])/y;

/** Reads the `${…}` or `%{…}` at `start`. */
type SequenceParser = (scanner: Scanner, start: number, sign: string) => Interpolation | Directive;

/** The character that an `old-escape` form stood for, given the text after its backslash. */
export function decodeOldEscape(escape: string): string {
  return String.fromCharCode(OLD_ESCAPES[escape] ?? Number(escape.startsWith("x") ? `0${escape}` : `0o${escape}`));
}

/** Collects the parts of one template while a form-specific loop moves `at` through it. */
class TemplateReader {
  private readonly parts: TemplatePart[] = [];
  private readonly unclosed: Directive[] = [];
  private readonly contentStart: number;
  private textStart: number;
  private value = "";
  at: number;

  constructor(
    private readonly scanner: Scanner,
    private readonly parseSequence: SequenceParser,
  ) {
    this.at = this.textStart = this.contentStart = scanner.end;
  }

  /** Takes plain text up to the next character of `special`, and returns that character. */
  skipTo(special: RegExp): string | undefined {
    const { text } = this.scanner;
    special.lastIndex = this.at;
    const end = special.test(text) ? special.lastIndex - 1 : text.length;
    this.add(text.slice(this.at, end), end - this.at);
    return text[end];
  }

  add(value: string, width: number): void {
    this.value += value;
    this.at += width;
  }

  /** Reads what starts at a `$` or a `%`. */
  readSign(sign: string): void {
    const { scanner, at } = this;
    const { text } = scanner;
    if (text[at + 1] === sign && text[at + 2] === "{") return this.add(`${sign}{`, 3);
    if (text[at + 1] !== "{") return this.add(sign, 1);
    if (sign === "$" || !scanner.readsOldText || matchAt(DIRECTIVE, text, at)) return this.readSequence(sign);
    scanner.tolerate("plain-percent", at, at + 2);
    this.add("%{", 2);
  }

  readEscape(): void {
    const { scanner, at } = this;
    const simple = ESCAPES[scanner.text[at + 1] ?? ""];
    if (simple !== undefined) return this.add(simple, 2);
    const old = scanner.readsOldText ? matchAt(OLD_ESCAPE, scanner.text, at + 1) : undefined;
    if (old !== undefined) {
      scanner.tolerate("old-escape", at, at + old.length + 1);
      return this.add(decodeOldEscape(old), old.length + 1);
    }
    const digits = matchAt(UNICODE_ESCAPE, scanner.text, at + 1)?.slice(1) ?? "";
    const code = Number.parseInt(digits, 16);
    if (!(code <= 0x10ffff) || (code >= 0xd800 && code <= 0xdfff)) {
      scanner.fail(
        "This is not an escape sequence: write `\\\\` for a backslash.",
        at,
        Math.min(at + 2, scanner.text.length),
      );
    }
    this.add(String.fromCodePoint(code), digits.length + 2);
  }

  /** Gives back the line just read from `marker` on, if the line ends with it. Returns where the marker ends. */
  unreadMarker(marker: string): number | undefined {
    const { text } = this.scanner;
    const end = this.at - (text[this.at - 2] === "\r" ? 2 : 1);
    const start = end - marker.length;
    if (start < this.textStart || !text.startsWith(marker, start)) return undefined;
    this.value = this.value.slice(0, start - this.at);
    this.at = start;
    return end;
  }

  finish(form: Template["form"], start: number, end: number): Template {
    this.endText();
    const open = this.unclosed.at(-1);
    if (open) this.scanner.fail(`This \`${open.keyword}\` is never ended.`, open.start, open.end);
    return {
      kind: "template",
      form,
      contentStart: this.contentStart,
      contentEnd: this.at,
      parts: trimmed(this.parts),
      start,
      end,
    };
  }

  private endText(): void {
    if (this.at === this.textStart) return;
    this.parts.push({ kind: "text", value: this.value, start: this.textStart, end: this.at });
    this.scanner.record("text", this.textStart, this.at);
    this.value = "";
  }

  private readSequence(sign: string): void {
    this.endText();
    const part = this.parseSequence(this.scanner, this.at, sign);
    if (part.kind === "directive") this.checkNesting(part);
    this.parts.push(part);
    this.at = this.textStart = part.end;
  }

  private checkNesting(directive: Directive): void {
    const { keyword } = directive;
    if (keyword === "if" || keyword === "for") {
      this.scanner.descend();
      this.unclosed.push(directive);
      return;
    }
    const open = this.unclosed.pop()?.keyword;
    const fits = keyword === "endfor" ? open === "for" : open === "if" || (open === "else" && keyword === "endif");
    if (!fits) this.scanner.fail(`This \`${keyword}\` matches no open directive.`, directive.start, directive.end);
    if (keyword === "else") this.unclosed.push(directive);
    else this.scanner.ascend();
  }
}

export function parseQuoted(scanner: Scanner, parseSequence: SequenceParser): Template {
  const { start, text, kind: quote } = scanner;
  if (quote !== '"' && !scanner.inTemplate) scanner.fail("A backslash only has a meaning inside a string.");
  PLAIN_REST_OF_STRING.lastIndex = scanner.end;
  if (quote === '"' && PLAIN_REST_OF_STRING.test(text)) return plainString(scanner, PLAIN_REST_OF_STRING.lastIndex);
  const reader = new TemplateReader(scanner, parseSequence);
  // To 0.11 no quote ended a string between `${` and its brace, even after a `$`.
  let escapedUntil = 0;
  for (;;) {
    const char = reader.skipTo(SPECIAL_IN_QUOTES);
    const { at } = reader;
    if (char === '"' && at < escapedUntil) {
      scanner.tolerate("bare-quote", at, at + 1);
      reader.add(char, 1);
    } else if (text.startsWith(quote, at)) {
      break;
    } else if (char === "$" || char === "%") {
      if (scanner.readsOldText && !scanner.inTemplate)
        escapedUntil = Math.max(escapedUntil, at + (matchAt(ESCAPED_SEQUENCE, text, at)?.length ?? 0));
      reader.readSign(char);
    } else if (char === "\\") {
      reader.readEscape();
    } else if (char === "\n" || text.startsWith("\r\n", at)) {
      const lineEnd = char === "\n" ? char : "\r\n";
      scanner.tolerate("newline-in-string", at, at + lineEnd.length);
      reader.add(lineEnd, lineEnd.length);
    } else {
      scanner.fail("This string is never closed.", start, start + quote.length);
    }
  }
  const template = reader.finish("quoted", start, reader.at + quote.length);
  if (quote !== '"') scanner.tolerate("escaped-quotes", start, template.end);
  return resumeAfter(scanner, template);
}

/** Most strings have no escape and no sequence, and need no reader. */
function plainString(scanner: Scanner, end: number): Template {
  const { start, end: contentStart } = scanner;
  const contentEnd = end - 1;
  const value = scanner.text.slice(contentStart, contentEnd);
  const parts: TemplatePart[] = value === "" ? [] : [{ kind: "text", value, start: contentStart, end: contentEnd }];
  if (value !== "") scanner.record("text", contentStart, contentEnd);
  return resumeAfter(scanner, { kind: "template", form: "quoted", contentStart, contentEnd, parts, start, end });
}

export function parseHeredoc(scanner: Scanner, parseSequence: SequenceParser): Template {
  const hasOldMarker = /^<<-?\d/.test(scanner.tokenText);
  const heredoc = readHeredoc(scanner, parseSequence);
  if (hasOldMarker) scanner.tolerate("digit-marker", heredoc.start, heredoc.end);
  return heredoc;
}

function readHeredoc(scanner: Scanner, parseSequence: SequenceParser): Template {
  const { start, text } = scanner;
  const indented = text[start + 2] === "-";
  const form = indented ? "indented" : "heredoc";
  const marker = text.slice(start + (indented ? 3 : 2), scanner.end).trimEnd();
  const reader = new TemplateReader(scanner, parseSequence);
  for (;;) {
    const lineEnd = text.indexOf("\n", reader.at);
    const line = text.slice(reader.at, lineEnd < 0 ? text.length : lineEnd);
    if (line.includes(marker) && BLANK_LINE.test(line.replace(marker, ""))) {
      if (lineEnd < 0) scanner.tolerate("heredoc-at-end", text.length, text.length);
      const end = reader.at + line.replace(/\r$/, "").length;
      return resumeAfter(scanner, reader.finish(form, start, end));
    }
    if (!readLine(reader)) {
      const { at } = reader;
      if (at < text.length) scanner.fail("A heredoc cannot hold a carriage return that ends no line.", at, at + 1);
      scanner.fail(`This heredoc is never ended by a line \`${marker}\`.`, start, start + 2);
    }
    const end = scanner.readsOldText ? reader.unreadMarker(marker) : undefined;
    if (end !== undefined) {
      scanner.tolerate("marker-after-text", start, end);
      return resumeAfter(scanner, reader.finish(form, start, end));
    }
  }
}

export function parseBareTemplate(scanner: Scanner, parseSequence: SequenceParser): Template {
  const reader = new TemplateReader(scanner, parseSequence);
  while (readLine(reader));
  // Terraform stops looking for sequences at a carriage return that ends no line, and takes the rest as text.
  const rest = scanner.text.slice(reader.at);
  reader.add(rest.replace(/([$%])\1\{/g, "$1{"), rest.length);
  return reader.finish("bare", 0, scanner.text.length);
}

/** False if the text ends, or a lone carriage return comes, before the line ends. */
function readLine(reader: TemplateReader): boolean {
  for (;;) {
    const char = reader.skipTo(SPECIAL_IN_LINES);
    if (char === undefined || char === "\r") return false;
    if (char === "\n") break;
    reader.readSign(char);
  }
  reader.add("\n", 1);
  return true;
}

function resumeAfter(scanner: Scanner, template: Template): Template {
  scanner.record("template-end", template.contentEnd, template.end);
  scanner.resume(template.end);
  return template;
}
