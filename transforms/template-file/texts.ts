// The texts that a site may render, as far as the tree shows them, and whether they are safe to hand to Terraform.
import { posix } from "node:path";
import type { Expression } from "../../lib/hcl/ast.ts";
import { soleInterpolation } from "../../lib/hcl/query.ts";
import { type Edit, type SourceFile, textOf } from "../../lib/source.ts";
import { isHclFile } from "../../lib/terraform/file-kinds.ts";
import { inputsOf, partOf, targetOf, type Value } from "../../lib/terraform/flow.ts";
import { pathMatcher, possiblePaths, UNKNOWN } from "../../lib/terraform/possible-strings.ts";
import { tracer } from "../../lib/terraform/trace.ts";
import { kindOf } from "../../lib/terraform/value-kinds.ts";
import { callsIn, functionHazard } from "./functions.ts";
import { decodedText } from "./literal.ts";
import { readersOf } from "./readers.ts";
import { isRefusal, type Refusal } from "./refusal.ts";
import type { Site } from "./site.ts";
import { type Reading, readTemplate, readTemplateFor } from "./template.ts";

export interface Texts {
  readonly readings: readonly Reading[];
  /** Whether the site may also render a text that is not among them. */
  readonly isOpen: boolean;
}

const SEQUENCE = /[$%]\{/;

/** Upstream expressions that are looked at for a default text, at most. */
const MAX_VISITS = 500;

function filesAt(
  { project }: Pick<Site, "project">,
  path: Value,
): { files: SourceFile[]; guesses: SourceFile[]; isOpen: boolean } {
  const { workspace } = project;
  const patterns = possiblePaths(project, path);
  const exact = patterns.flatMap((pattern) => (pattern.includes(UNKNOWN) ? [] : (workspace.read(pattern) ?? [])));
  // A pattern is worth matching only if it pins down a folder of templates or the end of their names.
  const telling = patterns.filter((pattern) => {
    const [head = "", ...rest] = pattern.split(UNKNOWN);
    return (
      rest.length > 0 && head !== "" && (rest.at(-1) !== "" || !project.directories.has(posix.dirname(`${head}_`)))
    );
  });
  const matching = telling
    .flatMap((pattern) => workspace.files.filter(pathMatcher(pattern)))
    .filter((file) => !isHclFile(file));
  const files = [...new Set(exact)];
  const guesses = matching.flatMap((file) => workspace.read(file) ?? []).filter((file) => !files.includes(file));
  return { files, guesses, isOpen: patterns.length === 0 || exact.length < patterns.length };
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

export function hazardIn({ args: { vars } }: Site, { text, tree }: Reading): Refusal | undefined {
  const context = () => text + (vars ? textOf(vars.file, vars.node) : "");
  return callsIn(tree)
    .map((call) => functionHazard(call, context))
    .find((hazard) => hazard !== undefined);
}

export function textsAtPaths(site: Site, paths: readonly Value[]): Texts | Refusal {
  const found = paths.map((path) => filesAt(site, path));
  const unreadable = paths
    .flatMap((path) => possiblePaths(site.project, path))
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
export function textsBehind(site: Site, start: Value): Texts | Refusal {
  const { project } = site;
  const [certain, guesses]: [SourceFile[], SourceFile[]] = [[], []];
  const pending = [start];
  const seen = new Set<Expression>();
  for (let value; (value = pending.pop()) && seen.size < MAX_VISITS;) {
    const { node } = value;
    if (seen.has(node)) continue;
    seen.add(node);
    if (node.kind === "call" && node.name === "file" && node.args[0]) {
      const found = filesAt(site, partOf(value, node.args[0]));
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

/** Evidence that a string holds `${` or `%{`, which the provider would have expanded or unescaped. */
export const sequenceSource = tracer((project, value) => {
  const { node } = value;
  if (node.kind === "template" && node.parts.some((part) => part.kind === "text" && SEQUENCE.test(part.value)))
    return "a string in the code";
  if (node.kind === "call" && (node.name === "file" || node.name === "templatefile") && node.args[0]) {
    const { files } = filesAt({ project }, partOf(value, node.args[0]));
    const holder = files.find(({ text }) => (node.name === "file" ? SEQUENCE : /\$\$\{|%%\{/).test(text));
    if (holder) return project.workspace.display(holder.path);
  }
  return inputsOf(project, value);
});

/** Whether the code proves that a value cannot hold `${` or `%{`. */
export function isFreeOfSequences({ project }: Site, value: Value): boolean {
  return sequenceSource(project, value) === undefined && unseenSource(project, value) === undefined;
}

const unseenSource = tracer((project, value) => {
  const kind = kindOf(project, value);
  const { node } = value;
  if (kind === "number" || kind === "bool") return [];
  if (node.kind === "call" && /^(?:base64encode|base64gzip|cidr|md5|sha\d|urlencode)/.test(node.name)) return [];
  if (node.kind === "call" && /^(?:file|template|base64decode|\w+decode$)/.test(node.name)) return node.name;
  const target = targetOf(value);
  if (!target || target.address.startsWith("local."))
    return inputsOf(project, value).slice(node.kind === "conditional" ? 1 : 0);
  const isIdentifier =
    /^(?:path|terraform)\./.test(target.address) ||
    (kind === "string" && /^(?:data\.)?(?:aws|google|azurerm)_/.test(target.address));
  return isIdentifier ? [] : target.address;
});
