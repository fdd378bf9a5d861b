// SARIF 2.1.0, for code scanning and editors.
import type * as Sarif from "sarif";
import type { FileChange, Migration, ReportedFinding } from "../engine/result.ts";
import { entry, groupBy } from "../core/memo.ts";
import { positionOf, type SourceFile, type Span } from "../core/source.ts";
import { listOf, plural } from "../core/wording.ts";
import { type Batch, batchesOf } from "./batches.ts";
import { reasonOf, type ReportContext } from "./context.ts";
import { fullMessage, isSettled, placeName, ruleOf } from "./summary.ts";
import { toJson } from "./json.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** Every result of a batch repeats the batch's fix. Past this many replacements in all, only the first has it. */
const MAX_REPEATED_REPLACEMENTS = 1000;

export function renderSarif(migration: Migration, context: ReportContext): string {
  const { findings, errors, nextSteps } = migration;
  const byRule = groupBy(findings, ruleOf);
  const ruleIds = [...byRule.keys()];
  // A fix that is on disk already would wreck the file if it were applied again.
  const remedies = new Map(context.written ? [] : batchesOf(migration).flatMap(remediesOf));
  const sources = new Map<string, SourceFile>();

  const results = findings.map((finding): Sarif.Result => {
    const source = entry(sources, finding.file, () => ({ path: finding.file, text: finding.site.text }));
    return {
      ruleId: ruleOf(finding),
      ruleIndex: ruleIds.indexOf(ruleOf(finding)),
      level: isSettled(finding, context.written) ? "note" : "warning",
      message: message(fullMessage(finding)),
      ...remedies.get(finding),
      locations: [{ physicalLocation: { artifactLocation: artifact(finding), region: region(source, finding.site) } }],
      relatedLocations: finding.related.length > 0 ? finding.related.map(relatedLocation) : undefined,
      suppressions: finding.code === "ignored" ? [{ kind: "inSource" }] : [],
      properties: { status: finding.status, unsafe: finding.unsafe },
    };
  });
  const rules = [...byRule.values()].flatMap(([first]) => (first ? [rule(first, context)] : []));
  const notifications = errors.map((error): Sarif.Notification => ({ level: "error", message: message(error) }));
  const log: Sarif.Log = {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "tfshift", version: context.version, rules } },
        invocations: [{ executionSuccessful: errors.length === 0, toolExecutionNotifications: notifications }],
        columnKind: "utf16CodeUnits",
        results,
        properties: { nextSteps },
      },
    ],
  };
  return toJson(log);
}

function rule(finding: ReportedFinding, context: ReportContext): Sarif.ReportingDescriptor {
  const { why: meaning, help } = reasonOf(finding, context) ?? { why: finding.message, help: finding.help };
  return {
    id: ruleOf(finding),
    shortDescription: message(meaning.split(/(?<=\.) /)[0] ?? meaning),
    fullDescription: message(meaning),
    help: message(`${meaning} ${help}`.trim()),
    properties: { tags: [finding.transform] },
  };
}

/** What each result of a batch gains: the fix itself, or word of the result that carries it. */
function remediesOf({ findings, changes }: Batch): [ReportedFinding, Partial<Sarif.Result>][] {
  const files = listOf(changes.map(({ file }) => file));
  const fix = {
    description: message(`Migrate ${plural(findings.length, "site")} in ${files}`),
    artifactChanges: changes.map(artifactChange),
  };
  const replacements = changes.reduce((sum, { regions }) => sum + regions.length, 0);
  const carrier = findings.length * replacements > MAX_REPEATED_REPLACEMENTS ? findings[0] : undefined;
  return findings.map((finding) => {
    if (!carrier || carrier === finding) return [finding, { fixes: [fix] }];
    const text = `${fullMessage(finding)}\nThe fix of the result at ${placeName(carrier)} covers this site too.`;
    return [finding, { message: message(text) }];
  });
}

function artifactChange(change: FileChange): Sarif.ArtifactChange {
  const source = { path: change.file, text: change.before };
  return {
    artifactLocation: artifact(change),
    replacements: change.regions.map(({ before, after }) => ({
      deletedRegion: region(source, before),
      insertedContent: { text: change.after.slice(after.start, after.end) },
    })),
  };
}

function relatedLocation(place: ReportedFinding["related"][number], id: number): Sarif.Location {
  return {
    id,
    message: message(place.message),
    physicalLocation: {
      artifactLocation: artifact(place),
      region: { startLine: place.line, startColumn: place.column },
    },
  };
}

function artifact({ file }: { file: string }): Sarif.ArtifactLocation {
  return { uri: file.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

/** By lines and by offsets, since readers support one or the other. Neither counts a byte order mark. */
function region(source: SourceFile, span: Span): Sarif.Region {
  const [start, end] = [positionOf(source, span.start), positionOf(source, span.end)];
  const offset = (at: number) => Math.max(0, source.text.startsWith("\uFEFF") ? at - 1 : at);
  return {
    startLine: start.line,
    startColumn: start.column,
    endLine: end.line,
    endColumn: end.column,
    charOffset: offset(span.start),
    charLength: offset(span.end) - offset(span.start),
  };
}

/** SARIF reads `[text](target)` as a link, even in plain text, and a single brace as part of a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]").replace(/[{}]/g, "$&$&") };
}
