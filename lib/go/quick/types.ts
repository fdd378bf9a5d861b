// Types and signatures.
import { expression } from "./expressions.ts";
import { GIVE_UP, type Reader } from "./reader.ts";

/** Names with a type after them, where a type alone could stand as well. */
const NAMES_AND_TYPE = /\w+(?:,\s*\w+)*[ \t]+(?:[\w*[<]|\.\.\.)/y;
const TYPE_STARTS = new Set(["name", "*", "[", "map", "func", "struct", "interface", "chan", "<-"]);

export function type(reader: Reader, role: string | null = null): void {
  const { start } = reader;
  if (reader.at("name")) namedType(reader);
  else reader.close(typeLiteral(reader), start);
  reader.last.role = role;
}

function namedType(reader: Reader): void {
  const { start } = reader;
  if (reader.sees(/\w+\.\w/y)) {
    reader.name("package_identifier", "package");
    reader.next();
    reader.name("type_identifier", "name");
    reader.close("qualified_type", start);
  } else reader.name("type_identifier");
  if (!reader.at("[")) return;
  reader.last.role = "type";
  typeArguments(reader);
  reader.close("generic_type", start);
}

/** Reads the parts of a type, and tells what they make. */
function typeLiteral(reader: Reader): string {
  const { kind } = reader;
  reader.next();
  switch (kind) {
    case "*":
      type(reader);
      return "pointer_type";
    case "[":
      return sliceOrArray(reader);
    case "map":
      reader.expect("[");
      type(reader, "key");
      reader.expect("]");
      type(reader, "value");
      return "map_type";
    case "func":
      signature(reader);
      return "function_type";
    case "struct": {
      const { start } = reader;
      members(reader, field);
      reader.close("field_declaration_list", start);
      return "struct_type";
    }
    case "interface":
      members(reader, interfaceElement);
      return "interface_type";
    case "<-":
    case "chan":
      if (kind === "<-") reader.expect("chan");
      // The grammar gives this arrow to a channel that follows.
      else if (reader.accept("<-") && reader.at("chan")) throw GIVE_UP;
      type(reader, "value");
      return "channel_type";
    default:
      throw GIVE_UP;
  }
}

function sliceOrArray(reader: Reader): string {
  const isSlice = reader.at("]");
  if (!isSlice) expression(reader, "length");
  reader.expect("]");
  type(reader, "element");
  return isSlice ? "slice_type" : "array_type";
}

function members(reader: Reader, member: (reader: Reader) => void): void {
  reader.expect("{");
  while (!reader.accept("}")) {
    member(reader);
    if (!reader.at("}")) reader.expect(";");
  }
}

/** Items with commas between them and perhaps after, and the bracket that closes them. */
export function listUpTo(reader: Reader, closing: string, item: (reader: Reader) => void): void {
  while (reader.kind !== closing) {
    item(reader);
    if (!reader.accept(",")) break;
  }
  reader.expect(closing);
}

export function names(reader: Reader, nodeType = "identifier"): void {
  do reader.name(nodeType, "name");
  while (reader.accept(","));
}

function field(reader: Reader): void {
  const { start } = reader;
  if (reader.sees(NAMES_AND_TYPE)) {
    names(reader, "field_identifier");
    type(reader, "type");
  } else {
    reader.accept("*");
    namedType(reader);
    reader.last.role = "type";
  }
  if (reader.kind.endsWith("string_literal")) reader.leaf(reader.kind, "tag");
  reader.close("field_declaration", start);
}

function interfaceElement(reader: Reader): void {
  const { start } = reader;
  if (!reader.sees(/\w+\(/y)) return union(reader, "type_elem");
  reader.name("field_identifier", "name");
  signature(reader);
  reader.close("method_elem", start);
}

function union(reader: Reader, nodeType: string, role: string | null = null): void {
  const { start } = reader;
  do {
    const term = reader.start;
    const isNegated = reader.accept("~");
    type(reader);
    if (isNegated && reader.last.type === "generic_type") throw GIVE_UP;
    if (isNegated) reader.close("negated_type", term);
  } while (reader.accept("|"));
  reader.close(nodeType, start, role);
}

export function typeArguments(reader: Reader): void {
  const { start } = reader;
  reader.expect("[");
  do union(reader, "type_elem");
  while (reader.accept(","));
  reader.expect("]");
  reader.close("type_arguments", start, "type_arguments");
}

export function typeParameters(reader: Reader): void {
  const { start } = reader;
  reader.expect("[");
  if (reader.at("]")) throw GIVE_UP;
  listUpTo(reader, "]", () => {
    const first = reader.start;
    names(reader);
    union(reader, "type_constraint", "type");
    reader.close("type_parameter_declaration", first);
  });
  reader.close("type_parameter_list", start, "type_parameters");
}

export function signature(reader: Reader): void {
  parameters(reader, "parameters");
  if (reader.at("(")) parameters(reader, "result");
  else if (TYPE_STARTS.has(reader.kind)) type(reader, "result");
}

export function parameters(reader: Reader, role: string): void {
  const { start } = reader;
  reader.expect("(");
  listUpTo(reader, ")", reader.at("name") && reader.sees(NAMES_AND_TYPE) ? namedParameter : parameterType);
  reader.close("parameter_list", start, role);
}

function namedParameter(reader: Reader): void {
  const { start } = reader;
  names(reader);
  // The grammar takes the first of very many names for a type.
  if (reader.sees(/(?:\w+,\s*){8}/y, start)) throw GIVE_UP;
  if (reader.at("...") && reader.last.start > start) throw GIVE_UP;
  parameterType(reader, start);
}

function parameterType(reader: Reader, start = reader.start): void {
  const isVariadic = reader.accept("...");
  type(reader, "type");
  reader.close(isVariadic ? "variadic_parameter_declaration" : "parameter_declaration", start);
}
