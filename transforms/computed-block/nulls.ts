// Keeps an empty result an empty list.
import { nameOf, type Block } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { emptyStart } from "./empty-start.ts";
import { gapsIn, isPlanned, type Gap } from "./gaps.ts";
import { addGuards, canGuard, savedModel, type Guard } from "./guards.ts";
import type { Trace } from "./trace.ts";

/** `planned` says what becomes of a planned value that the method does not replace. */
export function keepEmptyLists(
  conversion: Conversion,
  site: Block,
  trace: Trace,
  planned: "nil" | "unknown" | "known",
): void {
  const { module } = conversion;
  const method = trace.method.field("name")?.text;
  const becomesList = module.workspace.options.setAsList && site.kind === "Set";
  // A resource that has saved nothing has failed.
  const matters = ({ origins }: Gap) =>
    site.schema.mode !== "resource" || trace.saves.size === 0 || origins.some(({ kind }) => kind !== "blank");
  const gaps = gapsIn(module, trace.saved, site, planned !== "known").filter(matters);
  const open = gaps.filter(({ origins, block }) => {
    const repairs = origins.map((origin) =>
      origin.kind === "plan" && planned !== "nil" ? undefined : emptyStart(conversion, trace, origin),
    );
    if (
      repairs.includes(undefined) ||
      (becomesList && block === site && origins.some(({ node }) => node.type === "call_expression"))
    )
      return true;
    for (const repair of repairs) repair?.();
    return false;
  });

  const saves = trace.saved.origins.filter(({ kind }) => kind === "saved").map(({ node }) => node);
  const unguarded = new Set(
    open.filter(({ origins }) => site.schema.mode !== "resource" && origins.some(({ kind }) => kind === "blank")),
  );
  const guarded = new Set<Gap>();
  for (const save of saves) {
    const [model, value] = [savedModel(module, save), trace.saves.get(save)];
    const guards = (value ? gapsIn(module, value, site, planned !== "known") : []).flatMap(
      ({ block, path, origins }): Guard[] => {
        const gap = open.find((one) => one.block === block);
        if (!gap) return [];
        const isPossible = model && canGuard(conversion, model, path);
        (isPossible ? guarded : unguarded).add(gap);
        const tests = [
          ...(origins.every(isPlanned) ? [] : ["IsNull" as const]),
          ...(origins.some(isPlanned) ? ["IsUnknown" as const] : []),
        ];
        return isPossible ? [{ path, tests, kind: becomesList && block === site ? "List" : undefined }] : [];
      },
    );
    if (model) addGuards(conversion, model, guards);
  }

  for (const gap of open.filter((one) => unguarded.has(one) || !guarded.has(one))) {
    const advice = `Check that ${method} never leaves "${nameOf(gap.block)}" nil or null: as a block that was an empty list.`;
    // Outside data sources a block with any element fails today, so no configuration relies on the lists within it.
    if (site.schema.mode !== "datasource" && gap.block !== site) conversion.notes.add(advice);
    else conversion.doubt(advice, gap.origins[0]?.node);
  }
}
