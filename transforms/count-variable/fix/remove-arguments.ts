// Takes the count out of the calls and tests that set it.
import type { Attribute, Block } from "../../../lib/hcl/syntax/ast.ts";
import type { Document } from "../../../lib/hcl/syntax/document.ts";
import { attributesOf, blocksOf } from "../../../lib/hcl/syntax/query.ts";
import { groupBy, memoize } from "../../../lib/core/memo.ts";
import { type Edit, encloses } from "../../../lib/core/source.ts";
import { argumentOf, type Argument, type Module, nameOf } from "../../../lib/terraform/module.ts";
import type { ModuleCall, Project } from "../../../lib/terraform/project.ts";
import { referencesFrom, referencesInBlock, referencesTo, referentsIn } from "../../../lib/terraform/references.ts";
import { testsOf } from "../../../lib/terraform/tests.ts";
import { type Change, pin, type Removal } from "./count-fix.ts";
import { hasOwnComment } from "./comments.ts";
import type { Pair } from "../find/candidates.ts";
import { mendProse, surroundingsOf } from "./prose.ts";

const attributesByName = memoize(({ body }: Block) => groupBy(attributesOf(body), ({ name }) => name));

export interface CallerChange extends Change {
  /** The variables of root modules that nothing uses any more. */
  readonly orphans: readonly string[];
}

export function withoutArguments(project: Project, pair: Pair): CallerChange {
  const name = nameOf(pair.count);
  const calls = project.callsTo(pair.module);
  const removals: Removal[] = [];
  const orphans: string[] = [];
  const extras: Edit[] = [];
  const gone = { name, list: nameOf(pair.list) };
  for (const [caller, own] of groupBy(calls, (call) => call.caller)) {
    const dropped: Argument[] = [];
    for (const { file, block, isOverride } of own.flatMap(({ definition }) => definition.parts)) {
      const attributes = attributesByName(block).get(name) ?? [];
      dropped.push(...attributes.map((attribute) => ({ file, attribute })));
      removals.push(...removalsFrom(file, block, attributes, name, isOverride));
      const lists = attributesByName(block).get(gone.list) ?? [];
      const around = surroundingsOf(file, block);
      if (attributes.length > 0 || (lists.length > 0 && isPrivate(project, file)))
        extras.push(...mendProse(file, gone, [...attributes, ...lists], (passage) => encloses(around, passage)));
    }
    const unused = unusedAfter(project, caller, dropped);
    for (const removal of unused.removals) removals.push(removal);
    for (const extra of unused.extras) extras.push(extra);
    if (project.callsTo(caller).length === 0) orphans.push(...unused.variables);
  }
  return { edits: [], extras, removals: [...removals, ...testRemovals(project, pair)], orphans };
}

/** The attributes or, if they are all there is to it and it may go, their block. */
function removalsFrom(
  file: Document,
  block: Block,
  attributes: readonly Attribute[],
  name: string,
  mayGo: boolean,
): Removal[] {
  if (mayGo && attributes.length > 0 && attributes.length === block.body.items.length) return [{ file, item: block }];
  return attributes.map((item) => ({
    file,
    item,
    takesComment: hasOwnComment(file, item, name),
    parent: mayGo ? block : undefined,
  }));
}

const testReferences = memoize((file: Document) =>
  groupBy(
    blocksOf(file.body).flatMap((block) => referencesInBlock(file, block)),
    ({ address }) => address,
  ),
);

export function referencesInTests(project: Project, module: Module, address: string) {
  const { blocks } = testsOf(project, module);
  const own = new Set(blocks.map(({ block }) => block));
  return [...new Set(blocks.map(({ file }) => file))]
    .flatMap((file) => testReferences(file).get(address) ?? [])
    .filter(({ blocks: [top] }) => top && own.has(top));
}

function testRemovals(project: Project, { module, count }: Pair): Removal[] {
  const name = nameOf(count);
  return [...groupBy(testsOf(project, module).blocks, ({ file }) => file)].flatMap(([file, own]) => {
    const runs = own.map(({ block }) => block).filter(({ type }) => type === "run");
    // The file's own variables also go to the runs of other modules.
    const isAllOurs = runs.length === blocksOf(file.body, "run").length;
    const settings = [...runs.map(({ body }) => body), ...(isAllOurs ? [file.body] : [])].flatMap((body) =>
      blocksOf(body, "variables"),
    );
    return settings.flatMap((block) => removalsFrom(file, block, attributesByName(block).get(name) ?? [], name, true));
  });
}

function isPrivate(project: Project, file: Document): boolean {
  return project.modulesHolding(file).length === 1 && project.workspace.isTarget(file.path);
}

/** The locals that only the dropped arguments need, at any remove, and the variables of which the same holds. */
export function unusedAfter(
  project: Project,
  module: Module,
  dropped: readonly Argument[],
): { removals: Removal[]; extras: Edit[]; variables: string[] } {
  const gone = new Set(dropped);
  const lost = new Map<string, number>();
  const locals = new Set<Attribute>();
  const variables: string[] = [];
  for (const { attribute } of module.broken.length === 0 ? gone : []) {
    for (const { address } of referentsIn(attribute.value)) {
      lost.set(address, (lost.get(address) ?? 0) + 1);
      if (lost.get(address) !== referencesTo(module, address).length) continue;
      if (address.startsWith("var.")) variables.push(address);
      const definitions = address.startsWith("local.") ? module.locals.get(address.slice("local.".length)) : undefined;
      if (
        !definitions?.every(({ file }) => isPrivate(project, file)) ||
        referencesInTests(project, module, address).length > 0
      )
        continue;
      for (const definition of definitions) {
        gone.add(definition);
        locals.add(definition.attribute);
      }
    }
  }
  const blocks = locals.size === 0 ? [] : module.blocksOfType("locals");
  const removals = blocks.flatMap(({ file, block }) =>
    removalsFrom(
      file,
      block,
      attributesOf(block.body).filter((attribute) => locals.has(attribute)),
      "",
      true,
    ),
  );
  const reminders = [...gone]
    .filter(({ attribute }) => locals.has(attribute))
    .flatMap(({ file, attribute: { name } }) =>
      module.definitions.has(`var.${name}`) ? [] : mendProse(file, { name }, []),
    );
  // Fixes that each take one use of a local take turns, so that the last one removes it.
  const pins = [...lost.keys()].flatMap((address) => {
    const last = address.startsWith("local.") ? referencesTo(module, address).at(-1) : undefined;
    return last?.blocks[0]?.type === "module" && isPrivate(project, last.file) ? pin(last.file, last.span) : [];
  });
  return { removals, extras: [...reminders, ...pins], variables };
}

/** The caller's variables that some arguments of a call depend on. */
export function variablesBehind({ caller, definition }: ModuleCall, names: readonly string[]): string[] {
  const written = names.flatMap((name) => argumentOf(definition, name) ?? []);
  const reached = new Set(
    written.flatMap(({ attribute }) => referentsIn(attribute.value)).map(({ address }) => address),
  );
  for (const owner of reached) for (const { address } of referencesFrom(caller, owner)) reached.add(address);
  return [...reached].filter((address) => address.startsWith("var.")).map((address) => address.slice("var.".length));
}
