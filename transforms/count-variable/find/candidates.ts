// Which variables are meant to hold the length of which others.
import { commentAbove } from "../../../lib/hcl/edit/removal.ts";
import { isNull, unwrap } from "../../../lib/hcl/syntax/query.ts";
import { isName } from "../../../lib/hcl/syntax/scanner.ts";
import { entry, groupBy, mapPer, memoize } from "../../../lib/core/memo.ts";
import { textOf } from "../../../lib/core/source.ts";
import { argumentOf, type Definition, type Module, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import {
  ownerOf,
  type Reference,
  referencesFrom,
  referencesTo,
  referentsIn,
} from "../../../lib/terraform/references.ts";
import { constraintOf } from "../../../lib/terraform/type-constraints.ts";
import type { Workspace } from "../../../lib/core/transform.ts";
import { isCountIndex, plainAddress, withWrappers } from "../../../lib/terraform/shapes.ts";
import { effectsOf } from "./effects.ts";
import {
  countedStem,
  describedAsLength,
  describesSelection,
  describesSetting,
  differsByPrefix,
  ListNames,
  listStems,
} from "./names.ts";
import { directoriesWorthParsing } from "./directories.ts";
import { checkAround, defaultOf, elementReadAt, isInCount, measuredAddress } from "./syntax.ts";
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

/** `derivedList` is asked of a count whose list nothing names. */
export function findCandidates(
  project: Project,
  derivedList: (candidate: Candidate) => Definition | undefined,
): Candidate[] {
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

  for (const candidate of found.values()) {
    const list = candidate.lists.length === 0 && derivedList(candidate);
    if (list) found.set(candidate.count, { ...candidate, lists: [list], parallel: [] });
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
  const described = describedAsLength(description, () => listNamesOf(module));
  const compared = listsComparedWith(module, count).filter(isList);
  const inWords = (described?.names.map(variable) ?? []).filter(isList);
  const explicit = [...compared, ...inWords];
  if (stem === undefined && !described && explicit.length === 0) return undefined;

  // A number that counts nothing, such as `ipv6_address_count`, is a setting of a provider.
  const isCertain =
    (compared.length > 0 || described?.isExplicit) && explicit.some((list) => constraintOf(list).type !== "any");
  if (!isCertain && !effectsOf(project, module, count.address).counts && !isPassedInVain(project, module, count))
    return undefined;

  const reads = elementReadsBy(module, count);
  const listsAt = (some: readonly Reference[]) =>
    [...new Set(some.map(({ address }) => module.definitions.get(address)))].filter(isList);
  const walked = listsAt(reads);
  const isSetting = describesSetting(description);
  const fitting = (listsByStem(module).get(stem ?? "") ?? []).filter(({ list }) => isList(list));
  const named = fitting.filter(({ distance }) => distance === 0 || !isSetting).map(({ list }) => list);
  if (named.length === 0 && stem && !isSetting)
    named.push(...walked.filter((list) => differsByPrefix(stem, nameOf(list))));
  const isChoice = (list: Definition) =>
    describesSelection(description) || isLongerThanCount(list, count) || isAlternativeToLength({ module, count, list });
  if (explicit.length === 0 && named.length > 0 && named.every(isChoice)) return undefined;
  const byName = named.filter((list) => !isChoice(list));
  const exact = byName.filter((list) => fitting.some((one) => one.list === list && one.distance === 0));
  const stated = new Set([...compared, ...exact, ...inWords, ...byName]);
  if (stated.size === 0 && described?.speaksOfList) {
    for (const list of walked.length > 0 || lists.size > 1 ? walked : [...lists].filter(isList)) stated.add(list);
  }
  if (stated.size === 0) {
    const isPlausible = walked.length > 0 && !isSetting && !isFleetSize(module, stem);
    return isPlausible ? { module, count, lists: [], parallel: walked } : undefined;
  }

  // The list that the blocks index comes first, then an exact name, and only then a description.
  const behindReads = listsAt(withSourcesOfLocals(module, reads));
  let indexed = [...stated].filter((list) => behindReads.includes(list));
  if (indexed.length === 0 && compared.length === 0) {
    // `element` also spreads instances over a shorter list, such as one of zones.
    const mayWrap = exact.length > 0 || described?.isExplicit;
    indexed = listsAt(reads.filter(({ rest }) => !mayWrap || isCountIndex(rest[0]))).filter((list) => !isChoice(list));
  }
  const isOutranked = (list: Definition) =>
    indexed.length + exact.length > 0 && !compared.includes(list) && !byName.includes(list);
  const ranked = new Set([...indexed, ...[...stated].filter((list) => !isOutranked(list))]);
  return { module, count, lists: [...ranked], parallel: walked.filter((list) => !ranked.has(list)) };
}

function isPassedInVain(project: Project, module: Module, count: Definition): boolean {
  const isPassed = () => project.callsTo(module).some(({ definition }) => argumentOf(definition, nameOf(count)));
  return referencesTo(module, count.address).length === 0 && isPassed();
}

const listNamesOf = memoize((module: Module) => new ListNames([...variablesOf(module).lists].map(nameOf)));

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

/** Where the blocks that it counts, perhaps through locals, read the element at `count.index`. */
function elementReadsBy(module: Module, count: Definition): Reference[] {
  const [carriers, counted] = [new Set([count.address]), new Set<string>()];
  for (const address of carriers) {
    for (const reference of referencesTo(module, address)) {
      if (isInCount(reference)) counted.add(ownerOf(reference));
      else if (reference.blocks[0]?.type === "locals" && isCarried(reference)) carriers.add(ownerOf(reference));
    }
  }
  return [...counted].flatMap((owner) => referencesFrom(module, owner).filter(elementReadAt));
}

/** Whether the argument is the value of the reference, with or without a switch. */
function isCarried({ attribute, address }: Reference): boolean {
  const value = unwrap(attribute.value);
  const choices = value.kind === "conditional" ? [value.whenTrue, value.whenFalse] : [value];
  return choices.some((choice) => plainAddress(choice) === address);
}

function withSourcesOfLocals(module: Module, references: readonly Reference[]): Reference[] {
  const all = new Set(references);
  const seen = new Set<string>();
  for (const { address } of all) {
    if (address.startsWith("local.") && !seen.has(address))
      for (const source of referencesFrom(module, address)) all.add(source);
    seen.add(address);
  }
  return [...all];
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
