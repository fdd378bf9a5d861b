// `variable "count"`, and the other names that 0.12 reserved.
import { posix } from "node:path";
import { locate, replace } from "../../../../lib/core/source.ts";
import { blocksOf } from "../../../../lib/hcl/syntax/query.ts";
import { outsideCallersOf } from "../../../../lib/terraform/callers/outside.ts";
import { variableFilesFor } from "../../../../lib/terraform/callers/tfvars.ts";
import { argumentOf, type Module } from "../../../../lib/terraform/module.ts";
import type { Project } from "../../../../lib/terraform/project.ts";
import { freeName } from "../../../../lib/terraform/refactor/free-name.ts";
import { referencesTo } from "../../../../lib/terraform/references.ts";
import type { FileIndex } from "../../find/file-index.ts";
import { itemsByName, nameSpan } from "../../find/items.ts";
import { type Context, rejected } from "../../find/rule.ts";
import type { SyntaxFix } from "../../fix/syntax-fix.ts";

/** 0.11 took these out of a call for itself, so they never reached a variable. */
const NEVER_PASSED = new Set(["source", "version", "providers"]);
const RESERVED = new Set([...NEVER_PASSED, "provider", "count", "for_each", "lifecycle", "depends_on", "locals"]);

export function* reservedVariable({ file }: FileIndex) {
  for (const {
    labels: [label],
  } of blocksOf(file.body, "variable"))
    if (label && RESERVED.has(label.value)) yield rejected(label, (fix, context) => rename(fix, label.value, context));
}

/** No call can set such a variable, wherever it is, but `-var` and a variable file can. */
function mayBeSetAsRoot(project: Project, module: Module, name: string): boolean {
  const isUncalled = project.callsTo(module).length === 0;
  return (
    !argumentOf(module.definitions.get(`var.${name}`), "default") ||
    variableFilesFor(project, module).some(({ values, broken }) => values.has(name) || broken.length > 0) ||
    module.blocksOfType("terraform").some(({ block }) => blocksOf(block.body, "backend").length > 0) ||
    (isUncalled && (module.directory === "." || module.blocksOfType("provider").length > 0))
  );
}

function rename(fix: SyntaxFix, name: string, { project, modules }: Context): void {
  const lead = `The variable name \`${name}\` is reserved since 0.12`;
  const prefix = posix.basename(modules[0]?.directory ?? "").replace(/\W+/g, "_");
  const wish = `${/^[a-z]/i.test(prefix) ? prefix : "module"}_${name}`;
  const renamed = freeName([wish], (one) => modules.some((module) => module.definitions.has(`var.${one}`)));
  const refuse = (cause: string) =>
    fix.refuse("no-modern-form", `${lead}, and the module ${cause}.`, {
      help: "Rename the variable, here and wherever it is set.",
    });

  for (const module of modules) {
    const outside = outsideCallersOf(project, module);
    if (outside && (!NEVER_PASSED.has(name) || mayBeSetAsRoot(project, module, name))) return refuse(outside.cause);
    if (module.broken.length > 0) return refuse("has a file that cannot be read");
    const calls = NEVER_PASSED.has(name) ? [] : project.callsTo(module);
    const references = referencesTo(module, `var.${name}`);
    if (references.some(({ file }) => project.modulesHolding(file).some((other) => !modules.includes(other))))
      return refuse("uses it in a file that other modules share");
    for (const { file, block } of module.definitions.get(`var.${name}`)?.parts ?? [])
      fix.edit(block.labels.map((label) => replace(file, label, `"${renamed}"`)));
    for (const { file, span } of references) fix.edit(replace(file, span, `var.${renamed}`));
    for (const { file, block } of calls.flatMap(({ definition }) => definition.parts)) {
      for (const item of itemsByName(block.body).get(name) ?? [])
        fix
          .reads(locate(file, item))
          .edit(replace(file, nameSpan(item), file.syntax === "json" ? `"${renamed}"` : renamed));
    }
  }
  fix.rewrite("reserved-name", `${lead}, so it becomes \`${renamed}\`.`, []);
}
