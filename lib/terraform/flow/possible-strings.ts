// The strings that an expression can be, such as the paths that a `file()` call may read.
import { posix } from "node:path";
import { memoizePair } from "../../core/memo.ts";
import type { Call, TemplatePart } from "../../hcl/syntax/ast.ts";
import { keyOf, stringValue, unwrap } from "../../hcl/syntax/query.ts";
import { alternativesOf, ANY, inputsOf, partOf, sourcesOf, targetOf, type FlowValue } from "./value.ts";
import { hasOnlySeenValues } from "./unread.ts";
import { unitsRunning } from "../callers/terragrunt.ts";
import { hasUnits, withUnitCopies } from "../callers/unit-files.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { ANCHOR, concatenations, UNKNOWN } from "../patterns.ts";
import { workingDirectoriesOf } from "../callers/working-directories.ts";

export { pathMatcher, UNKNOWN } from "../patterns.ts";

const WILDCARD = /\*\*\/\*?|\*+|\?|\[.*?\]|\{.*?\}/g;

const ODD_SEGMENT = /(?:^|\/)\.{0,2}(?:\/|$)/;

const MAX_STEPS = 2000;
const MAX_HOPS = 100;
const MAX_KEY_HOPS = 5;

/** Whatever passes through a variable that may be set outside the tree is listed with `UNKNOWN` too. */
export function possibleStrings(project: Project, start: FlowValue): string[] {
  let steps = 0;
  const evaluate = (value: FlowValue, hops: number): string[] => {
    if (++steps > MAX_STEPS || hops > MAX_HOPS) return [UNKNOWN];
    const anyOf = (values: readonly FlowValue[]) => values.flatMap((next) => evaluate(next, hops + 1));
    const strings = stringsOf(project, value, anyOf);
    return strings.length > 1 ? [...new Set(strings)] : strings;
  };
  return evaluate(start, 0);
}

type AnyOf = (values: readonly FlowValue[]) => string[];

function stringsOf(project: Project, value: FlowValue, anyOf: AnyOf): string[] {
  const { node } = value;
  const alternatives = alternativesOf(project, value);
  if (alternatives) return anyOf(alternatives);
  switch (node.kind) {
    case "literal":
      return node.value === null ? [] : [String(node.value)];
    case "template":
      if (node.form === "indented" || !node.parts.every(isVerbatim)) return [UNKNOWN];
      return concatenations(
        node.parts.map((part) =>
          part.kind === "text" ? [part.value] : part.expression ? anyOf([partOf(value, part.expression)]) : [],
        ),
      );
    case "call":
      return callStrings(value, node, inputsOf(project, value), anyOf);
    case "traversal":
      return referenceStrings(project, value, anyOf);
    default:
      return [UNKNOWN];
  }
}

function isVerbatim(part: TemplatePart): boolean {
  return part.kind === "text" || (part.kind === "interpolation" && !part.stripsBefore && !part.stripsAfter);
}

function callStrings(
  value: FlowValue,
  { name, args, expands }: Call,
  inputs: readonly FlowValue[],
  anyOf: AnyOf,
): string[] {
  if (expands) return [UNKNOWN];
  if (name === "abspath" || name === "tostring") return anyOf(inputs);
  if (name === "fileset" && value.path.length === 1)
    return anyOf(inputs.slice(1)).map((glob) => glob.replace(WILDCARD, UNKNOWN));
  const [separator, list] = [stringValue(args[0]), args[1]];
  if (name === "join" && args.length === 2 && separator !== undefined && list?.kind === "tuple")
    return concatenations(list.items.flatMap((item) => [[separator], anyOf([partOf(value, item)])]).slice(1));
  if (name !== "format") return [UNKNOWN];
  return anyOf(inputs.slice(0, 1)).flatMap((format) => {
    if (/%[^svd]/.test(format)) return [UNKNOWN];
    const texts = format.split(/%[svd]/);
    return concatenations(
      texts.flatMap((text, index) => (index === 0 ? [[text]] : [anyOf(inputs.slice(index, index + 1)), [text]])),
    );
  });
}

function referenceStrings(project: Project, value: FlowValue, anyOf: AnyOf): string[] {
  const target = targetOf(value);
  if (!target) return [UNKNOWN];
  const { address } = target;
  if (address === "path.module") return [ANCHOR + value.module.directory];
  if (address === "path.root" || address === "path.cwd") return ["."];
  if (address === "each.key" && value.each) return keyStrings(project, partOf(value, value.each), anyOf, 0);
  const sources = /^(?:local|var|module|each)\./.test(address) ? sourcesOf(project, value) : [];
  const isOpen =
    sources.length === 0 || (address.startsWith("var.") && !hasOnlySeenValues(project, value.module, target));
  return [...anyOf(sources), ...(isOpen ? [UNKNOWN] : [])];
}

/** The keys of a map, or the members of a set, which are its keys to `for_each`. */
function keyStrings(project: Project, collection: FlowValue, anyOf: AnyOf, hops: number): string[] {
  const node = unwrap(collection.node);
  const value = partOf(collection, node);
  if (node.kind === "object") return node.items.map((item) => keyOf(item) ?? UNKNOWN);
  if (node.kind === "tuple" || (node.kind === "call" && ["toset", "fileset"].includes(node.name)))
    return anyOf([partOf(value, node, [ANY])]);
  const target = targetOf(value);
  if (!target || target.path.length > 0 || !/^(?:local|var)\./.test(target.address) || hops > MAX_KEY_HOPS)
    return [UNKNOWN];
  const keys = sourcesOf(project, value).flatMap((source) => keyStrings(project, source, anyOf, hops + 1));
  return target.address.startsWith("var.") ? [...keys, UNKNOWN] : keys;
}

/**
 * The workspace paths that a path expression can name, perhaps with `UNKNOWN` parts. Terraform resolves
 * a relative path against the root module, so a child module's has one reading for each root that calls it.
 */
export function possiblePaths(project: Project, value: FlowValue, reader: Module = value.module): string[] {
  return pathsNamedBy(project, possibleStrings(project, value), reader);
}

/** The same for what `possibleStrings` gives. */
export function pathsNamedBy(project: Project, strings: readonly string[], reader: Module): string[] {
  const paths = strings.flatMap((text) => {
    if (text.includes(ANCHOR)) return [rooted(text.slice(text.lastIndexOf(ANCHOR) + 1))];
    if (/^(?:[/~]|\w:)/.test(text)) return [UNKNOWN];
    if (text.startsWith(UNKNOWN)) return [text];
    return workingDirectoriesOf(project, reader).map((directory) => rooted(posix.join(directory, text)));
  });
  const runs = runByUnits(project, reader);
  return [...new Set(runs.length > 0 ? paths.flatMap((path) => withUnitCopies(project.workspace, runs, path)) : paths)];
}

/** Of a module and its callers, the directories of those that Terragrunt runs. */
const runByUnits = memoizePair((project: Project, module: Module) =>
  (hasUnits(project.workspace) ? project.withCallers(module) : [])
    .map(({ directory }) => directory)
    .filter((directory) => unitsRunning(project.workspace, directory).length > 0),
);

/** `./` tells an unknown name in the top directory from a path that may start anywhere. */
function rooted(path: string): string {
  const normal = ODD_SEGMENT.test(path) ? posix.normalize(path) : path;
  return normal.startsWith(UNKNOWN) ? `./${normal}` : normal;
}
