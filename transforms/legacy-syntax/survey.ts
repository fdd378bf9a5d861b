// Applies every rule to one file.
import type { Attribute, Block, Body } from "../../lib/hcl/syntax/ast.ts";
import { type Document, parseDocument } from "../../lib/hcl/syntax/document.ts";
import { blocksOf } from "../../lib/hcl/syntax/query.ts";
import { entry } from "../../lib/core/memo.ts";
import { lastWhile, encloses, type SourceFile, type Span } from "../../lib/core/source.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { attributeSites, countedNames } from "./attributes.ts";
import { argumentAsBlock, blockAsArgument } from "./blocks.ts";
import { duplicateSites } from "./duplicates.ts";
import { removedCallSites } from "./functions.ts";
import { dottedKeySites, labelSites, nameSites } from "./names.ts";
import { isOldBody } from "./old-style.ts";
import { punctuationSites } from "./punctuation.ts";
import { referenceSites } from "./references.ts";
import type { Site } from "./site.ts";
import { sourceSites } from "./sources.ts";
import { descriptionSites, stringSites } from "./strings.ts";
import { typeSites } from "./types.ts";
import { wrappedListSites } from "./wrapped-lists.ts";

export interface Survey {
  readonly sites: readonly Site[];
  /** Whether the file does without everything that 0.12 brought. */
  readonly isOldStyle: boolean;
}

/** What the rules have to know of a file's module. */
export interface Home {
  /** Whether a source names a module in the tree. */
  readonly isDirectory: (source: string) => boolean;
  /** Whether a block of that name has `count`. No fix adds one. */
  readonly hasCount: (name: string) => boolean;
}

/** Those of one file. It has a second only if symbolic links share it. */
interface Surveys {
  readonly directory: string;
  readonly survey: Survey | undefined;
  others?: Map<string, Survey | undefined>;
}

const surveys = new WeakMap<SourceFile, Surveys>();

/** Undefined if the file does not parse. `directory` is its module, which for a linked file is not its own. */
export function surveyOf(project: Project, directory: string, source: SourceFile): Survey | undefined {
  let known = surveys.get(source);
  if (!known) surveys.set(source, (known = { directory, survey: surveyIn(project, directory, source) }));
  if (known.directory === directory) return known.survey;
  return entry((known.others ??= new Map()), directory, () => surveyIn(project, directory, source));
}

function surveyIn(project: Project, directory: string, source: SourceFile): Survey | undefined {
  const parsed = parseDocument(source);
  if (!parsed.ok) return undefined;
  let counted: ReadonlySet<string> | undefined;
  return survey(parsed.root, {
    isDirectory: (address) => project.resolveSource(directory, address) !== undefined,
    hasCount: (name) => (counted ??= countedNames(project.module(directory))).has(name),
  });
}

export function survey(file: Document, home: Home): Survey {
  const isOldStyle = isOldBody(file.body);
  const calls = removedCallSites(file);
  const tops = blocksOf(file.body);
  const sources = tops.flatMap((top) => sourceSites(file, top, home.isDirectory));
  const native =
    file.syntax === "native" ? nativeSites(file, tops, isOldStyle, home).concat(tops.flatMap(labelSites)) : [];
  return { sites: sources.concat(calls, native).sort(byStart), isOldStyle };
}

function byStart(a: Site, b: Site): number {
  return a.span.start - b.span.start;
}

function nativeSites(file: Document, tops: readonly Block[], isOldStyle: boolean, home: Home): Site[] {
  const sites: Site[] = [];
  const add = (found: readonly Site[]) => found.forEach((site) => sites.push(site));
  // What is wrong inside a block depends on whether it stays one, so that waits for the next round.
  const converted: Span[] = [];
  const hasForms = file.legacy.length > 0;

  const visitAttribute = (attribute: Attribute, blocks: readonly Block[]) => {
    add(referenceSites(file, attribute, blocks));
    if (!isOldStyle) return;
    add(wrappedListSites(file, attribute, blocks));
    add(attributeSites(file, attribute, blocks, home.hasCount));
    add(dottedKeySites(file, attribute));
  };
  const visitBody = (body: Body, blocks: readonly Block[]) => {
    if (hasForms) add(duplicateSites(file, body, blocks));
    for (const item of body.items) {
      const site =
        item.kind === "block" ? blockAsArgument(file, item, body, blocks) : argumentAsBlock(file, item, blocks);
      if (site) sites.push(site);
      if (site?.isRejected) {
        converted.push(item);
        continue;
      }
      if (hasForms) add(nameSites(file, item));
      if (item.kind === "attribute") visitAttribute(item, blocks);
      else visitBody(item.body, [...blocks, item]);
    }
  };
  visitBody(file.body, []);

  for (const block of tops) add([...typeSites(file, block), ...descriptionSites(file, block)]);
  if (!hasForms) return sites;
  // A gap beside a duplicate that goes would become a blank line.
  const edited = new Set(
    sites
      .flatMap(({ verdict }) =>
        "code" in verdict && verdict.code === "duplicate-argument" ? (verdict.edits ?? []) : [],
      )
      .flatMap(({ start, end }) => [start, end]),
  );
  const isSettled = (span: Span) => {
    const around = lastWhile(converted, ({ start }) => start < span.start);
    return !(around && encloses(around, span)) && !edited.has(span.start) && !edited.has(span.end);
  };
  return [...sites, ...punctuationSites(file, file.legacy.filter(isSettled)), ...stringSites(file)];
}
