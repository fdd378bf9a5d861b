// The texts that a site may render, as far as the tree shows them, and whether they are safe to hand to Terraform.
import { posix } from "node:path";
import { memoize, memoizePair } from "../../../core/memo.ts";
import type { SourceFile } from "../../../core/source.ts";
import type { Explanation } from "../../../core/transform.ts";
import type { Expression } from "../../../hcl/syntax/ast.ts";
import { callsIn } from "../../../hcl/syntax/walk.ts";
import { generateAt, hasUnits } from "../../callers/unit-files.ts";
import { ancestorsOf, filesFrom } from "../../directories.ts";
import { isHclFile } from "../../file-kinds.ts";
import { pathMatcher, possiblePaths, possibleStrings, UNKNOWN } from "../../flow/possible-strings.ts";
import { tracer } from "../../flow/trace.ts";
import { type FlowValue, inputsOf, targetOf, valueOf } from "../../flow/value.ts";
import { argumentOf, type Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import { valueAt } from "../../refactor/to-local/data-block.ts";
import { decodedText } from "../parse/literal.ts";
import { type ParsedTemplate, readOldTemplate, readTemplate } from "../parse/template.ts";
import { freeNames } from "../parse/usage.ts";
import { PROSE } from "../prove/file-readers.ts";
import { functionHazard, type Surroundings } from "../prove/functions.ts";
import { hasOnlyOldProvider } from "../prove/old-provider.ts";
import type { Code } from "../reasons.ts";
import type { Site } from "./site.ts";
import { entryOf, keysOf } from "./var-entries.ts";

export interface Texts {
  readonly templates: readonly ParsedTemplate[];
  /** Whether the site may also render a text that is not among them. */
  readonly isOpen: boolean;
  /** Whether callers choose the file. The next one may name another, which reads other names. */
  readonly isChosen?: boolean;
}

const variableSource = tracer((project, value) => {
  const address = targetOf(value)?.address;
  return address?.startsWith("var.") ? address : inputsOf(project, value);
});

/** The files that the possible values of a path name, and those that only fit what is known of it. */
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

export function readAll(
  site: Site,
  certain: readonly SourceFile[],
  guesses: readonly SourceFile[],
  isOpen: boolean,
): Texts {
  const templates: ParsedTemplate[] = [];
  for (const file of [...certain, ...guesses]) {
    const template = hasOnlyOldProvider(site) ? readOldTemplate(file) : readTemplate(file);
    if (!("code" in template)) templates.push(template);
    const hazard = "code" in template ? template : hazardIn(site, template);
    // A file that only fits a pattern need not be a template at all.
    if (!hazard || (hazard.code === "broken-template" && guesses.includes(file))) continue;
    const shown = file.path && ` ${site.project.workspace.display(file.path)}`;
    site.fix.refuse(
      hazard.code,
      hazard.message.replace(/^The template/, (start) => start + shown),
    );
  }
  return { templates, isOpen };
}

/** Searches all that the tree shows of a value: literals, calls and the files that are read. */
const showing = memoize((pattern: RegExp) =>
  tracer((project, value) => {
    const { node } = value;
    const texts = filesRead(project, value)?.files.map(({ text }) => text) ?? [];
    if (node.kind === "template") texts.push(decodedText(node));
    if (node.kind === "literal") texts.push(String(node.value));
    if (node.kind === "call") texts.push(`${node.name}(`);
    return texts.some((text) => pattern.test(text)) ? "a value" : inputsOf(project, value);
  }),
);

/** The files whose content the value is, if it is that of a file. */
export function filesRead(
  project: Project,
  value: FlowValue,
  isDecoded = false,
): ReturnType<typeof filesAt> | undefined {
  const { node } = value;
  const target = targetOf(value);
  const isContent =
    target && /^data\.local_(?:sensitive_)?file\./.test(target.address) && target.path.includes("content");
  const definition = isContent ? target.definition : undefined;
  const path =
    node.kind === "call" && (node.name === "file" || (isDecoded && node.name === "filebase64"))
      ? node.args[0]
      : argumentOf(definition, "filename")?.attribute.value;
  const each = definition ? argumentOf(definition, "for_each")?.attribute.value : value.each;
  return path && filesAt(project, possiblePaths(project, valueOf(value.module, path, each)));
}

export function hazardIn(site: Site, { text, tree }: ParsedTemplate): Explanation<Code> | undefined {
  const { vars } = site.args;
  const surroundings: Surroundings = {
    shows: (pattern) =>
      pattern.test(text) ||
      (vars !== undefined && showing(pattern)(site.project, valueAt(site, vars.node)) !== undefined),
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

/** A BOM is text anywhere but at the start, a `~` strips the space beside it, and a sign may join a brace. */
const REACHES_OUT = /^\uFEFF|^\s*[$%]\{~|(?:~\}|[$%])\s*$/;

/** Whether each file that the path can name renders the same with text round it as alone. */
export function isSelfContained(site: Site, path: Expression): boolean {
  const { files, isOpen } = filesAt(site.project, possiblePaths(site.project, valueAt(site, path)));
  return !isOpen && files.every(({ text }) => !REACHES_OUT.test(text));
}

export function textsAtPaths(site: Site, paths: readonly Expression[]): Texts {
  const { project, fix } = site;
  const { workspace } = project;
  const patterns = paths.map((path) => possiblePaths(project, valueAt(site, path)));
  const found = patterns.map((possible) => filesAt(project, possible));
  const runs = hasUnits(workspace) ? project.withCallers(site.module).map(({ directory }) => directory) : [];
  for (const path of patterns.flat()) {
    const generate = generateAt(workspace, runs, path);
    if (generate) {
      const message = `generate "${generate.label}" in ${workspace.display(generate.holder.path)} writes the template, so it cannot be checked.`;
      fix.refuse("unit-code", message, { help: "Put the text in a file of the unit's directory, and run again." });
    }
    const why = !path.includes(UNKNOWN) && workspace.whyUnreadable(path);
    if (why) fix.refuse("unreadable-file", `The template ${workspace.display(path)} cannot be checked. ${why}`);
  }
  const texts = readAll(
    site,
    [...new Set(found.flatMap(({ files }) => files))],
    found.flatMap(({ guesses }) => guesses),
    found.some(({ isOpen }) => isOpen),
  );
  refuseDoubtfulFiles(site, patterns.flat(), texts);
  return { ...texts, isChosen: paths.some((path) => variableSource(project, valueAt(site, path))) };
}

/** The files of a module's own folders that Terraform may render differently, were they templates. */
const suspectsIn = memoizePair(({ workspace, directories }: Project, { directory }: Module) =>
  filesFrom(workspace, directory === "." ? "" : `${directory}/`).flatMap((path) => {
    const home = ancestorsOf(posix.dirname(path), directory).find((ancestor) => directories.has(ancestor));
    const file = home === directory && !isHclFile(path) && !PROSE.test(path) ? workspace.read(path) : undefined;
    const template = file && /[$%]\{/.test(file.text) ? readTemplate(file) : undefined;
    return template && !("code" in template) && (template.repairs.length > 0 || callsIn(template.tree).length > 0)
      ? template
      : [];
  }),
);

/** Where too little of a path is known to edit the files that fit it, one that the block could render still counts. */
function refuseDoubtfulFiles(site: Site, patterns: readonly string[], { templates }: Texts): void {
  const { project, module, fix } = site;
  const matchers = patterns.filter((pattern) => pattern.includes(UNKNOWN)).map(pathMatcher);
  if (matchers.length === 0) return;
  const { keys, isComplete } = keysOf(site);
  for (const template of [...new Set([module, ...project.rootsOf(module)])].flatMap((home) =>
    suspectsIn(project, home),
  )) {
    const { original, usages, repairs } = template;
    const lacksName =
      isComplete && [...usages].some(([name, { isAlwaysRead }]) => isAlwaysRead && !keys.includes(name));
    if (lacksName || templates.includes(template) || !matchers.some((fits) => fits(original.path))) continue;
    const start = `The path may be that of ${project.workspace.display(original.path)}, which`;
    const hazard = hazardIn(site, template);
    if (hazard) return fix.refuse(hazard.code, hazard.message.replace(/^The template/, start));
    const help =
      "Give the path in the code or in a .tfvars file, or put the templates in a folder that the path names, and run again.";
    if (repairs.length > 0)
      return fix.refuse("template-needs-edit", `${start} has ${repairs.join(" and ")}.`, { help });
  }
}
