// Where values end up, and whether a plan shows them there.
import { textOf } from "../../../core/source.ts";
import { type Changes, type Pair, pathsOf } from "./changes.ts";
import { reach, type Vertex } from "./code.ts";

export interface Sink {
  readonly pair: Pair;
  /** The path of the argument. */
  readonly at: string;
  /** A `setting` is no expression, and a plan does not show it. */
  readonly kind: "shown" | "hidden" | "setting";
  /** Whether it may have another value although each replaced template has the same. */
  readonly isAffected: boolean;
}

const SETTING = /^lifecycle\.(?:create_before_destroy|prevent_destroy)$|^provisioner\.[^.]+\.(?:when|on_failure)$/;
const META_ARGUMENT = /^(?:count|for_each|provider|alias|version|source|lifecycle\..*)$|(?:^|\.)iterator$/;

/** Read only by an apply, or write-only. */
const NEVER_PLANNED = /^(?:provisioner|connection)\b|_wo$/;

export function sinksOf(changes: Changes): Sink[] {
  const affected = affectedPairs(changes);
  return [...changes.pairs.values()].flatMap((pair) => {
    const { type, prefix } = pair.either;
    const isRemote = pair.after !== undefined && changes.after.isRemote(pair.after);
    const isShown = type === "resource" || (type === "output" && prefix === "") || type === "module";
    if (!isShown && !isRemote && type !== "provider" && type !== "action") return [];
    // The plan shows that a block has come or gone.
    const isInBoth = (pair.before && pair.after) !== undefined;
    if (!isInBoth && !isShown) return [];
    const ignored = new Set([pair.before, pair.after].flatMap(ignoredIn));
    const kindOf = (at: string): Sink["kind"] => {
      if (!isInBoth) return "shown";
      if (SETTING.test(at)) return "setting";
      if (META_ARGUMENT.test(at)) return "shown";
      const isIgnored = ignored.has("all") || ignored.has(namesOf(pair, at)[0] ?? "");
      return !isShown || isIgnored || NEVER_PLANNED.test(at) ? "hidden" : "shown";
    };
    return pathsOf(pair).map((at) => {
      const isAffected = pair.changed.has(at) || changes.sourcesOf(pair, at).some((source) => affected.has(source));
      return { pair, at, kind: kindOf(at), isAffected };
    });
  });
}

/** The way to an argument in a planned value, without the indexes of repeated blocks. */
export function namesOf({ before, after }: Pair, at: string): string[] {
  const argument = after?.args.get(at) ?? before?.args.get(at);
  if (!argument) return [];
  const names = argument.blocks.flatMap(({ type, labels }, depth) => {
    if (type === "content" && argument.blocks[depth - 1]?.type === "dynamic") return [];
    return type === "dynamic" ? (labels[0]?.value ?? []) : type;
  });
  return argument.blocks.at(-1)?.type === "dynamic" ? names : [...names, argument.attribute.name];
}

/** A resource is compared by its own arguments, and a replaced template by its text, so no change passes them. */
function affectedPairs(changes: Changes): Set<Pair> {
  const users = new Map<Pair, Pair[]>(Array.from(changes.pairs.values(), (pair) => [pair, []]));
  const replacements = new Set(changes.templates.values());
  const passesOn = (pair: Pair) =>
    pair.either.type !== "resource" && !changes.templates.get(pair) && !(pair.after && replacements.has(pair.after));
  const passing = [...users.keys()].filter(passesOn);
  for (const pair of passing) for (const source of changes.sourcesOf(pair)) users.get(source)?.push(pair);
  return reach(
    passing.filter(({ changed }) => changed.size > 0),
    (pair) => users.get(pair) ?? [],
  );
}

/** The first name of each entry of `ignore_changes`, in any syntax. */
function ignoredIn(vertex: Vertex | undefined): string[] {
  const argument = vertex?.args.get("lifecycle.ignore_changes");
  if (!argument) return [];
  const { value } = argument.attribute;
  const entries = value.kind === "tuple" ? value.items : [value];
  return entries.map((item) => /[\p{ID_Continue}-]+/u.exec(textOf(argument.file, item))?.[0] ?? "all");
}
