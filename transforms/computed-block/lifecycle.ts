// The code round the schema. A block is never unknown in the plan, but a computed attribute is, on create and on
// every update: the model has to hold that, nothing may look into it, and the apply has to replace it.
import { directoryOf } from "../../lib/go/module.ts";
import { callOf, signatureOf, topLevelOf } from "../../lib/go/nodes.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { elementType, methodOf, structOf, typeOf } from "../../lib/go/types.ts";
import { nameOf, subtree, type Block } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { FRAMEWORK, isFrameworkBefore } from "./framework.ts";
import { isPlanned, originsAt, pathTo } from "./gaps.ts";
import { isNative, savedModel } from "./guards.ts";
import type { Target } from "./literal.ts";
import { keepEmptyLists } from "./nulls.ts";
import { keepsState } from "./options.ts";
import { traceOf, type PlanLoad, type Trace } from "./trace.ts";
import { ELEMENTS, fieldByKey } from "./values.ts";

export function tracesOf({ module }: Conversion, { schema }: Block, ...names: string[]): (Trace | undefined)[] {
  return names.map((name) => methodOf(module, schema.owner, name)).map((method) => method && traceOf(module, method));
}

/** Edits the methods that fill a block. Tells what has to happen to `UseStateForUnknown`. */
export function adaptMethods(conversion: Conversion, site: Block): Target["state"] {
  const { mode } = site.schema;
  if (mode === "resource") return adaptResource(conversion, site);
  if (subtree(site).every(({ kind }) => kind === "Single")) return "keep";
  const method = mode === "datasource" ? "Read" : "Open";
  const [trace] = tracesOf(conversion, site, method);
  if (trace && !pathTo(site).includes("")) keepEmptyLists(conversion, site, trace, "known");
  else
    conversion.doubt(
      `Check that ${method} never leaves "${nameOf(site)}" nil or null: the code that fills it was not found.`,
    );
  return "keep";
}

function adaptResource(conversion: Conversion, site: Block): Target["state"] {
  const { module } = conversion;
  const name = nameOf(site);
  const [create, read, update, modifyPlan] = tracesOf(conversion, site, "Create", "Read", "Update", "ModifyPlan");
  if (!create || pathTo(site).includes("")) {
    conversion.doubt(
      `Check that Create and Update set "${name}" and that the model can hold an unknown value: the code that fills it was not found.`,
    );
    return site.parent ? "drop" : "keep";
  }

  const inCreate = howSet(conversion, site, create);
  const inUpdate = update ? howSet(conversion, site, update) : "always";
  if (inCreate === "never")
    conversion.refuse("unset-after-apply", `Create does not set "${name}".`, create.method.field("name"));
  if (inUpdate === "never" && site.parent) {
    conversion.refuse(
      "unset-after-apply",
      `Update does not set "${name}", and inside a block it cannot keep its old value.`,
      update?.method.field("name"),
    );
  }
  const hadState = keepsState(module, site);
  const usesState = hadState || inUpdate === "never";
  if (usesState && !hadState) conversion.notes.add(`UseStateForUnknown is added, since Update does not set "${name}".`);
  if (
    hadState &&
    update &&
    originsAt(module, update.saved, site).some(({ kind }) => kind !== "plan" && kind !== "state")
  ) {
    conversion.notes.add(`UseStateForUnknown is kept: remove it if an update can change "${name}".`);
  }
  if (usesState && site.kind === "Single" && isFrameworkBefore(module, "1.15.1")) {
    conversion.doubt(
      `Check that "${name}" is never null in the state: before framework 1.15.1, UseStateForUnknown then leaves it unknown.`,
    );
  }

  for (const trace of [create, usesState ? undefined : update].filter((one) => one !== undefined)) {
    const isCleared = clearPlannedValue(conversion, site, trace);
    const isPartial = (trace === create ? inCreate : inUpdate) === "sometimes";
    const method = trace === create ? "Create" : "Update";
    if (!isCleared) checkPlanReads(conversion, site, trace);
    const isKept = isPartial && trace === update && !isCleared && keepOldValue(conversion, site, trace);
    if (isPartial && !isKept && !isCleared) {
      conversion.doubt(
        `Check that ${method} sets "${name}" on every path: where it does not, the plan leaves it unknown.`,
        trace.method.field("name"),
      );
    }
    if (trace.escape)
      conversion.doubt(
        `Check that the code which ${method} hands the plan to can take an unknown "${name}".`,
        trace.escape,
      );
    keepEmptyLists(conversion, site, trace, isCleared ? "nil" : isKept ? "known" : "unknown");
  }
  for (const trace of [read, usesState ? update : undefined])
    if (trace) keepEmptyLists(conversion, site, trace, "known");
  checkOtherPlanReaders(conversion, site, modifyPlan, [create, update]);
  if (site.kind !== "Single" && methodOf(module, site.schema.owner, "UpgradeState")) {
    conversion.notes.add(`A state upgrader that leaves "${name}" nil now writes null, not an empty list.`);
  }
  return site.parent ? "drop" : usesState && !hadState ? "add" : "keep";
}

