// Code that no fix may edit, whatever its transform has proved.
import { memoize } from "../../core/memo.ts";
import { type Edit, encloses, locate, overlaps, textOf } from "../../core/source.ts";
import type { Explanation, Workspace } from "../../core/transform.ts";
import type { Template } from "../../hcl/syntax/ast.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { generatesIn } from "../callers/generated.ts";
import { type Unit, unitsIn } from "../callers/terragrunt.ts";
import { joinsOf } from "../callers/unit-files.ts";
import { isConfigFile, isTestFile } from "../file-kinds.ts";
import { nameOfItem, unknownItemsOf } from "../language.ts";
import { loadFile, topBlocksOf } from "../module.ts";
import type { Project } from "../project.ts";

const unknownItemsIn = memoize((file: Document) =>
  topBlocksOf(file).flatMap((block) => unknownItemsOf(block, isTestFile(file.path))),
);

export function whyOffLimits({ workspace }: Project, edit: Edit): Explanation<never> | undefined {
  const served = joinsOf(workspace.original).generating.get(edit.file);
  const file = served || isConfigFile(edit.file) || isTestFile(edit.file) ? loadFile(workspace, edit.file) : undefined;
  if (!file || "finding" in file) return undefined;
  if (!served) return whyUnknown(workspace, file, edit);
  const written = generatesIn(file).flatMap((generate) => generate.file ?? []);
  const generated = written.find(({ generatedBy }) => overlaps(generatedBy.template, edit)) ?? written[0];
  // A block that is added between the others leaves their text alone.
  if (!generated || (edit.stacks && !file.body.items.some((item) => overlaps(item, edit)))) return undefined;
  const { label, template } = generated.generatedBy;
  // A unit that does not parse may include the file too.
  const mayInclude = ({ broken }: Unit) => broken.some(({ text }) => text?.includes("include") ?? true);
  const isShared = served.size > 1 || unitsIn(workspace.original).some(mayInclude);
  if (!isShared && isPlainChange(template, textOf(file, edit), edit)) return whyUnknown(workspace, generated, edit);
  return {
    code: "unit-code",
    message: `The rewrite would have to change the text of generate "${label}" in ${workspace.display(file.path)}${isShared ? ", which other modules may get too" : ""}.`,
    related: [{ at: locate(file, edit), message: "The change would be here." }],
  };
}

/** One within a line of literal text, in which no escape or sequence has a part. */
function isPlainChange({ parts }: Template, before: string, edit: Edit): boolean {
  return (
    parts.some((part) => part.kind === "text" && encloses(part, edit)) && !/["\\$%{}\r\n]/.test(before + edit.text)
  );
}

function whyUnknown(workspace: Workspace, file: Document, edit: Edit): Explanation<never> | undefined {
  const item = unknownItemsIn(file).find((one) => encloses(one, edit) && edit.start < one.end && one.start < edit.end);
  if (!item) return undefined;
  return {
    code: "unknown-construct",
    message: `The rewrite would have to change \`${nameOfItem(item)}\` in ${workspace.display(file.path)}, whose meaning is not known.`,
    related: [{ at: locate(file, item), message: "It is here." }],
  };
}
