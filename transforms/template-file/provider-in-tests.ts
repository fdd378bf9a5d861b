// A test that configures the template provider fails once the module no longer asks for it.
import { posix } from "node:path";
import type { Document } from "../../lib/hcl/syntax/document.ts";
import { attributeOf, blocksOf, leadingNames } from "../../lib/hcl/syntax/query.ts";
import { locate } from "../../lib/core/source.ts";
import { ancestorsOf } from "../../lib/terraform/directories.ts";
import { isTestFile } from "../../lib/terraform/file-kinds.ts";
import { loadFile, type Module } from "../../lib/terraform/module.ts";
import { projectOf } from "../../lib/terraform/project.ts";
import { localNamesOf } from "../../lib/terraform/providers.ts";
import { modulesNamingProvider, TEMPLATE } from "../../lib/terraform/template-provider.ts";
import { subjectsOf, testFiles } from "../../lib/terraform/tests.ts";
import type { Finding, Workspace } from "../../lib/core/transform.ts";
import { handoverItems, needsBelow, type Placed, removals } from "./provider.ts";

export function testFindings(workspace: Workspace): Finding[] {
  const project = projectOf(workspace);
  const users = new Set(modulesNamingProvider(project));
  for (const user of users) for (const { caller } of project.callsTo(user)) users.add(caller);
  return testFiles(workspace.files).flatMap((path) => {
    const file = workspace.read(path)?.text.includes("provider") ? loadFile(workspace, path) : undefined;
    if (!file || "finding" in file) return [];
    const above = ancestorsOf(posix.dirname(file.path));
    const subjects = subjectsOf(project, file).filter(
      (module) => users.has(module) || above.includes(module.directory),
    );
    const items = itemsNaming(file, new Set(subjects.flatMap((module) => [...localNamesOf(module, TEMPLATE)])));
    const [first] = items;
    const isNeeded = (module: Module) => needsBelow(project, module).some(({ at }) => !isTestFile(at.file));
    if (!first || subjects.some(isNeeded)) return [];
    return {
      code: "provider-removed",
      at: locate(file, first.item),
      message: "Nothing needs the template provider any more, so the test no longer configures it.",
      fix: { edits: removals(items) },
    };
  });
}

/** `provider` blocks, and the items of the runs' `providers`. */
function itemsNaming(file: Document, names: ReadonlySet<string>): Placed[] {
  return blocksOf(file.body).flatMap((block) => {
    if (block.type === "provider") return names.has(block.labels[0]?.value ?? "") ? [{ file, item: block }] : [];
    const attribute = block.type === "run" ? attributeOf(block.body, "providers") : undefined;
    if (attribute?.value.kind !== "object") return [];
    const items = attribute.value.items.filter(({ value }) => names.has(leadingNames(value)[0] ?? ""));
    return handoverItems(items.map((item) => ({ file, attribute, item })));
  });
}
