// Takes the count out of the calls and tests that set it, with the locals that nothing else uses.
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import { encloses, locate } from "../../../lib/core/source.ts";
import { listOf } from "../../../lib/core/wording.ts";
import type { Attribute, Block, Expression } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributesOf, blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { type Local, type Module, nameOf } from "../../../lib/terraform/module.ts";
import type { Project } from "../../../lib/terraform/project.ts";
import { referencesInTests } from "../../../lib/terraform/refactor/live-references.ts";
import { referencesTo, referentsIn } from "../../../lib/terraform/references.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import type { Pair } from "../find/candidates.ts";
import { hasOwnComment } from "./comments.ts";
import type { CountFix } from "./count-fix.ts";
import { mendProse, surroundingsOf } from "./prose.ts";

interface PlacedExpression {
  readonly file: Document;
  readonly node: Expression;
}

const attributesByName = memoize(({ body }: Block) => groupBy(attributesOf(body), ({ name }) => name));

export function removeArguments(fix: CountFix, { module, count, list }: Pair): void {
  const { project } = fix;
  const removed = { name: nameOf(count), list: nameOf(list) };
  const unusedVariables = new Set<string>();
  for (const [caller, calls] of groupBy(project.callsTo(module), (call) => call.caller)) {
    const dropped: PlacedExpression[] = [];
    for (const { file, block, isOverride } of calls.flatMap(({ definition }) => definition.parts)) {
      const counts = attributesByName(block).get(removed.name) ?? [];
      const lists = attributesByName(block).get(removed.list) ?? [];
      dropped.push(...counts.map(({ value }) => ({ file, node: value })));
      if (isOverride) removeAttributes(fix, file, block, counts, removed.name);
      else for (const item of counts) fix.remove(file, item, hasOwnComment(file, item, removed.name));
      const around = surroundingsOf(file, block);
      if (counts.length > 0 || (lists.length > 0 && isPrivate(project, file)))
        fix.editProse(mendProse(file, removed, [...counts, ...lists], (passage) => encloses(around, passage)));
    }
    const { locals, variables } = removeUnusedLocals(fix, caller, dropped);
    for (const { file, attribute } of locals)
      if (!caller.definitions.has(`var.${attribute.name}`))
        fix.editProse(mendProse(file, { name: attribute.name }, []));
    if (project.callsTo(caller).length === 0) for (const variable of variables) unusedVariables.add(variable);
  }
  if (unusedVariables.size > 0)
    fix.note(`Nothing uses ${listOf([...unusedVariables])} of the calling root module any more.`);
  removeFromTests(fix, module, removed.name);
}

function removeFromTests(fix: CountFix, module: Module, name: string): void {
  for (const [file, own] of groupBy(testsOf(fix.project, module).blocks, (placed) => placed.file)) {
    const runs = own.map(({ block }) => block).filter(({ type }) => type === "run");
    // The file's own variables also go to the runs of other modules.
    const isAllOurs = runs.length === blocksOf(file.body, "run").length;
    const bodies = [...runs.map(({ body }) => body), ...(isAllOurs ? [file.body] : [])];
    for (const block of bodies.flatMap((body) => blocksOf(body, "variables")))
      removeAttributes(fix, file, block, attributesByName(block).get(name) ?? [], name);
  }
}

function removeAttributes(
  fix: CountFix,
  file: Document,
  block: Block,
  items: readonly Attribute[],
  name: string,
): void {
  fix.removeFrom(file, block, items, (item) => item !== block && hasOwnComment(file, item, name));
}

function isPrivate(project: Project, file: Document): boolean {
  return project.modulesHolding(file).length === 1 && project.workspace.isTarget(file.path);
}

/** Removes the locals that only `dropped` needs, at any remove. Returns them, and the variables now unused. */
export function removeUnusedLocals(
  fix: CountFix,
  module: Module,
  dropped: readonly PlacedExpression[],
): { locals: Local[]; variables: string[] } {
  const locals: Local[] = [];
  const variables: string[] = [];
  const lostUses = new Map<string, number>();
  const pending = module.broken.length === 0 ? [...dropped] : [];
  for (const { file, node } of pending) {
    fix.removes(locate(file, node));
    for (const { address } of referentsIn(node)) {
      const uses = referencesTo(module, address);
      const definitions = address.startsWith("local.") ? module.locals.get(address.slice("local.".length)) : undefined;
      const last = uses.at(-1);
      // The fix that removes the last use then comes after this one, and sees whether the local can go.
      if (definitions && last) fix.reads(locate(last.file, last.span));
      lostUses.set(address, (lostUses.get(address) ?? 0) + 1);
      if (lostUses.get(address) !== uses.length) continue;
      if (address.startsWith("var.")) variables.push(address);
      if (!definitions?.every((local) => isPrivate(fix.project, local.file))) continue;
      if (referencesInTests(fix.project, module, address).length > 0) continue;
      locals.push(...definitions);
      pending.push(...definitions.map((local) => ({ file: local.file, node: local.attribute.value })));
    }
  }
  for (const [{ file, block }, inside] of groupBy(locals, ({ top }) => top)) {
    const attributes = inside.map(({ attribute }) => attribute);
    removeAttributes(fix, file, block, attributes, "");
  }
  return { locals, variables };
}
