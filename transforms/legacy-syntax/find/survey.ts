// Applies every rule to one file.
import { entry, mapPer } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { type Document, parseDocument } from "../../../lib/hcl/syntax/document.ts";
import { type Project, projectOf } from "../../../lib/terraform/project.ts";
import { indexFile } from "./file-index.ts";
import { isOldBody } from "./old-style.ts";
import type { Rule, Site } from "./rule.ts";
import { COSTLY, rulesFor } from "../rules/index.ts";

export interface Survey {
  readonly file: Document;
  readonly sites: readonly Site[];
  /** With those that only code with old syntax needs. */
  readonly allSites: () => readonly Site[];
  readonly isOldStyle: boolean;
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
  const sitesBy = (rules: readonly Rule[]) => {
    const index = indexFile(file, (address) => start.resolveSource(directory, address) !== undefined);
    const sites: Site[] = [];
    for (const rule of rules) for (const site of rule(index)) sites.push(site);
    return sites.sort((a, b) => a.span.start - b.span.start);
  };
  let all: Site[] | undefined;
  return {
    file,
    sites: sitesBy(rulesFor(file).filter((rule) => !COSTLY.has(rule))),
    allSites: () => (all ??= sitesBy(rulesFor(file))),
    isOldStyle: isOldBody(file.body),
  };
}
