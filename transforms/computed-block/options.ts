// The validators and plan modifiers of a block.
import type { GoModule } from "../../lib/go/module.ts";
import { bodyOf, callOf, elementNamed, elementsOf, topLevelOf } from "../../lib/go/nodes.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { fieldOf, itemsOf, stringValue, termOf, type Term } from "../../lib/go/terms.ts";
import { methodOf } from "../../lib/go/types.ts";
import { lineage, nameOf, subtree, type Block } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { FRAMEWORK, valueName, type Kind } from "./framework.ts";

const KEEPS_STATE = /^Use(NonNull)?StateForUnknown$/;
const REPLACES = /^RequiresReplace(IfConfigured)?$/;
/** Validators see only the configuration, where the value is null, and these pass a null. */
const INERT_VALIDATOR = /^(Size(AtMost|AtLeast|Between)|UniqueValues|NoNullValues)$/;

interface Option {
  /** The framework's name for it, or an empty one if it is the provider's own. */
  readonly name: string;
  readonly node: GoNode;
}

function optionsOf(module: GoModule, holder: Term, field: "Validators" | "PlanModifiers"): Option[] {
  const list = fieldOf(module, holder, field);
  const items = itemsOf(module, list);
  if (!items) return [{ name: "", node: list.node }];
  return items.map(({ node }) => {
    const qualified = module.qualifiedName(callOf(node)?.callee);
    return { name: qualified?.package.startsWith(FRAMEWORK) ? qualified.name : "", node };
  });
}

/** Those of the block and of its nested object. */
function allOptions(module: GoModule, { term, body, kind }: Block, field: "Validators" | "PlanModifiers"): Option[] {
  return (kind === "Single" ? [term] : [term, body.term]).flatMap((holder) => optionsOf(module, holder, field));
}

export function keepsState(module: GoModule, block: Block): boolean {
  return !block.parent && optionsOf(module, block.term, "PlanModifiers").some(({ name }) => KEEPS_STATE.test(name));
}

export function checkOptions(conversion: Conversion, site: Block): void {
  const { module } = conversion;
  for (const block of subtree(site)) {
    const validator = allOptions(module, block, "Validators").find(({ name }) => !INERT_VALIDATOR.test(name));
    if (validator)
      conversion.refuse(
        "block-validator",
        `"${nameOf(block)}" has a validator that may need it to be set.`,
        validator.node,
      );
    const modifier = allOptions(module, block, "PlanModifiers").find(
      ({ name }) => !KEEPS_STATE.test(name) && !REPLACES.test(name),
    );
    if (modifier)
      conversion.refuse("block-plan-modifier", `"${nameOf(block)}" has a custom plan modifier.`, modifier.node);
  }
  for (const outer of lineage(site).slice(0, -1)) {
    const modifier = allOptions(module, outer, "PlanModifiers").find(({ name }) => !KEEPS_STATE.test(name));
    if (modifier)
      conversion.refuse(
        "replacing-parent",
        `"${nameOf(site)}" is inside "${nameOf(outer)}", whose plan modifier would see a change in every update.`,
        modifier.node,
      );
  }
  const { at, term, owner } = site.schema;
  const places = [at, term.node, site.entry.node, methodOf(module, owner, "ConfigValidators")];
  const mention = [...new Set(places.flatMap((node) => (node ? topLevelOf(node) : [])))]
    .flatMap((declaration) => declaration.search(/\b(MatchRoot|AtName)\(/g))
    .flatMap((name) => name.closest("call_expression") ?? [])
    .find((call) => {
      const [key] = callOf(call)?.args ?? [];
      const isRoot = callOf(call)?.callee.text.endsWith("MatchRoot");
      const canReach = isRoot
        ? !site.parent
        : call.text.includes("Match") && (site.parent || call.text.includes("MatchRelative"));
      return canReach && key && site.entry.key !== undefined && stringValue(module, termOf(key)) === site.entry.key;
    });
  if (mention) conversion.refuse("block-validator", `A validator names "${nameOf(site)}".`, mention);
}

/** Drops what is inert or harmful on an attribute, and adds `UseStateForUnknown` if asked to. */
export function rewriteOptions(conversion: Conversion, holder: Term, kind: Kind, state: "keep" | "add" | "drop"): void {
  const { module, draft } = conversion;
  const literal = holder.node;
  const validators = elementNamed(literal, "Validators");
  if (validators) draft.remove(validators.node);

  const modifiers = optionsOf(module, holder, "PlanModifiers");
  const kept = modifiers.filter(({ name }) => state !== "drop" && KEEPS_STATE.test(name));
  if (modifiers.some(({ name }) => REPLACES.test(name))) {
    conversion.notes.add(
      "RequiresReplace is dropped: on a computed attribute it would replace the resource in every update.",
    );
  }
  const element = elementNamed(literal, "PlanModifiers");
  const type = valueName(kind);
  const modifier = (name: string) =>
    `${draft.qualify(literal, `${FRAMEWORK}/resource/schema/${type.toLowerCase()}planmodifier`, name)}()`;
  const listType = () => `[]${draft.qualify(literal, `${FRAMEWORK}/resource/schema/planmodifier`, type)}`;
  const names = state === "add" && kept.length === 0 ? ["UseStateForUnknown"] : kept.map(({ name }) => name);
  const isSameType = element?.value.field("type")?.text.endsWith(`.${type}`) ?? !module.workspace.options.setAsList;

  if (names.length === 0) return element && draft.remove(element.node);
  if (element && kept.length > 0 && isSameType) {
    if (kept.length === modifiers.length) return;
    const items = elementsOf(element.value);
    if (items.length === modifiers.length) {
      return items
        .filter((_, index) => !kept.some((one) => one === modifiers[index]))
        .forEach(({ node }) => draft.remove(node));
    }
  }
  const text = `PlanModifiers: ${listType()}{\n${names.map((name) => `\t${modifier(name)},\n`).join("")}}`;
  const body = bodyOf(literal);
  if (element) draft.replace(element.node, text);
  else if (body) draft.prepend(body, text);
}
