// A `template_file` block, data source or resource, and the fix that is being made for it.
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

/** The site in each module that shares its file. All get the same code, so a conversion that one needs is for all. */
export function inEachModule(site: Site): Site[] {
  const { project, module, address, file } = site;
  const definition = module.definitions.get(address);
  if (!definition || project.modulesHolding(file).length < 2) return [site];
  return sharingGroup(project, { module, definition })
    .filter((member) => member.module.files.includes(file))
    .map((member) => ({ ...site, module: member.module }));
}
