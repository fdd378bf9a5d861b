// The code that reads the plan, in which the value is now unknown.
import { directoryOf } from "../../../../lib/go/module.ts";
import { callOf, selectedFrom, signatureOf, statementsOf, topLevelOf } from "../../../../lib/go/syntax/query.ts";
import type { GoNode } from "../../../../lib/go/syntax/node.ts";
import { structOf, typeOf } from "../../../../lib/go/types.ts";
import { memoize } from "../../../../lib/core/memo.ts";
import type { SourceFile } from "../../../../lib/core/source.ts";
import { nameOf, type Block } from "../../find/blocks.ts";
import type { BlockFix } from "../block-fix.ts";
import { FRAMEWORK } from "../../find/framework.ts";
import { isPlanned, originsAt, pathTo } from "./null-lists.ts";
import { isNative, savedModel } from "./empty-before-save.ts";
import type { PlanLoad, Trace } from "../../trace/trace.ts";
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
    const model = topLevelOf(save) === trace.method ? savedModel(module, save) : undefined;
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

function rootPath({ editor }: BlockFix, site: Block, place: GoNode): string {
  return `${editor.qualify(place, `${FRAMEWORK}/path`, "Root")}(${JSON.stringify(site.entry.key)})`;
}

function refuseNative(fix: BlockFix, site: Block, { call }: PlanLoad, type: GoNode): void {
  const message = `The plan is read into a model that holds "${nameOf(site)}" as ${type.text}.`;
  fix.refuseAt("native-model-field", message, call);
}

export function checkPlanReads(fix: BlockFix, site: Block, trace: Trace): void {
  const keys = pathTo(site);
  for (const [{ path }, reader] of trace.planReads) {
    if (!startsWith(path, keys)) continue;
    fix.refuseAt("planned-value-read", `${trace.name} reads the planned "${nameOf(site)}" before it is set.`, reader);
  }
  // A list or an object round the block, unpacked into the provider's own structs.
  const unpacks = trace.planUnpacks.filter(({ path }) => path.length < keys.length);
  const found = nativeLoad(fix, site, unpacks);
  if (found) refuseNative(fix, site, found.load, found.type);
}

/** `ModifyPlan` sees the unknown value too, and the apply may not change what it puts in its place. */
export function checkModifyPlan(fix: BlockFix, site: Block, trace: Trace): void {
  const { module } = fix;
  const found = nativeLoad(fix, site, trace.planLoads);
  if (found) refuseReader(fix, site, found.load.call);
  checkPlanReads(fix, site, trace);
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

const withPlanModifiers = memoize((sources: readonly SourceFile[]) =>
  sources.filter(({ text }) => /planmodifier\.\w+Request/.test(text)),
);

/** The plan modifiers of other attributes can read the whole plan into the model of `Create` or `Update`. */
export function checkPlanModifiers(fix: BlockFix, site: Block, applying: readonly Trace[]): void {
  const { module } = fix;
  const models = applying.flatMap(
    ({ planLoads }) => structOf(module, nativeLoad(fix, site, planLoads)?.load.type) ?? [],
  );
  if (models.length === 0) return;
  withPlanModifiers(module.sources(directoryOf(site.schema.at)))
    .flatMap((file) => module.treeOf(file)?.search(/(?<=\.Plan\.)Get\(/g) ?? [])
    .flatMap((name) => name.closest("call_expression") ?? [])
    .filter((call) => call.ancestors().some((fn) => fn.field("parameters")?.text.includes("planmodifier.")))
    .filter((call) => models.some((model) => model === structOf(module, typeOf(module, callOf(call)?.args[1]))))
    .forEach((call) => refuseReader(fix, site, call));
}

function refuseReader(fix: BlockFix, site: Block, call: GoNode): void {
  const reader = topLevelOf(call).field("name")?.text;
  fix.refuseAt(
    "native-model-field",
    `${reader} reads the plan into a model that cannot hold an unknown "${nameOf(site)}".`,
    call,
  );
}
