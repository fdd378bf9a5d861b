// The values that a template is given. The provider made strings of them all and ignored odd keys; Terraform does neither.
import type { Expression, ObjectExpression, ObjectItem } from "../../lib/hcl/ast.ts";
import { isMultiline, objectKey, quote } from "../../lib/hcl/layout.ts";
import { isNull, keyOf, unwrap } from "../../lib/hcl/query.ts";
import { removeItems } from "../../lib/hcl/removal.ts";
import { isName } from "../../lib/hcl/scanner.ts";
import { locate, textOf } from "../../lib/source.ts";
import { ANY, partOf, sourcesOf, targetOf, type Value } from "../../lib/terraform/flow.ts";
import { isNullableVariable, kindOf, nullSource } from "../../lib/terraform/value-kinds.ts";
import { carriesOrdering } from "./ordering.ts";
import type { Refusal } from "./refusal.ts";
import { type Code, type Site, valueAt } from "./site.ts";
import type { Texts } from "./texts.ts";
import type { Usage, Use } from "./usage.ts";
import type { Splice, Writer } from "./writer.ts";

/** What all the texts that a site may render do with their names. */
export interface Needs {
  readonly usages: ReadonlyMap<string, Usage>;
  readonly isOpen: boolean;
}

/** A null whose type is map(string). Terraform tells it from `tomap(null)`, and plans a change. */
const NULL_MAP = '(true ? null : tomap({ type = "" }))';

const NAME_PATTERN = String.raw`"^[\\pL_][\\pL\\pN_-]*$"`;

export function needsOf({ readings, isOpen }: Texts): Needs {
  const usages = new Map<string, Usage>();
  for (const [name, { uses, isAlwaysRead }] of readings.flatMap((reading) => [...reading.usages])) {
    const known = usages.get(name);
    usages.set(name, {
      uses: new Set([...uses, ...(known?.uses ?? [])]),
      isAlwaysRead: isAlwaysRead && (known?.isAlwaysRead ?? true),
    });
  }
  return { usages, isOpen };
}

/** `vars` as an object that is written out with all of its keys. */
export function writtenVars({ args: { vars } }: Site): (Code & { node: ObjectExpression }) | undefined {
  const node = vars && unwrap(vars.node);
  return vars && node?.kind === "object" && node.items.every((item) => keyOf(item) !== undefined)
    ? { file: vars.file, node }
    : undefined;
}

export function hasNoVars(site: Site): boolean {
  return !site.args.vars || isNull(site.args.vars.node) || writtenVars(site)?.node.items.length === 0;
}

/** The keys of an object that the code spells out, through locals and `merge`, and whether those are all. */
function knownKeys(site: Site, value: Value, hops = 0): { keys: string[]; isComplete: boolean } {
  const node = unwrap(value.node);
  const target = targetOf(partOf(value, node));
  if (node.kind === "object") {
    const keys = node.items.flatMap((item) => keyOf(item) ?? []);
    return { keys, isComplete: keys.length === node.items.length };
  }
  const isLocal = target?.address.startsWith("local.") && target.path.length === 0;
  const isMerge = node.kind === "call" && (node.name === "merge" || node.name === "tomap") && !node.expands;
  const inputs = isMerge
    ? node.args.map((arg) => partOf(value, arg))
    : isLocal
      ? sourcesOf(site.project, partOf(value, node))
      : [];
  const parts = hops < 20 ? inputs.map((input) => knownKeys(site, input, hops + 1)) : [];
  return {
    keys: parts.flatMap(({ keys }) => keys),
    isComplete: parts.length > 0 && parts.every(({ isComplete }) => isComplete),
  };
}

function keysOf(site: Site): { keys: string[]; isComplete: boolean } {
  return hasNoVars(site) || !site.args.vars
    ? { keys: [], isComplete: true }
    : knownKeys(site, valueAt(site, site.args.vars.node));
}

