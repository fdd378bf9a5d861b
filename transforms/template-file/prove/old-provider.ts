// Before 2.0 the provider spoke the language of Terraform 0.11: `$$` was `$`, `%{` was text, 5/2 was 2 and true was 1.
import { attributeOf, stringValue } from "../../../lib/hcl/syntax/query.ts";
import { entry, mapPer } from "../../../lib/core/memo.ts";
import { locate, type Location } from "../../../lib/core/source.ts";
import { reaches } from "../../../lib/terraform/constraints.ts";
import { inputsOf } from "../../../lib/terraform/flow/value.ts";
import type { Module } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { constraintsOn, lockEntriesOf } from "../../../lib/terraform/providers.ts";
import { TEMPLATE } from "../../../lib/terraform/template-provider.ts";
import { tracer } from "../../../lib/terraform/flow/trace.ts";
import { kindOf } from "../../../lib/terraform/flow/kinds.ts";
import type { Refusal } from "../refusal.ts";
import type { Site } from "../find/site.ts";
import type { Reading } from "../parse/template.ts";
import type { Texts } from "../find/texts.ts";
import { entryOf } from "../find/var-entries.ts";

const pins = mapPer<Project, Module, Location | undefined>();

function oldPinOf(project: Project, module: Module): Location | undefined {
  return entry(
    pins(project),
    module,
    () =>
      project.withCallers(module).flatMap((related) => {
        const locked = lockEntriesOf(project.workspace, related.directory, TEMPLATE).map(({ file, block }) => ({
          file,
          node: block,
          text: stringValue(attributeOf(block.body, "version")?.value) ?? "",
        }));
        return [...constraintsOn(related, TEMPLATE), ...locked]
          .filter(({ text }) => !reaches(text, "2.0"))
          .map(({ file, node }) => locate(file, node));
      })[0],
  );
}

export function oldProviderHazard(site: Site, { readings, isOpen }: Texts): Refusal | undefined {
  const pin = oldPinOf(site.project, site.module);
  const difference =
    pin &&
    (isOpen ? "its text cannot be checked" : readings.map((reading) => differenceIn(site, reading)).find(Boolean));
  if (!pin || !difference) return undefined;
  return {
    code: "old-provider",
    message: `The template provider is held below 2.0, where templates mean something else, and ${difference}.`,
    related: [{ at: pin, message: "The version is held here." }],
  };
}

/** Evidence of a bool, such as the default of a variable with no type. */
const boolSource = tracer((project, value) => {
  const kind = kindOf(project, value);
  if (kind !== "unknown") return kind === "bool" ? "a bool" : [];
  return inputsOf(project, value).slice(value.node.kind === "conditional" ? 1 : 0);
});

function differenceIn(site: Site, { original, tree, usages }: Reading): string | undefined {
  const { vars } = site.args;
  if (/\$\$(?!\{)|\$\$\$/.test(original.text)) return "this one has `$$`";
  if (original.text.includes("%{")) return "this one has `%{`";
  if (tree.parts.some((part) => part.kind === "interpolation" && part.expression.kind !== "variable"))
    return "this one does more than print its values";
  const bool = [...usages.keys()].find((name) => vars && boolSource(site.project, entryOf(site, vars, name)));
  return bool && `this one prints the bool \`${bool}\``;
}
