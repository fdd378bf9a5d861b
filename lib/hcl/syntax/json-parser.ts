// Terraform's JSON syntax, read into the same tree as the native syntax.
import { type Node, type ParseErrorCode, parseTree, printParseErrorCode, visit } from "jsonc-parser";
import type { Block, Body, BodyItem, Expression, Label, Parsed } from "./ast.ts";
import { parseLoneExpression, parseTemplateFile } from "./parser.ts";
import { MAX_DEPTH, Scanner, SyntaxProblem, TOO_DEEP } from "./scanner.ts";
import { moveSpans } from "./walk.ts";

/** JSON does not tell a block from an object: these are the language's own blocks, with their label counts. */
const BLOCKS: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  "": {
    resource: 2,
    data: 2,
    ephemeral: 2,
    action: 2,
    list: 2,
    module: 1,
    variable: 1,
    output: 1,
    provider: 1,
    check: 1,
    locals: 0,
    terraform: 0,
    moved: 0,
    import: 0,
    removed: 0,
    run: 1,
    component: 1,
    include: 1,
    generate: 1,
    variables: 0,
    mock_provider: 1,
    override_data: 0,
    override_resource: 0,
    override_module: 0,
  },
  terraform: { required_providers: 0, backend: 1, cloud: 0 },
  resource: { lifecycle: 0, provisioner: 1, connection: 0, dynamic: 1 },
  data: { lifecycle: 0, dynamic: 1 },
  ephemeral: { lifecycle: 0, dynamic: 1 },
  module: { lifecycle: 0 },
  dynamic: { content: 0 },
  lifecycle: { precondition: 0, postcondition: 0 },
  variable: { validation: 0 },
  output: { precondition: 0 },
  check: { data: 2, assert: 0 },
  run: { assert: 0, variables: 0, module: 0, override_data: 0 },
  mock_provider: { override_data: 0, mock_data: 1 },
};

/** The arguments whose strings hold an expression with no `${}` round it. */
const BARE_EXPRESSIONS: Readonly<Record<string, readonly string[]>> = {
  resource: ["depends_on", "provider"],
  data: ["depends_on", "provider"],
  ephemeral: ["depends_on", "provider"],
  action: ["provider"],
  list: ["depends_on", "provider"],
  module: ["depends_on", "providers"],
  output: ["depends_on"],
  variable: ["type"],
  lifecycle: ["ignore_changes", "replace_triggered_by"],
  moved: ["from", "to"],
  import: ["to", "provider"],
  removed: ["from"],
  run: ["expect_failures", "providers"],
  override_data: ["target"],
};

type Strings = "template" | "expression" | "text";

interface Property {
  readonly name: Label;
  readonly key: Node;
  readonly colon: number;
  readonly value: Node;
}

/** `kind` is `tfvars` for a variable file, which has neither blocks nor templates. */
export function parseJsonConfig(text: string, kind: "" | "tfvars" = ""): Parsed<Body> {
  return new Scanner(text).run(() => {
    const root = parseJson(text);
    if (root.type !== "object" && root.type !== "array") reject(root, "The top level must be an object.");
    const items = objectsIn(root).flatMap((object) => readItems(text, object, kind));
    return { items, start: root.offset, end: endOf(root) };
  });
}

/** Plain JSON, with offsets. Throws a `SyntaxProblem`. */
export function parseJson(text: string): Node {
  const json = text.replace(/^\uFEFF/, " ");
  validate(json);
  return parseTree(json) as Node;
}

