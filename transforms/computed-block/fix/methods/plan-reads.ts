// The code that reads the plan, in which the value is now unknown.
import { selectedFrom, signatureOf, statementsOf, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { localNamed } from "../../../../lib/go/syntax/scope.ts";
import { elementType, structOf } from "../../../../lib/go/types.ts";
import { nameOf, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { FRAMEWORK, typesName, valueName } from "../../find/framework.ts";
import { isPlanned, originsAt, pathTo } from "./null-lists.ts";
import { isNative, savedModel } from "./empty-before-save.ts";
import { modifiersOf } from "./other-modifiers.ts";
import type { PlanLoad, Trace, UnplacedLoad } from "../../trace/trace.ts";
import { fieldByKey, type Origin, partAt, typeAt } from "../../trace/values.ts";

function startsWith(path: readonly string[], start: readonly string[]): boolean {
  return start.every((key, index) => key === path[index]);
}

/** The first read of the plan that puts the block in a Go slice, pointer or struct, with that type. */
function nativeLoad({ module }: BlockFix, site: Block, loads: readonly PlanLoad[]) {
  const keys = pathTo(site);
  for (const load of loads.filter(({ path }) => startsWith(keys, path))) {
    const type = typeAt(module, load.type, keys.slice(load.path.length));
    if (type && isNative(module, type)) return { load, type };
  }
  return undefined;
}

/** The names of a method's context, request and response, if it has named them all. */
function parametersOf({ method }: Trace): string[] | undefined {
  const names = signatureOf(method, "parameters").map(({ name }) => name?.text ?? "_");
  if (names[0] === "_") names[0] = /\bcontext\.(TODO|Background)\(\)/.exec(method.text)?.[0] ?? "_";
  return names.includes("_") ? undefined : names;
}

/** The first statement that reads, copies or hands on the request's plan. */
function firstUseOfPlan({ module, method }: Trace): GoNode | undefined {
  const request = signatureOf(method, "parameters")[1]?.name;
  const use = request && module.references(request).find((one) => (selectedFrom(one) ?? "Plan") === "Plan");
  return use && statementsOf(method.field("body")).find((statement) => statement.contains(use));
}

/** Sets the planned value to nil before it is read into a slice or a pointer. Tells whether that was needed. */
export function clearPlannedValue(fix: BlockFix, site: Block, trace: Trace): boolean {
  const { editor } = fix;
  const found = nativeLoad(fix, site, trace.planLoads);
  if (!found) return false;
  const { type } = found;
  const place = firstUseOfPlan(trace);
  const [context, request, response] = parametersOf(trace) ?? [];
  const isStruct = type.type !== "pointer_type" && structOf(fix.module, type);
  if (site.parent || !response || isStruct || !place || !editor.canSpell(type, place)) {
    refuseNative(fix, site, found.load, type);
    return true;
  }
  const spelled = editor.spell(type, place);
  const root = rootPath(fix, site, place);
  const [nil, holder] = type.type === "pointer_type" ? [`(${spelled})(nil)`, "pointer"] : [`${spelled}(nil)`, "slice"];
  const comment = `// The planned ${JSON.stringify(site.entry.key)} is unknown, which a ${holder} cannot hold.`;
  editor.insertBefore(
    place,
    `${comment}\n${response}.Diagnostics.Append(${request}.Plan.SetAttribute(${context}, ${root}, ${nil})...)`,
  );
  return true;
}

/**
 * Takes the value from the old state before each `Set` call that it reaches unset, which `isUnset` tells by the
 * origin. Tells whether that could be written.
 */
export function keepOldValue(fix: BlockFix, site: Block, trace: Trace, isUnset: (origin: Origin) => boolean): boolean {
  const { module, editor } = fix;
  const [context, request, response] = parametersOf(trace) ?? [];
  const saves = trace.saved.origins.filter(({ kind }) => kind === "saved").map(({ node }) => node);
  const guards = saves.flatMap((save) => {
    const origins = originsAt(module, trace.saves.get(save) ?? trace.saved, site);
    if (!origins.some(isUnset)) return [];
    const isShadowed = signatureOf(trace.method, "parameters")
      .slice(1)
      .some(({ name }) => name && localNamed(name.text, save) !== name);
    const model = topLevelOf(save) === trace.method && !isShadowed ? savedModel(module, save) : undefined;
    const field = fieldByKey(module, model?.type, site.entry.key ?? "");
    return [model && field && { model, field, origins }];
  });
  if (site.parent || !response || guards.length === 0 || guards.includes(undefined)) return false;
  for (const { model, field, origins } of guards.filter((guard) => guard !== undefined)) {
    const value = `${model.name}.${field.name}`;
    const root = rootPath(fix, site, model.statement);
    const load = `${response}.Diagnostics.Append(${request}.State.GetAttribute(${context}, ${root}, &${value})...)`;
    const tests = new Set(
      origins.filter(isUnset).map((one) => `${value}.${isPlanned(one) ? "IsUnknown" : "IsNull"}()`),
    );
    const condition = isNative(module, field.type) ? `${value} == nil` : [...tests].join(" || ");
    editor.insertBefore(model.statement, origins.every(isUnset) ? load : `if ${condition} {\n\t${load}\n}`);
  }
  return true;
}

export function rootPath({ editor }: BlockFix, site: Block, place: GoNode): string {
  return `${editor.qualify(place, `${FRAMEWORK}/path`, "Root")}(${JSON.stringify(site.entry.key)})`;
}

function refuseNative(fix: BlockFix, site: Block, { call }: PlanLoad, type: GoNode): void {
  const message = `The plan is read into a model that holds "${nameOf(site)}" as ${type.text}.`;
  fix.refuseAt("native-model-field", message, call);
}

export function checkPlanReads(fix: BlockFix, site: Block, trace: Trace): void {
  const keys = pathTo(site);
  const name = nameOf(site);
  for (const { call, path, value } of trace.planReads) {
    if (startsWith(path, keys)) {
      fix.refuseAt("planned-value-read", `${trace.name} reads the planned "${name}" before it is set.`, call);
    } else if (path.length === 0 && originsAt(fix.module, value, site).some(isPlanned))
      doubtReceiver(fix, site, trace, call);
  }
  // A list or an object round the block, unpacked into the provider's own structs.
  const unpacks = trace.planUnpacks.filter(({ path }) => path.length < keys.length);
  const found = nativeLoad(fix, site, unpacks);
  if (found) refuseNative(fix, site, found.load, found.type);
}

function doubtReceiver(fix: BlockFix, site: Block, trace: Trace, call: GoNode): void {
  fix.doubt(`Check that the code which ${trace.name} hands the plan to can take an unknown "${nameOf(site)}".`, call);
}

/** The plan goes to code that cannot be followed, or is read at a path that may be the block's. */
export function checkHandedOn(fix: BlockFix, site: Block, trace: Trace, isModifier = false): void {
  // A modifier passes its request on to another modifier, and each of those is checked on its own.
  const [call] = [...trace.escapes].find(([, what]) => what === "plan" || !isModifier) ?? [];
  if (call) doubtReceiver(fix, site, trace, call);
  const load = trace.unplacedLoads.find((one) => mayLoad(fix, site, one));
  if (load)
    fix.doubt(
      `Check that ${trace.name} does not read the planned "${nameOf(site)}" by a path that is worked out at run time.`,
      load.call,
    );
}

function mayLoad({ module }: BlockFix, site: Block, { name, type }: UnplacedLoad): boolean {
  const keys = pathTo(site);
  if (name !== undefined && !keys.includes(name)) return false;
  if (!type || typesName(module, type)?.replace(/Value$/, "") === valueName(site.kind)) return true;
  const children = [...site.body.attributes, ...site.body.blocks].map(({ entry }) => entry.key ?? "");
  const model = elementType(module, type) ?? type;
  return [...keys, ...children].some((key) => fieldByKey(module, model, key));
}

/** `ModifyPlan` sees the unknown value too, and the apply may not change what it puts in its place. */
export function checkModifyPlan(fix: BlockFix, site: Block, trace: Trace): void {
  const { module } = fix;
  checkPlanning(fix, site, trace);
  const keys = pathTo(site);
  for (const { call, path, value } of trace.planWrites) {
    if (!startsWith(keys, path)) continue;
    const { origins } = partAt(module, value, keys.slice(path.length));
    if (!origins.some(({ kind }) => kind === "config" || kind === "nil" || kind === "zero")) continue;
    fix.refuseAt(
      "block-plan-modifier",
      `ModifyPlan plans "${nameOf(site)}" as null, which the apply may not change.`,
      call,
    );
  }
}

export function checkPlanModifiers(fix: BlockFix, site: Block): void {
  for (const trace of modifiersOf(fix.module, site.schema)) checkPlanning(fix, site, trace, true);
}

/** Code that runs while the plan is made, where the unknown value cannot be cleared. */
function checkPlanning(fix: BlockFix, site: Block, trace: Trace, isModifier = false): void {
  const found = nativeLoad(fix, site, trace.planLoads);
  if (found) refuseReader(fix, site, found.load.call);
  checkPlanReads(fix, site, trace);
  checkHandedOn(fix, site, trace, isModifier);
}

function refuseReader(fix: BlockFix, site: Block, call: GoNode): void {
  const reader = topLevelOf(call).field("name")?.text;
  fix.refuseAt(
    "native-model-field",
    `${reader} reads the plan into a model that cannot hold an unknown "${nameOf(site)}".`,
    call,
  );
}
