// Files that keep a sound rewrite from being made.
import { isOverrideFile } from "../../../lib/terraform/file-kinds.ts";
import {
  argumentOf,
  type BrokenFile,
  brokenFilesWith,
  type Definition,
  type Module,
  nameOf,
} from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { ownerOf } from "../../../lib/terraform/references.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import { listOf } from "../../../lib/core/wording.ts";
import type { Pair } from "../find/candidates.ts";
import { isOwnValidation } from "./instance-values.ts";
import type { Refusal } from "../reasons.ts";
import type { Use } from "../find/uses.ts";

/** The files that do not parse and may use the variable, set it, or change a value that the proof read. */
export function brokenFilesAround(project: Project, { module, count }: Pick<Pair, "module" | "count">): BrokenFile[] {
  const name = nameOf(count);
  const overrides = project
    .callsTo(module)
    .flatMap(({ caller, name: call }) =>
      brokenFilesWith(caller, call).filter(({ finding }) => isOverrideFile(finding.at.file)),
    );
  const inCallers = project.callsTo(module).flatMap(({ caller }) => brokenFilesWith(caller, name));
  const inTests = testsOf(project, module).broken.filter(({ text }) => text?.includes(name) ?? true);
  return [
    ...new Set([
      ...brokenFilesWith(module, name),
      ...project.brokenCallersOf(module),
      ...inCallers,
      ...overrides,
      ...inTests,
    ]),
  ];
}

/** Why the files that hold the variable and its uses cannot be edited. */
export function whyUneditable(project: Project, { module, count }: Pair, uses: readonly Use[]): Refusal | undefined {
  const files = new Set([...count.parts, ...uses.map(({ reference }) => reference)].map(({ file }) => file));
  const shared = [...files].find((file) => project.modulesHolding(file).length > 1);
  if (shared) return uneditable(`${project.workspace.display(shared.path)} also belongs to another module`, count);
  const remote = uses
    .map(({ reference }) => ownerOf(reference))
    .filter((owner) => owner.startsWith("module.") && project.callAt(module, owner)?.directory === undefined);
  return remote.length > 0
    ? uneditable(`it is passed to ${listOf([...new Set(remote)])}, whose source is not in the tree`, count)
    : undefined;
}

/** Why the variable cannot be taken out of its module and its callers. */
export function whyUnremovable(project: Project, pair: Pair, uses: readonly Use[]): Refusal | undefined {
  const { module, count, list } = pair;
  const calls = project.callsTo(module);
  for (const { definition } of calls) {
    const { file } = argumentOf(definition, nameOf(count)) ?? {};
    const callsOther = (holder: Module) => project.callAt(holder, definition.address)?.directory !== module.directory;
    if (file && project.modulesHolding(file).some(callsOther)) {
      return uneditable(
        `${project.workspace.display(file.path)} is shared, and calls another module from elsewhere`,
        count,
      );
    }
  }
  const isAwkward = ({ parts }: Definition) =>
    parts.some(({ file }) => file.syntax === "json" || project.modulesHolding(file).length > 1);
  const mustMove = uses.some((use) => isOwnValidation(pair, use));
  return mustMove && [count, list].some(isAwkward)
    ? uneditable(`its validation cannot be moved to ${nameOf(list)}`, count)
    : undefined;
}

function uneditable(cause: string, count: Definition): Refusal {
  return { code: "count-uneditable", message: `${nameOf(count)} cannot be replaced: ${cause}.` };
}
