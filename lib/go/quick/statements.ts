// Blocks and statements.
import { declaration } from "./declarations.ts";
import { expression, expressionList } from "./expressions.ts";
import { GIVE_UP, type Reader } from "./reader.ts";
import { type } from "./types.ts";

const ASSIGNMENTS = new Set("= := += -= *= /= %= &= |= ^= <<= >>= &^=".split(" "));
const LIST_ENDS = new Set(["}", "case", "default"]);

export function block(reader: Reader, role: string | null): void {
  const { start } = reader;
  reader.expect("{");
  statementList(reader);
  reader.expect("}");
  reader.close("block", start, role);
}

function statementList(reader: Reader): void {
  const { start } = reader;
  if (LIST_ENDS.has(reader.kind)) return;
  statement(reader);
  while (reader.accept(";") && !LIST_ENDS.has(reader.kind)) {
    // The grammar may join such a line to the one before.
    if (reader.at("{") || reader.at("(") || reader.at("[")) throw GIVE_UP;
    statement(reader);
  }
  reader.close("statement_list", start);
}

function statement(reader: Reader): void {
  const { start, kind } = reader;
  switch (kind) {
    case "var":
    case "const":
    case "type":
      return declaration(reader);
    case "{":
      return block(reader, null);
    case "if":
      return ifStatement(reader);
    case "for":
      return forStatement(reader);
    case "switch":
      return switchStatement(reader);
    case "select":
      reader.next();
      cases(reader, "communication_case", communication);
      break;
    case "return":
      reader.next();
      if (!reader.at(";") && !reader.at("}")) expressionList(reader, null);
      break;
    case "go":
    case "defer":
      reader.next();
      expression(reader);
      break;
    case "break":
    case "continue":
    case "goto":
      reader.next();
      if (kind === "goto" || reader.at("name")) reader.name("label_name");
      break;
    case "fallthrough":
      reader.next();
      break;
    default:
      if (!reader.sees(/(?!new:|make:)\w+:\s/y)) return asStatement(reader, simpleStatement(reader, false));
      reader.name("label_name", "label");
      reader.next();
      statement(reader);
      return reader.close("labeled_statement", start);
  }
  reader.close(`${kind}_statement`, start);
}

/** True if it has read a bare expression, which in a header need not be a statement. */
function simpleStatement(reader: Reader, inHeader: boolean, mayRange = false): boolean {
  const { start } = reader;
  expression(reader, null, inHeader);
  if (reader.accept("++")) reader.close("inc_statement", start);
  else if (reader.accept("--")) reader.close("dec_statement", start);
  else if (reader.accept("<-")) {
    reader.last.role = "channel";
    expression(reader, "value", inHeader);
    reader.close("send_statement", start);
  } else if (reader.at(",") || ASSIGNMENTS.has(reader.kind)) assignment(reader, start, inHeader, mayRange);
  else return true;
  return false;
}

function asStatement(reader: Reader, isBare: boolean, role: string | null = null): void {
  if (isBare) reader.close("expression_statement", reader.last.start);
  reader.last.role = role;
}

function assignment(reader: Reader, start: number, inHeader: boolean, mayRange: boolean): void {
  while (reader.accept(",")) expression(reader, null, inHeader);
  reader.close("expression_list", start, "left");
  const operator = reader.kind;
  if (!ASSIGNMENTS.has(operator)) throw GIVE_UP;
  reader.next();
  if (mayRange && reader.at("range") && (operator === ":=" || operator === "=")) return rangeClause(reader, start);
  expressionList(reader, "right", inHeader);
  if (operator === ":=") reader.close("short_var_declaration", start);
  else reader.close("assignment_statement", start, null, operator);
}

/** In a header the grammar takes no line end for one. */
function semicolon(reader: Reader): void {
  if (reader.text[reader.start] !== ";") throw GIVE_UP;
  reader.next();
}

function ifStatement(reader: Reader): void {
  const { start } = reader;
  reader.next();
  const isBare = simpleStatement(reader, true);
  if (reader.at(";") || !isBare) {
    asStatement(reader, isBare, "initializer");
    semicolon(reader);
    expression(reader, null, true);
  }
  reader.last.role = "condition";
  block(reader, "consequence");
  if (reader.accept("else")) {
    if (reader.at("if")) ifStatement(reader);
    else block(reader, null);
    reader.last.role = "alternative";
  }
  reader.close("if_statement", start);
}

function forStatement(reader: Reader): void {
  const { start } = reader;
  reader.next();
  if (reader.at("range")) rangeClause(reader, reader.start);
  else if (!reader.at("{")) forHeader(reader);
  block(reader, "body");
  reader.close("for_statement", start);
}

function rangeClause(reader: Reader, start: number): void {
  reader.next();
  expression(reader, "right", true);
  reader.close("range_clause", start);
}

function forHeader(reader: Reader): void {
  const { start } = reader;
  if (!reader.at(";")) {
    const isBare = simpleStatement(reader, true, true);
    if (isBare ? reader.at("{") : reader.last.type === "range_clause") return;
    asStatement(reader, isBare, "initializer");
  }
  semicolon(reader);
  if (!reader.at(";")) expression(reader, "condition", true);
  semicolon(reader);
  if (!reader.at("{")) asStatement(reader, simpleStatement(reader, true), "update");
  reader.close("for_clause", start);
}

function switchStatement(reader: Reader): void {
  const { start } = reader;
  reader.next();
  if (reader.sees(/[^\n{;]*;/y)) {
    asStatement(reader, simpleStatement(reader, true), "initializer");
    semicolon(reader);
  }
  const hasAlias = reader.sees(/\w+ *:=/y);
  if (hasAlias) {
    expressionList(reader, "alias");
    reader.next();
  }
  if (hasAlias || !reader.at("{")) expression(reader, "value", true);
  if (hasAlias || reader.at(".")) {
    if (/^(?:unary|binary)_/.test(reader.last.type)) throw GIVE_UP;
    for (const kind of [".", "(", "type", ")"]) reader.expect(kind);
    cases(reader, "type_case", caseTypes);
    reader.close("type_switch_statement", start);
  } else {
    cases(reader, "expression_case", () => expressionList(reader, "value"));
    reader.close("expression_switch_statement", start);
  }
}

function cases(reader: Reader, nodeType: string, head: (reader: Reader) => void): void {
  reader.expect("{");
  while (!reader.accept("}")) {
    const { start } = reader;
    const isDefault = reader.accept("default");
    if (!isDefault) {
      reader.expect("case");
      head(reader);
    }
    reader.expect(":");
    statementList(reader);
    reader.close(isDefault ? "default_case" : nodeType, start);
  }
}

function caseTypes(reader: Reader): void {
  do {
    if (reader.at("nil")) reader.leaf("type_identifier", "type");
    else type(reader, "type");
  } while (reader.accept(","));
}

/** Only receiving: to send in a `select` is rare. */
function communication(reader: Reader): void {
  const { start } = reader;
  if (!reader.at("<-")) {
    expressionList(reader, "left");
    if (!reader.accept("=")) reader.expect(":=");
  }
  expression(reader, "right");
  reader.close("receive_statement", start, "communication");
}
