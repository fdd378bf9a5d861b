// Go refuses to compile an import or a local variable that nothing uses.
import { insert, lineStart, nextLineStart, replace, type Edit, type SourceFile } from "../../core/source.ts";
import { importsOf } from "./imports.ts";
import { removalOf } from "./layout.ts";
import { assignedTo, statementOf } from "../syntax/query.ts";
import { declaredBy, localNamed, localUses } from "../syntax/scope.ts";
import type { GoNode } from "../syntax/node.ts";
import { codeOf, headerOf } from "../syntax/text.ts";

/** The names before `:=`, found by looking back from it for speed, those after `var`, and all of a `var` group. */
const VARIABLES = /:=(?<=([\w \t,]+):=)|\bvar\s+(\w+(?:\s*,\s*\w+)*|\([^)]*)/g;
const SIGNATURES = /\bfunc\b(.*)/g;

/** Removes those imports and local variables of a file that have one of the names and are never read. */
export function removeUnused(root: GoNode, names: ReadonlySet<string>): Edit[] {
  const wanted = [...names].filter((name) => name !== "_");
  return [...unusedImports(root, wanted).map(remove), ...unusedVariables(root, wanted)];
}

/** A test of the bare text, which spares most files the parse. */
export function mayLeaveUnused(file: SourceFile, names: ReadonlySet<string>): boolean {
  const [header, code] = [headerOf(file), codeOf(file)];
  const namesIn = (pattern: RegExp) =>
    new Set(
      Array.from(code.matchAll(pattern), (match) => match[1] ?? match[2])
        .join(" ")
        .match(/(?<![\w.])\w+(?![\w.(])/g),
    );
  const [variables, parameters] = [namesIn(VARIABLES), namesIn(SIGNATURES)];
  const isImported = (name: string) => header.includes(name) && new RegExp(`\\b${name}(\\s+"|(/v\\d+)?")`).test(header);
  // What looks like a use of an import may be one of a parameter that hides it.
  const mayBeUnused = (name: string) => parameters.has(name) || !new RegExp(`(?<![\\w.])${name}\\.`).test(code);
  return [...names].some((name) => variables.has(name) || (isImported(name) && mayBeUnused(name)));
}

function remove(node: GoNode): Edit {
  return replace(node.file, removalOf(node), "");
}

function unusedImports(root: GoNode, names: readonly string[]): GoNode[] {
  const isUsed = (name: string) =>
    [...codeOf(root.file).matchAll(new RegExp(`(?<![\\w.])${name}\\s*\\.|\\.\\.\\.${name}\\.`, "g"))].some(
      ({ index }) => !localNamed(name, root.at(index)),
    );
  const unused = importsOf(root)
    .filter(({ name }) => names.includes(name) && !isUsed(name))
    .map(({ node }) => node);
  const isEmptied = (declaration: GoNode) =>
    declaration.descendants("import_spec").every((spec) => unused.includes(spec));
  const removed = unused.map(
    (spec) => [spec.closest("import_declaration")].find((one) => one && isEmptied(one)) ?? spec,
  );
  return [...new Set(removed)];
}

function unusedVariables(root: GoNode, names: readonly string[]): Edit[] {
  const variables = root
    .search(/:=|\bvar\b/g, (offset) => names.some((name) => lineAt(root.file.text, offset).includes(name)))
    .filter(({ type, parent }) => /^(short_)?var_declaration$/.test(type) && parent?.type === "statement_list")
    .flatMap(declaredBy)
    .filter(
      (name) => names.includes(name.text) && localNamed(name.text, name) === name && localUses(name).every(assignedTo),
    );

  return variables.flatMap((variable) => {
    const statement = statementOf(variable) ?? variable;
    // Its other assignments may call functions with effects, so they stay.
    if (localUses(variable).length > 0) return insert(root.file, statement.end, `; _ = ${variable.text}`);
    const declared = declaredBy(statement).filter(({ text }) => text !== "_");
    if (!declared.every((name) => variables.includes(name))) return replace(root.file, variable, "_");
    return declared[0] === variable ? remove(statement) : [];
  });
}

/** The line, or all of the group that it opens. */
function lineAt(text: string, offset: number): string {
  const end = text.startsWith("var (", offset) ? text.length : nextLineStart(text, offset);
  return text.slice(lineStart(text, offset), end);
}
