// Adds a provider to a module's `required_providers`, or raises the floor of the entry that is there.
import { posix } from "node:path";
import { entry, mapPer } from "../../core/memo.ts";
import { type Edit, indentAt, insert, lineEndAt, lineStart, locate, replace, textOf } from "../../core/source.ts";
import { appendJsonProperty, appendToBlock, quote, startsLine } from "../../hcl/edit/layout.ts";
import { blocksOf, stringValue } from "../../hcl/syntax/query.ts";
import { stacksRunning } from "../callers/stacks.ts";
import { generateBlocksFor } from "../callers/unit-files.ts";
import { floorOf, isBelow, reaches } from "../constraints.ts";
import { brokenFilesWith, isGenerated, type Module } from "../module.ts";
import type { Project } from "../project.ts";
import { constraintsOn, lockedVersions, type Requirement, requirementsOf } from "../providers.ts";
import { BASELINE, declaredOldestVersion } from "../versions.ts";
import { viewsOf } from "../views.ts";
import { addSetting } from "./settings.ts";
import type { FixWithCodes } from "./terraform-fix.ts";

export interface NeededProvider<Code extends string> {
  /** Such as `hashicorp/cloudinit`. */
  readonly source: string;
  readonly oldest: string;
  /** For the refusal where the tree rules that provider out. */
  readonly code: Code;
}

/** Asks for `BASELINE` too, since both settings may have to go into one new `terraform` block. */
export function requireProvider<Code extends string>(
  fix: FixWithCodes<NoInfer<Code>>,
  module: Module,
  provider: NeededProvider<Code>,
): void {
  const { project } = fix;
  const { source, oldest, code } = provider;
  const name = posix.basename(source);
  fix.requireVersion(module, BASELINE, "The rewrite");
  if (fix.refusal) return;
  const existing = requirementsOf(module).filter(({ attribute }) => attribute.name === name);
  const other = existing.find((requirement) => !requirement.source.endsWith(source));
  if (other) {
    const related = [{ at: locate(other.file, other.attribute), message: "It is required here." }];
    return fix.refuse(code, `In this module the name ${name} stands for ${other.source}.`, { related });
  }
  const { pin, isLockedOld, component } = entry(surveys(project), `${source} ${oldest} ${module.directory}`, () =>
    survey(project, module, name, oldest),
  );
  if (pin) {
    const related = [{ at: locate(pin.file, pin.node), message: "The constraint is here." }];
    return fix.refuse(code, `The rewrite needs ${source} ${oldest}, which ${quote(pin.text)} rules out.`, { related });
  }
  if (component) {
    const { address, at } = component;
    const message = `${address} in ${project.workspace.display(at.file)} would have to hand the module the ${name} provider.`;
    const help = `Require and configure ${source} in the Stack, add it to the component's providers, and run again.`;
    return fix.refuse(code, message, { help, related: [{ at, message: "The component is here." }] });
  }
  const unread = brokenFilesWith(module, "required_providers")[0]?.finding;
  if (unread && viewsOf(module).some((view) => requirementsOf(view).length === 0 && view.broken.length > 0)) {
    const message = `${project.workspace.display(unread.at.file)} cannot be read and may hold the module's required_providers.`;
    return fix.refuse(unread.code, message, { related: [{ at: unread.at, message: unread.message }] });
  }
  const generate =
    requirementsOf(module).every(({ file }) => isGenerated(file)) && generatedRequirements(project, module);
  if (generate) {
    const message = `${project.workspace.display(generate.file.path)} generates the module's required_providers, and there can be only one.`;
    const related = [{ at: locate(generate.file, generate.block), message: "It is generated here." }];
    if (!textOf(generate.file, generate.block).includes(source))
      return fix.refuse(code, message, { help: `Add ${source} ${oldest} or newer there, and run again.`, related });
  }
  const edits = generate
    ? []
    : [
        ...existing.flatMap((requirement) => (isGenerated(requirement.file) ? [] : raiseFloor(requirement, oldest))),
        ...addRequirement(project, module, source, `>= ${oldest}`),
      ];
  fix.editSettings(module, edits);
  fix.nextStep(`Run \`terraform init${isLockedOld ? " -upgrade" : ""}\` to install ${source} ${oldest} or newer.`);
}

