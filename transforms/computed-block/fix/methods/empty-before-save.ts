// Replaces a nil or null list where the model is saved.
// This is right wherever the value came from, at the cost of more lines.
import type { GoModule } from "../../../../lib/go/module.ts";
import { callOf, pointee, statementOf } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { bareType, elementType, fieldsOf, structOf, typeOf, underlying } from "../../../../lib/go/types.ts";
import { groupBy } from "../../../../lib/core/memo.ts";
import type { BlockFix } from "../block-fix.ts";
import { FRAMEWORK, typesName, valueName, type Kind } from "../../find/framework.ts";
import { fieldByKey } from "../../trace/values.ts";

/** The variable that a `Set` call saves, and the statement before which it can be put right. */
export interface SavedModel {
  readonly statement: GoNode;
  readonly name: string;
  readonly type: GoNode;
}

export function savedModel(module: GoModule, save: GoNode): SavedModel | undefined {
  const argument = callOf(save)?.args[1];
  const variable = argument && pointee(argument);
  const [statement, type] = [statementOf(save), typeOf(module, variable)];
  if (!variable || !/^[\w.]+$/.test(variable.text) || !statement || !type) return undefined;
  // Nothing may come between the guard and the call: no jump to a label, no delay and no other use of the model.
  const isDirect = !/^(labeled|defer|go)_statement$/.test(statement.type);
  const isUsedBefore = statement.named(variable.text.replace(/\..*/, "")).some(({ start }) => start < save.start);
  if (!isDirect || isUsedBefore) return undefined;
  return { statement, name: variable.text, type };
}

/** Whether a model's field is a Go slice, pointer or struct, and not a value type that can be unknown. */
export function isNative(module: GoModule, type: GoNode): boolean {
  if (/^(slice|pointer)_type$/.test(underlying(module, type).type)) return true;
  return fieldsOf(module, type).some(({ tag }) => tag.includes("tfsdk:"));
}

/** Writes `[]T{}`, or `&[]T{}` for a pointer to a slice. Undefined for any other type, or one that `place` cannot name. */
export function emptySlice(
  { module, editor }: BlockFix,
  type: GoNode | undefined,
  place: GoNode,
): (() => string) | undefined {
  const slice = type?.type === "pointer_type" ? type.children[0] : type;
  if (!slice || underlying(module, slice).type !== "slice_type" || !editor.canSpell(slice, place)) return undefined;
  return () => `${slice === type ? "" : "&"}${editor.spell(slice, place)}{}`;
}

/** The list, set or object in a field of a framework type, or of a custom type that embeds one. */
function collectionIn(
  module: GoModule,
  type: GoNode,
): { readonly selector: string; readonly kind: string } | undefined {
  const kindOf = (node: GoNode) =>
    /^(List|Set|Object)(Value)?$/.exec(typesName(module, underlying(module, node)) ?? "")?.[1];
  const embedded = fieldsOf(module, type).find((field) => field.embedded && kindOf(field.type));
  const kind = kindOf(embedded?.type ?? type);
  return kind ? { selector: embedded ? `.${embedded.name}` : "", kind } : undefined;
}

export function canGuard(
  fix: BlockFix,
  model: SavedModel,
  [key = "", ...deeper]: readonly string[],
  type = model.type,
): boolean {
  const { module } = fix;
  const field = fieldByKey(module, type, key);
  if (!field) return false;
  const isSlice = underlying(module, field.type).type === "slice_type";
  if (deeper.length === 0)
    return (emptySlice(fix, field.type, model.statement) ?? collectionIn(module, field.type)) !== undefined;
  const inner = isSlice ? elementType(module, field.type) : field.type;
  return (
    inner !== undefined &&
    structOf(module, inner) !== undefined &&
    canGuard(fix, model, deeper.slice(isSlice ? 1 : 0), bareType(inner))
  );
}

export interface Guard {
  readonly path: readonly string[];
  readonly tests: readonly ("IsNull" | "IsUnknown")[];
  /** The attribute's kind, which `--set-as-list` may have changed. */
  readonly kind: Kind;
}

/** Each guard's path has passed `canGuard`. */
export function addGuards(fix: BlockFix, model: SavedModel, guards: readonly Guard[]): void {
  const lines = guardLines(fix, model.statement, model.name, model.type, guards, 0);
  const isObject = guards.every(({ kind }) => kind === "Single");
  const comment = isObject
    ? "An apply may not leave a value unknown."
    : "Users rely on an empty list here, never null.";
  if (lines && fix.isFirst(lines, model.statement))
    fix.editor.insertBefore(model.statement, `// ${comment}\n${lines}\n`);
}

function guardLines(
  fix: BlockFix,
  place: GoNode,
  owner: string,
  type: GoNode,
  guards: readonly Guard[],
  depth: number,
): string {
  const { module, editor } = fix;
  const braced = (head: string, body: string) => `${head} {${editor.indent(place, `\n${body}`)}\n}`;
  const statements = [...groupBy(guards, ({ path }) => path[0] ?? "")].flatMap(([key, group]) => {
    const field = fieldByKey(module, type, key);
    if (!field) return [];
    const value = `${owner}.${field.name}`;
    const isSlice = underlying(module, field.type).type === "slice_type";
    const own = group.find(({ path }) => path.length === 1);
    const deeper = group
      .filter((guard) => guard !== own)
      .map((guard) => ({ ...guard, path: guard.path.slice(isSlice ? 2 : 1) }));
    const lines: string[] = [];

    const collection = collectionIn(module, field.type);
    const empty = emptySlice(fix, field.type, place);
    if (own && empty) lines.push(braced(`if ${value} == nil`, `${value} = ${empty()}`));
    else if (own && collection) {
      const { kind } = own;
      const context = callOf(place.search(/\bSet\(/g)[0]?.closest("call_expression"))?.args[0]?.text ?? "ctx";
      const make = editor.qualify(place, `${FRAMEWORK}/types`, kind === "Single" ? "ObjectNull" : `${kind}ValueMust`);
      const made =
        kind === "Single"
          ? `${make}(${value}.AttributeTypes(${context}))`
          : `${make}(${value}.ElementType(${context}), []${editor.qualify(place, `${FRAMEWORK}/attr`, "Value")}{})`;
      const condition = own.tests.map((test) => `${value}.${test}()`).join(" || ");
      lines.push(
        braced(`if ${condition}`, `${value}${collection.selector.replace(collection.kind, valueName(kind))} = ${made}`),
      );
    }

    const inner = isSlice ? elementType(module, field.type) : field.type;
    if (deeper.length === 0 || !inner) return lines;
    const index = "ijklmn"[depth] && owner.split(".")[0] !== "ijklmn"[depth] ? "ijklmn"[depth] : `index${depth}`;
    const element = isSlice ? `${value}[${index}]` : value;
    const body = guardLines(fix, place, element, bareType(inner), deeper, depth + (isSlice ? 1 : 0));
    const test = `if ${element} != nil`;
    const isOneIf = body.startsWith("if ") && !/^\}\n|\|\|/m.test(body);
    const checked =
      inner.type !== "pointer_type" ? body : isOneIf ? `${test} &&${body.slice("if".length)}` : braced(test, body);
    return [...lines, isSlice ? braced(`for ${index} := range ${value}`, checked) : checked];
  });
  return statements.join("\n");
}
