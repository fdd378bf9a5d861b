// A file and its declarations.
import { expressionList } from "./expressions.ts";
import { GIVE_UP, type Reader } from "./reader.ts";
import { block } from "./statements.ts";
import { names, parameters, signature, type, typeParameters } from "./types.ts";

/** By keyword: what reads one specification, and the node that the grammar makes of a group of them, if any. */
const SPECIFICATIONS = new Map<string, { readonly read: (reader: Reader) => void; readonly group?: string }>([
  ["import", { read: importSpec, group: "import_spec_list" }],
  ["var", { read: varSpec, group: "var_spec_list" }],
  ["const", { read: constSpec }],
  ["type", { read: typeSpec }],
]);

export function sourceFile(reader: Reader): void {
  const { start } = reader;
  reader.expect("package");
  reader.name("package_identifier");
  reader.close("package_clause", start);
  reader.expect(";");
  while (!reader.at("end")) {
    if (reader.at("func")) functionDeclaration(reader);
    else declaration(reader);
    reader.expect(";");
  }
  reader.next();
  reader.close("source_file", reader.text.search(/\S/));
}

export function declaration(reader: Reader): void {
  const { start, kind } = reader;
  const spec = SPECIFICATIONS.get(kind);
  if (!spec) throw GIVE_UP;
  reader.next();
  const opening = reader.start;
  if (reader.accept("(")) {
    while (!reader.accept(")")) {
      spec.read(reader);
      reader.expect(";");
    }
    if (spec.group) reader.close(spec.group, opening);
  } else spec.read(reader);
  reader.close(`${kind}_declaration`, start);
}

function importSpec(reader: Reader): void {
  const { start } = reader;
  if (reader.at(".")) reader.leaf("dot", "name");
  else if (reader.at("name")) reader.leaf(reader.sees(/_\b/y) ? "blank_identifier" : "package_identifier", "name");
  if (!reader.kind.endsWith("string_literal")) throw GIVE_UP;
  reader.leaf(reader.kind, "path");
  reader.close("import_spec", start);
}

function varSpec(reader: Reader): void {
  const { start } = reader;
  names(reader);
  if (!reader.at("=")) type(reader, "type");
  if (reader.accept("=")) expressionList(reader, "value");
  reader.close("var_spec", start);
}

function constSpec(reader: Reader): void {
  const { start } = reader;
  names(reader);
  if (!reader.at(";")) {
    if (!reader.at("=")) type(reader, "type");
    reader.expect("=");
    expressionList(reader, "value");
  }
  reader.close("const_spec", start);
}

function typeSpec(reader: Reader): void {
  const { start } = reader;
  reader.name("type_identifier", "name");
  if (reader.sees(/\[\w+(?:,| +[\w~])/y)) typeParameters(reader);
  // Either the length of an array or a parameter that is a pointer.
  else if (reader.sees(/\[\w+ *[*([]/y)) throw GIVE_UP;
  const isAlias = reader.accept("=");
  type(reader, "type");
  reader.close(isAlias ? "type_alias" : "type_spec", start);
}

function functionDeclaration(reader: Reader): void {
  const { start } = reader;
  reader.next();
  const isMethod = reader.at("(");
  if (isMethod) parameters(reader, "receiver");
  reader.name(isMethod ? "field_identifier" : "identifier", "name");
  if (!isMethod && reader.at("[")) typeParameters(reader);
  signature(reader);
  if (reader.at("{")) block(reader, "body");
  reader.close(isMethod ? "method_declaration" : "function_declaration", start);
}
