// Applies every rule to one file. All files pass through here, so only the blocks with a clue are parsed.
import type { Attribute, Block, Body } from "../../lib/hcl/ast.ts";
import { type Document, parseDocument } from "../../lib/hcl/document.ts";
import { blocksOf } from "../../lib/hcl/query.ts";
import { entry, mapPer } from "../../lib/memo.ts";
import { countWhile, encloses, type SourceFile, type Span } from "../../lib/source.ts";
import type { Project } from "../../lib/terraform/project.ts";
import { attributeSites } from "./attributes.ts";
import { argumentAsBlock, blockAsArgument } from "./blocks.ts";
import { suspectsOf } from "./clues.ts";
import { duplicateSites } from "./duplicates.ts";
import { removedCallSites } from "./functions.ts";
import { dottedKeySites, labelSites, nameSites } from "./names.ts";
import { isOldFile } from "./old-style.ts";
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

const surveys = mapPer<SourceFile, string, Survey | undefined>();

/** Undefined if the file does not parse. `directory` is its module, which for a linked file is not its own. */
export function surveyOf(project: Project, directory: string, source: SourceFile): Survey | undefined {
  return entry(surveys(source), directory, () => {
    const parsed = parseDocument(source);
    const isDirectory = (address: string) => project.resolveSource(directory, address) !== undefined;
    return parsed.ok ? survey(parsed.root, isDirectory) : undefined;
  });
}

export function survey(file: Document, isDirectory: (source: string) => boolean): Survey {
  const isOldStyle = isOldFile(file);
  const isNative = file.syntax === "native";
  const suspects = isOldStyle || file.legacy.length > 0 ? file : suspectsOf(file);
  const sites = sourceSites(file, isDirectory).concat(
    suspects ? removedCallSites(suspects) : [],
    suspects && isNative ? nativeSites(suspects, isOldStyle) : [],
    isNative ? blocksOf(file.body).flatMap(labelSites) : [],
  );
  return { sites: sites.sort((a, b) => a.span.start - b.span.start), isOldStyle };
}

function nativeSites(file: Document, isOldStyle: boolean): Site[] {
  const sites: Site[] = [];
  const add = (found: readonly Site[]) => found.forEach((site) => sites.push(site));
  // What is wrong inside a block depends on whether it stays one, so that waits for the next round.
  const converted: Span[] = [];
  const hasForms = file.legacy.length > 0;

  const visitAttribute = (attribute: Attribute, blocks: readonly Block[]) => {
    add(referenceSites(file, attribute, blocks));
    if (!isOldStyle) return;
    add(wrappedListSites(file, attribute, blocks));
    add(attributeSites(file, attribute, blocks));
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

  for (const block of blocksOf(file.body)) add([...typeSites(file, block), ...descriptionSites(file, block)]);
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
    const around = converted[countWhile(converted, ({ start }) => start < span.start) - 1];
    return !(around && encloses(around, span)) && !edited.has(span.start) && !edited.has(span.end);
  };
  return [...sites, ...punctuationSites(file, file.legacy.filter(isSettled)), ...stringSites(file)];
}
