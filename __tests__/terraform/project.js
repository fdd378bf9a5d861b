import { memoryTree } from "../../lib/engine/memory-tree.ts";
import { workspaceOver } from "../../lib/engine/workspace.ts";
import { valueOf } from "../../lib/terraform/flow/value.ts";
import { localOf } from "../../lib/terraform/module.ts";
import { projectOf } from "../../lib/terraform/project.ts";

export function projectWith(texts, options = {}) {
  return projectOf(workspaceOver(memoryTree(texts), { options, evidence: new Map() }, new Map()));
}

/** A project in which `expression` stands beside the files of one module, and its value there. */
export function probe(expression, texts = {}, directory = ".") {
  const probed = { ...texts, [`${directory}/probe.tf`]: `locals {\n  probe = ${expression}\n}\n` };
  const project = projectWith(probed, { outsideCallers: true });
  const module = project.module(directory);
  return [project, valueOf(module, localOf(module, "probe").attribute.value)];
}
