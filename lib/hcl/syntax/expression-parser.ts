import type {
  BinaryOperator,
  Call,
  Directive,
  Expression,
  ForExpression,
  Interpolation,
  ObjectItem,
  Step,
  Variable,
} from "./ast.ts";
import { matchAt, type Scanner, trimmed } from "./scanner.ts";
import { parseHeredoc, parseQuoted } from "./template-parser.ts";
import type { TokenKind } from "./tokens.ts";

/** Higher binds tighter. */
const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"]].flatMap((operators, level) =>
    operators.map((operator) => [operator, level + 1] as const),
  ),
);

const DOTTED_KEY = /[\w.-]+/y;
const OLD_NUMBER = /0[xX][\da-fA-F]+(?!\w)|\.\d+(?:[eE][+-]?\d+)?/y;

export function parseExpression(scanner: Scanner): Expression {
  scanner.descend();
  let expression = parseBinary(scanner, 1);
  if (scanner.take("?")) {
    const whenTrue = parseExpression(scanner);
    scanner.expect(":", "`:` and the value for when the condition is false");
    const whenFalse = parseExpression(scanner);
    const { start } = expression;
    expression = { kind: "conditional", condition: expression, whenTrue, whenFalse, start, end: whenFalse.end };
  }
  scanner.ascend();
  return expression;
}

function parseBinary(scanner: Scanner, lowest: number): Expression {
  const outerReach = scanner.reach;
  scanner.reach = scanner.depth;
  let left = parseOperand(scanner);
  for (;;) {
    const precedence = scanner.cutOff ? 0 : (PRECEDENCE.get(scanner.kind) ?? 0);
    if (precedence < lowest) {
      scanner.reach = Math.max(scanner.reach, outerReach);
      return left;
    }
    const operator = scanner.kind as BinaryOperator;
    scanner.extendReach();
    scanner.descend();
    scanner.next();
    const right = parseBinary(scanner, precedence + 1);
    scanner.ascend();
    left = { kind: "binary", operator, left, right, start: left.start, end: right.end };
  }
}

function parseOperand(scanner: Scanner): Expression {
  const { kind, start } = scanner;
  if (scanner.cutOff) scanner.unexpected("an expression");
  if (kind === "-" || kind === "!") {
    scanner.descend();
    scanner.next();
    const operand = parseOperand(scanner);
    scanner.ascend();
    return { kind: "unary", operator: kind, operand, start, end: operand.end };
  }
  const source = parseTerm(scanner);
  if (!scanner.at(".") && !scanner.at("[")) return source;
  return { kind: "traversal", source, steps: parseSteps(scanner), start, end: scanner.previousEnd };
}

function parseTerm(scanner: Scanner): Expression {
  const { start } = scanner;
  const oldNumber = scanner.readsOldText && !scanner.inTemplate ? matchAt(OLD_NUMBER, scanner.text, start) : undefined;
  if (oldNumber !== undefined) {
    const end = start + oldNumber.length;
    scanner.tolerate("old-number", start, end);
    scanner.end = end;
    scanner.reclassify("number");
    scanner.next();
    return { kind: "literal", value: Number(oldNumber), start, end };
  }
  switch (scanner.kind) {
    case '"':
    case '\\"':
      return parseQuoted(scanner, parseSequence);
    case "name":
      return parseNamed(scanner);
    case "number":
      return parseNumber(scanner);
    case "[":
      return parseTuple(scanner);
    case "{":
      return parseObject(scanner);
    case "<<":
      return parseHeredoc(scanner, parseSequence);
    case "(":
      return { kind: "parentheses", inner: parseEnclosed(scanner, ")"), start, end: scanner.previousEnd };
    case "${": {
      if (!scanner.inTemplate) scanner.fail("`${` only has a meaning inside a string.");
      const inner = parseEnclosed(scanner, "}");
      scanner.tolerate("nested-interpolation", start, scanner.previousEnd);
      return { kind: "parentheses", inner, start, end: scanner.previousEnd };
    }
    default:
      return scanner.unexpected("an expression");
  }
}

/** Steps over an opening bracket. Returns what `close` needs to restore. */
function open(scanner: Scanner): boolean {
  const { newlinesMatter } = scanner;
  scanner.newlinesMatter = false;
  scanner.next();
  return newlinesMatter;
}

function close(scanner: Scanner, kind: TokenKind, newlinesMatter: boolean, wanted = `\`${kind}\``): number {
  const { end } = scanner;
  if (scanner.kind !== kind) scanner.unexpected(wanted);
  scanner.newlinesMatter = newlinesMatter;
  scanner.next();
  return end;
}

function parseEnclosed(scanner: Scanner, closer: TokenKind): Expression {
  const outer = open(scanner);
  const inner = parseExpression(scanner);
  close(scanner, closer, outer);
  return inner;
}

