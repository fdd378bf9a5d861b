// Where a value may come from that the tree does not show: files that cannot be read or parsed, and other callers.
import { memoizePair } from "../../core/memo.ts";
import { outsideCallersOf, unreadCallersOf } from "../callers/outside.ts";
import { variableFilesFor } from "../callers/tfvars.ts";
import { isOverrideFile } from "../file-kinds.ts";
import { type BrokenFile, brokenFilesWith, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { testsOf } from "../tests.ts";
import { viewsOf } from "../views.ts";
import { tracer } from "./trace.ts";
import { ANY, inputsOf, instancePath, type Target, targetOf } from "./value.ts";

/** The path of such a file. It may mark the value as sensitive, or give it any text. */
export const unreadSource = tracer((project, value) => {
  const target = targetOf(value);
  const [file] = target ? unreadFilesFor(project, value.module, target) : [];
  return file ? file.finding.at.file : inputsOf(project, value);
});

/** Whether a variable gets no value but those of `sourcesOf`. */
export function hasOnlySeenValues(project: Project, module: Module, variable: Target): boolean {
  if (!variable.definition || outsideCallersOf(project, module)) return false;
  const { blocks, broken } = testsOf(project, module);
  return blocks.length + broken.length + unreadFilesFor(project, module, variable).length === 0;
}

function unreadFilesFor(project: Project, module: Module, target: Target): BrokenFile[] {
  const { address, definition } = target;
  const [kind, name] = [address.slice(0, address.indexOf(".")), address.slice(address.lastIndexOf(".") + 1)];
  if (/^(?:path|each|count|self|terraform)$/.test(kind)) return [];
  const files = mayDeclare(module, name, kind === "local" ? module.locals.has(name) : definition !== undefined);
  if (kind === "var")
    return [...files, ...unreadSetters(project, module).filter(({ text }) => text?.includes(name) ?? true)];
  const call = kind === "module" ? project.callAt(module, address) : undefined;
  const [output = ANY] = instancePath(target);
  const inCallees = (call ? project.possibleCalleesOf(call) : []).flatMap((callee) =>
    mayDeclare(callee, output === ANY ? "output" : output, callee.definitions.has(`output.${output}`)),
  );
  return [...files, ...inCallees];
}

/** Those that may give any of the module's variables a value. */
const unreadSetters = memoizePair((project: Project, module: Module) => [
  ...unreadCallersOf(project, module),
  ...variableFilesFor(project, module).flatMap(({ broken }) => broken),
  ...project.possibleCallsTo(module).flatMap((call) => mayDeclare(call.caller, call.name, true)),
]);

/** What is declared already, only an override file can change, or a file of another view. */
function mayDeclare(module: Module, name: string, isDeclared: boolean): BrokenFile[] {
  if (module.broken.length === 0) return [];
  const isSettled = isDeclared && viewsOf(module).length === 1;
  return brokenFilesWith(module, name).filter(({ finding }) => !isSettled || isOverrideFile(finding.at.file));
}