/** A survey goes through every module of a configuration, so it is not made again for each block. */
const surveys = mapPer<Project, string, ReturnType<typeof survey>>();

function survey(project: Project, module: Module, type: string, oldest: string) {
  const roots = project.rootsOf(module);
  const pin = [...new Set([module, ...roots].flatMap((root) => project.withCallees(root)))]
    .flatMap((related) => constraintsOn(related, type))
    .find(({ text }) => !reaches(text, oldest));
  const isLockedOld = roots
    .flatMap(({ directory }) => lockedVersions(project.workspace, directory, type))
    .some(({ text }) => isBelow(text, oldest));
  const component = project
    .withCallers(module)
    .flatMap(({ directory }) => stacksRunning(project.workspace, directory).components)
    .find(({ providers }) => !providers.has(type));
  return { pin, isLockedOld, component };
}

function generatedRequirements({ workspace }: Project, module: Module) {
  return generateBlocksFor(workspace, module.directory).find(({ file, block }) =>
    /^(?![^]*override\.tf)[^]*required_providers/.test(textOf(file, block)),
  );
}

function raiseFloor({ file, attribute: { value }, version }: Requirement, oldest: string): Edit[] {
  const constraint = `>= ${oldest}`;
  const text = stringValue(version);
  if (version && text !== undefined) {
    if (!isBelow(floorOf(text) ?? "0", oldest)) return [];
    return [replace(file, version, quote(/^\s*>=?[^,]*$/.test(text) ? constraint : `${text}, ${constraint}`))];
  }
  const last = value.kind === "object" ? value.items.at(-1) : undefined;
  if (!last) return [];
  if (file.syntax === "json") return [appendJsonProperty(file, value, "version", quote(constraint))];
  const item = `version = ${quote(constraint)}`;
  const close = value.end - 1;
  if (!startsLine(file.text, close)) return [insert(file, last.end, `, ${item}`)];
  const line = indentAt(file.text, last.start) + item + lineEndAt(file.text, last.start);
  return [insert(file, lineStart(file.text, close), line)];
}

/** To each view of the module that lacks it. */
function addRequirement(project: Project, module: Module, source: string, constraint: string): Edit[] {
  const type = posix.basename(source);
  // `source` came with 0.13. Before it, the name alone means HashiCorp's provider.
  const hasSources =
    !isBelow(declaredOldestVersion(project, module), "0.13") ||
    requirementsOf(module).some(({ attribute }) => attribute.value.kind === "object");
  const lines = hasSources
    ? [`${type} = {`, `  source  = ${quote(source)}`, `  version = ${quote(constraint)}`, "}"]
    : [`${type} = ${quote(constraint)}`];
  const json = hasSources ? `{ "source": "${source}", "version": "${constraint}" }` : `"${constraint}"`;
  const name = "required_providers";
  const lacking = viewsOf(module).filter(
    (view) => !requirementsOf(view).some(({ attribute }) => attribute.name === type),
  );
  const listIn = (view: Module) =>
    view
      .blocksOfType("terraform")
      .flatMap(({ file, block, isOverride }) =>
        isOverride ? [] : blocksOf(block.body, name).map((list) => ({ file, list })),
      )
      .slice(0, 1);
  const lists = new Map(lacking.flatMap(listIn).map(({ file, list }) => [list, file]));
  const setting = {
    name,
    lines: [`${name} {`, ...lines.map((line) => `  ${line}`), "}"],
    json: `{ "${type}": ${json} }`,
  };
  return [
    ...[...lists].flatMap(([list, file]) =>
      file.syntax === "json" ? appendJsonProperty(file, list.body, type, json) : appendToBlock(file, list, lines),
    ),
    ...addSetting(
      project,
      module,
      setting,
      lacking.filter((view) => listIn(view).length === 0),
    ),
  ];
}
