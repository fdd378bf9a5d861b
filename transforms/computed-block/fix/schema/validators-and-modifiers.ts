// The validators and plan modifiers of a block.
import type { GoModule } from "../../../../lib/go/module.ts";
import { bodyOf, calleeName, callOf, elementNamed, elementsOf, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { fieldOf, itemsOf, stringValue } from "../../../../lib/go/follow.ts";
import { termOf, type Term } from "../../../../lib/go/terms.ts";
import { methodOf } from "../../../../lib/go/types.ts";
import { entry, mapPer } from "../../../../lib/core/memo.ts";
import { lineage, nameOf, subtree, type Block, type Body } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { FRAMEWORK, valueName, type Kind } from "../../find/framework.ts";
import type { Schema } from "../../find/schemas.ts";

const KEEPS_STATE = /^Use(NonNull)?StateForUnknown$/;
const REPLACES = /^RequiresReplace(IfConfigured)?$/;
/** Validators see only the configuration, where the value is null, and these pass a null. */
const INERT_VALIDATOR = /^(Size(AtMost|AtLeast|Between)|UniqueValues|NoNullValues)$/;

/** What happens to `UseStateForUnknown`. */
export type StateModifier = "keep" | "add" | "drop";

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

/** Whether an attribute has a plan modifier that is sure to replace the resource when it changes. */
export function forcesReplacement(module: GoModule, attribute: Term): boolean {
  return optionsOf(module, attribute, "PlanModifiers").some(({ name }) => REPLACES.test(name));
}

const knownPaths = mapPer<GoModule, Body, GoNode[]>();

export function checkOptions(fix: BlockFix, site: Block): void {
  const { module } = fix;
  for (const block of subtree(site)) {
    const validator = allOptions(module, block, "Validators").find(({ name }) => !INERT_VALIDATOR.test(name));
    if (validator)
      fix.refuseAt("block-validator", `"${nameOf(block)}" has a validator that may need it to be set.`, validator.node);
    const modifier = allOptions(module, block, "PlanModifiers").find(
      ({ name }) => !KEEPS_STATE.test(name) && !REPLACES.test(name),
    );
    if (modifier) fix.refuseAt("block-plan-modifier", `"${nameOf(block)}" has a custom plan modifier.`, modifier.node);
  }
  for (const outer of lineage(site).slice(0, -1)) {
    const modifier = allOptions(module, outer, "PlanModifiers").find(({ name }) => !KEEPS_STATE.test(name));
    if (modifier)
      fix.refuseAt(
        "replacing-parent",
        `"${nameOf(site)}" is inside "${nameOf(outer)}", whose plan modifier would see a change in every update.`,
        modifier.node,
      );
  }
  const root = lineage(site)[0]?.container ?? site.container;
  const paths = entry(knownPaths(module), root, () => pathsIn(module, site.schema, root));
  const mention = paths.find((call) => namesBlock(module, call, site));
  if (mention) fix.refuseAt("block-validator", `A validator names "${nameOf(site)}".`, mention);
}

/** The calls that build a path expression, in the code that makes a schema and its validators. */
function pathsIn(module: GoModule, { at, term, owner }: Schema, root: Body): GoNode[] {
  const blocks = root.blocks.flatMap(subtree);
  const attributes = [root, ...blocks.map(({ body }) => body)].flatMap((body) => body.attributes);
  const parts = [...attributes, ...blocks].flatMap((one) => [one.term, fieldOf(module, one.term, "Validators")]);
  const places = [at, term.node, methodOf(module, owner, "ConfigValidators"), ...parts.map(({ node }) => node)];
  return [...new Set(places.flatMap((node) => (node ? topLevelOf(node) : [])))]
    .flatMap((declaration) => declaration.search(/\b(MatchRoot|AtName)\(/g))
    .flatMap((name) => name.closest("call_expression") ?? []);
}

function namesBlock(module: GoModule, call: GoNode, { parent, entry: { key } }: Block): boolean {
  const [name] = callOf(call)?.args ?? [];
  if (!name || key === undefined || stringValue(module, termOf(name)) !== key) return false;
  if (calleeName(call) === "MatchRoot") return !parent;
  return call.text.includes(parent ? "Match" : "MatchRelative");
}

/** The plan modifiers that an attribute has once it is converted. */
export function modifiersAfter(fix: BlockFix, holder: Term, kind: Kind, state: StateModifier): string[] {
  const kept = optionsOf(fix.module, holder, "PlanModifiers").filter(({ name }) => KEEPS_STATE.test(name));
  const names = state === "add" && kept.length === 0 ? ["UseStateForUnknown"] : kept.map(({ name }) => name);
  return state === "drop" ? [] : names.map((name) => modifierCall(fix, holder.node, kind, name));
}

function modifierCall({ editor }: BlockFix, place: GoNode, kind: Kind, name: string): string {
  return `${editor.qualify(place, `${FRAMEWORK}/resource/schema/${valueName(kind).toLowerCase()}planmodifier`, name)}()`;
}

/** Drops what is inert or harmful on an attribute, and adds `UseStateForUnknown` if asked to. */
export function rewriteOptions(fix: BlockFix, holder: Term, kind: Kind, state: StateModifier): void {
  const { module, editor } = fix;
  const literal = holder.node;
  const validators = elementNamed(literal, "Validators");
  if (validators) editor.remove(validators.node);

  const modifiers = optionsOf(module, holder, "PlanModifiers");
  if (modifiers.some(({ name }) => REPLACES.test(name))) {
    fix.note("RequiresReplace is dropped: on a computed attribute it would replace the resource in every update.");
  }
  const isKept = ({ name }: Option) => state !== "drop" && KEEPS_STATE.test(name);
  const kept = modifiers.filter(isKept).map(({ name }) => name);
  const element = elementNamed(literal, "PlanModifiers");
  if (kept.length === 0 && state !== "add") return element && editor.remove(element.node);

  const type = valueName(kind);
  const listType = () => `[]${editor.qualify(literal, `${FRAMEWORK}/resource/schema/planmodifier`, type)}`;
  const isRetyped = fix.lists.has(literal);
  if (kept.length === modifiers.length && kept.length > 0 && !isRetyped) return;

  const written = kept.length > 0 && element && bodyOf(element.value) && element.value.field("type");
  if (written) {
    // The list is edited in place, which keeps its comments.
    if (isRetyped) editor.replace(written, listType());
    for (const [index, item] of elementsOf(element.value).entries()) {
      const modifier = modifiers[index];
      if (!modifier || !isKept(modifier)) editor.remove(item.node);
      else if (isRetyped) editor.replace(item.value, modifierCall(fix, literal, kind, modifier.name));
    }
    return;
  }
  const lines = modifiersAfter(fix, holder, kind, state).map((call) => `\t${call},\n`);
  const text = `PlanModifiers: ${listType()}{\n${lines.join("")}}`;
  if (element) editor.replace(element.node, text);
  else editor.prepend(bodyOf(literal) ?? literal, text);
}
