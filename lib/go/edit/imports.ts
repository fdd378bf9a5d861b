import { memoize } from "../../core/memo.ts";
import { insert, lineEndAt, lineStart, nextLineStart, type Edit } from "../../core/source.ts";
import { indentOf, startsLine, withLeadingComments } from "./layout.ts";
import { stringOf } from "../syntax/query.ts";
import type { GoNode } from "../syntax/node.ts";

export interface Import {
  readonly path: string;
  /** What the file calls it. */
  readonly name: string;
}

export interface ImportSpec extends Import {
  readonly node: GoNode;
}

/** The name of a package by convention: the last part of its path that is not a major version. */
export function defaultName(path: string): string {
  return path.replace(/[/.]v\d+$/, "").replace(/^.*[/-]/, "");
}

export const importsOf = memoize((root: GoNode): readonly ImportSpec[] =>
  root.children
    .filter(({ type }) => type === "import_declaration")
    .flatMap(({ children }) => (children[0]?.type === "import_spec_list" ? children[0].children : children))
    .map((node) => {
      const path = stringOf(node.field("path")) ?? "";
      return { node, path, name: node.field("name")?.text ?? defaultName(path) };
    }),
);

/** Adds each import in sorted order to the group of those most like it. */
export function addImports(root: GoNode, imports: readonly Import[]): Edit[] {
  const { file } = root;
  const eol = lineEndAt(file.text, 0);
  const sorted = imports.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const specOf = ({ name, path }: Import) => `${name === defaultName(path) ? "" : `${name} `}"${path}"`;
  const listed = importsOf(root).filter(({ node }) => node.parent?.type === "import_spec_list" && isAlone(node));
  if (listed.length === 0) {
    const last = root.children.findLast(({ type }) => /^(import_declaration|package_clause)$/.test(type)) ?? root;
    const gap = last.type === "package_clause" ? eol : "";
    const lines = sorted.map((one) => `import ${specOf(one)}${eol}`).join("");
    return lines ? [insert(file, nextLineStart(file.text, last.end), gap + lines)] : [];
  }
  return sorted.map((wanted) => {
    const closest = listed.reduce((a, b) =>
      sharedLength(b.path, wanted.path) > sharedLength(a.path, wanted.path) ? b : a,
    );
    const group = listed.filter(({ node }) => inOneGroup(node, closest.node));
    const next = group.find(({ path }) => path > wanted.path);
    const offset = next
      ? lineStart(file.text, withLeadingComments(next.node).start)
      : nextLineStart(file.text, (group.at(-1) ?? closest).node.end);
    return insert(file, offset, indentOf(closest.node) + specOf(wanted) + eol);
  });
}

function isAlone(node: GoNode): boolean {
  const { text } = node.file;
  return startsLine(node, node.start) && /^\s*(\/\/.*\s*)?$/.test(text.slice(node.end, nextLineStart(text, node.end)));
}

function inOneGroup(a: GoNode, b: GoNode): boolean {
  const between = a.file.text.slice(Math.min(a.start, b.start), Math.max(a.start, b.start));
  return a.parent === b.parent && !/\n\s*\n/.test(between);
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
