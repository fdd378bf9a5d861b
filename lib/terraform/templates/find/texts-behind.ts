// The texts that can end up in a template which is passed round as a string.
import { entry } from "../../../core/memo.ts";
import type { SourceFile } from "../../../core/source.ts";
import type { Expression, Template } from "../../../hcl/syntax/ast.ts";
import { soleInterpolation } from "../../../hcl/syntax/query.ts";
import { possiblePaths } from "../../flow/possible-strings.ts";
import { ANY, type FlowValue, inputsOf, instancePath, partKey, targetOf, valueOf } from "../../flow/value.ts";
import { builtInOf } from "../../functions.ts";
import { argumentOf } from "../../module.ts";
import type { Project } from "../../project.ts";
import { decodedText, PLACEHOLDER } from "../parse/literal.ts";
import { readTemplate } from "../parse/template.ts";
import { type Site, isTemplateFile } from "./site.ts";
import { filesAt, filesRead, readAll, type Texts } from "./texts.ts";

/** The literals and files that can reach a string unchanged or as part of it, such as a variable's default. */
export function textsBehind(site: Site, start: FlowValue): Texts {
  const { project } = site;
  const [certain, guesses]: [SourceFile[], SourceFile[]] = [[], []];
  const pending: Route[] = [{ value: start, renderings: 0, isDecoded: false }];
  const seen = new Map<string, Set<Expression>>();
  for (let route; (route = pending.pop());) {
    const { value, renderings, isDecoded } = route;
    const { node } = value;
    const visited = entry(seen, `${renderings} ${isDecoded} ${partKey(value)}`, () => new Set());
    if (visited.has(node) || renderings > MAX_RENDERINGS) continue;
    visited.add(node);
    const found = filesRead(project, value, isDecoded);
    const rendering = renderingOf(project, value);
    const called = node.kind === "call" ? node.name : undefined;
    if (found) {
      if (renderings === 0) certain.push(...found.files);
      const unsure = renderings === 0 ? found.guesses : [...found.files, ...found.guesses];
      guesses.push(...unsure.flatMap((file) => outputOf(file, renderings)));
    } else if (rendering) {
      guesses.push(...rendering.files.flatMap((file) => outputOf(file, renderings + 1)));
      for (const text of rendering.texts) pending.push({ value: text, renderings: renderings + 1, isDecoded });
      for (const values of rendering.values) pending.push({ value: values, renderings, isDecoded });
    } else if (builtInOf(node)?.text !== "encoded" || (isDecoded && called === "base64encode")) {
      if (node.kind === "template" && !soleInterpolation(node)) guesses.push(...outputOf(textOf(node), renderings));
      for (const input of inputsOf(project, value).slice(node.kind === "conditional" ? 1 : 0))
        pending.push({ value: input, renderings, isDecoded: isDecoded || called === "base64decode" });
    }
  }
  return readAll(site, certain, guesses, true);
}

/** A value, and what is done to it on its way to the site. */
interface Route {
  readonly value: FlowValue;
  readonly renderings: number;
  readonly isDecoded: boolean;
}

/** Ends the search where blocks render each other in a circle. */
const MAX_RENDERINGS = 8;

function textOf(template: Template): SourceFile {
  return { path: "", text: decodedText(template).replace(PLACEHOLDER, "x") };
}

/** What is left of a template's own text once it is rendered so many times. */
function outputOf(file: SourceFile, renderings: number): SourceFile[] {
  if (renderings === 0) return [file];
  const template = readTemplate(file);
  return "code" in template ? [] : outputOf(textOf(template.tree), renderings - 1);
}

/** What the value is rendered from, if it is the result of a template. */
function renderingOf(project: Project, value: FlowValue) {
  const { node, module } = value;
  const target = targetOf(value);
  const definition = target && isTemplateFile(target.address) ? target.definition : undefined;
  const each = definition ? argumentOf(definition, "for_each")?.attribute.value : value.each;
  const of = (given: Expression | undefined) => (given ? [valueOf(module, given, each)] : []);
  const argument = (name: string) => of(argumentOf(definition, name)?.attribute.value);
  const at = (paths: FlowValue[]) =>
    paths.map((path) => filesAt(project, possiblePaths(project, path))).flatMap((it) => [...it.files, ...it.guesses]);
  if (node.kind === "call") {
    const [source, values] = [of(node.args[0]), of(node.args[1])];
    if (node.name === "templatefile") return { files: at(source), texts: [], values };
    if (node.name === "templatestring") return { files: [], texts: source, values };
  }
  if (!target || !definition) return undefined;
  const [key = ANY] = instancePath(target);
  if (key === "id") return { files: [], texts: [], values: [] };
  if (key === "template" || key === "vars") return undefined;
  return { files: at(argument("filename")), texts: argument("template"), values: argument("vars") };
}
