// tree-sitter's Go grammar, which decides what is valid and says where a file is not.
import fs from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Language, Parser, type Node as ParsedNode } from "web-tree-sitter";
import type { Problem, SourceFile } from "../core/source.ts";
import type { Outcome, Parsed } from "./syntax/node.ts";
import { COMMENT_OR_STRING, NEW_OF_VALUE } from "./syntax/text.ts";

/** The analysis recurses over the tree. A schema takes about fifteen levels for each block within a block. */
const MAX_DEPTH = 600;

const MAX_PLAIN_STRING = 200;
const FAULTY_ESCAPE = /\0|\\(?:x(?![\da-fA-F]{2})|u(?![\da-fA-F]{4})|U(?![\da-fA-F]{8}))/;

// Each question to the parser is a call into WebAssembly, so those with a known answer are not asked.
const WITH_OPERATOR = /^(unary_expression|binary_expression|assignment_statement)$/;
const WITHOUT_ROLES = /_list$|^(source_file|block|literal_value|literal_element)$/;

export async function loadGrammar(): Promise<(file: SourceFile) => Outcome<Parsed>> {
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(fs.readFileSync(grammarPath())));
  return (file) => {
    const tree = parser.parse(forGrammar(file));
    if (!tree) throw new Error(`The Go parser gave no tree for ${file.path}`);
    const root = tree.rootNode;
    const problem = tooDeep(root) ?? firstError(root, file);
    if (!problem) return { root: adapted(root, null) };
    tree.delete();
    return { problem };
  };
}

function adapted(node: ParsedNode, role: string | null): Parsed {
  const { type } = node;
  return {
    type,
    role,
    start: node.startIndex,
    end: node.endIndex,
    operator: WITH_OPERATOR.test(type) ? node.childForFieldName("operator")?.type : undefined,
    children: () =>
      (type.endsWith("string_literal") ? [] : node.namedChildren)
        .map((child, index) => adapted(child, WITHOUT_ROLES.test(type) ? null : node.fieldNameForNamedChild(index)))
        .filter((child) => child.type !== "comment"),
  };
}

/** Beside the bundle in a build, and in its package when run from source. */
function grammarPath(): string {
  const bundled = fileURLToPath(new URL("tree-sitter-go.wasm", import.meta.url));
  return fs.existsSync(bundled)
    ? bundled
    : createRequire(import.meta.url).resolve("tree-sitter-go/tree-sitter-go.wasm");
}

/** The grammar makes a node of each escape, and embedded data can have millions. A faulty one is left for it to report. */
function withoutEscapes(token: string): string {
  const isData = token.length > MAX_PLAIN_STRING && token.startsWith('"') && !FAULTY_ESCAPE.test(token);
  return isData ? `"${"_".repeat(token.length - 2)}"` : token;
}

/** The grammar needs a final newline and takes only a type after `new`, where Go 1.26 takes a value. No offset moves. */
function forGrammar({ text }: SourceFile): string {
  return `${text
    .replace(/^\uFEFF/, " ")
    .replaceAll(COMMENT_OR_STRING, withoutEscapes)
    .replaceAll(NEW_OF_VALUE, "neW(")}\n`;
}

function tooDeep(root: ParsedNode): Problem | undefined {
  // Only a node with many descendants below its children can be deep, which spares nearly all of the walk.
  const pending = [{ node: root, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    if (depth > MAX_DEPTH)
      return { start: node.startIndex, end: node.startIndex, message: "The code is nested too deeply" };
    if (depth + node.descendantCount - node.childCount < MAX_DEPTH) continue;
    for (const child of node.namedChildren) pending.push({ node: child, depth: depth + 1 });
  }
  return undefined;
}

function firstError(root: ParsedNode, file: SourceFile): Problem | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  for (let inner: ParsedNode | undefined = node; inner; inner = node.children.find((child) => child.hasError))
    node = inner;
  const start = Math.min(node.startIndex, file.text.length);
  return { start, end: start, message: node.isMissing ? `Expected "${node.type}"` : "This is not valid Go" };
}