/** The value under one key of `vars`, or under any. */
export function entryOf(site: Site, vars: Code, name: string): Value {
  const item = writtenVars(site)?.node.items.findLast((candidate) => keyOf(candidate) === name);
  return item ? valueAt(site, item.value) : partOf(valueAt(site, vars.node), vars.node, [name]);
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

export function printedCollection(site: Site, { usages }: Needs): Refusal | undefined {
  const { vars } = site.args;
  for (const [name, { uses }] of usages) {
    const value = vars && uses.has("text") ? entryOf(site, vars, name) : undefined;
    if (!vars || !value || kindOf(site.project, value) !== "collection") continue;
    const related =
      site.file === vars.file ? [{ at: locate(vars.file, value.node), message: "The value is here." }] : [];
    return {
      code: "collection-as-text",
      message: `The template prints \`${name}\`, which is a list or a map, so the block fails today too.`,
      related,
    };
  }
  return undefined;
}

/** Whether the value has to be made a string for these uses to see what they saw. */
export function needsConversion(site: Site, value: Value, uses: ReadonlySet<Use>): boolean {
  const kind = kindOf(site.project, value);
  if (
    kind === "string" ||
    kind === "collection" ||
    uses.has("collection") ||
    (value.path.length === 0 && isNull(value.node))
  )
    return false;
  return uses.has("typed") || (uses.has("condition") && kind !== "bool");
}

function usesOf({ usages, isOpen }: Needs, name: string): Set<Use> {
  return new Set([...(usages.get(name)?.uses ?? []), ...(isOpen ? (["typed"] as const) : [])]);
}

export function asString(writer: Writer, code: Code): string {
  const text = textOf(code.file, unwrap(code.node));
  return /^(?:true|false|0|-?[1-9]\d*)$/.test(text) ? `"${text}"` : writer.call("tostring", writer.copyBare(code));
}

/** The second argument of `templatefile` or `templatestring`. */
export function varsArgument(site: Site, writer: Writer, needs: Needs): string {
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
  if (needs.usages.size === 0 && !needs.isOpen && !carriesOrdering(site, vars.node)) return "{}";
  const computed = computedVars(site, writer, vars, needs);
  return nulls.length === 0 ? computed : writer.call("merge", defaults, computed);
}

function copyObject(
  writer: Writer,
  { file, node }: Code & { node: ObjectExpression },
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

function withItems(writer: Writer, { file, node }: Code, object: string, items: readonly string[]): string {
  if (items.length === 0) return object;
  const content = object.slice(0, -1).trimEnd();
  if (isMultiline(file.text, node))
    return `${content}${items.map((item) => writer.newline(1) + item).join("")}${writer.newline()}}`;
  return `${content}${/[{,]$/.test(content) ? "" : ","} ${items.join(", ")} }`;
}

function computedVars(site: Site, writer: Writer, vars: Code, needs: Needs): string {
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
  // Against `{}`, the other side of a conditional has to have values of one type.
  const isUniform = kindOf(site.project, entryOf(site, vars, ANY)) !== "unknown";
  const element = isConverted || (isNullable && !isUniform && !hasCollections) ? converted : value;
  const filter = needs.isOpen
    ? `length(regexall(${NAME_PATTERN}, ${name})) > 0`
    : `contains([${names.map(quote).join(", ")}], ${name})`;
  const lines = [
    `for ${name}, ${value} in ${writer.copyTight(vars)} : ${name} => ${element}`,
    ...(isFiltered ? [`if ${filter}`] : []),
  ];
  // A map that already spans lines keeps its indentation.
  const object = isMultiline(vars.file.text, vars.node)
    ? `{ ${lines.join(" ")} }`
    : `{${lines.map((line) => writer.newline(1) + line).join("")}${writer.newline()}}`;
  return isNullable ? `${writer.copyTight(vars)} == null ? {} : ${object}` : object;
}

export function mayBeNull(site: Site, node: Expression): boolean {
  const value = valueAt(site, unwrap(node));
  const isWholeVariable = targetOf(value)?.path.length === 0 && isNullableVariable(value);
  return isWholeVariable || nullSource(site.project, value) !== undefined;
}

/** What the data source's `vars` attribute held: a map of strings without its nulls, or null if that is empty. */
export function varsAttribute(site: Site, writer: Writer): string {
  const { vars } = site.args;
  const written = writtenVars(site);
  if (!vars || hasNoVars(site) || written?.node.items.every((item) => isNull(item.value))) return NULL_MAP;
  const isDefinite = (item: ObjectItem) =>
    isNull(item.value) || nullSource(site.project, valueAt(site, item.value)) === undefined;
  if (written?.node.items.every(isDefinite)) {
    const convert = (item: ObjectItem) => kindOf(site.project, valueAt(site, item.value)) !== "string";
    return writer.call(
      "tomap",
      copyObject(writer, written, convert, (item) => isNull(item.value)),
    );
  }
  const [name, value, map] = [writer.symbol("name"), writer.symbol("text", "item"), writer.symbol("strings")];
  const strings = `tomap({ for ${name}, ${value} in ${writer.copyTight(vars)} : ${name} => tostring(${value}) if ${value} != null })`;
  const orNull = `[for ${map} in [${strings}] : length(${map}) > 0 ? ${map} : ${NULL_MAP}][0]`;
  return written || !mayBeNull(site, vars.node) ? orNull : `${writer.copyTight(vars)} == null ? null : ${orNull}`;
}
