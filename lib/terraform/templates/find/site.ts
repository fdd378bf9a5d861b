// A `template_file` block, data source or resource, and the fix that is being made for it.
import { entry, mapPer } from "../../../core/memo.ts";
import type { Block } from "../../../hcl/syntax/ast.ts";
import type { Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import { sharingGroup } from "../../refactor/shared-files.ts";
import type { TerraformFix } from "../../refactor/terraform-fix.ts";
import type { DataBlock, DataSourceSchema } from "../../refactor/to-local/data-block.ts";
import type { Code } from "../reasons.ts";

export function isTemplateFile(address: string): boolean {
  return /^(?:data\.)?template_file\./.test(address);
}

export type ArgumentName = "template" | "filename" | "vars";

export const SCHEMA: DataSourceSchema<ArgumentName> = {
  arguments: ["template", "filename", "vars"],
  conflicting: ["template", "filename"],
  map: "vars",
  inlined: "template",
  mainRole: "rendered",
  isText: true,
  attributes: new Map([
    ["rendered", { role: "rendered" }],
    ["id", { role: "rendered", call: "sha256" }],
    ["template", { role: "template" }],
    ["vars", { role: "vars" }],
  ]),
};

export interface Site extends DataBlock<ArgumentName> {
  readonly fix: TerraformFix<Code>;
}

const sharers = mapPer<Project, Block, readonly Module[]>();

/**
 * The modules that share the site's file. All get the same code, so a conversion that one needs is for all. Each of
 * them gets the same list, by which an answer for all can be cached.
 */
export function modulesSharing({ project, module, address, file, block }: Site): readonly Module[] {
  const definition = module.definitions.get(address);
  if (!definition || project.modulesHolding(file).length < 2) return [module];
  return entry(sharers(project), block, () =>
    sharingGroup(project, { module, definition })
      .map((member) => member.module)
      .filter(({ files }) => files.includes(file)),
  );
}
