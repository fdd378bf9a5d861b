// What a root's variable files give a variable. To 0.11 a block there was a map.
import { groupBy, memoizePair } from "../../../lib/core/memo.ts";
import type { BodyItem } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { ownVariableFiles, variableFilesFor } from "../../../lib/terraform/callers/tfvars.ts";
import { loadFile, type Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";

interface Given {
  readonly file: Document;
  readonly item: BodyItem;
}

export const blocksInVariableFiles = memoizePair(({ workspace }: Project, { directory }: Module) => {
  const blocks = ownVariableFiles(workspace, directory).flatMap((path) => {
    const file = loadFile(workspace, path);
    return !file || "finding" in file ? [] : blocksOf(file.body).map((item) => ({ file, item }));
  });
  return groupBy(blocks, ({ item }) => item.type);
});

export function itemsInVariableFiles(project: Project, module: Module, name: string): Given[] {
  const attributes = variableFilesFor(project, module).flatMap(({ values }) => values.get(name) ?? []);
  return [
    ...attributes.map(({ file, attribute }) => ({ file, item: attribute })),
    ...(blocksInVariableFiles(project, module).get(name) ?? []),
  ];
}
