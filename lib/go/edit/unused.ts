// Go refuses to compile an import or a local variable that nothing uses.
import { memoize } from "../../core/memo.ts";
import { insert, replace, type Edit, type SourceFile } from "../../core/source.ts";
import { importsOf } from "./imports.ts";
import { removalOf } from "./layout.ts";
import { assignedTo, statementOf } from "../syntax/query.ts";
import { declaredBy, localNamed, localUses } from "../syntax/scope.ts";
import type { GoNode } from "../syntax/node.ts";
import { codeOf, NAME } from "../syntax/text.ts";

const EMPTY_GROUP = /\bvar\s*\(\s*\)/g;
const NAMES = String.raw`${NAME}(?:\s*,\s*${NAME})*`;
/** The names before `:=` or after `var`. All that follows a group in a function may be part of it. */
const LOCAL_NAMES = new RegExp(String.raw`:=(?<=(${NAMES})\s*:=)|(?<=[ \t;{])var\s*\(([^]*)|\bvar\s+(${NAMES})`, "gu");
const ANY_NAME = new RegExp(NAME, "gu");

const likelyLocals = memoize((file: SourceFile): ReadonlySet<string> => {
  const declarations = Array.from(codeOf(file).matchAll(LOCAL_NAMES), (match) => match.slice(1).join(" "));
  return new Set(declarations.join(" ").match(ANY_NAME));
});

/** Removes those imports and local variables of a file that have one of the names and are never read. */
export function removeUnused(root: GoNode, names: ReadonlySet<string>): Edit[] {
  const wanted = [...names].filter((name) => name !== "_");
  return [...unusedImports(root, wanted).map(remove), ...unusedVariables(root, wanted)];
}

/** Whether the text leaves room for either kind of removal. Most changed files need not be parsed again. */
export function mayHaveUnused(file: SourceFile, names: ReadonlySet<string>): boolean {
  const code = codeOf(file);
  const locals = likelyLocals(file);
  const header = file.text.slice(0, code.search(/^(?:func|var|const|type)\b|(?![^])/m));
  const imports = new Set(header.match(ANY_NAME));
  // A bare use of an import's name may be a parameter that hides it.
  const mayBeUnusedImport = (name: string) =>
    imports.has(name) &&
    (!new RegExp(`(?<![\\w.])${name}\\.`).test(code) ||
      new RegExp(`(?<![\\w.])${name}(?![\\w.])`).test(code.slice(header.length)));
  return code.search(EMPTY_GROUP) >= 0 || [...names].some((name) => locals.has(name) || mayBeUnusedImport(name));
}

/** Removes the `var ()` that is left when fixes take the variables of a group. One that was empty before stays. */
export function removeEmptiedGroups(root: GoNode, before: SourceFile): Edit[] {
  const isEmpty = ({ type, text }: GoNode) => type === "var_declaration" && /^var\s*\(\s*\)$/.test(text);
  const groups = root.search(EMPTY_GROUP).filter(isEmpty);
  return groups.length > 0 && codeOf(before).search(EMPTY_GROUP) < 0 ? groups.map(remove) : [];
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
  const isDeclaredHere = (name: GoNode) => {
    const statement = statementOf(name);
    return statement?.type.endsWith("var_declaration") && declaredBy(statement).includes(name);
  };
  const variables = names
    .filter((name) => likelyLocals(root.file).has(name))
    .flatMap((name) => root.named(name))
    .filter((name) => isDeclaredHere(name) && localNamed(name.text, name) === name && localUses(name).every(assignedTo))
    .toSorted((a, b) => a.start - b.start);

  return variables.flatMap((variable) => {
    const statement = statementOf(variable) ?? variable;
    // Its other assignments may call functions with effects, so they stay.
    if (localUses(variable).length > 0) return insert(root.file, statement.end, `; _ = ${variable.text}`);
    const declared = declaredBy(statement).filter(({ text }) => text !== "_");
    if (!declared.every((name) => variables.includes(name))) return replace(root.file, variable, "_");
    return declared[0] === variable ? remove(statement) : [];
  });
}