function parseNumber(scanner: Scanner): Expression {
  const { start, end } = scanner;
  const value = Number(scanner.tokenText);
  if (Number.isNaN(value)) scanner.fail(`\`${scanner.tokenText}\` is not a number.`);
  scanner.next();
  return { kind: "literal", value, start, end };
}

function parseNamed(scanner: Scanner): Expression {
  const { start, end, tokenText: name } = scanner;
  scanner.next();
  if (scanner.at("(") || scanner.at("::")) return parseCall(scanner, name, start);
  if (name === "true" || name === "false") return { kind: "literal", value: name === "true", start, end };
  if (name === "null") return { kind: "literal", value: null, start, end };
  return { kind: "variable", name, start, end };
}

function parseCall(scanner: Scanner, firstName: string, start: number): Call {
  let name = firstName;
  while (scanner.take("::")) {
    name += `::${scanner.tokenText}`;
    scanner.expect("name", "a function name");
  }
  if (!scanner.at("(")) scanner.unexpected("`(`");
  const parenthesis = scanner.start;
  const outer = open(scanner);
  const args: Expression[] = [];
  let expands = false;
  while (scanner.kind !== ")") {
    args.push(parseExpression(scanner));
    expands = scanner.take("...");
    if (expands || !scanner.take(",")) break;
  }
  const end = close(scanner, ")", outer, expands ? "`)`" : "`,` or `)`");
  return { kind: "call", name, open: parenthesis, args: trimmed(args), expands, start, end };
}

function parseSteps(scanner: Scanner): readonly Step[] {
  const steps: Step[] = [];
  let inDottedSplat = false;
  for (;;) {
    const { start } = scanner;
    if (scanner.take(".")) {
      const step = parseDottedStep(scanner, start);
      if (step.kind === "splat" && inDottedSplat) scanner.fail("One `.*` cannot follow another.", start, step.end);
      inDottedSplat ||= step.kind === "splat";
      steps.push(step);
    } else if (scanner.at("[")) {
      inDottedSplat = false;
      steps.push(parseBracketStep(scanner, start));
    } else {
      return trimmed(steps);
    }
  }
}

function parseDottedStep(scanner: Scanner, start: number): Step {
  const { end, tokenText } = scanner;
  if (scanner.take("name")) return { kind: "attribute", name: tokenText, start, end };
  if (scanner.take("*")) return { kind: "splat", dotted: true, start, end };
  if (!scanner.at("number")) scanner.unexpected("an attribute name");
  if (tokenText.includes(".")) scanner.fail("Two indexes cannot be chained with dots: write `[0][1]`.");
  return { kind: "index", key: parseNumber(scanner), dotted: true, start, end };
}

function parseBracketStep(scanner: Scanner, start: number): Step {
  scanner.next();
  if (scanner.take("*")) {
    scanner.expect("]", "`]`");
    return { kind: "splat", dotted: false, start, end: scanner.previousEnd };
  }
  const outer = scanner.newlinesMatter;
  scanner.newlinesMatter = false;
  const key = parseExpression(scanner);
  return { kind: "index", key, dotted: false, start, end: close(scanner, "]", outer) };
}

function parseTuple(scanner: Scanner): Expression {
  const { start } = scanner;
  const outer = open(scanner);
  if (scanner.atKeyword("for")) return parseFor(scanner, start, "]", outer);
  const items: Expression[] = [];
  while (scanner.kind !== "]") {
    items.push(parseExpression(scanner));
    if (!scanner.take(",")) break;
  }
  return { kind: "tuple", items: trimmed(items), start, end: close(scanner, "]", outer, "`,` or `]`") };
}

function parseObject(scanner: Scanner): Expression {
  const { start } = scanner;
  const outer = open(scanner);
  if (scanner.atKeyword("for")) return parseFor(scanner, start, "}", outer);
  scanner.newlinesMatter = true;
  const items: ObjectItem[] = [];
  while (scanner.kind !== "}") {
    if (scanner.kind === "end") scanner.fail("This object is never closed with `}`.", start, start + 1);
    items.push(parseObjectItem(scanner));
    parseObjectSeparator(scanner);
  }
  return { kind: "object", items: trimmed(items), start, end: close(scanner, "}", outer) };
}

