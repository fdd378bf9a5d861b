// The texts that a site may render, as far as the tree shows them, and whether they are safe to hand to Terraform.
import { posix } from "node:path";
import { type SourceFile, textOf } from "../../../lib/core/source.ts";
import type { Explanation } from "../../../lib/core/transform.ts";
import type { Expression } from "../../../lib/hcl/syntax/ast.ts";
import { soleInterpolation } from "../../../lib/hcl/syntax/query.ts";
import { filesFrom } from "../../../lib/terraform/directories.ts";
import { isHclFile } from "../../../lib/terraform/file-kinds.ts";
import { pathMatcher, possiblePaths, possibleStrings, UNKNOWN } from "../../../lib/terraform/flow/possible-strings.ts";
import { type FlowValue, inputsOf, partOf, targetOf } from "../../../lib/terraform/flow/value.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { valueAt } from "../../../lib/terraform/refactor/to-local/data-block.ts";
import { decodedText } from "../parse/literal.ts";
import { type ParsedTemplate, readTemplate } from "../parse/template.ts";
import { freeNames } from "../parse/usage.ts";
import { callsIn, functionHazard, type Surroundings } from "../prove/functions.ts";
import type { Code } from "../reasons.ts";
import { type Site, TEMPLATE_FILE } from "./site.ts";
import { entryOf } from "./var-entries.ts";

export interface Texts {
  readonly templates: readonly ParsedTemplate[];
  /** Whether the site may also render a text that is not among them. */
  readonly isOpen: boolean;
}

/** Upstream expressions that are looked at for a default text, at most. */
const MAX_VISITS = 500;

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

function readAll(site: Site, certain: readonly SourceFile[], guesses: readonly SourceFile[], isOpen: boolean): Texts {
  const templates: ParsedTemplate[] = [];
  for (const file of [...certain, ...guesses]) {
    const template = readTemplate(file);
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

export function hazardIn(site: Site, { text, tree }: ParsedTemplate): Explanation<Code> | undefined {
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

export function textsAtPaths(site: Site, paths: readonly Expression[]): Texts {
  const { project, fix } = site;
  const { workspace } = project;
  const patterns = paths.map((path) => possiblePaths(project, valueAt(site, path)));
  const found = patterns.map((possible) => filesAt(project, possible));
  for (const path of patterns.flat()) {
    const why = !path.includes(UNKNOWN) && workspace.whyUnreadable(path);
    if (why) fix.refuse("unreadable-file", `The template ${workspace.display(path)} cannot be checked. ${why}`);
  }
  return readAll(
    site,
    [...new Set(found.flatMap(({ files }) => files))],
    found.flatMap(({ guesses }) => guesses),
    found.some(({ isOpen }) => isOpen),
  );
}

/** The literals and files that can reach a string unchanged or as part of it, such as a variable's default. */
export function textsBehind(site: Site, start: FlowValue): Texts {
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
    } else if (!targetOf(value)?.address.startsWith(TEMPLATE_FILE)) {
      if (node.kind === "template" && !soleInterpolation(node))
        guesses.push({ path: "", text: decodedText(node).replace(/[\uE000-\uF8FF]/g, "x") });
      pending.push(...inputsOf(project, value).slice(node.kind === "conditional" ? 1 : 0));
    }
  }
  return readAll(site, certain, guesses, true);
}
