// One state of a root, with all that the user's evidence says of it.
import { quote } from "../../../lib/hcl/edit/layout.ts";
import { argumentsOf, type Definition } from "../../../lib/terraform/module.ts";
import { reachesResource, vertexAt } from "../../../lib/terraform/symbolic/graph.ts";
import type { Given, Instance } from "../../../lib/terraform/symbolic/instance.ts";
import type { Repetition } from "../../../lib/terraform/symbolic/resources.ts";
import { type Constant, marked, type SymbolicValue } from "../../../lib/terraform/symbolic/value.ts";
import type { SavedPlan } from "./saved-plan.ts";
import type { Layer } from "./variable-files.ts";

const NO_VALUES = new Set(["provider", "depends_on"]);

export class State implements Given {
  constructor(
    /** Completes "the state of". */
    readonly name: string,
    /** Where Terraform or Terragrunt is run. */
    readonly directory: string,
    readonly unit: string | undefined,
    /** With neither of them it stands for every state of the root. */
    readonly evidence: { readonly plan?: SavedPlan; readonly layers?: readonly Layer[] },
  ) {}

  variable(name: string): SymbolicValue | "default" | undefined {
    const { plan, layers } = this.evidence;
    if (!layers) return plan?.variable(name);
    const layer = layers.findLast((one) => "unread" in one || one.values.has(name));
    if (!layer) return "default";
    const value = "values" in layer ? layer.values.get(name) : undefined;
    // Terragrunt works out its inputs before the plan, and passes null as text.
    return value?.isLiteral && !(this.unit !== undefined && value.type === "null") ? value : undefined;
  }

  /** A plan from nothing reads a data source only if that waits for no resource. */
  read(instance: Instance, source: Definition, of: Repetition, name: string, unknown: SymbolicValue): SymbolicValue {
    const isRead =
      !reachesResource(vertexAt(instance, source.address))() &&
      [...argumentsOf(source)].every(
        ([argument, { file, attribute }]) =>
          NO_VALUES.has(argument) || instance.evaluate(file, attribute.value, of.symbols).isKnown,
      );
    if (!isRead) return unknown;
    const [prefix, other] = prefixesOf(instance, instance.top) ?? [];
    const key = of.key ? of.key.constant !== undefined && keyText(of.key.constant) : "";
    const isOne = prefix !== undefined && other === undefined && key !== false;
    const value = isOne ? this.evidence.plan?.attribute(`${prefix}${source.address}${key}`, name) : undefined;
    return value ? marked(value, unknown.marks) : { ...unknown, isKnown: true };
  }
}

export function stateOf({ top: { origin } }: Instance): State | undefined {
  return origin.kind === "root" && origin.given instanceof State ? origin.given : undefined;
}

export function keyText(key: Constant): string {
  return `[${typeof key === "number" ? key : quote(String(key))}]`;
}

/** The calls that lead from `from`, or else from the top, down to an instance. */
export function callsDownTo(instance: Instance, from?: Instance): (Instance["origin"] & { kind: "call" })[] {
  const { origin } = instance;
  return instance === from || origin.kind !== "call" ? [] : [...callsDownTo(origin.parent, from), origin];
}

/** The addresses that an instance may have in one above it, each with a final dot. Undefined if a call leaves them open. */
export function prefixesOf(instance: Instance, from: Instance): string[] | undefined {
  let prefixes = [""];
  for (const { call, repetition } of callsDownTo(instance, from)) {
    const keys = repetition.key ? repetition.possibleKeys?.()?.map(keyText) : [""];
    if (!keys) return undefined;
    prefixes = prefixes.flatMap((prefix) => keys.map((key) => `${prefix}module.${call.name}${key}.`));
  }
  return prefixes;
}

/** The same from the top. A plan shows the instances of a call that the code leaves open. */
export function plannedPrefixesOf(instance: Instance): string[] | undefined {
  const written = prefixesOf(instance, instance.top);
  const plan = stateOf(instance)?.evidence.plan;
  if (written || !plan) return written;
  const calls = callsDownTo(instance);
  const fits = (step: string, at: number) => {
    const key = calls[at]?.repetition.key?.constant;
    return key === undefined || step.endsWith(keyText(key));
  };
  const planned = plan.modules.get(calls.map(({ call }) => `module.${call.name}`).join(".")) ?? [];
  return planned.filter((steps) => steps.every(fits)).map((steps) => `${steps.join(".")}.`);
}
