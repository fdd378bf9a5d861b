// Once nothing needs a provider, everything that names it goes: declarations, `providers` items, tests and lock entries.
import { posix } from "node:path";
import { groupBy } from "../../core/memo.ts";
import { encloses, locate, nextLineStart, textOf } from "../../core/source.ts";
import type { Finding } from "../../core/transform.ts";
import { listOf } from "../../core/wording.ts";
import { withHeadings } from "../../hcl/edit/headings.ts";
import { quote } from "../../hcl/edit/layout.ts";
import { type Removable, removeItems } from "../../hcl/edit/removal.ts";
import type { Block } from "../../hcl/syntax/ast.ts";
import { commentsIn, type Document } from "../../hcl/syntax/document.ts";
import { attributeOf, blocksOf } from "../../hcl/syntax/query.ts";
import { isFetchedPath } from "../callers/fetched.ts";
import { unreadCallersOf } from "../callers/outside.ts";
import { rootsRunning } from "../callers/roots.ts";
import { unitAt } from "../callers/terragrunt.ts";
import { reaches } from "../constraints.ts";
import { ancestorsOf, possibleSources } from "../directories.ts";
import { isTestFile } from "../file-kinds.ts";
import { argumentOf, loadFile, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { describeUses, type Provider, type ProvidersItem, providersItems, type ProviderUse } from "../provider-uses.ts";
import {
  constraintsOn,
  localNamesOf,
  lockEntriesOf,
  providerBlocksOf,
  type Requirement,
  requirementsOf,
} from "../providers.ts";
import { subjectsOf, testFiles } from "../tests.ts";
import { BASELINE, requireVersion } from "../versions.ts";
import { providerMentions } from "./mentions/documents.ts";
import { removedOf } from "./removed.ts";
import { TerraformFix } from "./terraform-fix.ts";

type RetirementCode = "provider-removed" | "provider-needed";
type RetirementFix = TerraformFix<RetirementCode>;

interface PlacedItem {
  readonly file: Document;
  readonly item: Removable;
}

/** One finding for each module that declares the provider or is passed it. */
export function retireDeclarations(project: Project, provider: Provider): Finding<RetirementCode>[] {
  const naming = provider.modulesIn(project);
  // A callee that says nothing of the provider may still be passed it.
  const callees = naming
    .flatMap((module) => project.callsIn(module))
    .flatMap((call) =>
      argumentOf(call.definition, "providers") && call.directory !== undefined ? project.module(call.directory) : [],
    );
  const findings = [...new Set([...naming, ...callees])].flatMap((module) => {
    const [at] = [
      ...provider.declarationsIn(module).map((declaration) => declaration.at),
      ...passedTo(project, provider, module).map(({ file, item }) => locate(file, item)),
      ...provider.handedTo(project, module).map((component) => component.at),
    ];
    if (!at) return [];
    const fix = new TerraformFix<RetirementCode>(project, at);
    removeDeclarations(fix, provider, module);
    return fix.finding("provider-removed", unneeded(provider, "its declarations go"));
  });
  // Modules that share a file find the same declaration.
  return [...new Map(findings.map((finding) => [`${finding.at.file}:${finding.at.start}`, finding])).values()];
}

function removeDeclarations(fix: RetirementFix, provider: Provider, module: Module): void {
  const { project } = fix;
  const { type } = provider;
  const holders = provider.declarationsIn(module).flatMap(({ at }) => project.modulesHolding({ path: at.file }));
  const sharers = [...new Set([module, ...holders])];
  refuseIfNeeded(
    fix,
    provider,
    sharers.flatMap((sharer) => provider.needsBelow(project, sharer)),
  );
  // A module that it is passed to drops it first, in a fix of its own.
  const passedOn = sharers
    .flatMap((sharer) => project.callsIn(sharer))
    .flatMap((call) =>
      provider
        .passedBy(call)
        .map(({ file, item }) => ({ at: locate(file, item), what: `the providers of module.${call.name}` })),
    );
  refuseIfNeeded(fix, provider, passedOn);
  for (const sharer of sharers) {
    refuseIfNeeded(fix, provider, unseenHandovers(project, provider, sharer));
    refuseIfPinMatters(fix, provider, sharer);
    refuseIfStateNamesBlock(fix, provider, sharer);
  }
  if (fix.refusal) return;
  // The removal uses nothing new, so it raises no floor.
  const version = requireVersion(project, module, BASELINE, "Removing the provider");
  if (!version.ok) return fix.refuseWith(version.refusal);

  const requirements = requirementsOf(module).filter((requirement) => requirement.type === type);
  if (requirements.some(({ file, attribute }) => textOf(file, attribute).includes("configuration_aliases")))
    fix.note(`Callers outside the tree have to take the ${type} provider out of their \`providers\` for this module.`);
  fix.note(...providerMentions(project, [module], type));
  remove(fix, provider, [
    ...requirementItems(provider, requirements),
    ...providerBlocksOf(module, type).map(({ file, block }) => ({ file, item: block })),
    ...sharers.flatMap((sharer) => withEmptiedArguments(passedTo(project, provider, sharer))),
  ]);
}

/** To forget or destroy an object, Terraform needs the configuration that made it. Only a root's default one is always there. */
function refuseIfStateNamesBlock(fix: RetirementFix, provider: Provider, module: Module): void {
  const { project } = fix;
  const blocks = providerBlocksOf(module, provider.type);
  if (blocks.length === 0) return;
  const isOnlyRoot = project.possibleCallsTo(module).length === 0 && rootsRunning(project, module).length > 0;
  if (isOnlyRoot && !blocks.some(({ block }) => attributeOf(block.body, "alias"))) return;
  const removed = project.withCallees(module).flatMap((callee) => removedOf(provider, callee));
  if (removed.length === 0) return;
  const message = `Terraform may need this ${provider.type} provider's configuration in order to remove ${listOf([...new Set(removed)])}.`;
  const help = "Once every state has applied the `removed` blocks, delete them and run again.";
  fix.refuse("provider-needed", message, { help });
}

/** A caller that cannot be edited with the module may pass it the provider, and fails once it is not declared. */
function unseenHandovers(project: Project, provider: Provider, module: Module): ProviderUse[] {
  const calls = project.unresolvedCallsTo(module).flatMap((call) =>
    provider.passedBy(call).map(({ file, item }) => ({
      at: locate(file, item),
      what: `module.${call.name}, which may be a call of this module,`,
    })),
  );
  const files = unreadCallersOf(project, module)
    .filter(({ text }) => text?.includes("providers") ?? true)
    .map(({ finding }) => ({ at: finding.at, what: "a caller that cannot be read" }));
  return [...calls, ...files];
}

/** The calls below a module whose code is not known. */
function unknownCalls(project: Project, top: Module): string[] {
  return project.withCallees(top).flatMap((caller) => [
    ...project
      .callsIn(caller)
      .filter(({ directory, fetched }) => directory === undefined && fetched.length === 0)
      .map(({ name }) => `module.${name}`),
    ...caller.broken
      .filter(({ text = "" }) => possibleSources({ text }).length > 0)
      .map(({ finding }) => `what ${project.workspace.display(finding.at.file)} calls`),
  ]);
}

/** With no constraint, an unknown module that uses the provider gets its last release. So only one that rules that out counts. */
function refuseIfPinMatters(fix: RetirementFix, provider: Provider, module: Module): void {
  const { type, lastRelease } = provider;
  const pin = constraintsOn(module, type).find(({ text }) => !lastRelease || !reaches(text, lastRelease));
  if (pin) refuseForUnknown(fix, provider, module, `its constraint ${quote(pin.text)}`);
}

function refuseForUnknown(fix: RetirementFix, { type }: Provider, top: Module, kept: string): void {
  const { project } = fix;
  const unit = unitAt(project.workspace, top.directory);
  const run = unit?.hasUnseenModule ? [`the module that ${project.workspace.display(unit.path)} runs`] : [];
  const unknown = new Set([...run, ...unknownCalls(project, top)]);
  if (unknown.size === 0) return;
  const message = `The code of ${listOf([...unknown])} could not be read and may use the ${type} provider, so ${kept} stays.`;
  const help =
    run.length > 0
      ? "Remove it by hand once that module does without the provider."
      : "Run `terraform get` in the root module, which fetches its modules, and run again.";
  fix.refuse("provider-needed", message, { help });
}

function passedTo(project: Project, provider: Provider, module: Module): ProvidersItem[] {
  return project.callsTo(module).flatMap((call) => provider.passedBy(call));
}

/** A block that would be left empty goes with its last entry, unless it holds a comment about something else. */
function requirementItems(provider: Provider, requirements: readonly Requirement[]): PlacedItem[] {
  return requirements.map(({ file, attribute, parent, settings }) => {
    const ours = { start: attribute.start, end: nextLineStart(file.text, attribute.end) };
    const mayGo = (block: Block) =>
      commentsIn(file, block).every((comment) => encloses(ours, comment) || isAbout(provider, textOf(file, comment)));
    const isEmptied = parent.body.items.every((item) => requirements.some((other) => other.attribute === item));
    if (!isEmptied || !mayGo(parent)) return { file, item: attribute };
    return { file, item: settings.body.items.length === 1 && mayGo(settings) ? settings : parent };
  });
}

/** A `providers` argument goes with its last item. */
function withEmptiedArguments(items: readonly ProvidersItem[]): PlacedItem[] {
  return items.map(({ file, attribute, item }) => {
    const { value } = attribute;
    const isEmptied = value.kind === "object" && value.items.every((one) => items.some((other) => other.item === one));
    return { file, item: isEmptied ? attribute : item };
  });
}

/** A test that configures the provider fails once the module no longer asks for it. */
export function retireInTests(project: Project, provider: Provider): Finding<RetirementCode>[] {
  const { workspace } = project;
  const users = new Set(provider.modulesIn(project));
  for (const user of users) for (const { caller } of project.callsTo(user)) users.add(caller);
  return testFiles(workspace.files).flatMap((path) => {
    const file = workspace.read(path)?.text.includes("provider") ? loadFile(workspace, path) : undefined;
    if (!file || "finding" in file) return [];
    const above = ancestorsOf(posix.dirname(file.path));
    const subjects = subjectsOf(project, file).filter(
      (module) => users.has(module) || above.includes(module.directory),
    );
    const names = new Set(subjects.flatMap((module) => [...localNamesOf(module, provider.type)]));
    const items = blocksOf(file.body).flatMap((block): PlacedItem[] => {
      if (block.type === "run") return withEmptiedArguments(providersItems(file, block, names));
      return block.type === "provider" && names.has(block.labels[0]?.value ?? "") ? [{ file, item: block }] : [];
    });
    const isNeeded = (module: Module) => provider.needsBelow(project, module).some(({ at }) => !isTestFile(at.file));
    if (!items[0] || subjects.some(isNeeded)) return [];
    const fix = new TerraformFix<RetirementCode>(project, locate(file, items[0].item));
    remove(fix, provider, items);
    return fix.finding("provider-removed", unneeded(provider, "the test no longer configures it"));
  });
}

export function retireLockEntries(project: Project, provider: Provider): Finding<RetirementCode>[] {
  return provider.modulesIn(project).flatMap((module) =>
    lockEntriesOf(project.workspace, module.directory, provider.type).map(({ file, block }) => {
      const fix = new TerraformFix<RetirementCode>(project, locate(file, block));
      checkLockEntry(fix, provider, module);
      fix.edit(removeItems(file, [block])).removes(fix.at);
      fix.nextStep(
        `\`terraform init -lockfile=readonly\` fails until the ${provider.type} provider is out of the state: clean the state before CI runs.`,
      );
      return fix.finding("provider-removed", unneeded(provider, "its lock file entry goes"));
    }),
  );
}

function checkLockEntry(fix: RetirementFix, provider: Provider, root: Module): void {
  const { project } = fix;
  const declarations = project
    .withCallees(root)
    .flatMap((module) => (isFetchedPath(module.directory) ? [] : provider.declarationsIn(module)));
  refuseIfNeeded(fix, provider, [...provider.needsBelow(project, root), ...declarations]);
  // Without an entry that a module needs, `plan` and `init -lockfile=readonly` fail.
  refuseForUnknown(fix, provider, root, "its lock file entry");
}

function refuseIfNeeded(fix: RetirementFix, { type }: Provider, uses: readonly ProviderUse[]): void {
  if (uses.length === 0) return;
  const related = uses.slice(0, 10).map(({ at, what }) => ({ at, message: `Needed by ${what}.` }));
  const message = `The ${type} provider is still needed by ${describeUses(fix.project.workspace, uses)}.`;
  fix.refuse("provider-needed", message, { related });
}

function unneeded({ type }: Provider, consequence: string): string {
  return `Nothing needs the ${type} provider any more, so ${consequence}.`;
}

function isAbout({ type }: Provider, comment: string): boolean {
  return comment.toLowerCase().includes(type);
}

function remove(fix: RetirementFix, provider: Provider, placed: readonly PlacedItem[]): void {
  for (const [file, group] of groupBy(placed, (one) => one.file)) {
    const items = [...new Set(group.map(({ item }) => item))];
    fix.edit(removeItems(file, withHeadings(file, items), (comment) => isAbout(provider, comment)));
    for (const item of items) fix.removes(locate(file, item));
  }
}
