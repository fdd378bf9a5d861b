// The values that a template is given. The provider made strings of them all and ignored odd keys; Terraform does neither.
import { entry, memoizePair } from "../../../core/memo.ts";
import { locate, type Splice, textOf } from "../../../core/source.ts";
import { tokenPattern } from "../../../hcl/edit/comments.ts";
import { isMultiline, objectKey, quote } from "../../../hcl/edit/layout.ts";
import { removeItems } from "../../../hcl/edit/removal.ts";
import type { Expression, ObjectExpression, ObjectItem } from "../../../hcl/syntax/ast.ts";
import { isNull, keyOf, unwrap } from "../../../hcl/syntax/query.ts";
import { isName } from "../../../hcl/syntax/scanner.ts";
import { type Kind, kindOf, nullSource } from "../../flow/kinds.ts";
import { sensitiveSource } from "../../flow/sensitivity.ts";
import { ANY, type FlowValue, OWN_MARK, partOf } from "../../flow/value.ts";
import type { Module } from "../../module.ts";
import type { PlacedExpression } from "../../refactor/json.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import { carriesOrdering } from "../../refactor/to-local/ordering.ts";
import type { LocalsWriter } from "../../refactor/to-local/writer.ts";
import { modulesSharing, type Site } from "../find/site.ts";
import type { Texts } from "../find/texts.ts";
import { entryOf, hasNoVars, keysOf, writtenVars } from "../find/var-entries.ts";
import type { Usage, Use } from "../parse/usage.ts";
import type { Rendering } from "./rendering.ts";

/** What all the texts that a site may render do with their names. */
export interface Needs {
  readonly usages: ReadonlyMap<string, Usage>;
  readonly isOpen: boolean;
  /** Whether names that none of them reads are passed on too. */
  readonly keepsAll: boolean;
}

