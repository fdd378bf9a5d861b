// The documents and scripts that still name an address, a variable or a provider which a fix removes. They only get a
// note, since there is no telling what else in them has to change.
import { posix } from "node:path";
import { entry, groupBy, mapPer, memoizePair } from "../../../core/memo.ts";
import { mentionsIn } from "../../../core/mentions.ts";
import type { Workspace } from "../../../core/transform.ts";
import { listOf } from "../../../core/wording.ts";
import { ancestorsOf, filesOfCheckout, moduleDirectories } from "../../directories.ts";
import type { Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import type { FixWithCodes } from "../terraform-fix.ts";

const DOCUMENT_OR_SCRIPT =
  /\.(?:md|markdown|rst|adoc|sh|bash|zsh|ps1|bat|cmd|py|rb|mk|ya?ml)$|_test\.go$|\.tf\.(?!json$)\w+$|(?:^|\/)(?:README[^/]*|(?:GNUmake|Make|Docker|Jenkins|Rake|[jJ]ust)file|(?:bin|scripts)\/[\w-]+)$/;

/** These are meant to name what is gone. */
const HISTORY = /(?:^|\/)(?:change|history|release|upgrad|migrat)[^/]*\.(?:md|markdown|rst|adoc)$/i;

/** Stands for the home of a file that no module is above. */
const NO_MODULE = "";

/** By the nearest module above them. One with none counts only under the paths that the user gave. */
const pathsByHome = memoizePair((original: Workspace, files: readonly string[]) => {
  const homes = groupBy(
    files.filter((path) => DOCUMENT_OR_SCRIPT.test(path) && !HISTORY.test(path) && !original.isIgnoredOrVendored(path)),
    (path) => ancestorsOf(posix.dirname(path)).find((above) => moduleDirectories(original).has(above)) ?? NO_MODULE,
  );
  return homes.set(NO_MODULE, homes.get(NO_MODULE)?.filter((path) => original.isTarget(path)) ?? []);
});

/** By the type that an address starts with, which few of the files hold. */
const searches = mapPer<readonly string[], string, ReturnType<typeof mentionsIn>>();

/** Only as a word of its own. */
function hasName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!/[\w-]/.test((text[at - 1] ?? "") + (text[at + name.length] ?? ""))) return true;
  return false;
}

/** Those of `NO_MODULE` are looked for in the repository of `module`. */
function filesNaming({ original }: Workspace, module: Module, home: string, name: string): string[] {
  const paths = pathsByHome(original, filesOfCheckout(original, home || module.directory)).get(home) ?? [];
  const textAt = (path: string) => original.read(path)?.text ?? "";
  const type = name.slice(0, name.indexOf(".") + 1);
  const search = entry(searches(paths), type, () =>
    mentionsIn(paths.map((path) => [path, textAt(path)] as const).filter(([, text]) => text.includes(type))),
  );
  return [...search(name)].filter((path) => hasName(textAt(path), name));
}

/** Other files than the module's own may mean another thing of that name, unless they name the module too. */
function filesAbout(project: Project, module: Module, name: string): string[] {
  const { workspace } = project;
  const calls = project.callsTo(module);
  const signs = [posix.basename(module.directory), ...calls.map((call) => `module.${call.name}`)];
  const others = [NO_MODULE, ...new Set(calls.map(({ caller }) => caller.directory))]
    .flatMap((home) => filesNaming(workspace, module, home, name))
    .filter((path) => signs.some((sign) => hasName(workspace.read(path)?.text ?? "", sign)));
  return [...filesNaming(workspace, module, module.directory, name), ...others];
}

function stillMention(workspace: Workspace, found: readonly string[], what: string): string[] {
  const paths = [...new Set(found)].toSorted().map((path) => workspace.display(path));
  if (paths.length === 0) return [];
  return [`${listOf(paths)} still ${paths.length === 1 ? "mentions" : "mention"} ${what}.`];
}

/** For the name of a variable, or an address. */
export function noteMentions(fix: FixWithCodes<never>, module: Module, name: string): void {
  const { project } = fix;
  // terraform-docs leaves out the `data.`.
  fix.note(...stillMention(project.workspace, filesAbout(project, module, name.replace(/^data\./, "")), name));
}

/** What to tell of the files that name a provider, once `modules`, or the whole tree, do without it. */
export function providerMentions(
  { workspace }: Project,
  modules: readonly Module[],
  type: string,
  isGone = false,
): string[] {
  const names = [`hashicorp/${type}`, `terraform-provider-${type}`, `provider_${type}`, `provider.${type}`];
  const found = modules.flatMap((module) =>
    [module.directory, ...(isGone ? [NO_MODULE] : [])].flatMap((home) =>
      names.flatMap((name) => filesNaming(workspace, module, home, name)),
    ),
  );
  return stillMention(workspace, found, `the ${type} provider`);
}
