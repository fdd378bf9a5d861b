// The code that reads the plan, in which the value is now unknown.
import { directoryOf } from "../../lib/go/module.ts";
import { callOf, selectedFrom, signatureOf, statementsOf, topLevelOf } from "../../lib/go/nodes.ts";
import type { GoNode } from "../../lib/go/syntax.ts";
import { structOf, typeOf } from "../../lib/go/types.ts";
import { nameOf, type Block } from "./blocks.ts";
import type { Conversion } from "./conversion.ts";
import { FRAMEWORK } from "./framework.ts";
import { isPlanned, originsAt, pathTo } from "./gaps.ts";
import { isNative, savedModel } from "./guards.ts";
import type { PlanLoad, Trace } from "./trace.ts";
import { fieldByKey, typeAt } from "./values.ts";

/** The Go type that a read of the plan puts the block in. */
function receivingType(
  { module }: Conversion,
  site: Block,
  { path, target }: Pick<PlanLoad, "path" | "target">,
): GoNode | undefined {
  const keys = pathTo(site);
  if (!path.every((key, index) => key === keys[index])) return undefined;
  return typeAt(module, typeOf(module, target), keys.slice(path.length));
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

/** The first statement that reads, copies or hands on the request's plan. */
function firstUseOfPlan({ module, method }: Trace): GoNode | undefined {
  const request = signatureOf(method, "parameters")[1]?.name;
  const use = request && module.references(request).find((one) => (selectedFrom(one) ?? "Plan") === "Plan");
  return use && statementsOf(method.field("body")).find((statement) => statement.contains(use));
}

/** Sets the planned value to nil before it is read into a slice or a pointer. Tells whether that was needed. */
export function clearPlannedValue(conversion: Conversion, site: Block, trace: Trace): boolean {
  const { draft } = conversion;
  const found = nativeLoad(conversion, site, trace);
  if (!found) return false;
  const { load, type } = found;
  const place = firstUseOfPlan(trace);
  const [context, request, response] = parametersOf(trace) ?? [];
  const isStruct = type.type !== "pointer_type" && structOf(conversion.module, type);
  if (site.parent || !response || isStruct || !place || !draft.canSpell(type, place)) {
    conversion.refuse(
      "native-model-field",
      `The plan is read into a model that holds "${nameOf(site)}" as ${type.text}.`,
      load.call,
    );
    return true;
  }
  const spelled = draft.spell(type, place);
  const root = `${draft.qualify(place, `${FRAMEWORK}/path`, "Root")}(${JSON.stringify(site.entry.key)})`;
  const [nil, holder] = type.type === "pointer_type" ? [`(${spelled})(nil)`, "pointer"] : [`${spelled}(nil)`, "slice"];
  const comment = `// The planned ${JSON.stringify(site.entry.key)} is unknown, which a ${holder} cannot hold.`;
  draft.insertBefore(
    place,
    `${comment}\n${response}.Diagnostics.Append(${request}.Plan.SetAttribute(${context}, ${root}, ${nil})...)`,
  );
  return true;
}

/** Where Update sets the value only on some paths, the others keep the old one. Tells whether that could be written. */
export function keepOldValue(conversion: Conversion, site: Block, trace: Trace): boolean {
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

export function checkPlanReads(conversion: Conversion, site: Block, trace: Trace): void {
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
export function checkOtherPlanReaders(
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
