// Which variables are meant to hold the length of which others.
import { commentAbove } from "../../../lib/hcl/edit/removal.ts";
import { isNull, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { entry, groupBy, mapPer, memoize } from "../../../lib/core/memo.ts";
import { textOf } from "../../../lib/core/source.ts";
import { argumentOf, type Definition, type Module, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { ownerOf, referencesFrom, referencesTo, referentsIn } from "../../../lib/terraform/references.ts";
import { constraintOf } from "../../../lib/terraform/type-constraints.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import { effectsOf } from "./effects.ts";
import {
  countedStem,
  describedAsLength,
  describesSelection,
  describesSetting,
  differsByPrefix,
  listStems,
} from "./names.ts";
import { directoriesWorthParsing } from "./directories.ts";
import { checkAround, defaultOf, elementReadAt, isInCount, measuredAddress, withWrappers } from "./syntax.ts";
import { isAlternativeToLength } from "./uses.ts";

export interface Pair {
  readonly module: Module;
  readonly count: Definition;
  readonly list: Definition;
}

export interface Candidate {
  readonly module: Module;
  readonly count: Definition;
  /** The lists that the code says it measures, the likeliest first. Empty if it says so of none. */
  readonly lists: readonly Definition[];
  /** Other lists from which each counted instance takes its own element. */
  readonly parallel: readonly Definition[];
}

/**
 * By directory and address, the lists of the counts that earlier rounds found. A wrapper's count may have no use left
 * once the inner one is gone, and with it the evidence of what it was for.
 */
const foundEarlier = mapPer<Workspace, string, Map<string, readonly string[]>>();

export function findCandidates(project: Project): Candidate[] {
  const found = new Map<Definition, Candidate>();
  const isPaired = (count: Definition) => (found.get(count)?.lists.length ?? 0) > 0;
  const earlier = foundEarlier(project.workspace.original);
  for (const directory of new Set([...directoriesWorthParsing(project.workspace), ...earlier.keys()])) {
    const module = project.module(directory);
    for (const count of variablesOf(module).numbers) {
      const candidate = candidateFor(project, module, count);
      if (candidate) found.set(count, candidate);
    }
  }

  for (const [directory, counts] of earlier) {
    const module = project.module(directory);
    for (const [address, addresses] of counts) {
      const count = module.definitions.get(address);
      const lists = addresses.flatMap((list) => module.definitions.get(list) ?? []);
      if (count && !isPaired(count)) found.set(count, { module, count, lists, parallel: [] });
    }
  }

  const pending = [...found.values()].filter(({ count }) => isPaired(count));
  for (const inner of pending) {
    const addresses = inner.lists.map(({ address }) => address);
    entry(earlier, inner.module.directory, () => new Map()).set(inner.count.address, addresses);
    for (const { module, count, list } of wrapperPairs(project, inner)) {
      if (isPaired(count)) continue;
      const outer = { module, count, lists: [list], parallel: [] };
      found.set(count, outer);
      pending.push(outer);
    }
  }
  return [...found.values()];
}

const variablesOf = memoize((module: Module) => {
  const variables = [...module.definitions.ofType("variable").values()].filter((variable) => isName(nameOf(variable)));
  const lists = variables.filter((variable) => mayHold(variable, true));
  return { numbers: variables.filter((variable) => mayHold(variable, false)), lists: new Set(lists) };
});

const listsByStem = memoize((module: Module) => {
  const stems = [...variablesOf(module).lists].flatMap((list) =>
    listStems(nameOf(list)).map((stem, distance) => ({ list, stem, distance })),
  );
  return groupBy(
    stems.toSorted((a, b) => a.distance - b.distance),
    ({ stem }) => stem,
  );
});

/** Going by its type or, failing that, its default. */
function mayHold(variable: Definition, collection: boolean): boolean {
  const { type } = constraintOf(variable);
  if (type === "bool" || type === "object") return false;
  if (type !== "any") return collection !== (type === "string" || type === "number");
  const fallback = defaultOf(variable);
  return !fallback || isNull(fallback) || collection === (fallback.kind === "tuple" || fallback.kind === "object");
}

function candidateFor(project: Project, module: Module, count: Definition): Candidate | undefined {
  const { lists } = variablesOf(module);
  const isList = (list: Definition | undefined): list is Definition =>
    list !== undefined && list !== count && lists.has(list);
  const variable = (name: string) => module.definitions.get(`var.${name}`);
  const stem = countedStem(nameOf(count));
  const description = descriptionOf(count);
  const described = describedAsLength(description, (name) => isList(variable(name)));
  const compared = listsComparedWith(module, count);
  const explicit = [...compared, ...(described?.names.map(variable) ?? [])].filter(isList);
  if (stem === undefined && !described && explicit.length === 0) return undefined;

  // A number that counts nothing, such as `ipv6_address_count`, is a setting of a provider.
  const isCertain =
    (compared.length > 0 || described?.isExplicit) && explicit.some((list) => constraintOf(list).type !== "any");
  if (!isCertain && !effectsOf(project, module, count.address).counts) return undefined;

  const walked = listsWalkedBy(module, count).filter(isList);
  const isSetting = describesSetting(description);
  const named = (listsByStem(module).get(stem ?? "") ?? [])
    .filter(({ distance }) => distance === 0 || !isSetting)
    .map(({ list }) => list)
    .filter(isList);
  if (named.length === 0 && stem && !isSetting)
    named.push(...walked.filter((list) => differsByPrefix(stem, nameOf(list))));
  const isChoice = (list: Definition) =>
    describesSelection(description) || isLongerThanCount(list, count) || isAlternativeToLength({ module, count, list });
  if (explicit.length === 0 && named.length > 0 && named.every(isChoice)) return undefined;
  const stated = new Set([...explicit, ...named.filter((list) => !isChoice(list))]);
  if (stated.size === 0 && described?.speaksOfList) {
    for (const list of walked.length > 0 || lists.size > 1 ? walked : [...lists].filter(isList)) stated.add(list);
  }
  const parallel = walked.filter((list) => !stated.has(list));
  if (stated.size === 0 && (parallel.length === 0 || isSetting || isFleetSize(module, stem))) return undefined;
  return { module, count, lists: [...stated], parallel };
}

/** `droplet_count` beside a `digitalocean_droplet`. */
function isFleetSize(module: Module, stem = ""): boolean {
  const thing = stem.slice(stem.lastIndexOf("_") + 1);
  return thing === "instance" || wordsOfResourceTypes(module).has(thing);
}

const wordsOfResourceTypes = memoize(
  ({ blocks }: Module) =>
    new Set(blocks.flatMap(({ block }) => (block.type === "resource" && block.labels[0]?.value.split("_")) || [])),
);

/** Its description or, failing that, the comment above it. */
function descriptionOf(variable: Definition): string {
  const written = argumentOf(variable, "description")?.attribute.value;
  if (written?.kind === "template")
    return written.parts.map((part) => (part.kind === "text" ? part.value : "")).join("");
  const { file, block } = variable.parts[0];
  const comment = commentAbove(file, block.start);
  return comment ? textOf(file, comment).replace(/\s*(?:#|\/\/)\s*/g, " ") : "";
}

/** The lists in checks of the form `length(var.list) == var.count`. */
function listsComparedWith(module: Module, count: Definition): (Definition | undefined)[] {
  return referencesTo(module, count.address).flatMap((reference) => {
    const comparison = checkAround(reference) && withWrappers(reference.visit).parent?.node;
    if (comparison?.kind !== "binary" || comparison.operator !== "==") return [];
    const address = measuredAddress(comparison.left) ?? measuredAddress(comparison.right);
    return address === undefined ? [] : [module.definitions.get(address)];
  });
}

function listsWalkedBy(module: Module, count: Definition): (Definition | undefined)[] {
  const counted = referencesTo(module, count.address).filter(isInCount).map(ownerOf);
  const elements = [...new Set(counted)].flatMap((owner) => referencesFrom(module, owner).filter(elementReadAt));
  return [...new Set(elements.map(({ address }) => module.definitions.get(address)))];
}

const LONG_DEFAULT = 4;

/** A long default from which the count takes the first few, as with device names. */
function isLongerThanCount(list: Definition, count: Definition): boolean {
  const [items, size] = [list, count].map(defaultOf);
  if (items?.kind !== "tuple" || items.items.length < 2 || (size && isNull(size))) return false;
  if (!size) return items.items.length >= LONG_DEFAULT;
  return Number(textOf(count.parts[0].file, unwrap(size)).replaceAll('"', "")) < items.items.length;
}

/** The pairs of wrappers that do nothing with a number but hand it to `inner`, beside one list. */
function wrapperPairs(project: Project, inner: Candidate): Pair[] {
  return project.callsTo(inner.module).flatMap(({ caller: module, definition }) => {
    const onlyVariableIn = (variable: Definition | undefined) => {
      const argument = variable && argumentOf(definition, nameOf(variable));
      const addresses = argument ? referentsIn(argument.attribute.value).map(({ address }) => address) : [];
      const variables = new Set(addresses.filter((address) => address.startsWith("var.")));
      return variables.size === 1 ? module.definitions.get([...variables].join()) : undefined;
    };
    const [count, list] = [onlyVariableIn(inner.count), onlyVariableIn(inner.lists[0])];
    if (!count || !list || count === list || project.callsTo(module).length === 0) return [];
    const isOnlyPassedOn = referencesTo(module, count.address).every(
      ({ attribute, blocks }) => blocks[0]?.type === "module" && attribute.name === nameOf(inner.count),
    );
    const fits = mayHold(count, false) && mayHold(list, true) && !describesSetting(descriptionOf(count));
    return isOnlyPassedOn && fits ? [{ module, count, list }] : [];
  });
}
