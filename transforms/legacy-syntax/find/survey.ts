// Applies every rule to one file.
import { entry, mapPer } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { type Document, parseDocument } from "../../../lib/hcl/syntax/document.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { indexFile } from "./file-index.ts";
import type { Site } from "./rule.ts";
import { COSTLY, rulesFor } from "../rules/index.ts";

export interface Survey {
  readonly file: Document;
  readonly sites: readonly Site[];
  /** With those that only code with old syntax needs. */
  readonly allSites: () => readonly Site[];
}

const surveys = mapPer<SourceFile, string, Survey | undefined>();

/** Undefined if the file does not parse. `directory` is its module, which for a linked file is not its own. */
export function surveyOf(project: Project, directory: string, source: SourceFile): Survey | undefined {
  return entry(surveys(source), directory, () => {
    const parsed = parseDocument(source);
    return parsed.ok ? survey(project, directory, parsed.root) : undefined;
  });
}

export function survey(project: Project, directory: string, file: Document): Survey {
  const start = projectOf(project.workspace.original);
  const index = indexFile(file, (address) => start.resolveSource(directory, address) !== undefined);
  const rules = rulesFor(file);
  const byRule = rules.map((rule) => (COSTLY.has(rule) ? undefined : [...rule(index)]));
  let all: Site[] | undefined;
  return {
    file,
    sites: inTextOrder(byRule),
    allSites: () => (all ??= inTextOrder(rules.map((rule, at) => byRule[at] ?? [...rule(index)]))),
  };
}

function inTextOrder(byRule: readonly (readonly Site[] | undefined)[]): Site[] {
  const sites: Site[] = [];
  for (const found of byRule) for (const site of found ?? []) sites.push(site);
  return sites.sort((a, b) => a.span.start - b.span.start);
}
