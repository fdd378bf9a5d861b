// Reads Go with tree-sitter's grammar.
import fs from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Language, Parser, type Node, type TreeCursor } from "web-tree-sitter";
import { entry, memoize } from "../../core/memo.ts";
import type { Problem, SourceFile } from "../../core/source.ts";
import { requireWasmMemory } from "../../core/wasm.ts";
import { GoNode } from "./node.ts";
import { COMMENT_OR_STRING } from "./text.ts";

export type GoParseResult =
  { readonly root: GoNode; readonly problem?: never } | { readonly root?: never; readonly problem: Problem };

export type GoParser = (file: SourceFile) => GoParseResult;

/** The analysis recurses over the tree. A schema takes about fifteen levels for each block within a block. */
const MAX_DEPTH = 600;

/** The grammar takes about 200 bytes for each, and cannot recover once it has run out of its 2 GB. */
const MAX_TOKENS = 4_000_000;

/** Embedded data, such as the elements of a `[]byte`, which no rule reads. */
const RUN_OF_NUMBERS = /(?<=,)(?:\s*(?:0x[\da-fA-F]+|\d+),){64}/g;
const MAX_PLAIN_STRING = 200;
const FAULTY_ESCAPE = /\0|\\(?:x(?![\da-fA-F]{2})|u(?![\da-fA-F]{4})|U(?![\da-fA-F]{8}))/;

const TYPE_PREFIX = String.raw`(?:\*|\[\w*\]|map\[[^\]]*\]|chan )`;
/** `new(` unless what follows can only be read as a type. */
const NEW_OF_VALUE = new RegExp(
  String.raw`\bnew\((?!${TYPE_PREFIX}*(?:struct|interface|func)\b|${TYPE_PREFIX}+[\w.]+(?:\[[^\]]*\])?\))`,
  "g",
);

let loading: Promise<GoParser> | undefined;

export function loadGoParser(): Promise<GoParser> {
  return (loading ??= load());
}

async function load(): Promise<GoParser> {
  requireWasmMemory();
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(fs.readFileSync(grammarPath())));
  return memoize((file: SourceFile): GoParseResult => {
    const text = forGrammar(file);
    if (hasTooManyTokens(text)) return { problem: { start: 0, end: 0, message: "The file has too much code" } };
    const tree = parser.parse(text);
    if (!tree) throw new Error(`The Go parser gave no tree for ${file.path}`);
    // The tree is copied and freed at once, since WebAssembly's memory is small and is not collected during a run.
    const cursor = tree.walk();
    const root = nodeAt(cursor, cursor.nodeType, file);
    const problem = copyChildren(cursor, root) ?? firstError(tree.rootNode, file);
    cursor.delete();
    tree.delete();
    return problem ? { problem } : { root };
  });
}

interface NodeKind {
  readonly type: string;
  readonly isNamed: boolean;
  readonly isLeaf: boolean;
}

/** Each question to the cursor is a call into WebAssembly, so what follows from a node's type is asked once. */
const kinds = new Map<number, NodeKind>();

function kindAt(cursor: TreeCursor): NodeKind {
  return entry(kinds, cursor.nodeTypeId, () => {
    const type = cursor.nodeType;
    return {
      type,
      isNamed: cursor.nodeIsNamed,
      isLeaf: /(identifier|(string|int)_literal|^(true|false|nil))$/.test(type),
    };
  });
}

function nodeAt(cursor: TreeCursor, type: string, file: SourceFile, parent?: GoNode): GoNode {
  const end = Math.min(cursor.endIndex, file.text.length);
  return new GoNode(type, cursor.currentFieldName, file, cursor.startIndex, end, parent);
}

const WITH_OPERATOR = new Set(["binary_expression", "unary_expression", "assignment_statement"]);

/** Fills in the node that the cursor is at, unless it is nested too deeply. */
function copyChildren(cursor: TreeCursor, node: GoNode, isLeaf = false): Problem | undefined {
  if (node.depth > MAX_DEPTH) return { start: node.start, end: node.start, message: "The code is nested too deeply" };
  if (isLeaf || !cursor.gotoFirstChild()) return undefined;
  do {
    const kind = kindAt(cursor);
    if (!kind.isNamed && WITH_OPERATOR.has(node.type)) node.operator = kind.type;
    if (!kind.isNamed || kind.type === "comment") continue;
    const child = nodeAt(cursor, kind.type, node.file, node);
    node.children.push(child);
    const problem = copyChildren(cursor, child, kind.isLeaf);
    if (problem) return problem;
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return undefined;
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
    .replaceAll(RUN_OF_NUMBERS, (run) => run.replaceAll(/\S+/g, (numbers) => " ".repeat(numbers.length)))
    .replaceAll(NEW_OF_VALUE, "neW(")}\n`;
}

function hasTooManyTokens(text: string): boolean {
  if (text.length <= MAX_TOKENS) return false;
  const token = new RegExp(`${COMMENT_OR_STRING.source}|\\w+|\\S`, "g");
  let count = 0;
  while (token.test(text)) count++;
  return count > MAX_TOKENS;
}

function firstError(root: Node, file: SourceFile): Problem | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  for (let inner: Node | undefined = node; inner; inner = node.children.find((child) => child.hasError)) node = inner;
  const start = Math.min(node.startIndex, file.text.length);
  return { start, end: start, message: node.isMissing ? `Expected "${node.type}"` : "This is not valid Go" };
}
