// Go refuses to compile an import or a local variable that nothing uses.
import { replace, type Edit } from "../source.ts";
import { importsOf } from "./imports.ts";
import { removalOf } from "./layout.ts";
import { assignedTo, statementOf } from "./nodes.ts";
import { declaredBy, localNamed, localUses } from "./scope.ts";
import type { GoNode } from "./syntax.ts";

/** Removes those imports and local variables of `after` that have one of the names and are never read. */
export function removeUnused(after: GoNode, names: ReadonlySet<string>): Edit[] {
  const remove = (node: GoNode) => replace(after.file, removalOf(node), "");
  const isUsed = (name: string) =>
    after
      .search(new RegExp(`(?<![\\w.])${name}\\s*\\.`, "g"))
      .some((node) => node.type.endsWith("identifier") && !localNamed(name, node));
  const imports = importsOf(after)
    .filter(({ name }) => names.has(name) && name !== "_" && !isUsed(name))
    .map(({ node }) => remove(node.parent?.type === "import_declaration" ? node.parent : node));

  const variables = [...names]
    .filter((name) => name !== "_")
    .flatMap((name) =>
      after.search(
        new RegExp(`(?<=\\bvar\\s+|^\\s*)\\b${name}\\b(?= +[=\\w[*])|(?<![\\w.])${name}\\b(?=[\\w, ]*:=)`, "gm"),
      ),
    )
    .filter(
      (node) =>
        node.type === "identifier" && node.parent?.type !== "const_spec" && localNamed(node.text, node) === node,
    )
    .filter((node) => localUses(node).every(assignedTo));
  const locals = variables.flatMap((variable): Edit[] => {
    const statement = statementOf(variable);
    const declared = statement ? declaredBy(statement) : [];
    if (!statement || !declared.includes(variable) || localUses(variable).length > 0) {
      return statement && declared.includes(variable) ? [keepAlive(statement, variable)] : [];
    }
    const isAllUnused = declared.every((name) => name.text === "_" || variables.includes(name));
    if (isAllUnused) return declared.find((name) => name.text !== "_") === variable ? [remove(statement)] : [];
    return [replace(after.file, variable, "_")];
  });
  return [...imports, ...locals];
}

/** A variable that is assigned again may be so by calls with effects, so its statements stay. */
function keepAlive(declaration: GoNode, variable: GoNode): Edit {
  return replace(declaration.file, { start: declaration.end, end: declaration.end }, `; _ = ${variable.text}`);
}
