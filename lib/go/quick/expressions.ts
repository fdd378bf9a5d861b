// Expressions. `inHeader` is true between `if`, `for` or `switch` and its body, where a brace after a name opens the body.
import { NEW_OF_VALUE } from "../syntax/text.ts";
import { GIVE_UP, type Reader } from "./reader.ts";
import { block } from "./statements.ts";
import { listUpTo, signature, type, typeArguments } from "./types.ts";

const PRECEDENCE = new Map(
  ["||", "&&", "== != < <= > >=", "+ - | ^", "* / % << >> & &^"].flatMap((operators, index) =>
    operators.split(" ").map((operator) => [operator, index + 1] as const),
  ),
);
const PREFIXES = new Set(["+", "-", "!", "^", "*", "&", "<-"]);
const VALUES = new Set(["nil", "true", "false", "iota"]);
/** The grammar has a rule of its own for these. */
const BUILT_IN = /(?:new|make)\b/y;
const NEW_OF_VALUE_HERE = new RegExp(NEW_OF_VALUE.source, "y");

// Without types, brackets can be an index or type arguments. These patterns tell which the grammar takes them for.
const TYPES = String.raw`\[(?!\d)(?:[\w.*, {}]|\[[\w.*, ]*\])+\]`;
const TYPES_OF_LITERAL = new RegExp(`${TYPES}\\{`, "y");
const TYPES_OF_CALL = new RegExp(`${TYPES}\\(`, "y");
/** Before a call this is an index all the same, unless the call looks like a conversion. */
const ONE_NAME = /\[\**\w+\]/y;
/** Indexes in or after one another, which it may take for types. */
const DOUBTFUL_INDEXES = /\[[\w* ]+\.[\w ]+\] *\[[\w* ]+\.[\w ]+\]|\[[\w.* ]+(?:\] *\[[\w.* ]+)?\[ *[a-z_*]/iy;
const MAY_BE_CONVERSION = /^(?:(?:chan|map|struct|interface)\b|\[|[\w.\s]+\[.*\]\s*\()/s;

export function expression(reader: Reader, role: string | null = null, inHeader = false): void {
  binary(reader, 0, inHeader);
  reader.last.role = role;
}

export function expressionList(reader: Reader, role: string | null, inHeader = false): void {
  const { start } = reader;
  do binary(reader, 0, inHeader);
  while (reader.accept(","));
  reader.close("expression_list", start, role);
}

function binary(reader: Reader, above: number, inHeader: boolean): void {
  const { start } = reader;
  unary(reader, inHeader);
  for (;;) {
    const operator = reader.kind;
    const precedence = PRECEDENCE.get(operator) ?? 0;
    if (precedence <= above) return;
    reader.last.role = "left";
    reader.next();
    binary(reader, precedence, inHeader);
    reader.last.role = "right";
    reader.close("binary_expression", start, null, operator);
  }
}

function unary(reader: Reader, inHeader: boolean): void {
  const { start, kind } = reader;
  if (!PREFIXES.has(kind)) return primary(reader, inHeader);
  reader.next();
  const operandStart = reader.start;
  unary(reader, inHeader);
  // The grammar may take the operator for the start of a type.
  if ((kind === "*" || kind === "<-") && MAY_BE_CONVERSION.test(reader.text.slice(operandStart, reader.start)))
    throw GIVE_UP;
  reader.last.role = "operand";
  reader.close("unary_expression", start, null, kind);
}

function primary(reader: Reader, inHeader: boolean): void {
  const { start } = reader;
  operand(reader);
  for (;;) {
    if (reader.at(".") && !(inHeader && reader.sees(/\.\(type\)/y))) selection(reader, start);
    else if (reader.at("(")) call(reader, start);
    else if (!inHeader && (reader.at("{") || (reader.at("[") && reader.sees(TYPES_OF_LITERAL)))) {
      // What was read as a value is the type of a literal.
      reader.rewind(start);
      if (reader.sees(BUILT_IN)) throw GIVE_UP;
      type(reader, "type");
      compositeLiteral(reader, start);
    } else if (reader.at("[")) brackets(reader, start);
    else return;
  }
}

function operand(reader: Reader): void {
  const { start, kind } = reader;
  if (kind === "name") return reader.leaf("identifier");
  if (kind.endsWith("_literal") || VALUES.has(kind)) return reader.leaf(kind);
  if (reader.accept("(")) {
    expression(reader);
    reader.expect(")");
    // The grammar may take this for a conversion.
    if (reader.at("(") && reader.text.slice(start, reader.start).includes("[")) throw GIVE_UP;
    return reader.close("parenthesized_expression", start);
  }
  if (reader.accept("func")) {
    signature(reader);
    block(reader, "body");
    return reader.close("func_literal", start);
  }
  type(reader, "type");
  if (reader.at("{")) compositeLiteral(reader, start);
  else conversion(reader, start);
}

function conversion(reader: Reader, start: number): void {
  reader.expect("(");
  expression(reader, "operand");
  reader.accept(",");
  reader.expect(")");
  reader.close("type_conversion_expression", start);
}

function compositeLiteral(reader: Reader, start: number): void {
  if (/^(?:pointer|interface|channel|function)_/.test(reader.last.type)) throw GIVE_UP;
  literalValue(reader, "body");
  reader.close("composite_literal", start);
}

function literalValue(reader: Reader, role: string | null): void {
  const { start } = reader;
  reader.expect("{");
  listUpTo(reader, "}", element);
  reader.close("literal_value", start, role);
}

function element(reader: Reader): void {
  const { start } = reader;
  literalElement(reader, null);
  if (!reader.accept(":")) return;
  reader.last.role = "key";
  literalElement(reader, "value");
  reader.close("keyed_element", start);
}

function literalElement(reader: Reader, role: string | null): void {
  const { start } = reader;
  if (reader.at("{")) literalValue(reader, null);
  else binary(reader, 0, false);
  reader.close("literal_element", start, role);
}

function selection(reader: Reader, start: number): void {
  reader.last.role = "operand";
  reader.next();
  if (reader.accept("(")) {
    type(reader, "type");
    reader.expect(")");
    reader.close("type_assertion_expression", start);
  } else {
    reader.name("field_identifier", "field");
    reader.close("selector_expression", start);
  }
}

function call(reader: Reader, start: number): void {
  const callee = reader.last;
  callee.role = "function";
  const takesType =
    callee.type === "identifier" && reader.sees(BUILT_IN, start) && !reader.sees(NEW_OF_VALUE_HERE, start);
  argumentList(reader, takesType);
  reader.close("call_expression", start);
}

function argumentList(reader: Reader, takesType: boolean): void {
  const { start } = reader;
  reader.expect("(");
  if (takesType) {
    type(reader);
    if (!reader.at(")")) reader.expect(",");
  }
  listUpTo(reader, ")", takesType ? expression : argument);
  reader.close("argument_list", start, "arguments");
}

function argument(reader: Reader): void {
  const { start } = reader;
  binary(reader, 0, false);
  if (reader.accept("...")) reader.close("variadic_argument", start);
}

function brackets(reader: Reader, start: number): void {
  const mayBeType = /^\w+(?: *\.\s*\w+)?$/.test(reader.text.slice(start, reader.last.end));
  if (mayBeType && reader.sees(DOUBTFUL_INDEXES)) throw GIVE_UP;
  if (reader.sees(TYPES_OF_CALL) && !reader.sees(BUILT_IN, start)) return genericCall(reader, start, mayBeType);
  index(reader, start);
  if (reader.at("(")) throw GIVE_UP;
}

/** `f[T](x)`, which with one argument is a conversion to the grammar. */
function genericCall(reader: Reader, start: number, mayBeType: boolean): void {
  const isIndex = reader.sees(ONE_NAME);
  if (isIndex) index(reader, start);
  reader.last.role = "function";
  if (!isIndex) typeArguments(reader);
  argumentList(reader, false);
  const [first, second] = reader.last.children();
  if (!mayBeType || !first || second || first.type === "variadic_argument")
    return reader.close("call_expression", start);
  reader.rewind(start);
  type(reader, "type");
  conversion(reader, start);
}

function index(reader: Reader, start: number): void {
  reader.last.role = "operand";
  reader.next();
  if (!reader.at(":")) {
    expression(reader, "index");
    if (reader.accept("]")) return reader.close("index_expression", start);
    reader.last.role = "start";
  }
  reader.expect(":");
  if (!reader.at("]")) {
    expression(reader, "end");
    if (reader.accept(":")) expression(reader, "capacity");
  }
  reader.expect("]");
  reader.close("slice_expression", start);
}
