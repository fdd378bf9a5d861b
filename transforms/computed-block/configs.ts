// Finds a configuration in the repository that writes a block. Tests hold theirs in Go strings, often in pieces and
// with format verbs, so this scans braces and does not parse.
import path from "node:path/posix";
import { directoryOf, type GoModule } from "../../lib/go/module.ts";
import { unescape } from "../../lib/go/nodes.ts";
import { COMMENT_OR_STRING } from "../../lib/go/text.ts";
import { memoize } from "../../lib/memo.ts";
import type { Location, SourceFile } from "../../lib/source.ts";
import { lineage, type Block } from "./blocks.ts";
import { typeNameOf } from "./schemas.ts";

const CONFIG_FILE = /(\.(tf|tofu|gotf|tftpl|tmpl|tftest\.hcl)|_test\.go)$/;
const KEYWORDS = { resource: "resource", datasource: "data", ephemeral: "ephemeral" };
const TOKEN =
  /#[^\n]*|\/\/[^\n]*|\/\*[\s\S]*?\*\/|\{\{.*?\}\}|(?<![\w"-])(?<name>[\w-]+)(?<labels>(?:[ \t]+(?:"[^"\n]*"|[\w%[\]-]+)){0,2})[ \t]*\{(?!\{)|"(?:[^"\\\n]|\\.)*"|(?<![\w-])[\w-]+[ \t]*=(?!=)|[{}]/g;

interface WrittenBlock {
  /** From the outermost block down. A `dynamic` block stands for the one that it makes. */
  readonly names: readonly string[];
  /** The first label of the outermost block. */
  readonly type: string | undefined;
  readonly offset: number;
}

/** Only a block without arguments can be a computed-only one. */
const emptyBlocksIn = memoize((file: SourceFile): WrittenBlock[] => {
  if (!file.path.endsWith(".go")) return scan(file.text, 0);
  return [...file.text.matchAll(COMMENT_OR_STRING)].flatMap(({ 0: text, index }) => {
    if (text.startsWith("/") || !text.includes("{")) return [];
    const content = text.slice(1, -1);
    return text.startsWith("`")
      ? scan(content, index + 1)
      : scan(unescape(content), 0).map((one) => ({ ...one, offset: index }));
  });
});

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
    } else if (outer && /^[\w-]+\s*=$/.test(token)) outer.hasArguments = true;
  }
  return found;
}

const configPaths = memoize((files: readonly string[]) => files.filter((file) => CONFIG_FILE.test(file)));

/** The names that a file may open a block without arguments under: the test that spares most files the scan. */
const possibleNames = memoize(({ text }: SourceFile): ReadonlySet<string> => {
  const opening = /(?<![\w.\]*-])(?:dynamic[ \t]+\\?"([\w-]+)|([a-z_][\w-]*)[ \t]*\{(?!\s*[\w-]+[ \t]*=))/g;
  return new Set([...text.matchAll(opening)].map((match) => match[1] ?? match[2] ?? ""));
});

export function findWrittenBlock(module: GoModule, block: Block): Location | undefined {
  const { workspace } = module;
  const { key } = block.entry;
  if (key === undefined) return undefined;
  const keys = lineage(block)
    .map(({ entry }) => entry.key)
    .join(".");
  const typeName = typeNameOf(module, block.schema);
  const repository = workspace.repositoryOf(block.entry.node.file.path).root;
  const isOfType = (type = "") =>
    !typeName || /[%$]/.test(type) || type === typeName || type.replace(/^[^_]+_/, "") === typeName.replace(/^_/, "");

  for (const candidate of configPaths(workspace.files)) {
    const file = repository === "." || candidate.startsWith(`${repository}/`) ? workspace.read(candidate) : undefined;
    const isBeside = path.dirname(candidate) === directoryOf(block.schema.at);
    if (!file?.text.includes(key) || !possibleNames(file).has(key)) continue;
    const written = emptyBlocksIn(file).find(({ names, type }) => {
      if (names[0] === KEYWORDS[block.schema.mode]) return isOfType(type) && names.slice(1).join(".") === keys;
      // A piece of a configuration, which a test puts into a resource.
      return isBeside && names.join(".") === keys && file.text.includes(typeName ?? "");
    });
    if (written) return { file: file.path, start: written.offset, end: written.offset };
  }
  return undefined;
}
