// Files that keep a sound rewrite from being made.
import { unreadCallersOf } from "../../../lib/terraform/callers/outside.ts";
import { isOverrideFile } from "../../../lib/terraform/file-kinds.ts";
import {
  argumentOf,
  brokenFilesWith,
  type Definition,
  type Module,
  nameOf,
  type PlacedBlock,
} from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { ownerOf, referencesTo } from "../../../lib/terraform/references.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import type { TerraformFix } from "../../../lib/terraform/refactor/terraform-fix.ts";
import { viewsOf } from "../../../lib/terraform/views.ts";
import type { Block } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { entry } from "../../../lib/core/memo.ts";
import type { Explanation, Finding } from "../../../lib/core/transform.ts";
import { listOf } from "../../../lib/core/wording.ts";
import type { Candidate, Pair } from "../find/candidates.ts";
import type { Code } from "../reasons.ts";
import { isOwnValidation, type Use } from "../find/uses.ts";

/** Refuses if a file that does not parse may use the variable, set it, or change a value that the proof reads. */
export function checkReadable(
  fix: TerraformFix<Code>,
  { module, count }: Candidate,
  broken: Set<Finding<never>>,
): boolean {
  const { project } = fix;
  const name = nameOf(count);
  const overrides = project
    .withCallers(module)
    .flatMap((caller) => [caller, ...project.calleesIn(caller)])
    .flatMap(({ broken: unread }) => unread.filter(({ finding }) => isOverrideFile(finding.at.file)));
  const inCallers = project.callsTo(module).flatMap(({ caller }) => brokenFilesWith(caller, name));
  const inCallees = referencesTo(module, count.address).flatMap((use) => {
    const callee = project.calleeOf(project.callAt(module, ownerOf(use)));
    return callee ? brokenFilesWith(callee, use.attribute.name) : [];
  });
  const inTests = testsOf(project, module).broken.filter(({ text }) => text?.includes(name) ?? true);
  const files = [
    ...brokenFilesWith(module, name),
    ...unreadCallersOf(project, module),
    ...inCallers,
    ...inCallees,
    ...overrides,
    ...inTests,
  ];
  if (!files[0]) return true;
  for (const { finding } of files) broken.add(finding);
  const { code, at, message } = files[0].finding;
  const path = project.workspace.display(at.file);
  fix.refuse(code, `${name} may be used or set in ${path}, which cannot be read.`, { related: [{ at, message }] });
  return false;
}

/** Why the files that hold the variable and its uses cannot be edited. */
export function whyUneditable(
  project: Project,
  { module, count }: Pair,
  uses: readonly Use[],
): Explanation<Code> | undefined {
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
export function whyUnremovable(project: Project, pair: Pair, uses: readonly Use[]): Explanation<Code> | undefined {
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
  const isJsonOrShared = ({ parts }: Definition) =>
    parts.some(({ file }) => file.syntax === "json" || project.modulesHolding(file).length > 1);
  const hasTwoBases = ({ sources }: { sources: readonly PlacedBlock[] }) =>
    sources.filter(({ isOverride }) => !isOverride).length > 1;
  const mustMove = uses.some((use) => isOwnValidation(pair, use));
  return mustMove && ([count, list].some(isJsonOrShared) || [...validationMoves(pair).values()].some(hasTwoBases))
    ? uneditable(`its validation cannot be moved to ${nameOf(list)}`, count)
    : undefined;
}

/** For each block that declares the list in some view, the blocks that declare the count in those views. */
export function validationMoves({ module, count, list }: Pair): Map<Block, { file: Document; sources: PlacedBlock[] }> {
  const moves = new Map<Block, { file: Document; sources: PlacedBlock[] }>();
  for (const { definitions } of viewsOf(module)) {
    const target = definitions.get(list.address)?.parts[0];
    if (!target) continue;
    const { sources } = entry(moves, target.block, () => ({ file: target.file, sources: [] }));
    for (const part of definitions.get(count.address)?.parts ?? [])
      if (!sources.some(({ block }) => block === part.block)) sources.push(part);
  }
  return moves;
}

function uneditable(cause: string, count: Definition): Explanation<Code> {
  return { code: "count-uneditable", message: `${nameOf(count)} cannot be replaced: ${cause}.` };
}
