// 0.11 merged a root variable's map with its default, and with its value in earlier variable files. Now the last one wins.
import { posix } from "node:path";
import { type Edit, indentAt, insert, lineEndAt, locate, textOf } from "../../../lib/core/source.ts";
import { listOf } from "../../../lib/core/wording.ts";
import { codeLineEnd, opensLine } from "../../../lib/hcl/edit/comments.ts";
import {
  appendJsonProperty,
  endsInHeredoc,
  indentUnit,
  isMultiline,
  startsLine,
} from "../../../lib/hcl/edit/layout.ts";
import type { Block, BodyItem, ObjectExpression, ObjectItem } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { blocksOf, keyOf } from "../../../lib/hcl/syntax/query.ts";
import { variableFilesFor } from "../../../lib/terraform/callers/tfvars.ts";
import { nameOfItem } from "../find/items.ts";
import { type Context, mayBeOld } from "../find/rule.ts";
import { itemsInVariableFiles } from "../find/variable-files.ts";
import { SyntaxFix } from "./syntax-fix.ts";
import { addTodo, todosIn } from "./todos.ts";

interface Entry {
  readonly file: Document;
  /** Absent while the map is written as a block. */
  readonly item?: ObjectItem;
}

/** A value in a variable file, and the entries that 0.11 merged into it. */
interface Merge {
  readonly variable: Block;
  readonly into: Document;
  readonly value: ObjectExpression | Block;
  readonly lacking: ReadonlyMap<string, Entry>;
  readonly message: string;
}

export function mapDefaultFixes(file: Document, context: Context): SyntaxFix[] {
  return mergesIn(file, context).flatMap((merge) => fixOf(file, merge, context));
}

export function mergesIn(file: Document, { project, modules, era }: Context): Merge[] {
  if (!mayBeOld(era)) return [];
  return modules.flatMap((module) => {
    const files = project.callsTo(module).length === 0 ? variableFilesFor(project, module) : [];
    return (files.length > 0 ? blocksOf(file.body, "variable") : []).flatMap((variable) => {
      const name = variable.labels[0]?.value ?? "";
      const given = itemsInVariableFiles(project, module, name);
      const rank = ({ file: { path } }: { file: Document }) => {
        const base = posix.dirname(path) === module.directory ? posix.basename(path) : "";
        return base.startsWith("terraform.tfvars") ? 0 : /\.auto\.tfvars(?:\.json)?$/.test(base) ? 1 : 2;
      };
      const defaults = variable.body.items.find((item) => nameOfItem(item) === "default");
      const merged = new Map(entriesOf(file, defaults));
      return given
        .toSorted((a, b) => rank(a) - rank(b))
        .flatMap(({ file: into, item }) => {
          const value = item.kind === "block" ? item : item.value;
          if (value.kind !== "object" && value.kind !== "block") return [];
          const own = new Map(entriesOf(into, item));
          const lacking = new Map([...merged].filter(([key]) => !own.has(key)));
          // Those that need `-var-file` are alternatives to each other.
          if (rank({ file: into }) < 2) for (const [key, entry] of own) merged.set(key, entry);
          const keys = listOf(Array.from(lacking.keys(), (key) => `\`${key}\``));
          const message = `0.11 merged ${keys} into the value of \`${name}\` in ${posix.basename(into.path)}, and later versions do not.`;
          return lacking.size > 0 ? { variable, into, value, lacking, message } : [];
        });
    });
  });
}

function entriesOf(file: Document, map: BodyItem | undefined): [string, Entry][] {
  if (map?.kind === "block") return map.body.items.map((item) => [nameOfItem(item), { file }]);
  const items = map?.value.kind === "object" ? map.value.items : [];
  return items.map((item) => [keyOf(item) ?? "", { file, item }]);
}

function fixOf(file: Document, merge: Merge, { project: { workspace }, era }: Context): SyntaxFix[] {
  const { variable, into, value: object, lacking: all, message } = merge;
  const lacking = new Map([...all].flatMap(([key, { file, item }]) => (item ? [[key, { file, item }] as const] : [])));
  // A map that is written as a block becomes an argument first.
  const hasBlock = object.kind === "block" || lacking.size < all.size;
  if (
    hasBlock &&
    [into, ...Array.from(all.values(), (entry) => entry.file)].every(({ path }) => workspace.isTarget(path))
  )
    return [];
  const fix = new SyntaxFix(locate(file, variable));
  const entries = [...lacking.values()];
  // A copy is made of the rewritten text, so the fixes to an entry come first.
  for (const entry of entries) fix.reads(locate(entry.file, entry.item));
  const isSure = (era === "0.11" || workspace.options.unsafe) && workspace.isTarget(into.path);
  const edit = isSure && !hasBlock ? append(into, object, lacking) : undefined;
  if (edit) fix.rewrite("kept-meaning", message, edit);
  else if (!todosIn(file).some((todo) => todo.message === message)) {
    const todo = addTodo(file, variable.start, "changed-meaning", message);
    if (todo) fix.leaveTodo(todo);
    else fix.refuse("changed-meaning", message);
  }
  return fix.hasFinding ? [fix] : [];
}

function append(
  into: Document,
  object: ObjectExpression,
  lacking: ReadonlyMap<string, Required<Entry>>,
): Edit | undefined {
  const { text } = into;
  const entries = [...lacking];
  if (into.syntax === "json") {
    // One in each round. Only a plain value reads the same in both syntaxes.
    const [key = "", entry] = entries[0] ?? [];
    const json = entry ? textOf(entry.file, entry.item.value) : "";
    return /^(?:"[^"\\$%\n]*"|-?\d+(?:\.\d+)?|true|false)$/.test(json)
      ? appendJsonProperty(into, object, key, json)
      : undefined;
  }
  const items = entries.map(([, { file, item }]) => `${textOf(file, item.key)} = ${textOf(file, item.value)}`);
  const last = object.items.at(-1);
  const close = object.end - 1;
  const lineEnd = lineEndAt(text, object.start);
  if (isMultiline(text, object) && opensLine(into, close)) {
    const indent =
      last && startsLine(text, last.start) ? indentAt(text, last.start) : indentAt(text, close) + indentUnit(into);
    return insert(
      into,
      codeLineEnd(into, last?.end ?? object.start),
      items.map((item) => lineEnd + indent + item).join(""),
    );
  }
  if (entries.some(([, { item }]) => endsInHeredoc(item.value))) return undefined;
  return last ? insert(into, last.end, `, ${items.join(", ")}`) : insert(into, close, ` ${items.join(", ")} `);
}
