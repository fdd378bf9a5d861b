import fs from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Language, Parser, type Node as ParsedNode } from "web-tree-sitter";
import { memoize } from "../memo.ts";
import { nextLineStart, type Problem, type SourceFile, type Span } from "../source.ts";
import { deferrableBodies } from "./outline.ts";
import { GoNode, type Completer } from "./syntax.ts";
import { COMMENT_OR_STRING } from "./text.ts";

type Outcome<Root> =
  { readonly root: Root; readonly problem?: never } | { readonly root?: never; readonly problem: Problem };
export type GoParser = (file: SourceFile) => Outcome<GoNode>;

export interface GoParsers {
  readonly parseWhole: GoParser;
  /** Runs `work` with a parser that leaves bodies for later. If one then fails, `work` starts again with that file whole. */
  readonly withOutlines: <Result>(work: (parse: GoParser) => Result) => Result;
}

/** The analysis recurses over the tree. A schema takes about fifteen levels for each block within a block. */
const MAX_DEPTH = 600;

const TYPE_PREFIX = String.raw`(?:\*|\[\w*\]|map\[[^\]]*\]|chan )`;
/** `new(` unless what follows can only be read as a type. */
const NEW_OF_VALUE = new RegExp(
  String.raw`\bnew\((?!${TYPE_PREFIX}*(?:struct|interface|func)\b|${TYPE_PREFIX}+[\w.]+(?:\[[^\]]*\])?\))`,
  "g",
);

const MAX_PLAIN_STRING = 200;
const FAULTY_ESCAPE = /\0|\\(?:x(?![\da-fA-F]{2})|u(?![\da-fA-F]{4})|U(?![\da-fA-F]{8}))/;

/** A range needs rows and columns, which nothing here reads. */
const POINTS = { startPosition: { row: 0, column: 0 }, endPosition: { row: 0, column: 0 } };

/** A body that was left for later has turned out too deep, or beyond the grammar. */
class FaultyBody extends Error {
  constructor(readonly file: SourceFile) {
    super(`A declaration of ${file.path} does not parse.`);
  }
}

let loading: Promise<GoParsers> | undefined;

export function loadGoParsers(): Promise<GoParsers> {
  return (loading ??= load());
}

async function load(): Promise<GoParsers> {
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(fs.readFileSync(grammarPath())));
  const parseWhole = memoize((file: SourceFile): Outcome<GoNode> => {
    const { root, problem } = parseSpans(parser, file);
    return problem ? { problem } : { root: new GoNode(root, file) };
  });
  const outlineOf = memoize((file: SourceFile) => parseOutline(parser, file));
  const faulty = new WeakSet<SourceFile>();
  const parse = (file: SourceFile) => (!faulty.has(file) && outlineOf(file)) || parseWhole(file);
  return {
    parseWhole,
    withOutlines(work) {
      for (;;) {
        try {
          return work(parse);
        } catch (error) {
          if (!(error instanceof FaultyBody)) throw error;
          faulty.add(error.file);
        }
      }
    },
  };
}

/** Undefined if the file has to be parsed whole. */
function parseOutline(parser: Parser, file: SourceFile): Outcome<GoNode> | undefined {
  const bodies = deferrableBodies(file);
  if (bodies.length === 0) return undefined;
  const closings = [0, ...bodies.map(({ end }) => end - 1)];
  const outline = closings.map((start, index) => ({ start, end: (bodies[index]?.start ?? file.text.length) + 1 }));
  const { root } = parseSpans(parser, file, outline);

  const openings = new Set(bodies.map(({ start }) => start));
  const inFull = memoize(
    ({ start, end }: GoNode) => parseSpans(parser, file, [{ start, end: nextLineStart(file.text, end) }]).root,
  );
  const complete: Completer = (node) => {
    const declaration = openings.has(node.start) ? node.ancestors().at(-2) : undefined;
    if (!declaration) return undefined;
    const body = inFull(declaration)?.descendantForIndex(node.start, node.end);
    if (!body) throw new FaultyBody(file);
    return body;
  };
  return root && { root: new GoNode(root, file, undefined, null, complete) };
}

/** Parses some spans of a file as if nothing stood between them, or else all of it. */
function parseSpans(parser: Parser, file: SourceFile, spans: readonly Span[] = []): Outcome<ParsedNode> {
  const includedRanges = spans.map(({ start, end }) => ({ startIndex: start, endIndex: end, ...POINTS }));
  const tree = parser.parse(forGrammar(file), null, { includedRanges });
  if (!tree) throw new Error(`The Go parser gave no tree for ${file.path}`);
  const root = tree.rootNode;
  const problem = tooDeep(root) ?? firstError(root, file);
  if (!problem) return { root };
  tree.delete();
  return { problem };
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
const forGrammar = memoize(
  ({ text }: SourceFile) =>
    `${text
      .replace(/^\uFEFF/, " ")
      .replaceAll(COMMENT_OR_STRING, withoutEscapes)
      .replaceAll(NEW_OF_VALUE, "neW(")}\n`,
);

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
