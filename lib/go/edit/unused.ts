// Go refuses to compile an import or a local variable that nothing uses.
import { insert, replace, type Edit, type SourceFile } from "../../core/source.ts";
import { importsOf } from "./imports.ts";
import { removalOf } from "./layout.ts";
import { assignedTo, statementOf } from "../syntax/query.ts";
import { declaredBy, localNamed, localUses } from "../syntax/scope.ts";
import type { GoNode } from "../syntax/node.ts";
import { codeOf } from "../syntax/text.ts";

/** Removes those imports and local variables of a file that have one of the names and are never read. */
export function removeUnused(root: GoNode, names: ReadonlySet<string>): Edit[] {
  const wanted = [...names].filter((name) => name !== "_");
  return [...unusedImports(root, wanted).map(remove), ...unusedVariables(root, wanted)];
}

/** Removes the `var ()` that is left when fixes take the variables of a group. One that was empty before stays. */
export function removeEmptiedGroups(root: GoNode, before: SourceFile): Edit[] {
  const isEmpty = ({ type, text }: GoNode) => type === "var_declaration" && /^var\s*\(\s*\)$/.test(text);
  const groups = root.search(/\bvar\s*\(\s*\)/g).filter(isEmpty);
  return groups.length > 0 && !/\bvar\s*\(\s*\)/.test(codeOf(before)) ? groups.map(remove) : [];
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
    .descendants("short_var_declaration", "var_declaration")
    .filter(({ parent }) => parent?.type === "statement_list")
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