function howSet({ module }: Conversion, site: Block, trace: Trace): "always" | "sometimes" | "never" {
  const origins = originsAt(module, trace.saved, site);
  const isUnset = (origin: (typeof origins)[number]) =>
    origin.kind === "plan" || origin.kind === "config" || origin.kind === "blank";
  // Where Update returns without saving, the response still holds the old state.
  const written = origins.filter(({ kind, node }) => kind !== "state" || node !== trace.method);
  if (written.length > 0 && written.every(isUnset)) return "never";
  return origins.some(isPlanned) ? "sometimes" : "always";
}

/** The Go type that a read of the plan puts the block in. */
function receivingType(
  { module }: Conversion,
  site: Block,
  { path, target }: Pick<PlanLoad, "path" | "target">,
): GoNode | undefined {
  const keys = pathTo(site);
  if (!path.every((key, index) => key === keys[index])) return undefined;
  const step = (type: GoNode | undefined, key: string) =>
    key === ELEMENTS ? elementType(module, type) : fieldByKey(module, type, key)?.type;
  return keys.slice(path.length).reduce(step, typeOf(module, target));
}

function nativeLoad(conversion: Conversion, site: Block, trace: Trace): { load: PlanLoad; type: GoNode } | undefined {
  for (const load of trace.planLoads) {
    const type = receivingType(conversion, site, load);
    if (type && isNative(conversion.module, type)) return { load, type };
  }
  return undefined;
}

/** The names of a method's context, request and response, if it has named them all. */
function parametersOf({ method }: Trace): string[] | undefined {
  const names = signatureOf(method, "parameters").map(({ name }) => name?.text ?? "_");
  return names.includes("_") ? undefined : names;
}

/** Sets the planned value to nil before it is read into a slice or a pointer. Tells whether that was needed. */
function clearPlannedValue(conversion: Conversion, site: Block, trace: Trace): boolean {
  const { draft } = conversion;
  const found = nativeLoad(conversion, site, trace);
  if (!found) return false;
  const { load, type } = found;
  const [context, request, response] = parametersOf(trace) ?? [];
  const isStruct = type.type !== "pointer_type" && structOf(conversion.module, type);
  if (site.parent || !response || isStruct || !draft.canSpell(type, load.statement)) {
    conversion.refuse(
      "native-model-field",
      `The plan is read into a model that holds "${nameOf(site)}" as ${type.text}.`,
      load.call,
    );
    return true;
  }
  const spelled = draft.spell(type, load.statement);
  const root = `${draft.qualify(load.statement, `${FRAMEWORK}/path`, "Root")}(${JSON.stringify(site.entry.key)})`;
  const [nil, holder] = type.type === "pointer_type" ? [`(${spelled})(nil)`, "pointer"] : [`${spelled}(nil)`, "slice"];
  const comment = `// The planned ${JSON.stringify(site.entry.key)} is unknown, which a ${holder} cannot hold.`;
  draft.insertBefore(
    load.statement,
    `${comment}\n${response}.Diagnostics.Append(${request}.Plan.SetAttribute(${context}, ${root}, ${nil})...)`,
  );
  return true;
}