function parseObjectItem(scanner: Scanner): ObjectItem {
  scanner.afterNewline = false;
  const key = parseOldKey(scanner) ?? parseExpression(scanner);
  const equals = scanner.start;
  if (scanner.readsOldText && scanner.at('"')) {
    scanner.descend();
    const item = parseObjectItem(scanner);
    scanner.ascend();
    const { start, end } = item;
    const isLabel = item.key.kind === "template" && item.key.parts.every(({ kind }) => kind === "text");
    if (!isLabel || item.equals !== item.value.start || item.value.kind !== "object")
      scanner.fail("Expected `=` after the key.", start, end);
    scanner.tolerate("labelled-key", start, end);
    return { key, equals, value: { kind: "object", items: [item], start, end }, start: key.start, end };
  }
  if (scanner.kind === "=") scanner.tolerateNewline();
  if (scanner.at("{")) scanner.tolerateGap("missing-equals");
  else if (!scanner.take(":")) scanner.expect("=", "`=` after the key");
  scanner.tolerateNewlineBeforeValue();
  const value = parseExpression(scanner);
  return { key, equals, value, start: key.start, end: value.end };
}

/** To 0.11 a name could hold dots, also before a digit. */
function parseOldKey(scanner: Scanner): Variable | undefined {
  if (!scanner.readsOldText || scanner.kind !== "name") return undefined;
  const { start } = scanner;
  DOTTED_KEY.lastIndex = start;
  const name = DOTTED_KEY.exec(scanner.text)?.[0];
  if (name === undefined || !/\.\d+[a-z_.-]/i.test(name)) return undefined;
  const end = start + name.length;
  scanner.tolerate("invalid-key", start, end);
  scanner.end = end;
  scanner.reclassify("name");
  scanner.next();
  return { kind: "variable", name, start, end };
}

function parseObjectSeparator(scanner: Scanner): void {
  if (scanner.kind === ",") {
    if (scanner.afterNewline) scanner.tolerate("stray-comma", scanner.start, scanner.end);
    scanner.next();
  } else if (scanner.kind !== "}" && !scanner.afterNewline) {
    if (scanner.kind !== "name" && scanner.kind !== '"') scanner.unexpected("`,` or `}`");
    scanner.tolerateGap("missing-comma");
  }
}

/** Reads `for key, value in collection`, which expressions and template directives share. */
function parseForClause(scanner: Scanner): { symbols: Variable[]; collection: Expression } {
  const symbols: Variable[] = [];
  scanner.next();
  do {
    symbols.push({ kind: "variable", name: scanner.tokenText, start: scanner.start, end: scanner.end });
    scanner.expect("name", "a name for the loop's variable");
  } while (symbols.length < 2 && scanner.take(","));
  if (!scanner.atKeyword("in")) scanner.unexpected("`in`");
  scanner.next();
  return { symbols, collection: parseExpression(scanner) };
}

function parseFor(scanner: Scanner, start: number, closer: "]" | "}", outer: boolean): ForExpression {
  const { symbols, collection } = parseForClause(scanner);
  scanner.expect(":", "`:`");
  const key = closer === "}" ? parseExpression(scanner) : undefined;
  if (key) scanner.expect("=>", "`=>`");
  const value = parseExpression(scanner);
  const grouped = key !== undefined && scanner.take("...");
  let condition: Expression | undefined;
  if (scanner.atKeyword("if")) {
    scanner.next();
    condition = parseExpression(scanner);
  }
  const end = close(scanner, closer, outer);
  return { kind: "for", symbols, collection, key, value, grouped, condition, start, end };
}

/** The `${…}` or `%{…}` at `start` in a template. */
export function parseSequence(scanner: Scanner, start: number, sign: string): Interpolation | Directive {
  const stripsBefore = scanner.text[start + 2] === "~";
  const openerEnd = start + (stripsBefore ? 3 : 2);
  const { newlinesMatter, inTemplate } = scanner;
  scanner.newlinesMatter = false;
  scanner.inTemplate = true;
  scanner.record("${", start, openerEnd);
  scanner.resume(openerEnd);

  const content = sign === "$" ? parseExpression(scanner) : parseDirective(scanner);
  const stripsAfter = scanner.kind === "~}";
  if (!stripsAfter && scanner.kind !== "}") scanner.unexpected(`\`}\` to close the \`${sign}{\``);
  scanner.reclassify("sequence-end");
  scanner.newlinesMatter = newlinesMatter;
  scanner.inTemplate = inTemplate;
  const { end } = scanner;
  return "keyword" in content
    ? { kind: "directive", ...content, stripsBefore, stripsAfter, start, end }
    : { kind: "interpolation", expression: content, stripsBefore, stripsAfter, start, end };
}

function parseDirective(scanner: Scanner): Pick<Directive, "keyword" | "expression" | "symbols"> {
  const keyword = scanner.tokenText;
  if (keyword === "for") {
    const { symbols, collection } = parseForClause(scanner);
    return { keyword, expression: collection, symbols };
  }
  if (keyword !== "if" && keyword !== "else" && keyword !== "endif" && keyword !== "endfor") {
    scanner.unexpected("`if`, `for`, `else`, `endif` or `endfor` after `%{` (write `%%{` for that text)");
  }
  scanner.next();
  return { keyword, expression: keyword === "if" ? parseExpression(scanner) : undefined, symbols: [] };
}
