// Finds a configuration in the repository that writes a block. Tests hold theirs in Go strings, often in pieces and
// with format verbs, so this scans braces and does not parse.
import path from "node:path/posix";
import { directoryOf, type GoModule } from "../../../lib/go/module.ts";
import { unescape } from "../../../lib/go/syntax/query.ts";
import { COMMENT_OR_STRING } from "../../../lib/go/syntax/text.ts";
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import { parseDocument } from "../../../lib/hcl/syntax/document.ts";
import { attributesOf, blocksOf, keyOf } from "../../../lib/hcl/syntax/query.ts";
import { entry, mapPer, memoize } from "../../../lib/core/memo.ts";
import type { Location, SourceFile } from "../../../lib/core/source.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import { lineage, type Block } from "./blocks.ts";
import { TEST_SUPPORT } from "./protocol.ts";
import { typeNameOf } from "./schemas.ts";

const CONFIG_FILE = /(\.((tf|tofu)(\.json)?|gotf|tftpl|tmpl|tftest\.hcl)|_test\.go)$/;
const KEYWORDS = { resource: "resource", datasource: "data", ephemeral: "ephemeral" };
const TOKEN =
  /#[^\n]*|=\s*<<-?(?<marker>\w+)\r?\n[\s\S]*?^\s*\k<marker>\b|\/\/[^\n]*|\/\*[\s\S]*?\*\/|\{\{.*?\}\}|(?<![\w"-])(?<name>[\w-]+)(?<labels>(?:[ \t]+(?:"[^"\n]*"|[\w%[\]-]+)){0,2})[ \t]*\{(?!\{)|"(?:[^"\\\n]|\\.)*"|(?<![\w-])[\w-]+[ \t]*(?==(?!=))|[{}]/gm;

interface WrittenBlock {
  /** From the outermost block down. A `dynamic` block stands for the one that it makes. */
  readonly names: readonly string[];
  /** The first label of the outermost block. */
  readonly type: string | undefined;
  readonly offset: number;
}

/** Only a block without arguments can be a computed-only one. */
const emptyBlocksIn = memoize((file: SourceFile): WrittenBlock[] => {
  if (file.path.endsWith(".json")) return emptyObjectsIn(file);
  if (!file.path.endsWith(".go")) return scan(file.text, 0);
  return [...file.text.matchAll(COMMENT_OR_STRING)].flatMap(({ 0: text, index }) => {
    if (text.startsWith("/") || !text.includes("{")) return [];
    const content = text.slice(1, -1);
    return text.startsWith("`")
      ? scan(content, index + 1)
      : scan(unescape(content), 0).map((one) => ({ ...one, offset: index }));
  });
});

/** In JSON a block is an object, or a list of them. */
function emptyObjectsIn(file: SourceFile): WrittenBlock[] {
  const parsed = parseDocument(file);
  const within = (node: Expression, names: readonly string[], type: string | undefined): WrittenBlock[] => {
    if (node.kind === "tuple") return node.items.flatMap((item) => within(item, names, type));
    if (node.kind !== "object") return [];
    const inner = node.items.flatMap((item) => within(item.value, [...names, keyOf(item) ?? ""], type));
    return [{ names, type, offset: node.start }, ...inner];
  };
  return (parsed.ok ? blocksOf(parsed.root.body) : []).flatMap(({ type, labels, body }) =>
    attributesOf(body).flatMap(({ name, value }) => within(value, [type, name], labels[0]?.value)),
  );
}

function scan(text: string, base: number): WrittenBlock[] {
  const found: WrittenBlock[] = [];
  const open: (WrittenBlock & { takesArguments: boolean; hasArguments: boolean })[] = [];
  for (const { 0: token, index, groups } of text.matchAll(TOKEN)) {
    const outer = open.at(-1);
    if (token === "{" || groups?.["name"]) {
      const [name = "", label] = [groups?.["name"], /[^\s"]+/.exec(groups?.["labels"] ?? "")?.[0]];
      const isContent = name === "content" && outer?.takesArguments;
      const names = [...(outer?.names ?? []), ...(isContent ? [] : [name === "dynamic" ? (label ?? "") : name])];
      open.push({
        names,
        type: outer ? outer.type : label,
        offset: base + index,
        takesArguments: name === "dynamic",
        hasArguments: false,
      });
    } else if (token === "}") {
      open.pop();
      if (outer && !outer.hasArguments && !outer.takesArguments) found.push(outer);
    } else if (outer && /^[\w-]/.test(token)) outer.hasArguments = true;
  }
  return found;
}

/** Each starts at a fixed character and looks back from there, which is many times quicker than trying every word. */
const OPENINGS = [
  /\{(?<=(?<![\w.\]*-])([a-z_][\w-]*)[ \t]*\{)(?!\s*[\w-]+[ \t]*=)/g,
  /dynamic(?<![\w.\]*-]dynamic)[ \t]+\\?"([\w-]+)/g,
];

/** The names that a file may open a block without arguments under: the test that spares most files the scan. */
const possibleNames = memoize((file: SourceFile): ReadonlySet<string> => {
  const { text } = file;
  if (file.path.endsWith(".json")) return new Set(emptyBlocksIn(file).flatMap(({ names }) => names));
  return new Set(OPENINGS.flatMap((opening) => Array.from(text.matchAll(opening), (match) => match[1] ?? "")));
});

/** The configurations of a repository that may write a block, by its name. */
function indexConfigs(workspace: Workspace, repository: string): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const candidate of workspace.files) {
    const mayHoldConfig = CONFIG_FILE.test(candidate) || (candidate.endsWith(".go") && TEST_SUPPORT.test(candidate));
    if (!mayHoldConfig || !(repository === "." || candidate.startsWith(`${repository}/`))) continue;
    const file = workspace.read(candidate);
    for (const name of file ? possibleNames(file) : []) entry(index, name, () => []).push(candidate);
  }
  return index;
}

const indexes = mapPer<Workspace, string, Map<string, string[]>>();

export function findWrittenBlock(module: GoModule, block: Block): Location | undefined {
  const { workspace } = module;
  const { key } = block.entry;
  if (key === undefined) return undefined;
  const keys = lineage(block)
    .map((outer) => outer.entry.key)
    .join(".");
  const typeName = typeNameOf(module, block.schema);
  const repository = workspace.repositoryOf(block.entry.node.file.path).root;
  const isOfType = (type = "") =>
    !typeName || /[%$]/.test(type) || type === typeName || type.replace(/^[^_]+_/, "") === typeName.replace(/^_/, "");

  const index = entry(indexes(workspace), repository, () => indexConfigs(workspace, repository));
  for (const candidate of index.get(key) ?? []) {
    const file = workspace.read(candidate);
    if (!file) continue;
    const isBeside = path.dirname(candidate) === directoryOf(block.schema.at);
    const written = emptyBlocksIn(file).find(({ names, type }) => {
      if (names[0] === KEYWORDS[block.schema.mode]) return isOfType(type) && names.slice(1).join(".") === keys;
      // A piece of a configuration, which a test puts into a resource.
      return isBeside && names.join(".") === keys && file.text.includes(typeName ?? "");
    });
    if (written) return { file: file.path, start: written.offset, end: written.offset };
  }
  return undefined;
}
