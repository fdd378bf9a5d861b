// The documents and scripts that still name an address, a variable or a provider which a fix removes. They only get a
// note, since there is no telling what else in them has to change.
import { posix } from "node:path";
import { groupBy, memoize, memoizePair } from "../../../core/memo.ts";
import { mentionsIn } from "../../../core/mentions.ts";
import type { Workspace } from "../../../core/transform.ts";
import { listOf } from "../../../core/wording.ts";
import { ancestorsOf, moduleDirectories } from "../../directories.ts";
import type { Module } from "../../module.ts";
import type { Project } from "../../project.ts";
import type { FixWithCodes } from "../terraform-fix.ts";

const DOCUMENT_OR_SCRIPT =
  /\.(?:md|markdown|rst|adoc|sh|bash|zsh|ps1|bat|cmd|py|rb|mk|ya?ml)$|_test\.go$|\.tf\.(?!json$)\w+$|(?:^|\/)(?:README[^/]*|(?:GNUmake|Make|Docker|Jenkins|Rake|[jJ]ust)file|(?:bin|scripts)\/[\w-]+)$/;

/** These are meant to name what is gone. */
const HISTORY = /(?:^|\/)(?:change|history|release|upgrad|migrat)[^/]*\.(?:md|markdown|rst|adoc)$/i;

/** Stands for the home of a file that no module is above. */
const NO_MODULE = "";

/** By the nearest module above them. */
const pathsByHome = memoize((original: Workspace) =>
  groupBy(
    original.files.filter(
      (path) => DOCUMENT_OR_SCRIPT.test(path) && !HISTORY.test(path) && !original.isIgnoredOrVendored(path),
    ),
    (path) => ancestorsOf(posix.dirname(path)).find((above) => moduleDirectories(original).has(above)) ?? NO_MODULE,
  ),
);

const searchIn = memoizePair((original: Workspace, paths: readonly string[]) =>
  mentionsIn(paths.map((path) => [path, original.read(path)?.text ?? ""])),
);

/** Only as a word of its own. */
function hasName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1))
    if (!/[\w-]/.test((text[at - 1] ?? "") + (text[at + name.length] ?? ""))) return true;
  return false;
}

function filesNaming({ original }: Workspace, home: string, name: string): string[] {
  const paths = pathsByHome(original).get(home);
  return paths
    ? [...searchIn(original, paths)(name)].filter((path) => hasName(original.read(path)?.text ?? "", name))
    : [];
}

/** Other files than the module's own may mean another thing of that name, unless they name the module too. */
function filesAbout(project: Project, module: Module, name: string): string[] {
  const { workspace } = project;
  const calls = project.callsTo(module);
  const signs = [posix.basename(module.directory), ...calls.map((call) => `module.${call.name}`)];
  const others = [NO_MODULE, ...new Set(calls.map(({ caller }) => caller.directory))]
    .flatMap((home) => filesNaming(workspace, home, name))
    .filter((path) => signs.some((sign) => hasName(workspace.read(path)?.text ?? "", sign)));
  return [...filesNaming(workspace, module.directory, name), ...others];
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
  const homes = [...(isGone ? [NO_MODULE] : []), ...modules.map(({ directory }) => directory)];
  const found = homes.flatMap((home) => names.flatMap((name) => filesNaming(workspace, home, name)));
  return stillMention(workspace, found, `the ${type} provider`);
}
