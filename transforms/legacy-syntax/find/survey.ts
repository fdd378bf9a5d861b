// Applies every rule to one file.
import { entry, mapPer } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { type Document, parseDocument } from "../../../lib/hcl/syntax/document.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { type FileIndex, indexFile } from "./file-index.ts";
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
    if (!parsed.ok) return undefined;
    const file = parsed.root;
    const indexed = () => indexFile(file, (address) => project.resolveSource(directory, address) !== undefined);
    const sitesIn = (index: FileIndex, rules: readonly Rule[]) =>
      rules.flatMap((rule) => [...rule(index)]).sort((a, b) => a.span.start - b.span.start);
    const index = indexed();
    const sites = sitesIn(
      index,
      rulesFor(file).filter((rule) => !COSTLY.has(rule)),
    );
    let all: Site[] | undefined;
    return { file, sites, allSites: () => (all ??= sitesIn(indexed(), rulesFor(file))), isOldStyle: index.isOldStyle };
  });
}
