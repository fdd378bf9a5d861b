// The texts that a site may render, as far as the tree shows them, and whether they are safe to hand to Terraform.
import { posix } from "node:path";
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import { soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { type Edit, type SourceFile, textOf } from "../../../lib/core/source.ts";
import { filesFrom } from "../../../lib/terraform/directories.ts";
import { isHclFile } from "../../../lib/terraform/file-kinds.ts";
import { inputsOf, partOf, targetOf, type FlowValue } from "../../../lib/terraform/flow/value.ts";
import { pathMatcher, possiblePaths, possibleStrings, UNKNOWN } from "../../../lib/terraform/flow/possible-strings.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { callsIn, functionHazard, type Surroundings } from "../prove/functions.ts";
import { decodedText } from "../parse/literal.ts";
import { readersOf } from "../prove/file-readers.ts";
import { isRefusal, type Refusal } from "../refusal.ts";
import type { Site } from "./site.ts";
import { type Reading, readTemplate, readTemplateFor } from "../parse/template.ts";
import { freeNames } from "../parse/usage.ts";
import { entryOf } from "./var-entries.ts";

export interface Texts {
  readonly readings: readonly Reading[];
  /** Whether the site may also render a text that is not among them. */
  readonly isOpen: boolean;
}

/** Upstream expressions that are looked at for a default text, at most. */
const MAX_VISITS = 500;

/** The files that the readings of a path name, and those that only fit what is known of it. */
export function filesAt(
  project: Project,
  patterns: readonly string[],
): { files: SourceFile[]; guesses: SourceFile[]; isOpen: boolean } {
  const { workspace } = project;
  const exact = patterns.flatMap((pattern) => (pattern.includes(UNKNOWN) ? [] : (workspace.read(pattern) ?? [])));
  const files = [...new Set(exact)];
  const guesses = [...new Set(patterns.flatMap((pattern) => filesFitting(project, pattern)))]
    .flatMap((file) => workspace.read(file) ?? [])
    .filter((file) => !files.includes(file));
  return { files, guesses, isOpen: patterns.length === 0 || exact.length < patterns.length };
}

/** A pattern is worth matching only if it starts somewhere and pins down a folder of templates or a part of their names. */
function filesFitting({ workspace, directories }: Project, pattern: string): string[] {
  const isWholeModule = posix.basename(pattern) === UNKNOWN && directories.has(posix.dirname(pattern));
  if (!pattern.includes(UNKNOWN) || pattern.startsWith(UNKNOWN) || isWholeModule) return [];
  const prefix = pattern.slice(0, pattern.indexOf(UNKNOWN)).replace(/^\.\//, "");
  const fitting = filesFrom(workspace, prefix)
    .filter(pathMatcher(pattern))
    .filter((file) => !isHclFile(file));
  // The unknown part is more likely a name than a path into the modules below.
  const depthOf = (path: string) => posix.normalize(path).split("/").length;
  const level = fitting.filter((file) => depthOf(file) === depthOf(pattern));
  return level.length > 0 ? level : fitting;
}

function readAll(
  site: Site,
  certain: readonly SourceFile[],
  guesses: readonly SourceFile[],
  isOpen: boolean,
): Texts | Refusal {
  const readings: Reading[] = [];
  for (const file of [...certain, ...guesses]) {
    const reading = readTemplate(file);
    const refusal = isRefusal(reading) ? reading : hazardIn(site, reading);
    // A file that only fits a pattern need not be a template at all.
    if (refusal && !(refusal.code === "broken-template" && guesses.includes(file))) return inFile(site, file, refusal);
    if (!isRefusal(reading)) readings.push(reading);
  }
  return { readings, isOpen };
}

function inFile({ project }: Site, { path }: SourceFile, refusal: Refusal): Refusal {
  if (path === "") return refusal;
  return {
    ...refusal,
    message: refusal.message.replace(/^The template/, () => `The template ${project.workspace.display(path)}`),
  };
}

export function hazardIn(site: Site, { text, tree }: Reading): Refusal | undefined {
  const { vars } = site.args;
  const surroundings: Surroundings = {
    text: () => text + (vars ? textOf(vars.file, vars.node) : ""),
    stringsOf: (name) => {
      const isFree = freeNames(tree).some(({ node }) => node === name);
      const strings = vars && isFree ? possibleStrings(site.project, entryOf(site, vars, name.name)) : [];
      return strings.length > 0 ? strings : [UNKNOWN];
    },
  };
  return callsIn(tree)
    .map((call) => functionHazard(call, surroundings))
    .find((hazard) => hazard !== undefined);
}

export function textsAtPaths(site: Site, paths: readonly FlowValue[]): Texts | Refusal {
  const patterns = paths.map((path) => possiblePaths(site.project, path));
  const found = patterns.map((readings) => filesAt(site.project, readings));
  const unreadable = patterns
    .flat()
    .find((path) => !path.includes(UNKNOWN) && site.project.workspace.whyUnreadable(path));
  if (unreadable !== undefined) {
    const { workspace } = site.project;
    return {
      code: "unreadable-file",
      message: `The template ${workspace.display(unreadable)} cannot be checked. ${workspace.whyUnreadable(unreadable)}`,
    };
  }
  return readAll(
    site,
    [...new Set(found.flatMap(({ files }) => files))],
    found.flatMap(({ guesses }) => guesses),
    found.some(({ isOpen }) => isOpen),
  );
}

/** The literals and files that can reach a string unchanged or as part of it, such as a variable's default. */
export function textsBehind(site: Site, start: FlowValue): Texts | Refusal {
  const { project } = site;
  const [certain, guesses]: [SourceFile[], SourceFile[]] = [[], []];
  const pending = [start];
  const seen = new Set<Expression>();
  for (let value; (value = pending.pop()) && seen.size < MAX_VISITS;) {
    const { node } = value;
    if (seen.has(node)) continue;
    seen.add(node);
    if (node.kind === "call" && node.name === "file" && node.args[0]) {
      const found = filesAt(project, possiblePaths(project, partOf(value, node.args[0])));
      certain.push(...found.files);
      guesses.push(...found.guesses);
    } else if (!targetOf(value)?.address.startsWith("data.template_file.")) {
      if (node.kind === "template" && !soleInterpolation(node))
        guesses.push({ path: "", text: decodedText(node).replace(/[\uE000-\uF8FF]/g, "x") });
      pending.push(...inputsOf(project, value).slice(node.kind === "conditional" ? 1 : 0));
    }
  }
  return readAll(site, certain, guesses, true);
}

/** The edits that make template files mean to Terraform what they meant to the provider. */
export function repairsOf(site: Site, { readings }: Texts): { edits: Edit[]; notes: string[] } | Refusal {
  const result = { edits: [] as Edit[], notes: [] as string[] };
  for (const { original, repairs, text } of readings.filter((reading) => reading.repairs.length > 0)) {
    const shown = site.project.workspace.display(original.path);
    const readers = readersOf(site.project, original.path);
    if (readers.other !== undefined) {
      return {
        code: "template-needs-edit",
        message: `The template ${shown} has ${repairs.join(" and ")}, and cannot be edited because ${readers.other} reads it too.`,
      };
    }
    const forBoth = readers.templateFiles > 1 ? readTemplateFor("both", original) : undefined;
    result.edits.push(changeOf(original, forBoth && !isRefusal(forBoth) ? forBoth.text : text));
    result.notes.push(`${shown} is edited for ${repairs.join(" and ")}.`);
  }
  return result;
}

function changeOf({ path, text: before }: SourceFile, after: string): Edit {
  let [start, kept] = [0, 0];
  while (start < before.length && before[start] === after[start]) start++;
  while (start + kept < Math.min(before.length, after.length) && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { file: path, start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
