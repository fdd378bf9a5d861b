// Additions to a module's `terraform` block.
import { posix } from "node:path";
import { codeLineStart } from "../../hcl/edit/comments.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { appendJsonProperty, appendToBlock, layOut, quote } from "../../hcl/edit/layout.ts";
import { attributeOf } from "../../hcl/syntax/query.ts";
import { commentAbove, headerOf } from "../../hcl/edit/removal.ts";
import { groupBy } from "../../core/memo.ts";
import { type Edit, insert, nextLineStart } from "../../core/source.ts";
import { isOverrideFile } from "../file-kinds.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";
import { placesFor, viewsOf } from "../views.ts";

/** A setting in both syntaxes. */
export interface Setting {
  readonly lines: readonly string[];
  readonly name: string;
  readonly json: string;
}

const USUAL_HOMES = ["versions", "terraform", "providers", "main"];

/** `views` are those that need it. A second constraint does no harm, so others may have to read it too. */
export function addRequiredVersion(
  project: Project,
  module: Module,
  constraint: string,
  views = viewsOf(module),
): Edit[] {
  const name = "required_version";
  const setting = { name, lines: [`${name} = ${quote(constraint)}`], json: JSON.stringify(constraint) };
  const edits = addSetting(project, module, setting, views);
  return edits.length > 0 ? edits : addSetting(project, module, setting);
}

/**
 * For each of `views`, into its own `terraform` block, or a new one at the top of the file where people look for it.
 * There are no edits if that cannot be done without other views reading it.
 */
export function addSetting(project: Project, module: Module, setting: Setting, views = viewsOf(module)): Edit[] {
  const places = placesFor(module, views, (view, isFit): { file: Document; block?: Block } | undefined => {
    const existing = view
      .blocksOfType("terraform")
      .find(
        ({ file, block, isOverride }) =>
          !isOverride && isFit(file) && isOwn(project, file) && !attributeOf(block.body, setting.name),
      );
    const [file] = view.files
      .filter((one) => isFit(one) && !isOverrideFile(one.path))
      .toSorted((a, b) => rank(project, a) - rank(project, b));
    return existing ?? (file && { file });
  });
  return (places ?? []).flatMap(({ file, block }) => settingEdits(file, block, setting));
}

function settingEdits(file: Document, block: Block | undefined, { lines, name, json }: Setting): Edit[] {
  if (block && file.syntax === "json") return [appendJsonProperty(file, block.body, name, json)];
  if (block) return appendToBlock(file, block, ["", ...lines]);
  if (file.syntax === "json") return [appendJsonProperty(file, file.body, "terraform", `{ "${name}": ${json} }`)];
  const first = file.body.items[0]?.start ?? file.text.length;
  const above = commentAbove(file, first)?.start ?? first;
  const { end = 0 } = headerOf(file) ?? {};
  // A header that touches the first block is still no comment on that block.
  const isBelowHeader = above < end;
  const top = isBelowHeader ? nextLineStart(file.text, end) : codeLineStart(file, above);
  const added = ["terraform {", ...lines.map((line) => `  ${line}`), "}", ""];
  return [insert(file, top, layOut(file, top, isBelowHeader ? ["", ...added] : added))];
}

/** Makes one edit of settings that go to the same place, and one `terraform` block of two new ones. */
export function joinSettings(edits: readonly Edit[]): Edit[] {
  const places = groupBy(edits, ({ file, start, end }) => `${file}:${start}:${end}`);
  return [...places.values()].map((same) =>
    same.reduce((first, { text }) => {
      if (first.file.endsWith(".json")) return { ...first, text: `${first.text},${text.replace(/^,/, "")}` };
      return { ...first, text: (first.text + text).replace(/\}\r?\n(\r?\n)+terraform \{\r?\n/, "$1") };
    }),
  );
}

function isOwn(project: Project, file: Document): boolean {
  return project.workspace.isTarget(file.path) && project.modulesHolding(file).length === 1;
}

function rank(project: Project, file: Document): number {
  const usual = USUAL_HOMES.indexOf(posix.basename(file.path).replace(/\.(?:tf|tofu)$/, ""));
  const isPoorHome = file.syntax === "json" || file.body.items.length === 0;
  return (isOwn(project, file) ? 0 : 100) + (isPoorHome ? 10 : 0) + (usual < 0 ? USUAL_HOMES.length : usual);
}
