// Bodies, arguments and blocks, and the entry points of the parser.
import type { Attribute, Block, Body, BodyItem, Expression, Label, Parsed, Template } from "./ast.ts";
import { parseExpression, parseSequence } from "./expression-parser.ts";
import { Scanner, trimmed } from "./scanner.ts";
import { parseBareTemplate, parseQuoted } from "./template-parser.ts";
import type { Token } from "./tokens.ts";

export function parseConfig(text: string, tokens?: Token[]): Parsed<Body> {
  const parsed = new Scanner(text, tokens).run(parseFileBody);
  if (parsed.ok) return parsed;
  tokens?.splice(0);
  const scanner = new Scanner(text, tokens);
  scanner.readsOldText = true;
  const retried = scanner.run(parseFileBody);
  return retried.ok ? retried : parsed;
}

/** A whole file as `templatefile` reads it. */
export function parseTemplateFile(text: string): Parsed<Template> {
  return new Scanner(text).run((scanner) => parseBareTemplate(scanner, parseSequence));
}

export function parseLoneExpression(text: string): Parsed<Expression> {
  return new Scanner(text).run((scanner) => {
    scanner.newlinesMatter = false;
    scanner.next();
    const expression = parseExpression(scanner);
    if (scanner.kind !== "end") scanner.unexpected("the end of the expression");
    return expression;
  });
}

function parseFileBody(scanner: Scanner): Body {
  scanner.next();
  const items: BodyItem[] = [];
  while (scanner.kind !== "end") {
    if (items.length > 0 && !scanner.afterNewline) scanner.tolerateGap("missing-newline");
    items.push(parseItem(scanner));
  }
  recordDuplicates(scanner, items);
  return { items: trimmed(items), start: 0, end: scanner.text.length };
}

function parseItem(scanner: Scanner): BodyItem {
  const name = parseName(scanner);
  const item = scanner.kind === "=" ? parseAttribute(scanner, name) : parseBlock(scanner, name);
  if (scanner.kind === ",") {
    scanner.tolerate("stray-comma", scanner.start, scanner.end);
    scanner.next();
  }
  return item;
}

function parseName(scanner: Scanner): Label {
  const name = parseLabel(scanner, "an argument or a block");
  if (scanner.text[name.start] !== '"' && !scanner.at(".")) return name;
  while (scanner.start === scanner.previousEnd && [".", "name", "number"].includes(scanner.kind)) scanner.next();
  const { start } = name;
  const end = scanner.previousEnd;
  if (end > name.end && scanner.text[start] === '"') scanner.fail("A name cannot go on after its quotes.", start, end);
  scanner.tolerate("invalid-name", start, end);
  return end === name.end ? name : { value: scanner.text.slice(start, end), start, end };
}

function parseLabel(scanner: Scanner, wanted: string): Label {
  const { start, end } = scanner;
  if (scanner.kind === "name") {
    scanner.next();
    return { value: scanner.text.slice(start, end), start, end };
  }
  if (scanner.kind !== '"') {
    scanner.afterNewline = false;
    scanner.unexpected(wanted);
  }
  const quoted = parseQuoted(scanner, parseSequence);
  if (scanner.text.slice(start, quoted.end).includes("\n"))
    scanner.fail("This string is not closed on its line.", start, end);
  let value = "";
  for (const part of quoted.parts) {
    if (part.kind !== "text") scanner.fail("A name or a label cannot hold a template sequence.", part.start, part.end);
    value += part.value;
  }
  return { value, start, end: quoted.end };
}

function parseAttribute(scanner: Scanner, name: Label): Attribute {
  scanner.tolerateNewline();
  const equals = scanner.start;
  scanner.next();
  scanner.tolerateNewlineBeforeValue();
  const value = parseExpression(scanner);
  return { kind: "attribute", name: name.value, nameEnd: name.end, equals, value, start: name.start, end: value.end };
}

function parseBlock(scanner: Scanner, type: Label): Block {
  const labels: Label[] = [];
  while (scanner.kind !== "{") {
    const wanted = labels.length === 0 ? "`=` or `{`" : "`{`";
    if (scanner.afterNewline) scanner.unexpected(wanted);
    labels.push(parseLabel(scanner, wanted));
  }
  scanner.tolerateNewline();
  const body = parseBlockBody(scanner);
  return {
    kind: "block",
    type: type.value,
    typeEnd: type.end,
    labels: trimmed(labels),
    body,
    start: type.start,
    end: body.end,
  };
}

function parseBlockBody(scanner: Scanner): Body {
  const { start } = scanner;
  const items: BodyItem[] = [];
  const gaps: [start: number, end: number][] = [];
  scanner.descend();
  scanner.next();
  for (;;) {
    if (scanner.kind === "end") scanner.fail("This block is never closed with `}`.", start, start + 1);
    if (!scanner.afterNewline) gaps.push([scanner.previousEnd, scanner.start]);
    if (scanner.kind === "}") break;
    items.push(parseItem(scanner));
  }
  const isOneLiner = items.length === 0 || (items.length === 1 && items[0]?.kind === "attribute" && gaps.length === 2);
  if (!isOneLiner) for (const gap of gaps) scanner.tolerate("missing-newline", ...gap);
  recordDuplicates(scanner, items);
  const { end } = scanner;
  scanner.ascend();
  scanner.next();
  return { items: trimmed(items), start, end };
}

function recordDuplicates(scanner: Scanner, items: readonly BodyItem[]): void {
  if (items.length < 2) return;
  const seen = new Set<string>();
  for (const item of items) {
    if (item.kind !== "attribute") continue;
    if (seen.has(item.name)) scanner.tolerate("duplicate-argument", item.start, item.end);
    else seen.add(item.name);
  }
}