/** Stops at the first fault: the library would recover and read on, to any depth. */
function validate(json: string): void {
  let depth = 0;
  const descend = (offset: number) => {
    if (++depth > MAX_DEPTH) throw new SyntaxProblem(TOO_DEEP, offset, offset + 1);
  };
  const ascend = () => depth--;
  const onError = (code: ParseErrorCode, offset: number, length: number) => {
    const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
    const end = Math.min(offset + length, json.length);
    throw new SyntaxProblem(`This is not valid JSON: ${cause.toLowerCase()}.`, offset, end);
  };
  const visitor = { onObjectBegin: descend, onArrayBegin: descend, onObjectEnd: ascend, onArrayEnd: ascend, onError };
  visit(json, visitor, { disallowComments: true });
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function reject(node: Node, message: string): never {
  throw new SyntaxProblem(message, node.offset, endOf(node));
}

function objectsIn(node: Node): Node[] {
  if (node.type === "null") return [];
  const objects = node.type === "array" ? (node.children ?? []) : [node];
  for (const object of objects) if (object.type !== "object") reject(object, "Expected an object for this block.");
  return objects;
}

function propertiesOf(object: Node): Property[] {
  return (object.children ?? []).flatMap(({ children: [key, value] = [], colonOffset: colon = 0 }) =>
    key && value ? [{ name: { value: String(key.value), start: key.offset, end: endOf(key) }, key, colon, value }] : [],
  );
}

function readItems(text: string, object: Node, parent: string): BodyItem[] {
  return propertiesOf(object).flatMap(({ name, colon, value }): BodyItem[] => {
    if (name.value === "//") return [];
    const blocks = Object.hasOwn(BLOCKS, parent) ? BLOCKS[parent] : undefined;
    const labelCount = blocks && Object.hasOwn(blocks, name.value) ? blocks[name.value] : undefined;
    if (labelCount !== undefined) return readBlocks(text, name, value, labelCount, []);
    const expression = readValue(text, value, stringsIn(parent, name.value));
    const { start, end: nameEnd } = name;
    return [
      { kind: "attribute", name: name.value, nameEnd, equals: colon, value: expression, start, end: endOf(value) },
    ];
  });
}

function stringsIn(block: string, argument: string): Strings {
  if (BARE_EXPRESSIONS[block]?.includes(argument)) return "expression";
  return block === "variable" || block === "tfvars" || (block === "output" && argument === "description")
    ? "text"
    : "template";
}

function readBlocks(text: string, type: Label, node: Node, labelCount: number, labels: Label[]): Block[] {
  return objectsIn(node).flatMap((object): Block[] => {
    if (labels.length < labelCount) {
      return propertiesOf(object).flatMap(({ name, value }) =>
        readBlocks(text, type, value, labelCount, [...labels, name]),
      );
    }
    const body = { items: readItems(text, object, type.value), start: object.offset, end: endOf(object) };
    // A block is the property of its last label, or an element where that property holds an array.
    const start = object === node ? (labels.at(-1) ?? type).start : object.offset;
    return [{ kind: "block", type: type.value, typeEnd: type.end, labels, body, start, end: body.end }];
  });
}

function readValue(text: string, node: Node, strings: Strings): Expression {
  const [start, end] = [node.offset, endOf(node)];
  if (node.type === "string") return readString(text, node, strings);
  if (node.type === "array") {
    return { kind: "tuple", items: (node.children ?? []).map((item) => readValue(text, item, strings)), start, end };
  }
  if (node.type !== "object") return { kind: "literal", value: node.value as number | boolean | null, start, end };
  const items = propertiesOf(node).map(({ key, colon, value }) => ({
    key: readString(text, key, strings),
    equals: colon,
    value: readValue(text, value, strings),
    start: key.offset,
    end: endOf(value),
  }));
  return { kind: "object", items, start, end };
}

function readString(text: string, node: Node, strings: Strings): Expression {
  const value = String(node.value);
  const [start, end] = [node.offset, endOf(node)];
  const shell = { kind: "template", form: "json", contentStart: start + 1, contentEnd: end - 1, start, end } as const;
  if (strings === "expression") {
    const parsed = parseLoneExpression(value);
    if (parsed.ok) return moveSpans(parsed.root, offsetsOf(text, node));
  } else if (strings === "template") {
    const parsed = parseTemplateFile(value);
    if (parsed.ok) return { ...shell, parts: moveSpans(parsed.root.parts, offsetsOf(text, node)) };
    // Terraform parses a string only when it evaluates it, and some, such as a description, it never does.
  }
  return { ...shell, parts: [{ kind: "text", value, start: start + 1, end: end - 1 }] };
}

/** Where each character of a string's value stands in the file. */
function offsetsOf(text: string, node: Node): (offset: number) => number {
  const offsets: number[] = [];
  for (let at = node.offset + 1; at < endOf(node); at += text[at] !== "\\" ? 1 : text[at + 1] === "u" ? 6 : 2) {
    offsets.push(at);
  }
  return (offset) => offsets[offset] ?? endOf(node);
}
