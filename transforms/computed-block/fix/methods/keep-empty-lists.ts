// Keeps an empty result an empty list, with the smallest edit that is right.
import { nameOf, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { emptyAtSource } from "./empty-at-source.ts";
import { mayBeUnknown, nullListsIn, type NullList, type Loaded } from "./null-lists.ts";
import { addGuards, canGuard, savedModel, type Guard, type SavedModel } from "./empty-before-save.ts";
import { emptyAtStart, emptyOnReturn } from "./empty-in-response.ts";
import type { Trace } from "../../trace/trace.ts";
import type { Origin } from "../../trace/values.ts";

export function keepEmptyLists(fix: BlockFix, site: Block, trace: Trace, loaded: Loaded): void {
  const { mode } = site.schema;
  const isBlank = ({ kind }: Origin) => kind === "blank";
  const all = nullListsIn(fix.module, trace.saved, site, loaded);
  // A resource that has saved nothing has failed. The others give their configuration then.
  const atStart =
    mode !== "resource" && all.some(({ origins }) => origins.some(isBlank))
      ? emptyAtStart(fix, site, trace)
      : undefined;
  const ignoresBlank = atStart !== undefined || (mode === "resource" && trace.saves.size > 0);
  const lists = all
    .map((list) => ({ ...list, origins: list.origins.filter((origin) => !ignoresBlank || !isBlank(origin)) }))
    .filter(({ origins }) => origins.length > 0);

  const atSource = new Map(lists.map((list) => [list, editsAtSource(fix, site, list, loaded)]));
  const open = lists.filter((list) => !atSource.get(list));
  const { guards, unguarded } = guardsBeforeSave(fix, site, trace, open, loaded);
  if (unguarded.length > 0 && emptyOnReturn(fix, site, trace, all, loaded)) return;

  for (const edit of [atStart, ...[...atSource.values()].flat()]) edit?.();
  for (const [model, ofModel] of guards) addGuards(fix, model, ofModel);
  for (const list of unguarded) {
    const name = nameOf(list.block);
    const isUnknown = list.block === site && loaded === "unknown" && list.origins.some(mayBeUnknown);
    const advice = isUnknown
      ? `Check that ${trace.name} sets "${name}" on every path: where it does not, the plan leaves it unknown.`
      : `Check that ${trace.name} never leaves "${name}" nil or null.`;
    fix.doubt(advice, isUnknown ? trace.method.field("name") : list.origins[0]?.node);
  }
}

/** Undefined unless every origin of the null can be changed. */
function editsAtSource(fix: BlockFix, site: Block, list: NullList, loaded: Loaded): (() => void)[] | undefined {
  const edits = list.origins.map((origin) => {
    const isRenamed = fix.lists.has(list.block.term.node) && origin.node.type === "call_expression";
    return isRenamed || (origin.kind === "plan" && loaded !== "nil") ? undefined : emptyAtSource(fix, site, origin);
  });
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

/** The guards for each `Set` call, and the lists that can be null in the response in spite of them. */
function guardsBeforeSave(fix: BlockFix, site: Block, trace: Trace, open: readonly NullList[], loaded: Loaded) {
  const { module } = fix;
  const guards = new Map<SavedModel, Guard[]>();
  const guarded: NullList[] = [];
  const missed = new Set<Block>();
  const testsFor = (origin: Origin): Guard["tests"] => [
    ...(origin.kind === "plan" ? [] : (["IsNull"] as const)),
    ...(origin.kind === "plan" || (loaded === "unknown" && mayBeUnknown(origin)) ? (["IsUnknown"] as const) : []),
  ];
  for (const [save, value] of trace.saves) {
    if (!trace.saved.origins.some(({ node }) => node === save)) continue;
    // The framework saves a nil pointer as no state, but a guard would follow it.
    const mayBeNil = value.origins.some(
      ({ kind, type }) => kind === "nil" || (kind === "zero" && type?.type === "pointer_type"),
    );
    const model = mayBeNil ? undefined : savedModel(module, save);
    const lists = nullListsIn(module, value, site, loaded).filter(({ block }) =>
      open.some((one) => one.block === block),
    );
    const possible = lists.filter(({ path }) => model && canGuard(fix, model, path));
    for (const list of lists) if (!possible.includes(list)) missed.add(list.block);
    guarded.push(...possible);
    const guardFor = ({ path, origins, block }: NullList): Guard => ({
      path,
      tests: [...new Set(origins.flatMap(testsFor))],
      kind: fix.kindOf(block),
    });
    if (model) guards.set(model, possible.map(guardFor));
  }
  // A null can also get there without a `Set` call, or after it.
  const isGuarded = ({ block, origins }: NullList) =>
    !missed.has(block) &&
    origins.every((origin) => guarded.some((one) => one.block === block && one.origins.includes(origin)));
  return { guards, unguarded: open.filter((list) => !isGuarded(list)) };
}