const AWAITS_ITEM = tokenPattern(/[{,] $/);
const NAME_PATTERN = String.raw`"^[\\pL_][\\pL\\pN_-]*$"`;

export function needsOf({ templates, isOpen, isChosen = false }: Texts): Needs {
  const usages = new Map<string, Usage>();
  for (const [name, { uses, isAlwaysRead }] of templates.flatMap((template) => [...template.usages])) {
    const known = usages.get(name);
    usages.set(name, {
      uses: new Set([...uses, ...(known?.uses ?? [])]),
      isAlwaysRead: isAlwaysRead && (known?.isAlwaysRead ?? true),
    });
  }
  return { usages, isOpen, keepsAll: isOpen || isChosen };
}

/** Names that the template reads and `vars` may lack: in a branch, which the provider allowed, or always, which it did not. */
export function absentNames(site: Site, { usages }: Needs): { optional: string[]; missing: string[] } {
  const { keys, isComplete } = keysOf(site);
  const absent = [...usages].filter(([name]) => !keys.includes(name));
  return {
    optional: absent.filter(([, { isAlwaysRead }]) => !isAlwaysRead).map(([name]) => name),
    missing: absent.filter(([, { isAlwaysRead }]) => isAlwaysRead && isComplete).map(([name]) => name),
  };
}

/** A name that `vars` lacks is often a shell's variable. A template in the configuration has two levels of escaping. */
export function remedyForMissing(name: string, place: "file" | "inline"): string {
  const escaped = `${place === "file" ? "$$" : "$$$"}{${name}}`;
  return `Give \`${name}\` a value, or write \`${escaped}\` if it is meant for a shell or another program.`;
}

export function refusePrintedCollection(site: Site, { usages }: Needs): void {
  const { vars } = site.args;
  for (const [name, { uses }] of usages) {
    const value = vars && uses.has("text") ? entryOf(site, vars, name) : undefined;
    if (!vars || !value || kindOf(site.project, value) !== "collection") continue;
    const related =
      site.file === vars.file ? [{ at: locate(vars.file, value.node), message: "The value is here." }] : [];
    const message = `The template prints \`${name}\`, which is a list or a map, so the block fails today too.`;
    return site.fix.refuse("collection-as-text", message, { related });
  }
}

const kindsByPart = memoizePair((_modules: readonly Module[], _node: Expression) => new Map<string, Kind[]>());

/** Whether the value has to be made a string for these uses to see what they saw. */
export function needsConversion(site: Site, value: FlowValue, uses: ReadonlySet<Use>): boolean {
  if (uses.has("collection") || !(uses.has("typed") || uses.has("condition"))) return false;
  const modules = modulesSharing(site);
  const kinds = entry(kindsByPart(modules, value.node), value.path.join("\0"), () => [
    ...new Set(modules.map((module) => kindOf(site.project, { ...value, module }))),
  ]);
  if (kinds.includes("collection") || (value.path.length === 0 && isNull(value.node))) return false;
  return kinds.some((kind) => kind !== "string" && (uses.has("typed") || kind !== "bool"));
}

function usesOf({ usages, isOpen }: Needs, name: string): Set<Use> {
  return new Set([...(usages.get(name)?.uses ?? []), ...(isOpen ? (["typed"] as const) : [])]);
}

export function asString(writer: LocalsWriter, code: PlacedExpression): string {
  const text = textOf(code.file, unwrap(code.node));
  return /^(?:true|false|0|-?[1-9]\d*)$/.test(text) ? `"${text}"` : writer.call("tostring", writer.copyBare(code));
}

/** The second argument of `templatefile` or `templatestring`. */
export function varsArgument(site: Site, writer: LocalsWriter, needs: Needs): string {
  const nulls = absentNames(site, needs).optional.map((name) => `${objectKey(name)} = null`);
  const written = writtenVars(site);
  if (written) {
    const convert = (item: ObjectItem) =>
      needsConversion(site, valueAt(site, item.value), usesOf(needs, keyOf(item) ?? ""));
    return withItems(
      writer,
      written,
      copyObject(writer, written, convert, (item) => !isName(keyOf(item) ?? "")),
      nulls,
    );
  }
  const defaults = nulls.length === 0 ? "{}" : `{ ${nulls.join(", ")} }`;
  const { vars } = site.args;
  if (!vars || isNull(vars.node)) return defaults;
  if (needs.usages.size === 0 && !needs.keepsAll && !carriesOrdering(site, vars.node)) return "{}";
  const computed = computedVars(site, writer, vars, needs);
  return nulls.length === 0 ? computed : writer.call("merge", defaults, computed);
}

/** Whether the map that `varsArgument` gives may be sensitive as a whole, and not only in its values. */
export function isMarkedWhole(site: Site): boolean {
  const { vars } = site.args;
  if (!vars || hasNoVars(site) || writtenVars(site)) return false;
  // Comparing a map with null takes on the mark of every value in it.
  const part = partOf(valueAt(site, vars.node), vars.node, mayBeNull(site, vars.node) ? [] : OWN_MARK);
  return sensitiveSource(site.project, part) !== undefined;
}

/** The values that `varsArgument` passes on, each with whether it surely does. */
export function passedValues(site: Site, needs: Needs): Rendering["inputs"] {
  const { vars } = site.args;
  if (!vars || hasNoVars(site)) return [];
  const items = writtenVars(site)?.node.items.filter((item) => isName(keyOf(item) ?? ""));
  if (items) return items.map((item) => ({ value: valueAt(site, item.value), isCertain: true }));
  const { keys, isComplete } = keysOf(site);
  const isPassedWhole = isComplete && keys.every(isName);
  if (needs.usages.size === 0 && !needs.keepsAll && !carriesOrdering(site, vars.node)) return [];
  // Comparing a map with null takes on the mark of every value in it.
  if (isPassedWhole || needs.keepsAll || mayBeNull(site, vars.node))
    return [{ value: valueAt(site, vars.node), isCertain: isPassedWhole }];
  // The filter leaves only these, and the mark of the map itself.
  return [...needs.usages.keys(), ""].map((name) => ({ value: entryOf(site, vars, name), isCertain: false }));
}

export function copyObject(
  writer: LocalsWriter,
  { file, node }: PlacedExpression<ObjectExpression>,
  convert: (item: ObjectItem) => boolean,
  drop: (item: ObjectItem) => boolean,
): string {
  const dropped = node.items.filter(drop);
  const conversions = node.items.flatMap((item): Splice[] =>
    !dropped.includes(item) && convert(item)
      ? [{ start: item.value.start, end: item.value.end, text: asString(writer, { file, node: item.value }) }]
      : [],
  );
  const code = writer.copy({ file, node }, [...conversions, ...removeItems(file, dropped)]);
  return /^\{\s*\}$/.test(code) ? "{}" : code;
}

function withItems(
  writer: LocalsWriter,
  { file, node }: PlacedExpression,
  object: string,
  items: readonly string[],
): string {
  if (items.length === 0) return object;
  const content = object.slice(0, -1).trimEnd();
  if (isMultiline(file.text, node))
    return `${content}${items.map((item) => writer.newline(1) + item).join("")}${writer.newline()}}`;
  return `${content}${AWAITS_ITEM.test(content) ? "" : ","} ${items.join(", ")} }`;
}

function computedVars(site: Site, writer: LocalsWriter, vars: PlacedExpression, needs: Needs): string {
  const { keys, isComplete } = keysOf(site);
  const names = [...needs.usages.keys()];
  const relevant = needs.isOpen ? (isComplete ? keys : [ANY]) : names;
  const isConverted = relevant.some((name) => needsConversion(site, entryOf(site, vars, name), usesOf(needs, name)));
  const isFiltered = !isComplete || !keys.every(isName);
  const hasCollections = [...needs.usages].some(
    ([name, { uses }]) => uses.has("collection") || kindOf(site.project, entryOf(site, vars, name)) === "collection",
  );
  const isNullable = mayBeNull(site, vars.node);
  if (!isConverted && !isFiltered && !isNullable) return writer.copyBare(vars);

  const [name, value] = [writer.symbol("name"), writer.symbol("text", "item")];
  const converted = hasCollections ? `try(tostring(${value}), ${value})` : `tostring(${value})`;
  // Against `{}`, the other side of a conditional has to have values of one type. `merge` passes over a null.
  const isUniform = kindOf(site.project, entryOf(site, vars, ANY)) !== "unknown";
  const isGuarded = isNullable && !hasCollections;
  const element = isConverted || (isGuarded && !isUniform) ? converted : value;
  const source = isNullable && !isGuarded ? writer.call("merge", "{}", writer.copyBare(vars)) : writer.copyTight(vars);
  const filter = needs.keepsAll
    ? `length(regexall(${NAME_PATTERN}, ${name})) > 0`
    : `contains([${names.map(quote).join(", ")}], ${name})`;
  const lines = [`for ${name}, ${value} in ${source} : ${name} => ${element}`, ...(isFiltered ? [`if ${filter}`] : [])];
  // A map that already spans lines keeps its indentation.
  const object = isMultiline(vars.file.text, vars.node)
    ? `{ ${lines.join(" ")} }`
    : `{${lines.map((line) => writer.newline(1) + line).join("")}${writer.newline()}}`;
  return isGuarded ? `${writer.copyTight(vars)} == null ? {} : ${object}` : object;
}

export function mayBeNull(site: Site, node: Expression): boolean {
  return nullSource(site.project, valueAt(site, node)) !== undefined;
}