/** Where Update sets the value only on some paths, the others keep the old one. Tells whether that could be written. */
function keepOldValue(conversion: Conversion, site: Block, trace: Trace): boolean {
  const { module, draft } = conversion;
  const [context, request, response] = parametersOf(trace) ?? [];
  const saves = trace.saved.origins.filter(({ kind }) => kind === "saved").map(({ node }) => node);
  const guards = saves
    .filter((save) => originsAt(module, trace.saves.get(save) ?? trace.saved, site).some(isPlanned))
    .map((save) => {
      const model = topLevelOf(save) === trace.method ? savedModel(module, save) : undefined;
      const field = fieldByKey(module, model?.type, site.entry.key ?? "");
      return model && field && { place: model.statement, value: `${model.name}.${field.name}` };
    });
  if (site.parent || !response || guards.length === 0 || guards.includes(undefined)) return false;
  for (const { place, value } of guards.filter((guard) => guard !== undefined)) {
    const root = `${draft.qualify(place, `${FRAMEWORK}/path`, "Root")}(${JSON.stringify(site.entry.key)})`;
    draft.insertBefore(
      place,
      `if ${value}.IsUnknown() {\n\t${response}.Diagnostics.Append(${request}.State.GetAttribute(${context}, ${root}, &${value})...)\n}`,
    );
  }
  return true;
}

function checkPlanReads(conversion: Conversion, site: Block, trace: Trace): void {
  const keys = pathTo(site);
  for (const [{ path }, reader] of trace.planReads) {
    if (keys.every((key, index) => key === path[index])) {
      conversion.refuse(
        "planned-value-read",
        `${trace.method.field("name")?.text} reads the planned "${nameOf(site)}" before it is set.`,
        reader,
      );
    }
    // A list or an object round the block, unpacked into the provider's own structs.
    const target = callOf(reader)?.args[1];
    const type = target && receivingType(conversion, site, { path, target });
    if (type && isNative(conversion.module, type)) {
      conversion.refuse(
        "native-model-field",
        `The plan is read into a model that holds "${nameOf(site)}" as ${type.text}.`,
        reader,
      );
    }
  }
}

/** `ModifyPlan` and the plan modifiers of other attributes see the plan too, and may not change it. */
function checkOtherPlanReaders(
  conversion: Conversion,
  site: Block,
  modifyPlan: Trace | undefined,
  applying: readonly (Trace | undefined)[],
): void {
  const { module } = conversion;
  const refuse = (call: GoNode) =>
    conversion.refuse(
      "native-model-field",
      `${topLevelOf(call).field("name")?.text} reads the plan into a model that cannot hold an unknown "${nameOf(site)}".`,
      call,
    );
  if (modifyPlan) {
    const found = nativeLoad(conversion, site, modifyPlan);
    if (found) refuse(found.load.call);
    checkPlanReads(conversion, site, modifyPlan);
  }
  const models = applying
    .flatMap((trace) => (trace && nativeLoad(conversion, site, trace)?.load.target) ?? [])
    .map((target) => structOf(module, typeOf(module, target)));
  if (models.length === 0) return;
  module
    .sources(directoryOf(site.schema.at))
    .filter(({ text }) => text.includes("planmodifier.") && /planmodifier\.\w+Request/.test(text))
    .flatMap((file) => module.treeOf(file)?.search(/(?<=\.Plan\.)Get\(/g) ?? [])
    .flatMap((name) => name.closest("call_expression") ?? [])
    .filter((call) => call.ancestors().some((fn) => fn.field("parameters")?.text.includes("planmodifier.")))
    .filter((call) => models.includes(structOf(module, typeOf(module, callOf(call)?.args[1]))))
    .forEach(refuse);
}
