// What stands for a block's `count`: a conditional, a loop over a list, or else a loop over `range`.
import { quote } from "../../../hcl/edit/layout.ts";
import type { Expression } from "../../../hcl/syntax/ast.ts";
import { isDependency } from "../live-references.ts";
import type { DataBlock } from "./data-block.ts";
import { countedList } from "./lists.ts";
import type { PlannedReference } from "./references.ts";
import { isSameWhenOff, type Switch, switchOf } from "./switches.ts";

export type CountForm =
  | { readonly kind: "range" }
  | { readonly kind: "list"; readonly list: Expression }
  /** `off` is the code of the main local's value when there is no instance. */
  | { readonly kind: "switch"; readonly by: Switch; readonly off: string };

export const RANGE: CountForm = { kind: "range" };

interface Use {
  readonly blocks: readonly DataBlock<never>[];
  readonly references: readonly PlannedReference[];
}

/** For each block of each module. Modules that share a file have to write it alike, and `range` suits them all. */
export function countForms(uses: readonly Use[], isText: boolean): Map<DataBlock<never>, CountForm> {
  const forms = uses.map((use) => use.blocks.map((block) => [block, formOf(block, use, isText)] as const));
  const spellings = forms.map((own) => own.map(([, form]) => (form.kind === "switch" ? form.off : form.kind)).join());
  return new Map(new Set(spellings).size === 1 ? forms.flat() : []);
}

function formOf(block: DataBlock<never>, { blocks, references }: Use, isText: boolean): CountForm {
  const list = countedList(block);
  if (list) return { kind: "list", list };
  const { project, module, args } = block;
  const by = args.count && blocks.length === 1 ? switchOf(module, args.count.node) : undefined;
  if (!by) return RANGE;
  const fallbacks = new Set<string | null>();
  for (const { reference, instance } of references) {
    if (isDependency(reference)) continue;
    if (!instance) return RANGE;
    if (by === "always" && !instance.mayMiss) continue;
    if (!isSameWhenOff(project, module, reference, instance)) return RANGE;
    if (instance.fallback !== undefined) fallbacks.add(instance.fallback);
  }
  const [off = isText ? "" : null] = fallbacks;
  return fallbacks.size > 1 ? RANGE : { kind: "switch", by, off: off === null ? "null" : quote(off) };
}
