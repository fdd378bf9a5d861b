import fs from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Language, Parser, type Node as ParsedNode, type Tree } from "web-tree-sitter";
import { memoize } from "../memo.ts";
import type { Problem, SourceFile } from "../source.ts";
import { GoNode } from "./syntax.ts";

export type ParsedGo =
  { readonly root: GoNode; readonly problem?: never } | { readonly root?: never; readonly problem: Problem };
export type GoParser = (file: SourceFile) => ParsedGo;

/** The analysis recurses over the tree. A schema takes about fifteen levels for each block within a block. */
const MAX_DEPTH = 600;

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
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(fs.readFileSync(grammarPath())));
  return memoize((file: SourceFile): ParsedGo => {
    const tree = parser.parse(forGrammar(file.text));
    if (!tree) throw new Error(`The Go parser gave no tree for ${file.path}`);
    const problem = tooDeep(tree) ?? firstError(tree.rootNode, file);
    if (!problem) return { root: new GoNode(tree.rootNode, file) };
    tree.delete();
    return { problem };
  });
}

/** Beside the bundle in a build, and in its package when run from source. */
function grammarPath(): string {
  const bundled = fileURLToPath(new URL("tree-sitter-go.wasm", import.meta.url));
  return fs.existsSync(bundled)
    ? bundled
    : createRequire(import.meta.url).resolve("tree-sitter-go/tree-sitter-go.wasm");
}

/** The grammar needs a final newline and takes only a type after `new`, where Go 1.26 takes a value. No offset moves. */
function forGrammar(text: string): string {
  return `${text.replace(/^\uFEFF/, " ").replaceAll(NEW_OF_VALUE, "neW(")}\n`;
}

function tooDeep(tree: Tree): Problem | undefined {
  // Only a node with many descendants below its children can be deep, which spares nearly all of the walk.
  const pending = [{ node: tree.rootNode, depth: 0 }];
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
