// Edits template files so that they mean to Terraform what they meant to the provider.
import type { Edit, SourceFile } from "../../../core/source.ts";
import type { Site } from "../find/site.ts";
import type { Texts } from "../find/texts.ts";
import { readTemplateFor } from "../parse/template.ts";
import { readersOf } from "../prove/file-readers.ts";
import { hasOnlyOldProvider } from "../prove/old-provider.ts";

export function repairTemplateFiles(site: Site, { templates }: Texts): void {
  const { fix, project, address } = site;
  for (const { original, repairs, text } of templates.filter((template) => template.repairs.length > 0)) {
    const shown = project.workspace.display(original.path);
    const { managed, templateFiles, ...readers } = readersOf(project, original.path);
    // No spelling of `$$` suits both version 1 of the provider and Terraform.
    const peer = templateFiles > 1 && hasOnlyOldProvider(site) ? "another template_file" : undefined;
    const other = readers.other ?? managed.find((reader, index) => reader !== address || index > 0) ?? peer;
    if (other !== undefined) {
      const message = `The template ${shown} has ${repairs.join(" and ")}, and cannot be edited because ${other} reads it too.`;
      return fix.refuse("template-needs-edit", message);
    }
    const forBoth = templateFiles > 1 ? readTemplateFor("both", original) : undefined;
    fix.edit(changeOf(original, forBoth && "text" in forBoth ? forBoth.text : text));
    fix.note(`${shown} is edited for ${repairs.join(" and ")}.`);
  }
}

function changeOf({ path, text: before }: SourceFile, after: string): Edit {
  let [start, kept] = [0, 0];
  while (start < before.length && before[start] === after[start]) start++;
  while (start + kept < Math.min(before.length, after.length) && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { file: path, start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
