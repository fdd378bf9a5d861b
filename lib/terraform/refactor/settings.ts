// Additions to a module's `terraform` block.
import { posix } from "node:path";
import { codeLineStart } from "../../hcl/edit/comments.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { appendJsonProperty, appendToBlock, layOut, quote } from "../../hcl/edit/layout.ts";
import { attributeOf } from "../../hcl/syntax/query.ts";
import { commentAbove } from "../../hcl/edit/removal.ts";
import { groupBy } from "../../core/memo.ts";
import { type Edit, insert } from "../../core/source.ts";
import { isOverrideFile } from "../file-kinds.ts";
import type { Module } from "../module.ts";
import type { Project } from "../project.ts";

/** A setting in both syntaxes. */
export interface Setting {
  readonly lines: readonly string[];
  readonly name: string;
  readonly json: string;
}

const USUAL_HOMES = ["versions.tf", "terraform.tf", "providers.tf", "main.tf"];

export function addRequiredVersion(project: Project, module: Module, constraint: string): Edit[] {
  const name = "required_version";
  return addSetting(project, module, {
    name,
    lines: [`${name} = ${quote(constraint)}`],
    json: JSON.stringify(constraint),
  });
}

/** Into the module's own `terraform` block, or a new one at the top of the file where people look for it. */
export function addSetting(project: Project, module: Module, { lines, name, json }: Setting): Edit[] {
  const files = module.files
    .filter(({ path }) => !isOverrideFile(path))
    .toSorted((a, b) => rank(project, a) - rank(project, b));
  const existing = module
    .blocksOfType("terraform")
    .find(({ file, block, isOverride }) => !isOverride && isOwn(project, file) && !attributeOf(block.body, name));
  if (existing?.file.syntax === "json") return [appendJsonProperty(existing.file, existing.block.body, name, json)];
  if (existing) return appendToBlock(existing.file, existing.block, ["", ...lines]);

  const [file] = files;
  if (!file) return [];
  if (file.syntax === "json") return [appendJsonProperty(file, file.body, "terraform", `{ "${name}": ${json} }`)];
  const first = file.body.items[0]?.start ?? file.text.length;
  const top = codeLineStart(file, commentAbove(file, first)?.start ?? first);
  return [insert(file, top, layOut(file, top, ["terraform {", ...lines.map((line) => `  ${line}`), "}", ""]))];
}

/** Makes one edit of settings that go to the same place, and one `terraform` block of two new ones. */
export function joinSettings(edits: readonly Edit[]): Edit[] {
  const places = groupBy(edits, ({ file, start, end }) => `${file}:${start}:${end}`);
  return [...places.values()].map((same) =>
    same.reduce((first, { text }) => {
      if (first.file.endsWith(".json")) return { ...first, text: `${first.text},${text.replace(/^,/, "")}` };
      return { ...first, text: (first.text + text).replace(/\}\r?\n(\r?\n)terraform \{\r?\n/, "$1") };
    }),
  );
}

function isOwn(project: Project, file: Document): boolean {
  return project.workspace.isTarget(file.path) && project.modulesHolding(file).length === 1;
}

function rank(project: Project, file: Document): number {
  const usual = USUAL_HOMES.indexOf(posix.basename(file.path));
  const isPoorHome = file.syntax === "json" || file.body.items.length === 0;
  return (isOwn(project, file) ? 0 : 100) + (isPoorHome ? 10 : 0) + (usual < 0 ? USUAL_HOMES.length : usual);
}
