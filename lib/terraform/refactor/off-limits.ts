// Code that no fix may edit, whatever its transform has proved.
import { memoize } from "../../core/memo.ts";
import { type Edit, encloses, locate } from "../../core/source.ts";
import type { Explanation } from "../../core/transform.ts";
import type { Document } from "../../hcl/syntax/document.ts";
import { isConfigFile, isTestFile } from "../file-kinds.ts";
import { nameOfItem, unknownItemsOf } from "../language.ts";
import { loadFile, topBlocksOf } from "../module.ts";
import type { Project } from "../project.ts";

const unknownItemsIn = memoize((file: Document) =>
  topBlocksOf(file).flatMap((block) => unknownItemsOf(block, isTestFile(file.path))),
);

export function whyOffLimits({ workspace }: Project, edit: Edit): Explanation<never> | undefined {
  const file = isConfigFile(edit.file) || isTestFile(edit.file) ? loadFile(workspace, edit.file) : undefined;
  if (!file || "finding" in file) return undefined;
  const item = unknownItemsIn(file).find((one) => encloses(one, edit) && edit.start < one.end && one.start < edit.end);
  if (!item) return undefined;
  return {
    code: "unknown-construct",
    message: `The rewrite would have to change \`${nameOfItem(item)}\` in ${workspace.display(file.path)}, whose meaning is not known.`,
    related: [{ at: locate(file, item), message: "It is here." }],
  };
}
