// Before 2.0 the provider spoke the language of Terraform 0.11: `$$` was `$`, `%{` was text, 5/2 was 2 and true was 1.
import { memoizePair } from "../../../core/memo.ts";
import { locate } from "../../../core/source.ts";
import { stringValue } from "../../../hcl/syntax/query.ts";
import { childrenOf } from "../../../hcl/syntax/walk.ts";
import { outsideCallersOf } from "../../callers/outside.ts";
import { reaches } from "../../constraints.ts";
import { kindOf } from "../../flow/kinds.ts";
import { tracer } from "../../flow/trace.ts";
import { inputsOf } from "../../flow/value.ts";
import type { Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import { TEMPLATE_PROVIDER } from "../../provider-uses.ts";
import { constraintsOn, lockedVersions } from "../../providers.ts";
import type { Site } from "../find/site.ts";
import { entryOf, hasNoVars } from "../find/var-entries.ts";
import type { Rendering } from "../fix/rendering.ts";
import type { ParsedTemplate } from "../parse/template.ts";

function ownOldPin({ workspace }: Project, module: Module) {
  const { type } = TEMPLATE_PROVIDER;
  return [...constraintsOn(module, type), ...lockedVersions(workspace, module.directory, type)].find(
    ({ text }) => !reaches(text, "2.0"),
  );
}

export const oldPinOf = memoizePair((project: Project, module: Module) =>
  project
    .withCallers(module)
    .map((related) => ownOldPin(project, related))
    .find(Boolean),
);

/** Whether every run of the module has version 1, so that its templates are read in that language and respelled. */
export function hasOnlyOldProvider({ project, module }: Site): boolean {
  return isAlwaysPinned(project, module);
}

/** Whether a text that cannot be seen is respelled when Terraform runs. With no `vars`, it has no values to compute with. */
export function needsOldSigns(site: Site): boolean {
  return hasNoVars(site) && hasOnlyOldProvider(site);
}

const isAlwaysPinned = memoizePair((project: Project, module: Module) => {
  if (!oldPinOf(project, module)) return false;
  const pending = new Set([module]);
  for (const callee of pending) {
    if (ownOldPin(project, callee)) continue;
    if (outsideCallersOf(project, callee)) return false;
    for (const { caller } of project.callsTo(callee)) pending.add(caller);
  }
  return true;
});

export function refuseIfOldProviderDiffers(site: Site, { how, texts: { templates, isOpen } }: Rendering): void {
  const pin = oldPinOf(site.project, site.module);
  if (!pin) return;
  const isRespelled = hasOnlyOldProvider(site);
  const difference =
    isOpen && !(how === "templatestring" && needsOldSigns(site))
      ? "its text cannot be checked"
      : templates
          .map((template) => (isRespelled ? undefined : signsIn(template)) ?? valuesIn(site, template))
          .find(Boolean);
  if (!difference) return;
  const message = `The template provider is held below 2.0, where templates mean something else, and ${difference}.`;
  const related = [{ at: locate(pin.file, pin.node), message: "The version is held here." }];
  site.fix.refuse("old-provider", message, { related });
}

/** Evidence of a bool, such as the default of a variable with no type. */
const boolSource = tracer((project, value) => {
  const kind = kindOf(project, value);
  if (kind !== "unknown") return kind === "bool" ? "a bool" : [];
  return inputsOf(project, value).slice(value.node.kind === "conditional" ? 1 : 0);
});

function signsIn({ original: { text } }: ParsedTemplate): string | undefined {
  if (/\$\$(?!\{)|\$\$\$/.test(text)) return "this one has `$$`";
  return text.includes("%{") ? "this one has `%{`" : undefined;
}

function valuesIn(site: Site, { tree, usages }: ParsedTemplate): string | undefined {
  const { vars } = site.args;
  if (childrenOf(tree).some((node) => node.kind !== "variable" && stringValue(node) === undefined))
    return "this one does more than print its values";
  const bool = [...usages.keys()].find((name) => vars && boolSource(site.project, entryOf(site, vars, name)));
  return bool && `this one prints the bool \`${bool}\``;
}
