// Applies every rule to one file.
import { entry, mapPer } from "../../../lib/core/memo.ts";
import type { SourceFile } from "../../../lib/core/source.ts";
import { parseDocument } from "../../../lib/hcl/syntax/document.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { indexFile } from "./file-index.ts";
import type { Site } from "./rule.ts";
import { RULES } from "../rules/index.ts";

export interface Survey {
  readonly sites: readonly Site[];
  readonly isOldStyle: boolean;
}

const surveys = mapPer<SourceFile, string, Survey | undefined>();

/** Undefined if the file does not parse. `directory` is its module, which for a linked file is not its own. */
export function surveyOf(project: Project, directory: string, source: SourceFile): Survey | undefined {
  return entry(surveys(source), directory, () => {
    const parsed = parseDocument(source);
    if (!parsed.ok) return undefined;
    const index = indexFile(parsed.root, (address) => project.resolveSource(directory, address) !== undefined);
    const sites: Site[] = [];
    for (const rule of RULES[parsed.root.syntax]) for (const site of rule(index)) sites.push(site);
    return { sites: sites.sort((a, b) => a.span.start - b.span.start), isOldStyle: index.isOldStyle };
  });
}
